// Package rowlist arranges a plan's rows for a person: in groups, sorted, filtered and with a cursor.
// A change to a few rows, and a look at a screenful, cost the same however long the plan is.
package rowlist

import (
	"slices"
	"sort"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
	"neaten/ui/internal/format"
)

// Line is a group's header, or with an Entry one of its entries. The zero Line is none.
type Line struct {
	Group *Group
	Entry *Entry
}

// Path is that of the line's entry, and empty for a header.
func (l Line) Path() sandbox.Path {
	if l.Entry == nil {
		return ""
	}
	return l.Entry.Path
}

// List is the plan as the screen shows it.
type List struct {
	// Rows counts all rows, whatever the filter.
	Rows   Tally
	Cursor Cursor

	byID      map[int]*Entry
	newestID  int
	leftAlone map[sandbox.Path]*Entry
	// trashed holds the newest trash row of each item.
	trashed map[sandbox.Path]*Entry
	groups  map[plan.GroupKey]*Group
	// visible are the groups that have something to show, in order.
	visible []*Group
	lines   int
	filter  Filter
	order   format.Order
	// similar is nil unless similar entries are selected.
	similar *similar
	// changed holds the groups that have gained or lost entries since the last commit.
	changed map[*Group]bool
}

// New returns an empty list.
func New() *List {
	l := &List{byID: map[int]*Entry{}, leftAlone: map[sandbox.Path]*Entry{}, trashed: map[sandbox.Path]*Entry{},
		groups: map[plan.GroupKey]*Group{}, changed: map[*Group]bool{}}
	l.Cursor = Cursor{list: l, height: 1}
	return l
}

// Update takes in rows that are new or have changed. A row that no longer fits the filter stays in sight
// until the filter changes, so that deciding a row never pulls it from under the cursor.
func (l *List) Update(rows []*plan.Row) { l.update(rows, false) }

// Load is Update for a plan that was saved earlier. Its decided rows are listed after all others, so that what is
// new or pending comes first.
func (l *List) Load(rows []*plan.Row) { l.update(rows, true) }

func (l *List) update(rows []*plan.Row, saved bool) {
	for _, row := range rows {
		e := l.byID[row.ID]
		switch {
		case e != nil && listed(row):
			l.count(e, -1)
			e.setRow(row)
			l.reveal(e)
			l.count(e, +1)
		case e != nil:
			delete(l.byID, row.ID)
			l.remove(e)
		case listed(row):
			if was := l.leftAlone[row.Path()]; was != nil {
				delete(l.leftAlone, was.Path)
				l.remove(was)
			}
			l.byID[row.ID] = l.add(rowEntry(row, saved), row.GroupKey())
			l.newestID = max(l.newestID, row.ID)
		}
	}
	l.commit()
}

// SetLeftAlone replaces the items that are left alone. It passes over those that have a row in the list.
func (l *List) SetLeftAlone(items []tools.Left) {
	wanted := make(map[sandbox.Path]tools.Left, len(items))
	for _, item := range items {
		wanted[item.Path] = item
	}
	for _, e := range l.byID {
		delete(wanted, e.Path)
	}
	for path, e := range l.leftAlone {
		if item, stays := wanted[path]; stays && item.Bytes == e.Bytes && item.Modified.Equal(e.Modified) {
			e.Reason = item.Reason
			delete(wanted, path)
		} else {
			delete(l.leftAlone, path)
			l.remove(e)
		}
	}
	for path, item := range wanted {
		l.leftAlone[path] = l.add(leftEntry(item), plan.GroupKey{})
	}
	l.commit()
}

func (l *List) add(e *Entry, key plan.GroupKey) *Entry {
	g := l.groups[key]
	if g == nil {
		g = newGroup(key, !l.filter.Empty())
		l.groups[key] = g
	}
	e.group, g.all.added, l.changed[g] = g, append(g.all.added, e), true
	l.reveal(e)
	l.count(e, +1)
	l.Cursor.noteAdded(e)
	if key.Action == plan.Trash {
		l.trashed[e.Path] = e
	}
	return e
}

func (l *List) reveal(e *Entry) {
	if g := e.group; !e.shown && l.filter.fits(e) {
		e.shown, g.shown.added, l.changed[g] = true, append(g.shown.added, e), true
	}
}

func (l *List) remove(e *Entry) {
	l.count(e, -1)
	g := e.group
	e.removed, g.all.dropped, l.changed[g] = true, append(g.all.dropped, e), true
	if e.shown {
		g.shown.dropped = append(g.shown.dropped, e)
	}
	if g.Action == plan.Trash && l.trashed[e.Path] == e {
		delete(l.trashed, e.Path)
	}
}

func (l *List) count(e *Entry, sign int) {
	e.group.All.count(e, sign)
	if e.shown {
		e.group.Shown.count(e, sign)
	}
	if e.Row != nil {
		l.Rows.count(e, sign)
	}
}

