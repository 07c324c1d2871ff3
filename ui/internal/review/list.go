package review

import (
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
)

// List is the plan as the screen shows it.
type List struct {
	// Rows counts all rows, whatever the filter.
	Rows Tally

	byID   map[int]*Entry
	left   map[sandbox.Path]*Entry
	groups map[Key]*Group
	// visible are the groups that have something to show, in order.
	visible []*Group
	lines   int
	filter  Filter
	order   Order
	// changed holds the groups that have gained or lost entries since they were last settled.
	changed map[*Group]bool

	view
}

// New returns an empty list.
func New() *List {
	return &List{byID: map[int]*Entry{}, left: map[sandbox.Path]*Entry{}, groups: map[Key]*Group{}, changed: map[*Group]bool{}, view: view{height: 1}}
}

// Update takes in rows that are new or have changed. A row that no longer fits the filter stays in sight
// until the filter changes, so that deciding a row never pulls it from under the cursor.
func (l *List) Update(rows []*plan.Row) {
	for _, row := range rows {
		e := l.byID[row.ID]
		switch {
		case e != nil && listed(row):
			l.count(e, -1)
			e.Row, e.status = row, row.Status()
			l.reveal(e)
			l.count(e, +1)
		case e != nil:
			delete(l.byID, row.ID)
			l.remove(e)
		case listed(row):
			if was := l.left[row.Path()]; was != nil {
				delete(l.left, was.Path)
				l.remove(was)
			}
			l.byID[row.ID] = l.add(rowEntry(row), KeyOf(row))
		}
	}
	l.settle()
}

// SetLeft replaces the items that are left alone. It passes over those that have a row in the list.
func (l *List) SetLeft(items []tools.Left) {
	wanted := make(map[sandbox.Path]tools.Left, len(items))
	for _, item := range items {
		wanted[item.Path] = item
	}
	for _, e := range l.byID {
		delete(wanted, e.Path)
	}
	for path, e := range l.left {
		if item, stays := wanted[path]; stays && item.Bytes == e.Bytes && item.Modified.Equal(e.Modified) {
			e.Reason = item.Reason
			delete(wanted, path)
		} else {
			delete(l.left, path)
			l.remove(e)
		}
	}
	for path, item := range wanted {
		l.left[path] = l.add(leftEntry(item), Key{})
	}
	l.settle()
}

func (l *List) add(e *Entry, key Key) *Entry {
	g := l.groups[key]
	if g == nil {
		g = newGroup(key, !l.filter.Empty())
		l.groups[key] = g
	}
	e.group, g.all.added, l.changed[g] = g, append(g.all.added, e), true
	l.reveal(e)
	l.count(e, +1)
	if l.wanted.Entry != nil && l.wanted.Entry.Path == e.Path {
		l.heir = e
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

func (l *List) settle() {
	if len(l.changed) == 0 {
		return
	}
	for g := range l.changed {
		g.all.settle(l.order)
		if len(g.shown.added) > few {
			g.shown = sequence{entries: slices.DeleteFunc(slices.Clone(g.all.entries), func(e *Entry) bool { return !e.shown })}
		}
		g.shown.settle(l.order)
		if g.line < 0 { // a new group opens if that pushes nothing out of sight
			g.Open = g.Open || l.lines+1+g.Shown.Count <= l.height
			g.wasOpen = g.All.Count <= l.height/2
			g.line, l.lines = 0, l.lines+g.height()
		}
		if g.All.Count == 0 {
			delete(l.groups, g.Key)
		}
	}
	clear(l.changed)
	l.inherit()
	l.arrange()
}

// arrange numbers the lines afresh, and finds the cursor again.
func (l *List) arrange() {
	l.visible, l.lines = l.visible[:0], 0
	for _, g := range l.groups {
		if g.Shown.Count > 0 {
			l.visible = append(l.visible, g)
		}
	}
	slices.SortFunc(l.visible, compareGroups)
	for _, g := range l.visible {
		g.line = l.lines
		l.lines += g.height()
	}
	l.findCursor()
}

// Filter is the one in force.
func (l *List) Filter() Filter { return l.filter }

// SetFilter shows only what fits. It opens every group, until the filter is empty again.
func (l *List) SetFilter(filter Filter) {
	for _, g := range l.groups {
		if l.filter.Empty() {
			g.wasOpen = g.Open
		}
		g.Open = g.wasOpen || !filter.Empty() || l.wanted.Entry != nil && l.wanted.Group == g
		g.Shown, g.shown.entries = Tally{}, g.shown.entries[:0]
		for _, e := range g.all.entries {
			if e.shown = filter.fits(e); e.shown {
				g.shown.entries = append(g.shown.entries, e)
				g.Shown.count(e, +1)
			}
		}
	}
	l.filter, l.mark = filter, Line{}
	l.arrange()
}

// Order is the one in force.
func (l *List) Order() Order { return l.order }

// SetOrder sorts the entries of each group.
func (l *List) SetOrder(order Order) {
	l.order, l.mark = order, Line{}
	for _, g := range l.groups {
		slices.SortFunc(g.all.entries, order.compare)
		g.shown.entries = slices.DeleteFunc(append(g.shown.entries[:0], g.all.entries...), func(e *Entry) bool { return !e.shown })
	}
	l.arrange()
}

// Groups are those that have something to show, in order. Callers must not change the slice.
func (l *List) Groups() []*Group { return l.visible }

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

// Backwards is the part of a plan that trashes what was to stay.
type Backwards struct {
	// Keepers are approved for the trash, and that blocks the Stranded rows, which rely on them.
	Keepers, Stranded []*plan.Row
}

// Backwards looks at all rows, whatever the filter. The keepers come in the order of their ids.
func (l *List) Backwards() (b Backwards) {
	if l.Rows.Stranded == 0 {
		return b
	}
	relying := map[sandbox.Path][]*plan.Row{}
	for e := range l.trash {
		if e.stranded() {
			relying[e.Row.KeeperPath()] = append(relying[e.Row.KeeperPath()], e.Row)
		}
	}
	for e := range l.trash {
		if !e.Row.Open() || e.Row.Decision != plan.Approved {
			continue
		}
		before := len(b.Stranded)
		for _, member := range e.Row.Members {
			b.Stranded = append(b.Stranded, relying[member.Path]...)
		}
		if len(b.Stranded) > before {
			b.Keepers = append(b.Keepers, e.Row)
		}
	}
	slices.SortFunc(b.Keepers, func(a, b *plan.Row) int { return a.ID - b.ID })
	return b
}

// trash yields the entries of every trash group.
func (l *List) trash(yield func(*Entry) bool) {
	for _, g := range l.groups {
		if g.Action == plan.Trash && slices.ContainsFunc(g.all.entries, func(e *Entry) bool { return !yield(e) }) {
			return
		}
	}
}
