package scan

import (
	"io/fs"
	"syscall"
)

func addSystemFacts(e *Entry, info fs.FileInfo) (device uint64) {
	st, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return 0
	}
	e.Inode = st.Ino
	if st.Nlink > 1 {
		e.Flags |= Linked
	}
	return st.Dev
}
