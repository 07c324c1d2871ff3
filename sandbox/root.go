// Package sandbox is the read-only view of the one folder that a person chose. Nothing here changes the disk.
package sandbox

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"neaten/sandbox/hint"
	"neaten/sandbox/internal/classify"
	"neaten/sandbox/internal/scan"
)

// Identity tells one file from another that later took its name.
type Identity = scan.Identity

// Options adjust how a root is seen. The zero value is ready to use.
type Options struct {
	// Ignore holds globs for what to leave out, beside the root's .neatenignore.
	Ignore []string
	// Exclude holds absolute paths to leave out, should they be inside the root: neaten's own state.
	Exclude []string
	// PersonalWords and SecretWords protect more names.
	PersonalWords, SecretWords []string
	// SystemFolders has the system's own Documents, Pictures, Music and Videos.
	SystemFolders map[Role]Library
	// IDs, if not nil, are shared with the earlier openings of the root, so that an id keeps its meaning.
	IDs *IDs
	// Now is the clock; nil means the real one.
	Now func() time.Time
}

// Root is the folder that a person chose, resolved once.
type Root struct {
	path string
	// named is the absolute path as it was given, before links were resolved.
	named    string
	identity Identity
	files    *os.Root
	opts     Options
	guard    *classify.Guard
	marks    atomic.Pointer[Marks]
	ids      *IDs
	seen     atomic.Int64
	// libraries is nil until some are allowed.
	libraries  atomic.Pointer[[]Library]
	mountPoint func() string
}

// Open resolves dir to a real path, and checks that it is a folder that can be read.
func Open(dir string, opts Options) (*Root, error) {
	path, err := resolve(dir)
	if err != nil {
		return nil, openError(dir, err)
	}
	identity, err := scan.Lstat(path)
	if err != nil {
		return nil, openError(dir, err)
	}
	if identity.Type != scan.Folder {
		return nil, hint.Errorf("name the folder that holds it", "%s is a file, not a folder", dir)
	}
	files, err := os.OpenRoot(path)
	if err != nil {
		return nil, openError(dir, err)
	}
	if opts.Now == nil {
		opts.Now = time.Now
	}
	guard := classify.NewGuard(opts.PersonalWords, opts.SecretWords)
	named, err := filepath.Abs(dir)
	if err != nil {
		named = path
	}
	root := &Root{path: path, named: named, identity: identity, files: files, opts: opts, guard: guard, ids: cmp.Or(opts.IDs, &IDs{})}
	root.mountPoint = sync.OnceValue(root.MountPoint)
	return root, nil
}

func openError(dir string, err error) error {
	advice := openAdvice(dir, err)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return hint.Errorf(cmp.Or(advice, "check the spelling, or try `neaten demo`"), "there is no folder %s", dir)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return hint.Errorf(cmp.Or(advice, "choose a folder that you may read"), "cannot open %s: %w", dir, err)
}

// Close releases the root's handle.
func (r *Root) Close() error { return r.files.Close() }

// Path is the root's real, absolute path.
func (r *Root) Path() string { return r.path }

// Identity is the root folder's own.
func (r *Root) Identity() Identity { return r.identity }

// Abs is the absolute path of p.
func (r *Root) Abs(p Path) string { return filepath.Join(r.path, filepath.FromSlash(string(p))) }

// Seen counts the entries that the running scan has listed.
func (r *Root) Seen() int { return int(r.seen.Load()) }

// Writable returns an error with a hint if no row could be applied, because the root's volume is read-only or the
// person may not write to the root, or if the volume is known to refuse some moves. It changes nothing, and returns nil where the system does not say.
func (r *Root) Writable() error {
	err := checkWritable(r.path)
	switch {
	case errors.Is(err, errReadOnly):
		return hint.Errorf("you can review a plan, but to apply it make the volume writable", "%s is on a read-only volume", r.path)
	case errors.Is(err, fs.ErrPermission):
		return hint.Errorf("you can review a plan, but to apply it you need permission to write there", "you may not change %s", r.path)
	}
	return r.poolProblem()
}

// inside returns path as seen from folder, if it is folder or in it.
func inside(folder, path string) (Path, bool) {
	rel, err := filepath.Rel(folder, path)
	if err != nil || !filepath.IsLocal(rel) {
		return "", false
	}
	return Path(filepath.ToSlash(rel)), true
}
