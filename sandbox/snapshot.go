package sandbox

import (
	"context"
	"strings"
	"sync"
	"time"

	"neaten/sandbox/internal/scan"
)

// Snapshot is the root's metadata at one moment. It never changes, and is safe for concurrent use.
type Snapshot struct {
	root    *Root
	top     *scan.Dir
	now     time.Time
	ignores ignores
	marks   Marks
	// exact is nil until contents have been compared.
	exact     *comparison
	links     linkIndex
	libraries []LibraryScan

	mu       sync.Mutex
	listings map[Path]*listing
}

// Scan reads the whole root.
func (r *Root) Scan(ctx context.Context) (*Snapshot, error) {
	ignored, err := r.readIgnores()
	if err != nil {
		return nil, err
	}
	return r.scan(ctx, ignored, scan.Options{})
}

// Refresh lists the given folders again, and returns a new snapshot that shares the others.
// The root is always listed. If what is ignored has changed, so is everything.
func (s *Snapshot) Refresh(ctx context.Context, folders []Path) (*Snapshot, error) {
	ignored, err := s.root.readIgnores()
	if err != nil {
		return nil, err
	}
	opts := scan.Options{Changed: map[string]bool{}}
	if ignored.equal(s.ignores) {
		opts.Old = s.top
	}
	for _, folder := range folders {
		for ; folder != ""; folder = folder.Folder() {
			opts.Changed[string(folder)] = true
		}
	}
	fresh, err := s.root.scan(ctx, ignored, opts)
	if err != nil {
		return nil, err
	}
	fresh.exact, fresh.libraries = s.exact.stillTrue(fresh), s.libraries
	return fresh, nil
}

func (r *Root) scan(ctx context.Context, ignored ignores, opts scan.Options) (*Snapshot, error) {
	if err := r.InPlace(); err != nil {
		return nil, err
	}
	r.seen.Store(0)
	opts.Ignore, opts.Seen = ignored.matcher(), &r.seen
	top, err := scan.Scan(ctx, r.path, opts)
	if err != nil {
		return nil, err
	}
	return &Snapshot{root: r, top: top, now: r.opts.Now(), ignores: ignored, marks: r.currentMarks()}, nil
}

// Root is the root that was scanned.
func (s *Snapshot) Root() *Root { return s.root }

// Now is when the snapshot was taken. Ages count from it.
func (s *Snapshot) Now() time.Time { return s.now }

// Top is the root's own folder.
func (s *Snapshot) Top() Folder { return Folder{dir: s.top} }

// Folder finds a folder by its exact path.
func (s *Snapshot) Folder(p Path) (Folder, bool) {
	folder := s.Top()
	if p == "" {
		return folder, true
	}
	for name := range strings.SplitSeq(string(p), "/") {
		i, ok := folder.dir.Find(name)
		if !ok || folder.dir.Sub(i) == nil {
			return Folder{}, false
		}
		folder = folder.child(i, folder.dir.Sub(i))
	}
	return folder, true
}

// Entry finds an entry by its exact path. An ignored one is not found.
func (s *Snapshot) Entry(p Path) (Entry, bool) {
	folder, ok := s.Folder(p.Folder())
	if !ok {
		return Entry{}, false
	}
	return folder.Entry(p.Name())
}

// Unread is a folder that the scan could not see into.
type Unread struct {
	Path   Path
	Reason string
}

// Unread lists the folders at or beneath f that could not be read in full.
func (f Folder) Unread() []Unread {
	var all []Unread
	f.Walk(func(folder Folder) bool {
		if folder.dir.Problem != "" {
			all = append(all, Unread{Path: folder.Path, Reason: folder.dir.Problem})
		}
		return folder.dir.Partial
	})
	return all
}
