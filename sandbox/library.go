package sandbox

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"neaten/sandbox/hint"
	"neaten/sandbox/internal/scan"
)

// Why a library cannot be used. They name nothing, so they can be shown to a model.
var (
	ErrLibraryNotAllowed = hint.New("that library is not allowed", allowAdvice)
	ErrLibraryScanning   = errors.New("the library is still being scanned")
	ErrLibraryMissing    = errors.New("the library cannot be reached")
)

const allowAdvice = "allow it with L in the screen, with --library, or under libraries in config.toml"

// Role says what a library is for.
type Role int

// The roles. AnyLibrary is that of a library which is none of the system's folders.
const (
	AnyLibrary Role = iota
	DocumentsLibrary
	PicturesLibrary
	MusicLibrary
	VideosLibrary
)

// rolesByName gives a role to a library that is named for it, wherever it is.
var rolesByName = map[string]Role{
	"documents": DocumentsLibrary, "pictures": PicturesLibrary, "photos": PicturesLibrary, "music": MusicLibrary,
	"videos": VideosLibrary, "movies": VideosLibrary,
}

// LibraryScan is one library as it was last seen.
type LibraryScan struct {
	Library Library
	Role    Role
	// Snapshot is nil if Err is not. It keeps nothing open, so that a drive can be ejected: to read from the library, use Reopen.
	Snapshot *Snapshot
	// Err is ErrLibraryScanning, or says why the library cannot be used.
	Err error

	mountPoint string
}

// AllowLibraries sets the folders that ScanLibrary accepts. Scans leave one out of the root, and out of another library,
// since nothing in a library may be moved. It returns those that count, as not yet scanned: a folder named twice
// counts once, and the root is no library of its own.
func (r *Root) AllowLibraries(libraries []Library) (unscanned []LibraryScan) {
	seen := []string{r.path}
	var allowed []Library
	for _, library := range libraries {
		if path := realPath(string(library)); !slices.Contains(seen, path) {
			seen, allowed = append(seen, path), append(allowed, library)
			unscanned = append(unscanned, LibraryScan{Library: library, Role: r.roleOf(library), Err: ErrLibraryScanning})
		}
	}
	r.libraries.Store(&allowed)
	return unscanned
}

// excluded lists the folders that are no part of the root, should they be inside it.
func (r *Root) excluded() []string {
	paths := slices.Clone(r.opts.Exclude)
	if allowed := r.libraries.Load(); allowed != nil {
		for _, library := range *allowed {
			paths = append(paths, string(library))
		}
	}
	return paths
}

// realPath is path itself where it leads nowhere.
func realPath(path string) string {
	if resolved, err := resolve(path); err == nil {
		return resolved
	}
	return path
}

func (r *Root) roleOf(library Library) Role {
	for role := DocumentsLibrary; role <= VideosLibrary; role++ {
		if r.opts.SystemFolders[role] == library {
			return role
		}
	}
	return rolesByName[Fold(filepath.Base(string(library)))]
}

// CheckLibrary says why a folder cannot be a library of this root, or returns nil.
func (r *Root) CheckLibrary(library Library) error {
	opened, err := r.openLibrary(library)
	if err != nil {
		return err
	}
	return opened.Close()
}

func (r *Root) openLibrary(library Library) (*Root, error) {
	opts := r.opts
	opts.Exclude = slices.DeleteFunc(append(r.excluded(), r.path), func(path string) bool { return path == string(library) })
	opened, err := Open(string(library), opts)
	if err != nil {
		what, _ := hint.Split(err)
		return nil, hint.Mark(hint.New(what, "connect its drive, or correct the library's path"), ErrLibraryMissing)
	}
	if opened.path == r.path {
		err = hint.Errorf("name a folder outside it", "%s is the folder that is being tidied", library.Name())
	} else if risk := cmp.Or(opened.placeRisk(), r.libraryRisk(opened.path)); risk != "" {
		err = hint.Errorf("name a folder such as ~/Documents", "%s is %s, so it cannot be a library", library.Name(), risk)
	}
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return opened, nil
}

// libraryRisk is what rules out a folder as a library, although it could be tidied. One above the home folder would open
// all of that, and a copy in the trash is no reason to let the original go.
func (r *Root) libraryRisk(path string) string {
	if home, err := homeFolder(); err == nil {
		if _, above := inside(path, realPath(home)); above {
			return "above your home folder"
		}
	}
	for _, excluded := range r.opts.Exclude {
		excluded = realPath(excluded)
		_, holdsLibrary := inside(excluded, path)
		if _, holdsRoot := inside(excluded, r.path); holdsLibrary && !holdsRoot {
			return "in the trash, in neaten's own folders or in one that you ignore"
		}
	}
	return ""
}

