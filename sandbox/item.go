package sandbox

import (
	"cmp"
	"iter"
	"slices"
	"sync"
	"time"

	"neaten/sandbox/internal/classify"
)

// Item is what moves as one: a file, a folder, or a set. Callers must not change it, and must tell items apart
// by their paths: two calls may return two copies of one item.
type Item struct {
	// Path is the main member's.
	Path Path
	// Members are all in one folder, the main one first.
	Members []Entry
	Kind    string
	// Set says what several members are: "photo with its sidecars".
	Set string
	// Anchored marks a set that is used where it is, such as a portable program or a site. It has no kind, and a tidy leaves it.
	Anchored bool
	Bytes    int64
	// Modified is the newest member's.
	Modified time.Time
	// Hold says why no row may touch the item, or is empty.
	Hold string
	// Sealed says why no row may reach into a folder, or is empty. It may still move as a whole.
	Sealed string
	// Named is the protection that the members' names and the folders above give it. It decides what a model sees.
	Named Protection

	snapshot *Snapshot
}

// listing is what has been worked out about one folder. It keeps only the exceptions, so that a folder of a million
// ordinary files costs no memory: their items are built when they are asked for.
type listing struct {
	once sync.Once
	// grouped has, by each member's name, the items that depend on their neighbours: sets, and downloads in progress.
	grouped map[string]*Item
	// inherited is the protection of the folder's path, and different has that of each entry whose name or mark gives it another.
	different map[string]Protection
	inherited Protection

	foldOnce sync.Once
	folded   map[string]int
}

func (l *listing) protectionOf(name string) Protection {
	if protection, ok := l.different[name]; ok {
		return protection
	}
	return l.inherited
}

// IsFolder reports a folder by itself, not one that belongs to a set.
func (it *Item) IsFolder() bool { return it.Kind == KindFolder }

// Protection is the strictest of anything in the item, at any depth. It walks a folder each time.
func (it *Item) Protection() Protection {
	cause := Cause{Protection: it.Named}
	for _, member := range it.Members {
		cause = it.snapshot.protector().deepest(it.Path.Folder(), member, cause)
	}
	return cause.Protection
}

// Partial reports an item with unreadable, ignored or mounted contents, which is never trashed.
func (it *Item) Partial() bool {
	return slices.ContainsFunc(it.Members, func(e Entry) bool { return e.dir != nil && e.dir.Partial })
}

// Items groups a folder's entries into items, in the order of their names.
func (s *Snapshot) Items(folder Folder) []*Item { return slices.Collect(s.AllItems(folder)) }

// AllItems yields what Items returns, and needs no memory for them all.
func (s *Snapshot) AllItems(folder Folder) iter.Seq[*Item] {
	return func(yield func(*Item) bool) {
		l := s.classified(folder)
		for e := range folder.Entries() {
			if item := s.itemWith(e, folder, l); item.Members[0].Name == e.Name && !yield(item) {
				return
			}
		}
	}
}

// Item finds the item that has a member at p.
func (s *Snapshot) Item(p Path) (*Item, bool) {
	folder, ok := s.Folder(p.Folder())
	if !ok {
		return nil, false
	}
	e, ok := folder.Entry(p.Name())
	if !ok {
		return nil, false
	}
	return s.itemWith(e, folder, s.classified(folder)), true
}

func (s *Snapshot) itemWith(e Entry, folder Folder, l *listing) *Item {
	if item, ok := l.grouped[e.Name]; ok {
		return item
	}
	return s.newItem([]Entry{e}, folder, l)
}

func (s *Snapshot) listing(folder Folder) *listing {
	s.mu.Lock()
	defer s.mu.Unlock()
	l := s.listings[folder.Path]
	if l == nil {
		if s.listings == nil {
			s.listings = map[Path]*listing{}
		}
		l = &listing{}
		s.listings[folder.Path] = l
	}
	return l
}

// classified returns a folder's listing with its sets and sensitive names found.
func (s *Snapshot) classified(folder Folder) *listing {
	l := s.listing(folder)
	l.once.Do(func() { s.classify(folder, l) })
	return l
}

func (s *Snapshot) classify(folder Folder, l *listing) {
	protector := s.protector()
	inherited := protector.inherited(folder.Path)
	l.grouped, l.different, l.inherited = map[string]*Item{}, map[string]Protection{}, inherited.Protection
	entries := make([]classify.Entry, 0, len(folder.dir.Entries))
	for e := range folder.Entries() {
		entries = append(entries, e.named())
		if protection := protector.under(inherited, folder.Path, e).Protection; protection != l.inherited {
			l.different[e.Name] = protection
		}
	}
	for _, group := range classify.Groups(entries, s.now) {
		members := make([]Entry, len(group.Members))
		for i, at := range group.Members {
			members[i], _ = folder.Entry(entries[at].Name)
		}
		item := s.newItem(members, folder, l)
		item.Set, item.Hold = group.Set, cmp.Or(item.Hold, group.Hold)
		if item.Kind == KindUnknown {
			item.Kind = cmp.Or(group.Kind(), KindUnknown)
		}
		if group.Anchored {
			item.Anchored, item.Kind = true, KindUnknown
		}
		for _, e := range members {
			l.grouped[e.Name] = item
		}
	}
}

func (s *Snapshot) newItem(members []Entry, folder Folder, l *listing) *Item {
	main := members[0]
	item := &Item{Path: folder.Path.Join(main.Name), Members: members, Modified: main.Modified(), snapshot: s}
	if main.IsFolder() {
		item.Kind, item.Sealed = KindFolder, sealed(main.Name, main.dir)
	} else {
		item.Kind = main.Kind()
	}
	if folder.Sealed != "" {
		item.Hold = "inside a " + folder.Sealed
	}
	for _, e := range members {
		item.Bytes += e.Bytes()
		item.Hold = cmp.Or(item.Hold, e.holdReason())
		item.Named = item.Named.stricter(l.protectionOf(e.Name))
		if e.Modified().After(item.Modified) {
			item.Modified = e.Modified()
		}
	}
	return item
}
