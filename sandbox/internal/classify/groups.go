package classify

import (
	"cmp"
	"hash/maphash"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"
)

// Group is entries of one folder that belong together, or one entry that must be left alone.
type Group struct {
	// Members are indexes into the entries, the main file first. An entry is in at most one group.
	Members []int
	// Set says what several members are: "photo with its sidecars".
	Set string
	// Hold, if set, says why no row may touch the members: "still downloading". It names no file.
	Hold string
	// Anchored marks a set that is used where it is, such as a portable program.
	Anchored bool
}

// Kind is the kind of a set whose main file has none: a .bin could be anything, but with its cue sheet it is a disc image.
func (g Group) Kind() string {
	if g.Set == discSet {
		return archives
	}
	return ""
}

// grouper keeps its findings in maps, since most entries belong to nothing.
type grouper struct {
	entries []Entry
	now     time.Time
	// follows maps a companion to the entry that it belongs with, which may follow another.
	follows     map[int]int
	sets, holds map[int]string
	anchored    map[int]bool
	// stems is nil until a companion looks for its main file.
	stems stemIndex
}

// Groups finds the sets and the held entries of one folder, in time linear in its size. Entries are sorted by name.
func Groups(entries []Entry, now time.Time) []Group {
	g := grouper{entries: entries, now: now, follows: map[int]int{}, sets: map[int]string{}, holds: map[int]string{}, anchored: map[int]bool{}}
	g.holdLeftovers()
	g.joinVolumes()
	g.joinCompanions()
	g.joinAnchored()
	return g.groups()
}

func (g *grouper) main(i int) int {
	for {
		next, ok := g.follows[i]
		if !ok {
			return i
		}
		i = next
	}
}

// join makes a companion, with all that follows it, follow another entry.
func (g *grouper) join(companion, to int, set string) {
	companion, to = g.main(companion), g.main(to)
	if companion != to {
		g.follows[companion], g.sets[to] = to, cmp.Or(g.sets[to], set)
	}
}

func (g *grouper) groups() []Group {
	involved := slices.AppendSeq(slices.Collect(maps.Keys(g.follows)), maps.Keys(g.holds))
	slices.Sort(involved)
	var groups []Group
	at := map[int]int{}
	for _, i := range slices.Compact(involved) {
		main := g.main(i)
		if _, ok := at[main]; !ok {
			at[main], groups = len(groups), append(groups, Group{Members: []int{main}, Set: g.sets[main], Anchored: g.anchored[main]})
		}
		group := &groups[at[main]]
		group.Hold = cmp.Or(group.Hold, g.holds[i])
		if i != main {
			group.Members = append(group.Members, i)
		}
	}
	return groups
}

// stemIndex has, for each entry, the hash of its stem in the upper half and its index in the lower, sorted.
// That is 8 MB for a million entries, where a map would take 130.
type stemIndex []uint64

var stemSeed = maphash.MakeSeed()

func lowerStem(name string) string {
	stem, _ := split(name)
	return strings.ToLower(stem)
}

func stemHash(stem string) uint64 { return maphash.String(stemSeed, stem) << 32 }

// withStem yields, in order, the entries whose names, in any case, are this and one extension.
func (g *grouper) withStem(stem string) iter.Seq[int] {
	if g.stems == nil {
		g.stems = make(stemIndex, len(g.entries))
		for i, e := range g.entries {
			g.stems[i] = stemHash(lowerStem(e.Name)) | uint64(i)
		}
		slices.Sort(g.stems)
	}
	return func(yield func(int) bool) {
		stem := strings.ToLower(stem)
		hash := stemHash(stem)
		for at, _ := slices.BinarySearch(g.stems, hash); at < len(g.stems) && g.stems[at]>>32 == hash>>32; at++ {
			if i := int(uint32(g.stems[at])); lowerStem(g.entries[i].Name) == stem && !yield(i) {
				return
			}
		}
	}
}

// named finds the entry of exactly this name.
func (g *grouper) named(name string) (int, bool) {
	return slices.BinarySearchFunc(g.entries, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
}

// fileWith finds the file that has this stem and the first of these extensions.
func (g *grouper) fileWith(stem string, exts ...string) (int, bool) {
	for _, ext := range exts {
		for i := range g.withStem(stem) {
			if e := g.entries[i]; !e.Folder && strings.EqualFold(lastExt(e.Name), ext) {
				return i, true
			}
		}
	}
	return 0, false
}
