// Package planpane is the pane in which the person reviews the plan: looks through its rows, decides them, and
// corrects them.
package planpane

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"neaten/sandbox/plan"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen"
	"neaten/ui/internal/screen/dialog"
	"neaten/ui/internal/screen/planpane/rowlist"
	"neaten/ui/internal/screen/theme"
)

const (
	// longPlan is the number of rows from which a pass over them all delays a frame.
	longPlan = 10_000
	// markColumns is how far from the left edge a click counts as one on a row's mark.
	markColumns = 8
)

// Model is the plan pane.
type Model struct {
	root  string
	frame screen.Frame
	list  *rowlist.List
	// loaded is set once the plan's first rows have come.
	loaded bool

	filter    filterBar
	decider   decider
	corrector corrector
	follower  follower
}

// These messages start a pass over all rows.
type (
	runKey      struct{ tea.KeyMsg }
	applyFilter struct{}
)

// New returns an empty pane for the root at this path.
func New(root string) *Model {
	list := rowlist.New()
	m := &Model{root: root, list: list, filter: filterBar{list: list, field: screen.NewField()}, decider: decider{list: list}, corrector: corrector{list: list}}
	m.follower = follower{list: list, filter: &m.filter}
	return m
}

// Update implements screen.Part.
func (m *Model) Update(msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case tea.KeyMsg, screen.Click, screen.Wheel:
		m.follower.waiting = false
	}
	switch msg := msg.(type) {
	case session.Traced:
		m.follower.traced(msg.Event)
	case session.TurnEnded:
		m.follower.turnEnded(msg, m.frame.Status.Model.Builtin)
	case screen.Frame:
		m.resize(msg)
	case tea.KeyMsg:
		return m.press(msg)
	case runKey:
		return keys.Find(msg.KeyMsg)(m)
	case applyFilter:
		m.filter.apply(m.frame.Status.Now())
	case screen.Click:
		return m.click(msg)
	case screen.Wheel:
		m.list.Cursor.Scroll(msg.Lines)
	case session.PlanChanged:
		m.updateRows(msg.Rows)
	case session.LeftAloneChanged:
		m.list.SetLeftAlone(msg.Items)
	default:
		return screen.Batch{m.decider.update(msg), m.corrector.update(msg)}
	}
	return nil
}

func (m *Model) updateRows(rows []*plan.Row) {
	if m.loaded {
		m.list.Update(rows)
	} else {
		m.list.Load(rows)
	}
	m.loaded = true
}

// Target implements screen.Pointer.
func (m *Model) Target() screen.Target {
	line := m.list.Cursor.Current()
	target := screen.Target{Path: line.Path()}
	if line.Entry != nil && line.Entry.Row != nil {
		target.Keeper = line.Entry.Row.KeeperPlace()
	}
	return target
}

// Group implements screen.Pointer.
func (m *Model) Group() *screen.Group {
	line := m.list.Cursor.Current()
	if line.Group == nil || line.Entry != nil {
		return nil
	}
	verb, name := format.GroupTitle(line.Group.GroupKey)
	group, entries := &screen.Group{Title: verb + name, Count: line.Group.Shown.Count, Bytes: line.Group.Shown.Bytes}, line.Group.Entries()
	for _, e := range entries[:min(len(entries), screen.MaxGroupItems)] {
		group.First = append(group.First, screen.GroupItem{Name: entryName(e), Bytes: e.Bytes})
	}
	return group
}

func (m *Model) resize(frame screen.Frame) {
	m.frame = frame
	if frame.Height > 0 {
		m.list.Cursor.SetHeight(theme.Box{Below: make([]string, m.detailHeight())}.Room(frame.Height))
		m.list.AutoUnfold()
	}
}

func (m *Model) press(pressed tea.KeyMsg) tea.Msg {
	if m.filter.editing {
		changed := m.filter.press(pressed)
		if changed {
			return m.announce("Filtering…", applyFilter{})
		}
		return nil
	}
	if pressed.Type == tea.KeyEsc {
		return m.cancel()
	}
	m.list.Cursor.Attach()
	do := keys.Find(pressed)
	if do == nil {
		return nil
	}
	if text := announcement(pressed, m.list.Cursor.Bulk()); text != "" {
		return m.announce(text, runKey{pressed})
	}
	return do(m)
}

