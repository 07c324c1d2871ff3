package rowlist

import "slices"

// NewestID is the highest id of a row that has been listed.
func (l *List) NewestID() int { return l.newestID }

// ShowNewerThan scrolls to the first group that shows a row with a higher id, and reports whether there is one.
// The cursor goes to the group's header if all its rows are new, and otherwise to the first new one.
func (l *List) ShowNewerThan(id int) bool {
	isNew := func(e *Entry) bool { return e.Row != nil && e.Row.ID > id }
	for _, g := range l.visible {
		first := slices.IndexFunc(g.Entries(), isNew)
		if first < 0 {
			continue
		}
		l.Cursor.Mark(false)
		allNew := !slices.ContainsFunc(g.Entries(), func(e *Entry) bool { return !isNew(e) })
		g.Open = true
		l.GoToRow(g.Entries()[first].Row.ID, allNew)
		l.Cursor.top = l.Cursor.at
		l.Cursor.place(l.Cursor.at)
		return true
	}
	return false
}
