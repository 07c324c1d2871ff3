package planpane

import (
	tea "github.com/charmbracelet/bubbletea"

	"neaten/sandbox"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen"
	"neaten/ui/internal/screen/theme"
)

// flashName is the room for a name in a flash, which must leave the key after it in sight.
const flashName = 22

func (m *Model) offerMark() tea.Msg {
	if m.list.Cursor.Current().Entry == nil || m.list.Cursor.Bulk() {
		return screen.Warn("m is for one file or folder. Go to its line first.")
	}
	return screen.WhenIdle(m.frame.Status, session.OfferMark{Path: m.list.Cursor.Current().Path()})
}

func sayMarked(change sandbox.MarkChange) tea.Msg {
	switch {
	case change.Unmarks:
		return screen.Say("The mark is taken back.")
	case change.Remains.Protection.Sensitive():
		return screen.Warn("Marked. Still protected by " + shortCause(change.Remains) + ".")
	}
	return screen.Say("Marked as not sensitive. m takes that back.")
}

// refusalText names the word and the file that protect an item, and the key that helps.
func refusalText(refusal error) string {
	if cause := sandbox.CauseOf(refusal); cause.Protection.Sensitive() {
		return "protected by " + shortCause(cause) + "; m overrides."
	}
	return refusal.Error()
}

func shortCause(cause sandbox.Cause) string {
	cause.Path = sandbox.Path(theme.Middle(format.Safe(cause.Path.Name()), flashName))
	return cause.String()
}

// sensitivity is empty for an ordinary item. It walks a folder. The snapshot may be nil.
func sensitivity(snapshot *sandbox.Snapshot, path sandbox.Path) string {
	if snapshot == nil {
		return ""
	}
	if item, ok := snapshot.Item(path); ok {
		if cause := item.Cause(); cause.Protection.Sensitive() {
			return format.Safe(cause.Explain(cause.Protection.String()))
		}
	}
	if snapshot.IsMarked(path) {
		return "no, as you marked it"
	}
	return ""
}
