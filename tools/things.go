package tools

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"time"

	"neaten/sandbox"
	"neaten/tools/internal/rules"
)

// Things are the items that a person's request is about: a selector, which may narrow a category of suggestions,
// and what a selector cannot say.
type Things struct {
	Category string `json:"category,omitempty"`
	sandbox.Selector
	Narrowing `json:"narrow,omitzero"`
}

// Narrowing holds the conditions that only the built-in planner can set. They are in no tool's schema.
type Narrowing struct {
	// Words must all be in the name, as HasWord finds them.
	Words       []string `json:"words,omitempty"`
	SmallerThan string   `json:"smaller_than,omitempty"`
	// UnusedSince and UsedSince are ages or dates. To use a file is to change it or to read it.
	UnusedSince string `json:"unused_since,omitempty"`
	UsedSince   string `json:"used_since,omitempty"`
	// From is the first day that sandbox.Item.Date may give, and Until the day after the last.
	From  string `json:"from,omitempty"`
	Until string `json:"until,omitempty"`
	// Superseded asks for the items of the category that have a keeper, such as a newer version.
	Superseded bool `json:"superseded,omitempty"`
	// Count, unless it is zero, takes only so many, in this Order.
	Count int   `json:"count,omitempty"`
	Order Order `json:"order,omitempty"`
	// OnlyMoves has a move take duplicates along, where it would otherwise propose the trash for them.
	OnlyMoves bool `json:"only_moves,omitempty"`
	// Spare are the exceptions. In doubt, an item is spared.
	Spare []Things `json:"spare,omitempty"`
}

// Order says which items come first.
type Order string

// The orders.
const (
	Newest   Order = "newest"
	Oldest   Order = "oldest"
	Biggest  Order = "biggest"
	Smallest Order = "smallest"
)

// HasWord reports whether a name has a word or its plural, whatever the case and the punctuation:
// "CS-229 notes.pdf" has "cs229" and "note", but "taxi.jpg" does not have "tax".
func HasWord(name, word string) bool { return rules.HasWord(name, word) }

func (o Order) compare(a, b *sandbox.Item) int {
	if o == Newest || o == Biggest {
		a, b = b, a
	}
	if o == Biggest || o == Smallest {
		return cmp.Or(cmp.Compare(a.Bytes, b.Bytes), cmp.Compare(a.Path, b.Path))
	}
	dateA, _ := a.Date()
	dateB, _ := b.Date()
	return cmp.Or(dateA.Compare(dateB), a.Modified.Compare(b.Modified), cmp.Compare(a.Path, b.Path))
}

// filter is Things, ready to test the items of one snapshot.
type filter struct {
	Things
	view    *view
	folder  sandbox.Folder
	matcher *sandbox.Matcher
	smaller int64

	unusedSince, usedSince, from, until time.Time
	// found has the items of the category, and first those that Count takes. Each is nil if it sets no condition.
	found, first map[sandbox.Path]bool
	spared       []*filter
}

// newFilter checks the things, and works out the ranks among the items that it chooses.
func (v *view) newFilter(things Things) (*filter, error) {
	f, err := v.compile(things)
	if err != nil {
		return nil, err
	}
	for _, spared := range f.spared {
		spared.rank(f.candidates(), spared.mayMean)
	}
	f.rank(f.candidates(), func(item *sandbox.Item) bool { return !f.spares(item) })
	return f, nil
}

func (v *view) compile(things Things) (*filter, error) {
	f, now := &filter{Things: things, view: v}, v.snapshot.Now()
	var errs [3]error
	f.folder, errs[0] = v.snapshot.FindFolder(things.Path)
	f.matcher, errs[1] = things.Compile(now)
	f.smaller, errs[2] = sandbox.ParseSize(cmp.Or(things.SmallerThan, "0"))
	err := cmp.Or(errs[:]...)
	for moment, text := range map[*time.Time]string{&f.unusedSince: f.UnusedSince, &f.usedSince: f.UsedSince, &f.from: f.From, &f.until: f.Until} {
		if text != "" && err == nil {
			*moment, err = sandbox.ParseMoment(text, now)
		}
	}
	if err != nil {
		return nil, err
	}
	if things.Category != "" {
		f.found = map[sandbox.Path]bool{}
		for _, finding := range v.findings(f.folder, things.Category) {
			if finding.Category == things.Category && (finding.Keeper != "" || !things.Superseded) {
				f.found[finding.Item.Path] = true
			}
		}
	}
	for _, exception := range things.Spare {
		spared, err := v.compile(exception)
		if err != nil {
			return nil, err
		}
		f.spared = append(f.spared, spared)
	}
	return f, nil
}

func (f *filter) rank(items iter.Seq[*sandbox.Item], competes func(*sandbox.Item) bool) {
	if f.Count == 0 {
		return
	}
	ranked := slices.SortedFunc(where(items, competes), f.Order.compare)
	f.first = map[sandbox.Path]bool{}
	for _, item := range ranked[:min(f.Count, len(ranked))] {
		f.first[item.Path] = true
	}
}