// commit sorts in the entries that were added, and takes out those that were removed.
func (l *List) commit() {
	if len(l.changed) == 0 {
		return
	}
	for g := range l.changed {
		g.all.commit(l.order)
		if len(g.shown.added) > maxSingleChanges {
			g.shown = sequence{entries: slices.DeleteFunc(slices.Clone(g.all.entries), func(e *Entry) bool { return !e.shown })}
		}
		g.shown.commit(l.order)
		if g.line < 0 { // a new group opens if that pushes nothing out of sight
			g.Open = g.Open || l.lines+1+g.Shown.Count <= l.Cursor.height
			g.wasOpen = g.All.Count <= l.Cursor.height/2
			g.line, l.lines = 0, l.lines+g.height()
		}
		if g.All.Count == 0 {
			delete(l.groups, g.GroupKey)
		}
	}
	clear(l.changed)
	l.Cursor.followReplacement()
	l.number()
}

// number gives the lines their numbers afresh, and finds the cursor again.
func (l *List) number() {
	l.visible, l.lines = slices.DeleteFunc(inOrder(l.groups), func(g *Group) bool { return g.Shown.Count == 0 }), 0
	for _, g := range l.visible {
		g.line = l.lines
		l.lines += g.height()
	}
	l.Cursor.relocate()
}

// Filter is the one in force.
func (l *List) Filter() Filter { return l.filter }

// SetFilter shows only what fits. It opens every group, until the filter is empty again.
func (l *List) SetFilter(filter Filter) {
	for _, g := range l.groups {
		if l.filter.Empty() {
			g.wasOpen = g.Open
		}
		g.Open = g.wasOpen || !filter.Empty() || l.Cursor.target.Entry != nil && l.Cursor.target.Group == g
		g.Shown, g.shown.entries = Tally{}, g.shown.entries[:0]
		for _, e := range g.all.entries {
			e.shown = filter.fits(e)
			if e.shown {
				g.shown.entries = append(g.shown.entries, e)
				g.Shown.count(e, +1)
			}
		}
	}
	l.filter, l.Cursor.mark = filter, Line{}
	l.number()
}

// Order is the one in force.
func (l *List) Order() format.Order { return l.order }

// SetOrder sorts the entries of each group.
func (l *List) SetOrder(order format.Order) {
	l.order, l.Cursor.mark = order, Line{}
	for _, g := range l.groups {
		slices.SortFunc(g.all.entries, comparer(order))
		g.shown.entries = slices.DeleteFunc(append(g.shown.entries[:0], g.all.entries...), func(e *Entry) bool { return !e.shown })
	}
	l.number()
}

// Groups are those that have something to show, in order. Callers must not change the slice.
func (l *List) Groups() []*Group { return l.visible }

// Len counts the lines.
func (l *List) Len() int { return l.lines }

// At is the line of this number.
func (l *List) At(n int) Line {
	if n < 0 || n >= l.lines {
		return Line{}
	}
	g := l.visible[sort.Search(len(l.visible), func(i int) bool { return l.visible[i].line > n })-1]
	if n == g.line {
		return Line{Group: g}
	}
	return Line{g, g.shown.entries[n-g.line-1]}
}

// find returns a line's number or, if only its group shows, that of the nearest line there.
func (l *List) find(line Line) (n int, ok bool) {
	g := line.Group
	if g == nil || g.Shown.Count == 0 {
		return 0, false
	}
	if line.Entry == nil || !g.Open {
		return g.line, true
	}
	at, _ := slices.BinarySearchFunc(g.shown.entries, line.Entry, comparer(l.order))
	return g.line + 1 + min(at, len(g.shown.entries)-1), true
}

// Fold opens or closes the cursor's group. Closing leaves the cursor on its header.
func (l *List) Fold(open bool) {
	line := l.Cursor.Current()
	if line.Group == nil {
		return
	}
	line.Group.Open = open
	if !open {
		line.Entry = nil
	}
	l.Cursor.target = line
	l.number()
}

// FoldAll closes every group, or opens them all if none is open.
func (l *List) FoldAll() {
	open := !slices.ContainsFunc(l.visible, func(g *Group) bool { return g.Open })
	for _, g := range l.visible {
		g.Open = open
	}
	l.Fold(open)
}

// AutoUnfold opens groups from the top until the lines in sight are filled, or it meets one that would crowd out
// the other headers. Once the person has moved, it does nothing.
func (l *List) AutoUnfold() {
	if l.Cursor.target.Group != nil || !l.filter.Empty() {
		return
	}
	room := l.Cursor.height - len(l.visible)
	for _, g := range l.visible {
		g.Open = g.Shown.Count <= room || room > 0 && !g.decidedEarlier() && g.Shown.Count <= l.Cursor.height*3/4
		room -= g.Shown.Count
	}
	l.number()
}

// Entry is that of the row with this id, or nil if it is not listed.
func (l *List) Entry(id int) *Entry { return l.byID[id] }

// GoToRow puts the cursor on a row, opening its group, or with header on that group's header.
func (l *List) GoToRow(id int, header bool) {
	e := l.byID[id]
	if e == nil {
		return
	}
	l.Cursor.target = Line{Group: e.group}
	if !header {
		l.Cursor.target.Entry, e.group.Open, e.group.wasOpen = e, true, true
	}
	l.number()
}

// Approved returns every row that the person has approved, blocked or not, whatever the filter, in the order of their ids.
func (l *List) Approved() (rows []*plan.Row) {
	for _, e := range l.byID {
		if e.Row.Open() && e.Row.Decision == plan.Approved {
			rows = append(rows, e.Row)
		}
	}
	slices.SortFunc(rows, func(a, b *plan.Row) int { return a.ID - b.ID })
	return rows
}
