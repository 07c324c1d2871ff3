// Package rulepane has the dialogs in which a person makes, lists, edits and deletes rules.
package rulepane

import (
	tea "github.com/charmbracelet/bubbletea"

	"neaten/tools"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen"
)

// The most that either dialog takes. Its size does not follow what it shows, so nothing jumps while a person types.
const maxWidth, maxHeight = 100, 28

// OpenList is the reply that shows the person's rules.
func OpenList() tea.Msg { return screen.Open{Dialog: &list{}} }

// OpenFor is the reply that offers to make a rule from a row.
func OpenFor(rowID int) tea.Msg { return screen.Open{Dialog: newEditorFor(rowID), DropKeys: true} }

// OpenNew is the reply that offers to save a rule in a slot.
func OpenNew(rule tools.Rule, slot session.Slot) tea.Msg {
	return screen.Open{Dialog: newEditor("New rule", rule, slot), DropKeys: true}
}

func dialogFrame(frame screen.Frame) screen.Frame {
	frame.Width, frame.Height = min(frame.Width, maxWidth), min(frame.Height, maxHeight)
	return frame
}

// sayChanged follows what was done with what came of it.
func sayChanged(done string, rows int) tea.Msg {
	if rows == 0 {
		return screen.Say(done + " No row changed.")
	}
	return screen.Say(done + " " + format.Count(rows, "row") + " changed.")
}
