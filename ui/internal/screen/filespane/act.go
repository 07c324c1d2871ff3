package filespane

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/ui/internal/core/after"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/screen"
	"neaten/ui/internal/screen/rulepane"
)

var notReady = screen.Warn("The list is still being worked out. Try again in a moment.")

// proposals are the rows that the person has made since the last key of another kind. The cursor has moved on from
// them, and in the after view their lines have left the page, so the next decision is about them.
type proposals []*plan.Row

// holds reports one of the proposals. The row may be nil. Ids grow, so the proposals are in their order.
func (p proposals) holds(row *plan.Row) bool {
	if row == nil {
		return false
	}
	_, found := slices.BinarySearchFunc(p, row, byID)
	return found
}

func byID(a, b *plan.Row) int { return cmp.Compare(a.ID, b.ID) }

// propose hands the paths of the selected lines to the plan pane.
func (m *Model) propose(request func([]sandbox.Path) tea.Msg) tea.Msg {
	b := m.browser()
	lines := b.selected()
	var paths []sandbox.Path
	for _, l := range lines {
		// A range passes over the folders that things are sorted into.
		if l.Path != "" && (len(lines) == 1 || l.Added == 0) && !m.lister.goesToTrash(l) {
			paths = append(paths, l.Path)
		}
	}
	switch {
	case b.page == nil:
		return notReady
	case len(paths) > 0:
		b.stepping = true
		return request(paths)
	case len(lines) == 0:
		return nil
	case m.lister.goesToTrash(lines[0]):
		return screen.Warn("It goes to the trash with its folder. Reject that first, with n on the folder.")
	case lines[0].Place.Library != "" && lines[0].Added == 0:
		return screen.Warn("neaten only adds to a library. What is there stays as it is.")
	case lines[0].Change == after.Created:
		return screen.Warn("This folder does not exist yet. l shows what goes into it.")
	}
	return screen.Warn("That cannot be moved or trashed. Choose something in it.")
}

// follow remembers the person's new rows, and moves on. After a refusal the cursor and the range stay.
func (m *Model) follow(verdicts []plan.Verdict) {
	if m.view == Hidden {
		return
	}
	var made proposals
	paths := map[sandbox.Path]bool{}
	for _, v := range verdicts {
		if v.Row != nil {
			made, paths[v.Row.Path()] = append(made, v.Row), true
		}
	}
	if len(made) > 0 {
		// A new row for an item has replaced the one before it.
		m.proposed = append(slices.DeleteFunc(m.proposed, func(row *plan.Row) bool { return paths[row.Path()] }), made...)
		m.browser().decided()
	}
}

// reachesMany reports whether a decision or a proposal would take too long to be made within a frame.
func (m *Model) reachesMany() bool {
	first, last := m.browser().cursor.span()
	if last-first+len(m.proposed) > maxAtOnce {
		return true
	}
	count := 0
	for _, l := range m.browser().selected() {
		inside := m.lister.inside(l)
		count += l.Added + inside.Moved + inside.Trashed + inside.Blocked
	}
	return count > maxAtOnce
}

// reach lists the rows that a decision is about, and reports whether they are several that the person has not singled out.
func (m *Model) reach() (rows []*plan.Row, bulk bool) {
	if len(m.proposed) > 0 {
		return slices.Clone(m.proposed), false
	}
	lines := m.browser().selected()
	for _, l := range lines {
		switch row := m.lister.row(l); {
		case row != nil && len(lines) == 1:
			return []*plan.Row{row}, false
		case row != nil:
			rows = append(rows, row)
		case l.Added > 0:
			rows = append(rows, m.lister.overlay.RowsInto(l.Node)...)
		case l.Folder && l.Path != "":
			rows = append(rows, m.lister.overlay.RowsInside(l.Path)...)
		}
	}
	slices.SortFunc(rows, byID)
	return slices.Compact(rows), true
}

// decide approves or rejects. In bulk it overturns no decision, and approves nothing that is blocked.
func (m *Model) decide(decision plan.Status) tea.Msg {
	if len(m.proposed) == 0 && (m.browser().page == nil || !m.lister.upToDate()) {
		return notReady
	}
	rows, bulk := m.reach()
	if len(rows) == 0 {
		return screen.Warn("Nothing is planned for this. e chooses a folder, and d the trash.")
	}
	if bulk {
		rows = slices.DeleteFunc(rows, func(row *plan.Row) bool {
			return row.Status() != plan.Pending && (decision != plan.Rejected || !row.Open() || row.Decision != "")
		})
	}
	if len(rows) == 0 {
		return screen.Warn("No row there is pending. u takes back the last decision.")
	}
	return m.ask(rows, decision)
}

// toggle approves if there is anything to approve, and otherwise takes approvals away.
func (m *Model) toggle() tea.Msg {
	if !m.lister.upToDate() {
		return notReady
	}
	rows, _ := m.reach()
	pending := slices.ContainsFunc(rows, func(row *plan.Row) bool { return row.Status() == plan.Pending })
	approved := slices.DeleteFunc(rows, func(row *plan.Row) bool { return !row.Open() || row.Decision != plan.Approved })
	if pending || len(approved) == 0 {
		return m.decide(plan.Approved)
	}
	return m.ask(approved, plan.Pending)
}

func (m *Model) ask(rows []*plan.Row, decision plan.Status) tea.Msg {
	m.browser().stepping = len(m.proposed) == 0
	return screen.DecideRows{Rows: rows, Decision: decision}
}

// makeRule starts from the last row that was proposed, or else from that of the line.
func (m *Model) makeRule() tea.Msg {
	l, _ := m.browser().current()
	row := m.lister.row(l)
	if len(m.proposed) > 0 {
		row = m.proposed[len(m.proposed)-1]
	}
	if row == nil {
		return screen.Warn("A rule starts from a row. First press e for a folder, or d for the trash.")
	}
	return rulepane.OpenFor(row.ID)
}

func (m *Model) offerMark() tea.Msg {
	l, _ := m.browser().current()
	if l.Path == "" || m.browser().cursor.marking {
		return screen.Warn("m is for one file or folder in the folder that is being tidied.")
	}
	return screen.WhenIdle(m.frame.Status, session.OfferMark{Path: l.Path})
}

// onPath gives the path under the cursor to an action that needs something which is in the root now.
func (m *Model) onPath(do func(root string, path sandbox.Path) tea.Msg) tea.Msg {
	b := m.browser()
	l, ok := b.current()
	switch {
	case !ok && b.at.tree == treeNow:
		return do(m.root, b.at.place.Path)
	case l.Path != "" || l.heading && l.Change == after.Stays && l.Place.Library == "":
		return do(m.root, l.Path)
	case l.Place.Library != "" && l.Change == after.Stays:
		return do(string(l.Place.Library), l.Place.Path)
	}
	return screen.Warn("That is not on the disk yet.")
}
