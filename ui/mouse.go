package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"neaten/ui/internal/review"
)

const (
	wheelLines = 3
	// markColumns is how far from a pane's left edge a click counts as one on a row's mark.
	markColumns = 8
)

func (m *model) mouse(event tea.MouseMsg) {
	if event.Action != tea.MouseActionPress || m.tooSmall() {
		return
	}
	switch event.Button {
	case tea.MouseButtonWheelUp:
		m.wheel(event.X, event.Y, -wheelLines, tea.KeyUp)
	case tea.MouseButtonWheelDown:
		m.wheel(event.X, event.Y, wheelLines, tea.KeyDown)
	case tea.MouseButtonLeft:
		m.flash = ""
		m.click(event.X, event.Y)
	}
}

func (m *model) wheel(x, y, lines int, arrow tea.KeyType) {
	switch top, at := m.topDialog(), m.layout(); {
	case top != nil:
		top.press(m, keyPress{Type: arrow})
	case at.panes[chatPane].holds(x, y):
		m.chat.scrollTo(m.chat.top + lines)
	case at.panes[tracePane].holds(x, y):
		m.trace.moveTo(m.trace.cursor + lines)
	default:
		m.plan.list.Scroll(lines)
	}
}

func (m *model) click(x, y int) {
	if top := m.topDialog(); top != nil {
		if list, ok := top.(clickable); ok && m.dialogAt.holds(x, y) {
			list.click(y - m.dialogAt.y - 1)
		}
		return
	}
	at := m.layout()
	if at.tabs && y == 0 {
		m.focusOn(min(pane(x/tabWidth), tracePane))
		return
	}
	for p, box := range at.panes {
		if !box.holds(x, y) {
			continue
		}
		line := y - box.y - 1
		switch m.focusOn(pane(p)); {
		case m.focus == planPane:
			m.clickPlan(x-box.x, line)
		case m.focus == tracePane && line >= 0 && line < m.trace.room:
			m.trace.moveTo(m.trace.top + line)
		}
	}
}

// clickPlan moves the cursor. A click on a header folds its group, and one on a row's mark toggles the row.
func (m *model) clickPlan(column, line int) {
	list := m.plan.list
	clicked := list.At(list.Top() + line)
	if line < 0 || line >= list.Height() || clicked.Group == nil {
		return
	}
	if list.Pinned(list.Top() + line) {
		list.GoTo(review.Line{Group: clicked.Group})
		return
	}
	list.Point(list.Top() + line)
	switch {
	case list.Marking():
	case clicked.Entry == nil:
		list.Fold(!clicked.Group.Open)
	case column < markColumns:
		m.decideSelection(toggled, false)
	}
}
