package review

import (
	"slices"
	"sort"
)

// margin is how many lines stay in sight beyond the cursor.
const margin = 2

// Line is a group's header, or with an Entry one of its entries. The zero Line is none.
type Line struct {
	Group *Group
	Entry *Entry
}

// view is where the person is in the list.
type view struct {
	cursor, top, height int
	// wanted is where the person last put the cursor, which returns there whenever that line shows.
	// Until they have, it is the zero Line, and the cursor keeps to the top.
	wanted Line
	// heir is a new entry for the wanted one's item.
	heir *Entry
	// mark is the other end of a range.
	mark Line
	// pointed is set while the cursor is where the mouse put it.
	pointed bool
}

// Len counts the lines.
func (l *List) Len() int { return l.lines }

// Cursor is the number of the line that the cursor is on.
func (l *List) Cursor() int { return l.cursor }

// Top is the number of the first line in sight.
func (l *List) Top() int { return l.top }

// Current is the line that the cursor is on.
func (l *List) Current() Line { return l.At(l.cursor) }

// Position counts the cursor's entry among those of its group, from 1. It is 0 on a header.
func (l *List) Position() int {
	if g := l.Current().Group; g != nil {
		return l.cursor - g.line
	}
	return 0
}

// Pinned reports whether the line of this number gives way to its group's header, which has scrolled out of sight.
func (l *List) Pinned(n int) bool {
	return n == l.top && n != l.cursor && l.height > 2*margin+1 && l.At(n).Entry != nil
}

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
	at, _ := slices.BinarySearchFunc(g.shown.entries, line.Entry, l.order.compare)
	return g.line + 1 + min(at, len(g.shown.entries)-1), true
}

// inherit keeps the cursor with its item when the item's row is replaced.
func (l *List) inherit() {
	if l.heir != nil && l.wanted.Entry.removed {
		l.wanted, l.heir.group.Open = Line{l.heir.group, l.heir}, true
	}
	l.heir = nil
}

// findCursor keeps the cursor on its line, and that line where it was on the screen.
func (l *List) findCursor() {
	n, ok := l.find(l.wanted)
	if !ok && l.filter.Empty() && l.wanted.Group != nil {
		n = l.cursor
	}
	l.top += n - l.cursor
	l.place(n)
}

func (l *List) place(n int) {
	l.cursor = max(min(n, l.lines-1), 0)
	room := min(margin, (l.height-1)/2)
	if l.pointed {
		room = 0
	}
	l.top = max(min(l.top, l.cursor-room), l.cursor+room+1-l.height)
	l.top = max(min(l.top, l.lines-l.height), 0)
}

// MoveTo puts the cursor on the line of this number, or the nearest.
func (l *List) MoveTo(n int) {
	l.pointed = false
	l.place(n)
	l.wanted = l.Current()
}

// Point puts the cursor on a line that is in sight without scrolling, so that the line stays under the mouse.
func (l *List) Point(n int) {
	l.pointed = true
	l.place(n)
	l.wanted = l.Current()
}

// Hold ties the cursor to the line that it is on, unless it is tied to one already.
func (l *List) Hold() {
	if l.wanted.Group == nil {
		l.wanted = l.Current()
	}
}

// Scroll moves the view, and the cursor with it.
func (l *List) Scroll(lines int) {
	l.top += lines
	l.MoveTo(l.cursor + lines)
}

// SetHeight says how many lines are in sight.
func (l *List) SetHeight(height int) {
	l.height = max(height, 1)
	l.place(l.cursor)
}

// Height is what SetHeight was given.
func (l *List) Height() int { return l.height }

// GoToRow puts the cursor on a row, opening its group, or with header on that group's header.
func (l *List) GoToRow(id int, header bool) {
	e := l.byID[id]
	if e == nil {
		return
	}
	if l.wanted = (Line{Group: e.group}); !header {
		l.wanted.Entry, e.group.Open = e, true
	}
	e.group.wasOpen = e.group.wasOpen || !header
	l.arrange()
}

// After is the line that follows the selection: after a header, the next header. At the end it is the last line.
func (l *List) After() Line {
	_, last := l.Range()
	line := l.At(last)
	if line.Group != nil && line.Entry == nil {
		last += line.Group.height() - 1
	}
	if last+1 < l.lines {
		return l.At(last + 1)
	}
	return line
}

// GoTo puts the cursor on a line, if it still shows.
func (l *List) GoTo(line Line) {
	if n, ok := l.find(line); ok && n != l.cursor {
		l.MoveTo(n)
	}
}

// NextGroup moves to the next header below the cursor, or with a step of -1 above it.
func (l *List) NextGroup(step int) {
	if g := l.Current().Group; g != nil && step > 0 {
		l.MoveTo(g.line + g.height())
	} else if above := l.At(l.cursor - 1).Group; above != nil {
		l.MoveTo(above.line)
	}
}

// Fold opens or closes the cursor's group. Closing leaves the cursor on its header.
func (l *List) Fold(open bool) {
	if l.wanted = l.Current(); l.wanted.Group == nil {
		return
	}
	if l.wanted.Group.Open = open; !open {
		l.wanted.Entry = nil
	}
	l.arrange()
}

// FoldAll closes every group, or opens them all if none is open.
func (l *List) FoldAll() {
	open := !slices.ContainsFunc(l.visible, func(g *Group) bool { return g.Open })
	for _, g := range l.visible {
		g.Open = open
	}
	l.Fold(open)
}

// Unfold opens groups from the top until the lines in sight are filled, or it meets one that would crowd out
// the other headers. Once the person has moved, it does nothing.
func (l *List) Unfold() {
	if l.wanted.Group != nil || !l.filter.Empty() {
		return
	}
	room := l.height - len(l.visible)
	for _, g := range l.visible {
		g.Open = g.Shown.Count <= room || room > 0 && g.Shown.Count <= l.height*3/4
		room -= g.Shown.Count
	}
	l.arrange()
}

// Mark starts a range at the cursor, or with false ends it.
func (l *List) Mark(on bool) {
	if l.mark = (Line{}); on {
		l.mark = l.Current()
	}
}

// Marking reports whether a range has been started.
func (l *List) Marking() bool {
	_, ok := l.find(l.mark)
	return ok
}

// Range is the first and last line of the range, or the cursor's twice.
func (l *List) Range() (first, last int) {
	if n, ok := l.find(l.mark); ok {
		return min(n, l.cursor), max(n, l.cursor)
	}
	return l.cursor, l.cursor
}

// Selection returns the entries that a key acts on. A header stands for its group, but in a range only while it is
// folded. bulk is false for the one entry under the cursor.
func (l *List) Selection() (entries []*Entry, bulk bool) {
	first, last := l.Range()
	for n := first; n <= last; n++ {
		switch line := l.At(n); {
		case line.Entry != nil:
			entries = append(entries, line.Entry)
		case line.Group != nil && (!line.Group.Open || first == last):
			entries = append(entries, line.Group.Entries()...)
		}
	}
	return entries, first != last || l.Current().Entry == nil
}
