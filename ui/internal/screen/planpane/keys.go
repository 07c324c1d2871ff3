package planpane

import (
	tea "github.com/charmbracelet/bubbletea"

	"neaten/ui/internal/core/session"
	"neaten/ui/internal/screen"
	"neaten/ui/internal/screen/desktop"
	"neaten/ui/internal/screen/planpane/rowlist"
	"neaten/ui/internal/screen/rulepane"
)

type binding = screen.Binding[*Model]

var bind = screen.Bind[*Model]

var keys = screen.Keymap[*Model]{{Title: "Decide rows or groups, and apply", Bindings: []binding{
	bind("y", "y n", "approve, reject", func(m *Model) tea.Msg { return m.decider.approve(m.next()) }),
	bind("n", "", "", func(m *Model) tea.Msg { return m.decider.reject(m.next()) }),
	bind(" ", "space", "approve, or take that back", func(m *Model) tea.Msg { return m.decider.toggle(m.next()) }),
	bind("a", "a", "approve all safe rows shown", func(m *Model) tea.Msg { return m.decider.approveSafe() }),
	bind("v", "v", "start or end a range of rows", onList(func(l *rowlist.List) { l.Cursor.Mark(!l.Cursor.Marking()) })),
	bind("*", "*", "select the rows like this one", (*Model).selectSimilar),
	bind("u", "u", "take back the last decision", func(m *Model) tea.Msg { return whenLoaded(m, session.TakeBack{}) }),
	bind("x", "x", "apply the approved rows", func(m *Model) tea.Msg { return screen.WhenIdle(m.frame.Status, m.decider.confirmApply()) }),
}}, {Title: "Change what is proposed", Bindings: []binding{
	bind("e", "e", "choose or rename the folder", func(m *Model) tea.Msg { return m.corrector.take(m.corrector.listFolders) }),
	bind("1", "1 2 3", "use that suggested folder", suggestion(0)),
	bind("2", "", "", suggestion(1)),
	bind("3", "", "", suggestion(2)),
	bind(".", ".", "use the last folder again", func(m *Model) tea.Msg { return m.corrector.take(m.corrector.sendToLast) }),
	bind("d", "d", "propose the trash instead", func(m *Model) tea.Msg { return m.corrector.take(m.corrector.sendToTrash) }),
	bind("b", "b", "keep both if a name is taken", func(m *Model) tea.Msg { return m.corrector.keepBoth() }),
	bind("N", "N", "keep what was meant to stay", func(m *Model) tea.Msg { return m.decider.keepKeepers(false) }),
	bind("m", "m", "mark it as not sensitive", (*Model).offerMark),
	bind("r", "r", "make a rule from this row", func(m *Model) tea.Msg { return m.corrector.suggestRules() }),
}}, {Title: "Get better proposals", Bindings: []binding{
	bind("R", "R", "your rules: edit or delete", func(m *Model) tea.Msg { return whenLoaded(m, rulepane.OpenList()) }),
	bind("L", "L", "libraries to file things in", func(m *Model) tea.Msg { return screen.WhenIdle(m.frame.Status, session.ListLibraries{}) }),
	bind("D", "D", "look deeper for space to free", func(*Model) tea.Msg { return screen.AskInChat{Text: session.Deep} }),
	bind("c", "c", "find duplicates by content", func(m *Model) tea.Msg { return screen.WhenIdle(m.frame.Status, session.Compare{}) }),
}}, {Title: "Look around", Bindings: []binding{
	bind("j,down", "j k", "down, up; or the arrows", onList(func(l *rowlist.List) { l.Cursor.MoveTo(l.Cursor.At() + 1) })),
	bind("k,up", "", "", onList(func(l *rowlist.List) { l.Cursor.MoveTo(l.Cursor.At() - 1) })),
	bind("g,home", "g G", "first line, last line", onList(func(l *rowlist.List) { l.Cursor.MoveTo(0) })),
	bind("G,end", "", "", onList(func(l *rowlist.List) { l.Cursor.MoveTo(l.Len()) })),
	bind("pgdown,ctrl+f", "pgdn", "a page down; pgup a page up", scrollHalfPages(2)),
	bind("pgup,ctrl+b", "", "", scrollHalfPages(-2)),
	bind("ctrl+d", "", "", scrollHalfPages(1)),
	bind("ctrl+u", "", "", scrollHalfPages(-1)),
	bind("J,]", "J K", "next group, previous group", onList(func(l *rowlist.List) { l.Cursor.NextGroup(1) })),
	bind("K,[", "", "", onList(func(l *rowlist.List) { l.Cursor.NextGroup(-1) })),
	bind("h,left", "h l", "fold, unfold; into a folder", onList(func(l *rowlist.List) { l.Fold(false) })),
	bind("l,right", "", "", (*Model).unfold),
	bind("z", "z", "fold or unfold every group", onList((*rowlist.List).FoldAll)),
	bind("enter", "enter", "everything about this row", (*Model).inspect),
	bind("/", "/", "filter: word *.pdf >1gb >1y", func(m *Model) tea.Msg { m.filter.edit(); return nil }),
	bind("s", "s", "sort by size, age or name", (*Model).sortNext),
	bind("o", "o", "open it on the desktop", func(m *Model) tea.Msg { return desktop.Open(m.root, m.list.Cursor.Current().Path()) }),
	bind("Y", "Y", "copy the path", func(m *Model) tea.Msg { return desktop.Copy(m.root, m.list.Cursor.Current().Path()) }),
}}}

// Help lists the pane's keys. The last group is about looking, and the others about deciding.
func Help() []screen.HelpGroup { return keys.Help() }

func onList(do func(*rowlist.List)) func(*Model) tea.Msg {
	return func(m *Model) tea.Msg {
		do(m.list)
		return nil
	}
}

func suggestion(index int) func(*Model) tea.Msg {
	return func(m *Model) tea.Msg { return m.corrector.useSuggestion(index) }
}

func scrollHalfPages(n int) func(*Model) tea.Msg {
	return onList(func(l *rowlist.List) { l.Cursor.Scroll(n * max(l.Cursor.Height()/2, 1)) })
}

func whenLoaded(m *Model, request tea.Msg) tea.Msg {
	if !m.frame.Status.Loaded() {
		return nil
	}
	return request
}

// announcement is what a key that passes over the whole plan says first. It is empty for any other key.
func announcement(pressed tea.KeyMsg, bulk bool) string {
	switch pressed.String() {
	case "y", "n", " ":
		if bulk {
			return "Deciding…"
		}
	case "1", "2", "3", ".", "d":
		if bulk {
			return "Proposing…"
		}
	case "e":
		return "Listing the folders…"
	case "*":
		return "Selecting…"
	case "a":
		return "Approving…"
	case "u":
		return "Taking it back…"
	case "x":
		return "Adding up…"
	case "s":
		return "Sorting…"
	}
	return ""
}
