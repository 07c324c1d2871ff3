package filespane

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/ui/internal/core/after"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen"
	"neaten/ui/internal/screen/desktop"
)

type binding = screen.Binding[*Model]

var bind = screen.Bind[*Model]

// proposalKeys add to the rows that the next decision is about. Any other key ends that.
var proposalKeys = screen.Keymap[*Model]{{Title: "Propose, for a line or a range", Bindings: []binding{
	bind("d", "d", "the trash", proposing(func(paths []sandbox.Path) tea.Msg { return screen.ProposeTrash{Paths: paths} })),
	bind("e", "e", "a folder", proposing(func(paths []sandbox.Path) tea.Msg { return screen.ChooseFolder{Paths: paths} })),
	bind(".", ".", "the last folder again", proposing(func(paths []sandbox.Path) tea.Msg { return screen.RepeatFolder{Paths: paths} })),
}}}

var keys = screen.Keymap[*Model]{{Title: "Decide, and change the files", Bindings: []binding{
	bind("y", "y n", "approve, reject; also inside", func(m *Model) tea.Msg { return m.decide(plan.Approved) }),
	bind("n", "", "", func(m *Model) tea.Msg { return m.decide(plan.Rejected) }),
	bind(" ", "space", "approve, or take that back", (*Model).toggle),
	bind("v", "v", "start or end a range of lines", onBrowser(func(b *browser) {
		b.cursor.marking, b.cursor.anchor = !b.cursor.marking && b.cursor.total > 0, b.cursor.Cursor
	})),
	bind("r", "r", "make a rule from this row", (*Model).makeRule),
	bind("m", "m", "mark it as not sensitive", (*Model).offerMark),
	planKey('a', "approve the plan's safe rows"),
	planKey('u', "take back the last decision"),
	planKey('x', "apply the approved rows"),
	planKey('c', ""),
	planKey('D', ""),
	planKey('L', ""),
	planKey('R', ""),
}}, {Title: "Look around", Bindings: []binding{
	bind("j", "j k", "down, up; g G first, last", nil), // the cursor takes the keys that scroll
	bind("l,right,enter", "l h", "into a folder, out of it", (*Model).goIn),
	bind("h,left,backspace", "", "", (*Model).goOut),
	bind("J,]", "J K", "after: next part, previous", onBrowser(func(b *browser) { b.nextPart(1) })),
	bind("K,[", "", "", onBrowser(func(b *browser) { b.nextPart(-1) })),
	bind("/", "/", "filter by name: word *.pdf", func(m *Model) tea.Msg { m.filter.editing = true; return nil }),
	bind("s", "s", "sort by size, age or name", sortNext),
	bind("o", "o Y", "open it, copy its path", func(m *Model) tea.Msg {
		return m.onPath(func(root string, path sandbox.Path) tea.Msg { return desktop.Open(root, path) })
	}),
	bind("Y", "", "", func(m *Model) tea.Msg { return m.onPath(desktop.Copy) }),
	bind("esc", "", "", (*Model).cancel),
}}}

// bulkKeys are those that may reach many rows or lines.
var bulkKeys = []string{"y", "n", " ", "d", "e", "."}

// Help lists the pane's keys. The last group is about looking, and the others about deciding.
func Help() []screen.HelpGroup { return slices.Concat(proposalKeys.Help(), keys.Help()) }

func proposing(request func([]sandbox.Path) tea.Msg) func(*Model) tea.Msg {
	return func(m *Model) tea.Msg { return m.propose(request) }
}

func onBrowser(do func(*browser)) func(*Model) tea.Msg {
	return func(m *Model) tea.Msg {
		do(m.browser())
		return nil
	}
}

// planKey binds a key that the plan pane acts on. With no help it is left out of the help.
func planKey(letter rune, help string) binding {
	label := ""
	if help != "" {
		label = string(letter)
	}
	return bind(string(letter), label, help, func(m *Model) tea.Msg {
		m.browser().stepping = false
		return screen.PlanKey{Key: tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{letter}}}
	})
}

func sortNext(m *Model) tea.Msg {
	b := m.browser()
	if b.at.tree == biggestFiles {
		return screen.Warn("The biggest files are always sorted by size.")
	}
	b.order = b.order.Next()
	return screen.Say("Sorted " + b.order.String() + ".")
}

// Hints implements screen.Pane.
func (m *Model) Hints() []key.Binding {
	if m.filter.editing {
		return screen.FilterHints
	}
	hint, b := screen.Hint, m.browser()
	if b.cursor.marking {
		return []key.Binding{hint("d", "trash"), hint("e", "folder"), hint("y", "approve"), hint("n", "reject"), hint("esc", "end the range"), hint("?", "help")}
	}
	var hints []key.Binding
	if len(m.proposed) > 0 {
		hints = append(hints, hint("y", "approve "+format.Number(len(m.proposed))+" proposed"))
	}
	hints = append(hints, m.lineHints()...)
	if b.at.place != (sandbox.Place{}) || len(b.trail) > 0 {
		hints = append(hints, hint("h", "out"))
	}
	if o := m.lister.overlay; o != nil && o.Inside("").Approved() > 0 {
		hints = append(hints, hint("x", "apply"))
	}
	if b.page != nil && len(b.page.stops) > 0 && b.cursor.Cursor < slices.Max(b.page.stops) {
		hints = append(hints, hint("J", "next part"))
	}
	leave := hint("esc", "plan")
	if m.filter.text() != "" {
		leave = hint("esc", "clear the filter")
	}
	hints = append(hints, leave)
	if b.at.tree == treeNow {
		hints = append(hints, hint("B", "biggest"))
	}
	return append(hints, hint("v", "range"), hint("p", "preview"), hint("/", "filter"), hint("s", "sort"), hint("?", "help"))
}

// lineHints are for what can be done with the line under the cursor.
func (m *Model) lineHints() (hints []key.Binding) {
	hint, b := screen.Hint, m.browser()
	l, ok := b.current()
	switch {
	case !ok:
		return nil
	case b.at.tree == biggestFiles || l.Change == after.Trashed:
		hints = append(hints, hint("l", "its folder"))
	case l.Folder && l.address(b.at.tree) != b.at:
		hints = append(hints, hint("l", "in"))
	}
	row := m.lister.row(l)
	switch {
	case len(m.proposed) > 0:
	case row != nil && row.Decision == plan.Approved:
		hints = append(hints, hint("n", "reject"))
	case row != nil && row.Open():
		hints = append(hints, hint("y", "approve"), hint("n", "reject"))
	case l.Added > 0:
		hints = append(hints, hint("y", "approve these"), hint("n", "reject"))
	case row == nil && m.lister.inside(l).Pending > 0:
		hints = append(hints, hint("y", "approve inside"))
	}
	if l.Path == "" || l.Added > 0 || m.lister.goesToTrash(l) {
		return hints
	}
	limits := limitsOf(b.page.snapshot, l)
	if limits.trashable() && (row == nil || row.Action != plan.Trash) {
		hints = append(hints, hint("d", "trash"))
	}
	if limits.movable() {
		hints = append(hints, hint("e", "folder"))
	}
	if meaning := screen.MarkHint(b.page.snapshot, l.Path); meaning != "" {
		hints = append(hints, hint("m", meaning))
	}
	return hints
}
