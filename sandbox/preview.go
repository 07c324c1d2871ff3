package sandbox

import (
	"errors"
	"io/fs"
	"os"

	"neaten/sandbox/internal/scan"
)

// The reasons for which OpenForPreview refuses a file.
var (
	ErrSecret      = errors.New("it is secret, so it is never opened")
	ErrPlaceholder = scan.ErrPlaceholder
	ErrNotRegular  = errors.New("it is not a regular file, so it is never opened")
	ErrReplaced    = errors.New("it has been replaced since the folder was scanned")
)

// OpenForPreview opens the file at p, to show it to the person and to nobody else, and returns its present size.
// It refuses a secret file, a cloud placeholder, anything but a regular file, and any file but the one that was scanned.
// It follows no symlink, and leaves the access time as it is where the system allows that.
func (s *Snapshot) OpenForPreview(p Path) (file *os.File, size int64, err error) {
	e, ok := s.Entry(p)
	if !ok {
		return nil, 0, fs.ErrNotExist
	}
	if err := s.mayPreview(p, e); err != nil {
		return nil, 0, err
	}
	// The file may have been edited since the scan. It is then judged again, since a small .key is secret and a large one is not.
	admit := func(now Identity) error {
		if !e.Identity().SameFile(now) {
			return ErrReplaced
		}
		edited := e
		edited.raw.Size, size = now.Size, now.Size
		return s.mayPreview(p, edited)
	}
	root, err := s.Reopen() // a library's snapshot keeps nothing open
	if err != nil {
		return nil, 0, err
	}
	defer root.Close()
	file, err = root.openAdmitted(p, admit)
	if err != nil {
		return nil, 0, err
	}
	if err := admitOpen(file, admit); err != nil {
		_ = file.Close()
		return nil, 0, err
	}
	return file, size, nil
}

// ProtectionOf judges the entry at p by its name and the folders above it, without looking inside a folder.
func (s *Snapshot) ProtectionOf(p Path) Protection { return s.CauseAt(p).Protection }

func (s *Snapshot) mayPreview(p Path, e Entry) error {
	switch {
	case s.protector().at(p.Folder(), e).Protection.Secret():
		return ErrSecret
	case e.raw.Flags&scan.Cloud != 0 || Ext(e.Name) == "icloud":
		return ErrPlaceholder
	case !e.IsFile() || e.raw.Flags&scan.Mount != 0:
		return ErrNotRegular
	}
	return nil
}

func admitOpen(file *os.File, admit func(Identity) error) error {
	now, err := scan.Fstat(file)
	if err != nil {
		return err
	}
	return admit(now)
}
