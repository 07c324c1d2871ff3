package scan

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/unix"
)

func addSystemFacts(e *Entry, info fs.FileInfo) (device uint64) {
	st, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return 0
	}
	e.Inode, e.Born = st.Ino, st.Birthtimespec.Nano()
	if st.Nlink > 1 {
		e.Flags |= Linked
	}
	if st.Flags&unix.SF_DATALESS != 0 {
		e.Flags |= Cloud
	}
	return uint64(st.Dev)
}