// ScanLibrary reads the whole of a library.
func (r *Root) ScanLibrary(ctx context.Context, library Library) LibraryScan {
	return r.scanLibrary(ctx, LibraryScan{Library: library}, nil)
}

// scanLibrary lists only the given folders, if the library is still the one of the earlier scan.
func (r *Root) scanLibrary(ctx context.Context, earlier LibraryScan, folders []Path) LibraryScan {
	fresh := LibraryScan{Library: earlier.Library, Role: r.roleOf(earlier.Library)}
	opened, err := r.openLibrary(earlier.Library)
	if err != nil {
		fresh.Err = err
		return fresh
	}
	defer opened.Close()
	fresh.mountPoint = opened.MountPoint()
	if old := earlier.Snapshot; old != nil && SameLibrary(old.root.identity, opened.identity) {
		fresh.Snapshot, fresh.Err = (&Snapshot{root: opened, top: old.top, ignores: old.ignores}).Refresh(ctx, folders)
	} else {
		fresh.Snapshot, fresh.Err = opened.Scan(ctx)
	}
	return fresh
}

// SameLibrary reports whether two identities are those of one folder. It also tells a volume with weak identities
// from the bare folder that it was mounted on.
func SameLibrary(was, now Identity) bool {
	return was.Type == scan.Folder && was.SameFile(now) && was.WeakInode == now.WeakInode
}

// Reopen opens the folder of a snapshot anew, and checks that it is still the same one. The caller closes the result.
func (s *Snapshot) Reopen() (*Root, error) {
	opened, err := Open(s.root.path, s.root.opts)
	if err == nil && !SameLibrary(s.root.identity, opened.identity) {
		return nil, errors.Join(ErrLibraryMissing, opened.Close())
	}
	return opened, err
}

// WithLibraries returns the same snapshot with these libraries in place of its own.
func (s *Snapshot) WithLibraries(libraries []LibraryScan) *Snapshot {
	return &Snapshot{root: s.root, top: s.top, now: s.now, ignores: s.ignores, marks: s.marks, exact: s.exact, libraries: libraries}
}

// Libraries lists the libraries that the person has allowed. Callers must not change the slice.
func (s *Snapshot) Libraries() []LibraryScan { return s.libraries }

// In returns a library's snapshot, or s for the root. Its error is ErrLibraryNotAllowed, ErrLibraryScanning or ErrLibraryMissing.
func (s *Snapshot) In(library Library) (*Snapshot, error) {
	if library == "" {
		return s, nil
	}
	switch found := s.library(library); {
	case found == nil:
		return nil, ErrLibraryNotAllowed
	case errors.Is(found.Err, ErrLibraryScanning):
		return nil, ErrLibraryScanning
	case found.Err != nil:
		return nil, ErrLibraryMissing
	default:
		return found.Snapshot, nil
	}
}

func (s *Snapshot) library(library Library) *LibraryScan {
	if at := slices.IndexFunc(s.libraries, func(l LibraryScan) bool { return l.Library == library }); at >= 0 {
		return &s.libraries[at]
	}
	return nil
}

// HoldsLibrary reports whether a scanned library lies beneath a folder of the root.
func (s *Snapshot) HoldsLibrary(folder Path) bool {
	return slices.ContainsFunc(s.librariesInside(), func(library Path) bool { return library.Within(folder) })
}

func (s *Snapshot) librariesInside() (paths []Path) {
	for _, l := range s.libraries {
		if l.Snapshot == nil {
			continue
		}
		if path, ok := inside(s.root.path, l.Snapshot.root.path); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

// SameVolume reports whether a file can be moved from the root to a library without being copied.
func (s *Snapshot) SameVolume(library Library) bool {
	found := s.library(library)
	return library == "" || found != nil && found.mountPoint == s.root.mountPoint()
}

// RefreshAt is Refresh for folders of the root and of its libraries. It looks only at the libraries that a place is in,
// and scans one whole if it had been missing.
func (s *Snapshot) RefreshAt(ctx context.Context, folders []Place) (*Snapshot, error) {
	paths := map[Library][]Path{}
	for _, folder := range folders {
		paths[folder.Library] = append(paths[folder.Library], folder.Path)
	}
	fresh, err := s.Refresh(ctx, paths[""])
	if err != nil {
		return nil, err
	}
	fresh.libraries = slices.Clone(s.libraries)
	for i, earlier := range s.libraries {
		if changed, ok := paths[earlier.Library]; ok {
			fresh.libraries[i] = s.root.scanLibrary(ctx, earlier, changed)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return fresh, nil
}
