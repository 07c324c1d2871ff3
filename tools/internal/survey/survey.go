// Package survey sums up a snapshot: where its space is, its biggest and oldest files, and the patterns in its names.
package survey

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/sourcegraph/conc"

	"neaten/sandbox"
)

const (
	day        = 24 * 60 * 60 // seconds
	maxLargest = 5
	// noDate stands for a date that cannot be right.
	noDate = "date unknown"
)

// Survey says where a folder's space is. Its fields are described at tools.Survey.
type Survey struct {
	Files                       int
	Bytes                       int64
	Loose                       Share
	Kinds, Ages, Sizes, Folders []Share
	Largest                     []Listed
	Duplicates                  []Duplicates
	Unread                      []sandbox.Unread
}

// Duplicates are files that look alike or, if Verified, have the same bytes.
type Duplicates struct {
	Paths []sandbox.Path
	// Bytes is the size of one.
	Bytes    int64
	Verified bool
}

// band is a range of ages or sizes, up to but without its limit. The last of a list takes all the rest.
type band struct {
	label string
	limit int64
}

var (
	ageBands = []band{
		{"under a month", 30 * day}, {"1-6 months", 180 * day}, {"6-12 months", 365 * day},
		{"1-2 years", 730 * day}, {"over 2 years", 0},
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

// Surveyor surveys the folders of one snapshot, each once. It is safe for concurrent use.
type Surveyor struct {
	snapshot *sandbox.Snapshot
	likely   func(sandbox.Folder) [][]sandbox.Path

	mu   sync.Mutex
	done map[sandbox.Path]Survey
}

// NewSurveyor takes the function that finds the likely duplicates in a folder.
func NewSurveyor(snapshot *sandbox.Snapshot, likely func(sandbox.Folder) [][]sandbox.Path) *Surveyor {
	return &Surveyor{snapshot: snapshot, likely: likely, done: map[sandbox.Path]Survey{}}
}

// Of surveys a folder.
func (sv *Surveyor) Of(top sandbox.Folder) Survey {
	sv.mu.Lock()
	defer sv.mu.Unlock()
	s, ok := sv.done[top.Path]
	if !ok {
		var duplicates []Duplicates
		var search conc.WaitGroup
		search.Go(func() { duplicates = sv.duplicates(top) })
		s = measure(top, sv.snapshot.Now())
		search.Wait()
		s.Duplicates = duplicates
		sv.done[top.Path] = s
	}
	return s
}

func measure(top sandbox.Folder, now time.Time) Survey {
	s := Survey{Files: top.Files(), Bytes: top.Bytes(), Ages: sharesOf(ageBands), Sizes: sharesOf(sizeBands), Unread: top.Unread()}
	kinds, largest, undated := Tally{}, Biggest{Max: maxLargest}, Share{Label: noDate}
	top.Walk(func(folder sandbox.Folder) bool {
		for e := range folder.Entries() {
			if !e.IsFile() {
				continue
			}
			size := e.Bytes()
			kinds.Add(e.Kind(), size)
			if modified := e.Modified(); sandbox.PlausibleDate(modified, now) {
				s.Ages[bandOf(ageBands, now.Unix()-modified.Unix())].Add(size)
			} else {
				undated.Add(size)
			}
			s.Sizes[bandOf(sizeBands, size)].Add(size)
			if folder.Path == top.Path {
				s.Loose.Add(size)
			}
			if !folder.IsSealed() {
				largest.addFile(folder, e)
			}
		}
		return true
	})
	for folder := range top.Folders() {
		s.Folders = append(s.Folders, Share{Label: string(folder.Path), Count: folder.Files(), Bytes: folder.Bytes()})
	}
	slices.SortFunc(s.Folders, biggerFirst)
	if undated.Count > 0 {
		s.Ages = append(s.Ages, undated)
	}
	s.Kinds, s.Largest = kinds.BiggestFirst(), largest.Sorted()
	return s
}

// duplicates gives the exact groups once contents have been compared, and the likely ones until then.
func (sv *Surveyor) duplicates(top sandbox.Folder) (all []Duplicates) {
	groups, verified := sv.snapshot.Exact()
	if !verified {
		groups = sv.likely(top)
	}
	for _, paths := range groups {
		paths = slices.DeleteFunc(slices.Clone(paths), func(p sandbox.Path) bool { return !p.Within(top.Path) })
		if len(paths) > 1 {
			e, _ := sv.snapshot.Entry(paths[0])
			all = append(all, Duplicates{Paths: paths, Bytes: e.Bytes(), Verified: verified})
		}
	}
	slices.SortStableFunc(all, func(a, b Duplicates) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return all
}
