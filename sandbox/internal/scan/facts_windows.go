package scan

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/windows"
)

const inTheCloud = windows.FILE_ATTRIBUTE_OFFLINE | windows.FILE_ATTRIBUTE_RECALL_ON_OPEN | windows.FILE_ATTRIBUTE_RECALL_ON_DATA_ACCESS

// addSystemFacts leaves the inode zero: a file's index is known only to one who opens it, so the creation time
// stands in. Junctions and mounted volumes are ModeIrregular, hence Special, and are never entered.
func addSystemFacts(e *Entry, info fs.FileInfo) (device uint64) {
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	if !ok {
		return 0
	}
	e.Born = data.CreationTime.Nanoseconds()
	if data.FileAttributes&inTheCloud != 0 {
		e.Flags |= Cloud
	}
	return 0
}