func where(items iter.Seq[*sandbox.Item], test func(*sandbox.Item) bool) iter.Seq[*sandbox.Item] {
	return func(yield func(*sandbox.Item) bool) {
		for item := range items {
			if test(item) && !yield(item) {
				return
			}
		}
	}
}

// candidates yields the category's items, or else the loose ones, that meet every condition but ranks and exceptions.
func (f *filter) candidates() iter.Seq[*sandbox.Item] {
	snapshot := f.view.snapshot
	if f.found == nil {
		return where(snapshot.AllItems(f.folder), func(item *sandbox.Item) bool { return f.matcher.Chooses(item, sandbox.Whole) && f.fits(item) })
	}
	return func(yield func(*sandbox.Item) bool) {
		for path := range f.found {
			if item, ok := snapshot.Item(path); ok && f.matcher.Matches(item, sandbox.Whole) && f.fits(item) && !yield(item) {
				return
			}
		}
	}
}

// allows tests all that the selector does not.
func (f *filter) allows(item *sandbox.Item) bool {
	return f.fits(item) && (f.first == nil || f.first[item.Path]) && !f.spares(item)
}

func (f *filter) fits(item *sandbox.Item) bool {
	date, _ := item.Date()
	return f.fitsFacts(item) && f.fitsDate(date) && !slices.ContainsFunc(f.Words, func(word string) bool { return !HasWord(item.Path.Name(), word) })
}

func (f *filter) fitsFacts(item *sandbox.Item) bool {
	snapshot := f.view.snapshot
	return (f.found == nil || f.found[item.Path]) && (f.SmallerThan == "" || item.Bytes < f.smaller) &&
		(f.UnusedSince == "" || !snapshot.OpenedSince(item, f.unusedSince)) && (f.UsedSince == "" || snapshot.OpenedSince(item, f.usedSince))
}

func (f *filter) fitsDate(date time.Time) bool {
	return f.From+f.Until == "" || sandbox.PlausibleDate(date, f.view.snapshot.Now()) && !date.Before(f.from) && (f.Until == "" || date.Before(f.until))
}

// spares reports an item that an exception covers.
func (f *filter) spares(item *sandbox.Item) bool {
	return slices.ContainsFunc(f.spared, func(spared *filter) bool { return spared.covers(item, f.folder.Path) })
}

// covers reads the filter as an exception among the items beneath top. It covers what it may mean, the folders that
// hold such an item, and all that is inside a folder which it names.
func (f *filter) covers(item *sandbox.Item, top sandbox.Path) bool {
	switch {
	case f.first != nil:
		return f.first[item.Path]
	case f.mayMean(item):
		return !f.spares(item)
	}
	snapshot := f.view.snapshot
	for path := item.Path.Folder(); len(path) > len(top) && (f.Words != nil || f.Kind == sandbox.KindFolder); path = path.Folder() {
		if folder, ok := snapshot.Item(path); ok && f.mayMean(folder) {
			return true
		}
	}
	for _, member := range item.Members {
		if folder, ok := snapshot.Folder(item.Path.Folder().Join(member.Name)); ok {
			for range where(itemsBeneath(snapshot, folder, true), f.mayMean) {
				return true
			}
		}
	}
	return false
}

// mayMean is the widest reading: any member of a set, either date, and a word as part of a longer one.
func (f *filter) mayMean(item *sandbox.Item) bool {
	date, _ := item.Date()
	if !item.Path.Within(f.folder.Path) || !f.fitsFacts(item) || !f.fitsDate(date) && !f.fitsDate(item.Modified) {
		return false
	}
	return slices.ContainsFunc(item.Members, func(e sandbox.Entry) bool {
		lacks := func(word string) bool {
			return !strings.Contains(sandbox.Fold(e.Name), sandbox.Fold(word)) && !HasWord(e.Name, word)
		}
		return !slices.ContainsFunc(f.Words, lacks) &&
			(f.matcher.MayMatch(item) || f.matcher.Fits(sandbox.KindOf(e.Name), e.Bytes(), e.Modified()) && f.matcher.FitsNames(e.Name) && !e.IsFolder())
	})
}

// itemsBeneath yields the items of a folder at any depth. It goes into sealed folders only if told to.
func itemsBeneath(snapshot *sandbox.Snapshot, top sandbox.Folder, intoSealed bool) iter.Seq[*sandbox.Item] {
	return func(yield func(*sandbox.Item) bool) {
		more := true
		top.Walk(func(folder sandbox.Folder) bool {
			if !more || folder.IsSealed() && !intoSealed {
				return false
			}
			for item := range snapshot.AllItems(folder) {
				more = yield(item)
				if !more {
					break
				}
			}
			return more
		})
	}
}
