package fsop

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"

	"neaten/sandbox/internal/scan"
)

// handle is a folder that is held open without FILE_SHARE_DELETE. Nobody can rename or replace it meanwhile, so its
// path keeps its meaning, and calls can go by path.
type handle struct {
	path string
	pin  windows.Handle
	// volume is the same for all, since a mounted volume is a reparse point and is never entered.
	volume struct{}
}

// extended turns off the length limit, and the trimming of dots and spaces from names.
func extended(path string) string {
	switch {
	case strings.HasPrefix(path, `\\?\`):
		return path
	case strings.HasPrefix(path, `\\`):
		return `\\?\UNC\` + path[2:]
	}
	return `\\?\` + path
}

func openHandle(path string) (handle, error) {
	h := handle{path: extended(path)}
	name, err := windows.UTF16PtrFromString(h.path)
	if err != nil {
		return handle{}, err
	}
	h.pin, err = windows.CreateFile(name, windows.FILE_LIST_DIRECTORY, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE, nil,
		windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS|windows.FILE_FLAG_OPEN_REPARSE_POINT, 0)
	if err != nil {
		return handle{}, err
	}
	if id, err := h.stat("."); err != nil || id.Type != scan.Folder {
		h.close()
		return handle{}, ErrNotFolder
	}
	return h, nil
}

func (h handle) at(name string) string {
	if name == "." {
		return h.path
	}
	return strings.TrimSuffix(h.path, string(filepath.Separator)) + string(filepath.Separator) + name
}

func (h handle) enter(name string) (handle, error)       { return openHandle(h.at(name)) }
func (h handle) stat(name string) (scan.Identity, error) { return scan.Lstat(h.at(name)) }
func (h handle) close()                                  { _ = windows.CloseHandle(h.pin) }
func (h handle) holds(string, handle) bool               { return true }
func (h handle) linked(string) bool                      { return false }
func (h handle) makeWritable()                           { _ = os.Chmod(h.path, 0o700) }
func (h handle) unlink(name string) error                { return os.Remove(h.at(name)) }

// sync has nothing to do: a folder cannot be flushed, and NTFS logs renames in order.
func (h handle) sync() error { return nil }

func (h handle) mkdir(name string, mode fs.FileMode) error { return os.Mkdir(h.at(name), mode) }

func (h handle) rmdir(name string) error {
	path, err := windows.UTF16PtrFromString(h.at(name))
	if err != nil {
		return err
	}
	return windows.RemoveDirectory(path)
}

func (h handle) create(name string) (*os.File, error) {
	return os.OpenFile(h.at(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

func (h handle) names(n int) ([]string, error) {
	file, err := os.Open(h.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	names, err := file.Readdirnames(n)
	if errors.Is(err, io.EOF) {
		return nil, nil
	}
	return names, err
}

// renameNoReplace passes no flags, so that Windows neither replaces nor copies.
func renameNoReplace(from handle, name string, to handle, as string) error {
	source, errSource := windows.UTF16PtrFromString(from.at(name))
	target, errTarget := windows.UTF16PtrFromString(to.at(as))
	if err := errors.Join(errSource, errTarget); err != nil {
		return err
	}
	return windows.MoveFileEx(source, target, 0)
}

func link(from handle, name string, to handle, as string) error {
	return os.Link(from.at(name), to.at(as))
}

func renameReplacing(from handle, name string, to handle, as string) error {
	return os.Rename(from.at(name), to.at(as))
}

func crossesVolumes(err error) bool { return errors.Is(err, windows.ERROR_NOT_SAME_DEVICE) }

func unsupported(err error) bool { return errors.Is(err, errors.ErrUnsupported) }
