package planpane

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"

	"neaten/sandbox/plan"
	"neaten/ui/internal/screen"
	"neaten/ui/internal/screen/planpane/rowlist"
)

// hintList collects hints, the most useful first.
type hintList []key.Binding

func (h *hintList) add(name, meaning string) { h.addIf(true, name, meaning) }

// addIf adds a hint that applies, unless its key has one already.
func (h *hintList) addIf(applies bool, name, meaning string) {
	if applies && !slices.ContainsFunc(*h, func(b key.Binding) bool { return b.Help().Key == name }) {
		*h = append(*h, screen.Hint(name, meaning))
	}
}

// hints names the keys that matter for the line under the cursor, and then those for the whole plan.
// mark is what m does there, or empty.
func hints(l *rowlist.List, canRepeat bool, mark string) []key.Binding {
	var h hintList
	switch line := l.Cursor.Current(); {
	case l.Cursor.Marking():
		h.forRange(l, canRepeat)
	case line.Group == nil:
		h.add("tab", "chat")
		h.add("F", "files")
		h.add("H", "history")
		h.add("q", "quit")
	case line.Group.Action == "":
		h.addIf(mark != "", "m", mark)
		h.forLeftAlone(line, canRepeat)
		h.forPlan(l)
	default:
		h.forRows(l, line, canRepeat, mark)
		h.forPlan(l)
	}
	h.add("?", "help")
	return h
}

func (h *hintList) forRange(l *rowlist.List, canRepeat bool) {
	h.add("y", "approve")
	h.add("n", "reject")
	h.add("e", "folder")
	h.add("d", "trash")
	h.addIf(l.Similar() == "", "esc", "end the range")
	h.add("esc", "cancel")
	h.addIf(canRepeat, ".", "last folder")
}

func (h *hintList) forLeftAlone(line rowlist.Line, canRepeat bool) {
	h.addIf(!line.Group.Open, "l", "unfold")
	h.addIf(isFolder(line.Entry), "l", "look inside")
	h.add("e", "folder")
	h.addIf(canRepeat, ".", "last folder")
	h.add("d", "trash")
	h.addIf(line.Entry != nil, "p", "preview")
	h.addIf(line.Entry != nil, "o", "open")
}

func (h *hintList) forRows(l *rowlist.List, line rowlist.Line, canRepeat bool, mark string) {
	e, moves := line.Entry, line.Group.Action == plan.Move
	h.addIf(line.Group.Shown.KeeperGoes > 0, "N", "keep what should stay")
	if e != nil && e.Row.Clashes() {
		h.add("b", "keep both")
		h.add("e", "other folder")
	} else {
		h.add("y", "approve")
	}
	h.add("n", "reject")
	h.addIf(l.Rows.Approved > 0, "x", "apply")
	h.addIf(!line.Group.Open, "l", "unfold")
	h.addIf(e == nil && l.Rows.Pending > l.Rows.Check, "a", "all safe")
	h.addIf(e != nil && e.Row.Confidence == plan.Check, "p", "preview")
	h.addIf(isFolder(e), "l", "look inside")
	h.addIf(e == nil && moves, "e", "rename")
	h.addIf(e != nil, "e", "folder")
	h.addIf(e != nil && moves && canRepeat, ".", "last folder")
	h.addIf(e != nil && e.Row.Origin == plan.FromPerson, "r", "rule")
	h.addIf(mark != "", "m", mark)
	h.addIf(e != nil, "*", "similar")
	h.addIf(e != nil, "p", "preview")
}

func (h *hintList) forPlan(l *rowlist.List) {
	h.addIf(l.Rows.Pending > l.Rows.Check, "a", "all safe")
	h.addIf(l.Rows.Count > 0, "x", "apply")
	h.add("F", "files")
	h.addIf(l.Rows.Count > 0, "A", "after")
	h.add("/", "filter")
	h.add("tab", "chat")
	h.add("L", "libraries")
	h.add("R", "rules")
	h.add("H", "history")
}