// announce starts a pass over all rows. On a long plan it first shows a frame that says so.
func (m *Model) announce(text string, pass tea.Msg) tea.Msg {
	if m.list.Rows.Count >= longPlan {
		return screen.Announce{Text: text, Then: pass}
	}
	return m.Update(pass)
}

// cancel ends the nearest thing that can be ended.
func (m *Model) cancel() tea.Msg {
	switch {
	case m.list.Cursor.Marking():
		m.list.Cursor.Mark(false)
	case m.frame.Status.Stoppable():
		return session.Stop{}
	case m.frame.Status.Job == session.Scanning:
		return screen.Warn("The scan goes on. To stop it, quit with q.")
	default:
		m.filter.clear()
	}
	return nil
}

// click moves the cursor. A click on a header folds its group, and one on a row's mark toggles the row.
func (m *Model) click(at screen.Click) tea.Msg {
	cursor := &m.list.Cursor
	n := cursor.Top() + at.Y - 1
	clicked := m.list.At(n)
	if at.Y < 1 || at.Y > cursor.Height() || clicked.Group == nil {
		return nil
	}
	if cursor.Pinned(n) {
		cursor.GoTo(rowlist.Line{Group: clicked.Group})
		return nil
	}
	cursor.Point(n)
	switch {
	case cursor.Marking():
	case clicked.Entry == nil:
		m.list.Fold(!clicked.Group.Open)
	case at.X < markColumns:
		return m.decider.toggle(rowlist.Line{})
	}
	return nil
}

// next is where the cursor goes after a decision: on to the next line, or back to where a correction took it from.
func (m *Model) next() rowlist.Line {
	if m.corrector.landed == m.list.Cursor.Current() && !m.list.Cursor.Marking() {
		back := m.corrector.resume
		m.corrector.landed = rowlist.Line{}
		return back
	}
	return m.list.Cursor.After()
}

// unfold opens the cursor's group, or shows what is in a folder.
func (m *Model) unfold() tea.Msg {
	if line := m.list.Cursor.Current(); isFolder(line.Entry) && !m.list.Cursor.Marking() {
		return screen.ShowFiles{Path: line.Path()}
	}
	m.list.Fold(true)
	return nil
}

func (m *Model) selectSimilar() tea.Msg {
	selected := m.list.Similar() != ""
	switch {
	case !selected && m.list.Cursor.Current().Entry == nil:
		return screen.Warn("* selects the rows that are like one row. Go to a row first.")
	case m.list.SelectSimilar():
		return nil
	case selected:
		return screen.Warn("No other rows are alike in another way.")
	}
	return screen.Warn("No other row has a name like this one.")
}

func (m *Model) sortNext() tea.Msg {
	m.list.SetOrder(m.list.Order().Next())
	return screen.Say("Sorted " + m.list.Order().String() + ".")
}

func (m *Model) inspect() tea.Msg {
	switch line := m.list.Cursor.Current(); {
	case line.Entry != nil:
		entry, root, snapshot := *line.Entry, m.root, m.frame.Status.Snapshot
		return screen.Open{Dialog: dialog.NewText("Details", 100, func(t *theme.Theme, width int) []string { return allDetails(t, root, snapshot, &entry, width) })}
	case line.Group != nil:
		m.list.Fold(!line.Group.Open)
	}
	return nil
}

// Typing implements screen.Part.
func (m *Model) Typing() bool { return m.filter.editing }

// Hints implements screen.Pane.
func (m *Model) Hints() []key.Binding {
	if m.filter.editing {
		return screen.FilterHints
	}
	mark := screen.MarkHint(m.frame.Status.Snapshot, m.list.Cursor.Current().Path())
	return m.frame.WithStop(hints(m.list, m.corrector.canRepeat(), mark)...)
}
