package planpane

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen"
	"neaten/ui/internal/screen/dialog"
	"neaten/ui/internal/screen/planpane/rowlist"
	"neaten/ui/internal/screen/rulepane"
	"neaten/ui/internal/screen/theme"
)

// corrector turns keys into the person's own rows and rules, and says what came of them.
type corrector struct {
	list *rowlist.List
	// now is the correction that the next session.Proposed is about.
	now correction
	// last is the last folder that anything was sent to, or zero.
	last dialog.FolderChosen
	// landed is the line that the cursor followed the last correction to, and resume the one after where it had been.
	landed, resume rowlist.Line
}

// correction is what must be remembered of a request in order to answer it.
type correction struct {
	paths []sandbox.Path
	// bulk is set for a group or a range, and elsewhere if another pane chose the items.
	bulk, elsewhere bool
	// asking is set if a dialog asks for the folder, which then shows a refusal itself.
	asking bool
	// renamed is the folder of a group of moves that is being corrected as a whole, or zero.
	renamed sandbox.Place
	// to is zero for the trash.
	to    dialog.FolderChosen
	after rowlist.Line
}

func (c *corrector) update(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case screen.ChooseFolder:
		return c.takePaths(msg.Paths, c.listFolders)
	case screen.ProposeTrash:
		return c.takePaths(msg.Paths, c.sendToTrash)
	case screen.RepeatFolder:
		return c.takePaths(msg.Paths, c.sendToLast)
	case session.LibrariesListed:
		return screen.Open{Dialog: dialog.NewLibraries(msg.Choices)}
	case session.MarkOffered:
		return screen.Open{Dialog: dialog.NewMark(msg.Change), DropKeys: true}
	case session.MarkChanged:
		return sayMarked(msg.Change)
	case session.FoldersListed:
		c.now.asking = true
		return screen.Open{Dialog: dialog.NewDestination(c.now.title(), c.now.renamed, msg.Folders)}
	case dialog.FolderChosen:
		return c.sendTo(msg)
	case session.FolderRefused:
		if !c.now.asking {
			return screen.Warn("Refused: " + msg.Err.Error())
		}
	case session.Proposed:
		return c.showProposed(msg.Verdicts)
	case session.Renamed:
		if len(msg.Rows) == 1 {
			return screen.Say("It will be named " + string(msg.Rows[0].Members[0].As) + ". y approves that.")
		}
		return screen.Say(format.Count(len(msg.Rows), "row") + " given a numbered name. y approves them.")
	}
	return nil
}

// take starts a correction of the selected items, if there are any. In bulk it leaves out rejected rows.
func (c *corrector) take(then func() tea.Msg) tea.Msg {
	cursor := &c.list.Cursor
	entries := cursor.Selection()
	c.now = correction{bulk: cursor.Bulk(), after: cursor.After()}
	for _, e := range entries {
		if !c.now.bulk || e.Status() != plan.Rejected {
			c.now.paths = append(c.now.paths, e.Path)
		}
	}
	switch {
	case len(entries) == 0:
		return nil
	case len(c.now.paths) == 0:
		return screen.Warn("All of those are rejected. Go to one row to change it.")
	}
	if group := cursor.Current().Group; c.now.bulk && !cursor.Marking() && group.Action == plan.Move {
		c.now.renamed = group.Place()
	}
	return then()
}

// takePaths is take for the items that another pane has chosen.
func (c *corrector) takePaths(paths []sandbox.Path, then func() tea.Msg) tea.Msg {
	if len(paths) == 0 {
		return nil
	}
	c.now = correction{paths: paths, bulk: len(paths) > 1, elsewhere: true}
	return then()
}

func (c *corrector) listFolders() tea.Msg { return session.ListFolders{For: c.now.paths} }

func (c *corrector) sendToTrash() tea.Msg { return session.ProposeTrash{Paths: c.now.paths} }

func (c *corrector) sendTo(folder dialog.FolderChosen) tea.Msg {
	c.now.to = folder
	return folder.Request(c.now.paths)
}

func (c *corrector) canRepeat() bool { return c.last != dialog.FolderChosen{} }

func (c *corrector) sendToLast() tea.Msg {
	if !c.canRepeat() {
		return screen.Warn("There is no folder to repeat yet. e chooses one.")
	}
	return c.sendTo(c.last)
}

// useSuggestion sends the selection to the folder that is shown with this index.
func (c *corrector) useSuggestion(index int) tea.Msg {
	places := suggestionsFor(&c.list.Cursor)
	switch {
	case len(places) == 0:
		return screen.Warn("No folder is suggested for this. e chooses one.")
	case index >= len(places):
		return screen.Warn("There is no suggestion " + format.Number(index+1) + " for this. e chooses any folder.")
	case places[index] == currentPlace(&c.list.Cursor) && !onRejectedRow(&c.list.Cursor):
		c.last = dialog.FolderChosen{Place: places[index]}
		return screen.Say("It goes there already. y approves that.")
	}
	return c.take(func() tea.Msg { return c.sendTo(dialog.FolderChosen{Place: places[index]}) })
}

func onRejectedRow(cursor *rowlist.Cursor) bool {
	e := cursor.Current().Entry
	return e != nil && e.Status() == plan.Rejected
}

func (c correction) title() string {
	switch {
	case !c.bulk:
		return "Move " + theme.Middle(format.Safe(c.paths[0].Name()), 34) + " to"
	case c.renamed != sandbox.Place{}:
		return "Rename or merge: " + format.Count(len(c.paths), "item") + " to"
	}
	return "Move " + format.Count(len(c.paths), "item") + " to"
}

// showProposed follows the person's new rows with the cursor, and says what was refused.
func (c *corrector) showProposed(verdicts []plan.Verdict) tea.Msg {
	var made []*plan.Row
	var refusal error
	for _, v := range verdicts {
		if v.Refusal != nil {
			refusal = v.Refusal
		} else if v.Row != nil {
			made = append(made, v.Row)
		}
	}
	if len(made) > 0 {
		c.last = cmp.Or(c.now.to, c.last)
	}
	if !c.now.elsewhere {
		c.follow(made)
	}
	switch {
	case refusal != nil && len(verdicts) > 1:
		return screen.Warn(format.Number(len(verdicts)-len(made)) + " of " + format.Number(len(verdicts)) + " refused: " + refusalText(refusal))
	case refusal != nil:
		return screen.Warn("Refused: " + refusalText(refusal))
	}
	return screen.Say("Proposed " + format.Count(len(made), "row") + ". y approves, r makes a rule, u takes it back.")
}

func (c *corrector) follow(made []*plan.Row) {
	c.list.Cursor.Mark(false)
	if len(made) > 0 {
		c.list.GoToRow(made[0].ID, c.now.bulk)
		c.landed, c.resume = c.list.Cursor.Current(), c.now.after
	}
}

func (c *corrector) keepBoth() tea.Msg {
	ids := selectedIDs(c.list, func(row *plan.Row) bool { return row.Clashes() })
	c.list.Cursor.Mark(false)
	if len(ids) == 0 {
		return screen.Warn("b is for a row that is blocked because its name is taken.")
	}
	return session.KeepBoth{IDs: ids}
}

// suggestRules asks for rules for the row under the cursor, or for the first row of a group.
func (c *corrector) suggestRules() tea.Msg {
	entries := c.list.Cursor.Sample(1)
	if len(entries) == 0 || entries[0].Row == nil {
		return screen.Warn("A rule starts from a row. First press e for a folder, or d for the trash.")
	}
	return rulepane.OpenFor(entries[0].Row.ID)
}
