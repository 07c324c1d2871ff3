package tools

import (
	"cmp"
	"slices"
	"time"

	"github.com/sourcegraph/conc"

	"neaten/sandbox"
)

const (
	day         = 24 * time.Hour
	mostLargest = 5
)

// band is a range of ages or sizes, up to but without its limit. The last of a list takes all the rest.
type band struct {
	label string
	limit int64
}

var (
	ageBands = []band{
		{"under a month", int64(30 * day)}, {"1-6 months", int64(180 * day)}, {"6-12 months", int64(365 * day)},
		{"1-2 years", int64(730 * day)}, {"over 2 years", 0},
	}
	sizeBands = []band{{"under 1 MB", 1e6}, {"1-100 MB", 1e8}, {"100 MB-1 GB", 1e9}, {"over 1 GB", 0}}
)

func sharesOf(bands []band) []Share {
	shares := make([]Share, len(bands))
	for i, b := range bands {
		shares[i].Label = b.label
	}
	return shares
}

func bandOf(bands []band, value int64) int {
	for i, b := range bands[:len(bands)-1] {
		if value < b.limit {
			return i
		}
	}
	return len(bands) - 1
}

// Survey says where the root's space is.
func (k *Kit) Survey() Survey {
	v := k.current()
	return v.survey(v.snapshot.Top())
}

func (v *view) survey(top sandbox.Folder) Survey {
	v.mu.Lock()
	defer v.mu.Unlock()
	s, ok := v.surveys[top.Path]
	if !ok {
		var duplicates []Duplicates
		var beside conc.WaitGroup
		beside.Go(func() { duplicates = v.duplicates(top) })
		s = measure(top, v.snapshot.Now())
		beside.Wait()
		s.Duplicates = duplicates
		v.surveys[top.Path] = s
	}
	return s
}

func measure(top sandbox.Folder, now time.Time) Survey {
	s := Survey{Files: top.Files(), Bytes: top.Bytes(), Ages: sharesOf(ageBands), Sizes: sharesOf(sizeBands), Unread: top.Unread()}
	kinds, largest, nanos := tally{}, biggest{most: mostLargest}, now.UnixNano()
	top.Walk(func(folder sandbox.Folder) bool {
		for e := range folder.Entries() {
			if !e.IsFile() {
				continue
			}
			size := e.Bytes()
			kinds.add(sandbox.KindOf(e.Name), size)
			s.Ages[bandOf(ageBands, nanos-e.Identity().Modified)].add(size)
			s.Sizes[bandOf(sizeBands, size)].add(size)
			if folder.Path == top.Path {
				s.Loose.add(size)
			}
			if folder.Sealed == "" {
				largest.offer(folder, e)
			}
		}
		return true
	})
	for folder := range top.Folders() {
		s.Folders = append(s.Folders, Share{Label: string(folder.Path), Count: folder.Files(), Bytes: folder.Bytes()})
	}
	slices.SortFunc(s.Folders, bigger)
	s.Kinds, s.Largest = kinds.biggestFirst(), largest.sorted()
	return s
}

// duplicates gives the exact groups once contents have been compared, and the likely ones until then.
func (v *view) duplicates(top sandbox.Folder) (all []Duplicates) {
	groups, verified := v.snapshot.Exact()
	if !verified {
		groups = v.advisor.Likely(top)
	}
	for _, paths := range groups {
		paths = slices.DeleteFunc(slices.Clone(paths), func(p sandbox.Path) bool { return !p.Within(top.Path) })
		if len(paths) > 1 {
			e, _ := v.snapshot.Entry(paths[0])
			all = append(all, Duplicates{Paths: paths, Bytes: e.Bytes(), Verified: verified})
		}
	}
	slices.SortStableFunc(all, func(a, b Duplicates) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return all
}

// biggest keeps the largest files that it is offered, in memory that does not grow with their number.
type biggest struct {
	most  int
	files []Listed
	// floor is the size that a file must pass, once enough have been seen.
	floor int64
	full  bool
}

func (b *biggest) offer(folder sandbox.Folder, e sandbox.Entry) {
	if b.full && e.Bytes() <= b.floor {
		return
	}
	b.files = append(b.files, Listed{Path: folder.Path.Join(e.Name), Bytes: e.Bytes(), Modified: e.Modified()})
	if len(b.files) >= 2*b.most {
		b.files = b.sorted()
		b.floor, b.full = b.files[b.most-1].Bytes, true
	}
}

func (b *biggest) sorted() []Listed {
	slices.SortStableFunc(b.files, func(x, y Listed) int { return cmp.Compare(y.Bytes, x.Bytes) })
	return b.files[:min(len(b.files), b.most)]
}
