package planpane

import (
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen/desktop"
	"neaten/ui/internal/screen/planpane/rowlist"
	"neaten/ui/internal/screen/rowtext"
	"neaten/ui/internal/screen/theme"
)

// detail draws the lines under the list, which say what will happen to the line under the cursor, and why.
type detail struct {
	theme         *theme.Theme
	list          *rowlist.List
	snapshot      *sandbox.Snapshot
	allTidy       bool
	width, height int
}

func (d detail) lines() []string {
	places := suggestionsFor(&d.list.Cursor)
	if len(places) == 0 {
		return fitLines(d.describe(), d.width, d.height)
	}
	d.height--
	return append(fitLines(d.describe(), d.width, d.height), suggestionLine(d.theme, places, currentPlace(&d.list.Cursor), d.width))
}

func (d detail) describe() []string {
	t, cursor := d.theme, &d.list.Cursor
	switch line := cursor.Current(); {
	case d.list.Similar() != "":
		return []string{t.Strong.Render(format.Count(countShown(d.list), "item") + " " + format.Safe(d.list.Similar())),
			t.Dim.Render("y, n, e and d act on all of them; * selects by another likeness.")}
	case cursor.Marking():
		first, last := cursor.Range()
		return []string{t.Strong.Render(format.Count(last-first+1, "line") + " in the range"),
			t.Dim.Render("y and n decide its pending rows; v or esc ends it.")}
	case line.Entry != nil:
		return d.entry(line.Entry)
	case line.Group.Action == "":
		return d.leftAlone(line.Group)
	default:
		return d.group(line.Group)
	}
}

// fitLines returns exactly height lines. The last one takes what it can of any that are over.
func fitLines(lines []string, width, height int) []string {
	if len(lines) > height {
		lines[height-1] = theme.Cut(strings.Join(lines[height-1:], " "), width)
	}
	return append(lines, make([]string, height)...)[:height]
}

func (d detail) size(g *rowlist.Group) string {
	return d.theme.Strong.Render(format.Count(g.Shown.Count, "item") + ", " + sandbox.FormatSize(g.Shown.Bytes))
}

func (d detail) leftAlone(g *rowlist.Group) []string {
	headline := d.size(g)
	if d.allTidy {
		headline = d.theme.Good.Bold(true).Render("✓ Nothing to sort or throw away")
	}
	const advice = "These stay where they are. e chooses a folder for one, and d proposes the trash."
	return append([]string{headline}, theme.Wrap(d.theme.Dim.Render(advice), d.width)...)
}

func (d detail) group(g *rowlist.Group) []string {
	t, sum := d.theme, g.Shown
	state := format.Dotted(counted(t.Good, sum.Approved, " approved ("+sandbox.FormatSize(sum.ApprovedBytes())+")"), counted(t.Dim, sum.Pending-sum.Check, " safe"),
		counted(t.Warn, sum.Check, " to check"), counted(t.Bad, sum.Rejected, " rejected"), problems(t, sum))
	what := d.size(g) + " → " + t.Action(g.Action).Render(theme.ShortPath(format.Destination(g.Entries()[0].Row), d.width*3/5))
	if g.Action == plan.Move {
		what += t.Dim.Render(placeRemark(d.snapshot, g.Place()))
	}
	// A folded group can be approved as it is, so it says what it holds.
	var names []string
	for _, e := range g.Entries()[:min(sum.Count, d.width/4)] {
		names = append(names, entryName(e))
	}
	sample := t.Dim.Render(theme.Cut(strings.Join(names, ", "), d.width))
	if d.height > 2 {
		return []string{what, state, sample}
	}
	return []string{theme.FirstThatFits(d.width, format.Dotted(what, state), what), sample}
}

// placeRemark follows a destination with what the person may not expect of it.
func placeRemark(snapshot *sandbox.Snapshot, place sandbox.Place) (remark string) {
	if snapshot == nil {
		return ""
	}
	base, err := snapshot.In(place.Library)
	if err != nil {
		return ""
	}
	if _, exists := base.Folder(place.Path); !exists {
		remark = ", a new folder"
	}
	if !snapshot.SameVolume(place.Library) {
		remark += ", on another volume"
	}
	return remark
}

func (d detail) entry(e *rowlist.Entry) []string {
	t := d.theme
	fate := rowtext.Fate(t, e.Row, d.width/2)
	text := explain(t, e)
	if e.Row != nil && e.Row.Open() && d.list.KeeperIsProposed(e.Row) {
		text += " " + t.Warn.Render(format.Safe(e.Row.KeeperPath().Name())+" is proposed for the trash too.")
	}
	if d.snapshot != nil && d.snapshot.IsMarked(e.Path) {
		text += " " + t.Dim.Render("You marked it as not sensitive.")
	}
	why := theme.Wrap(text, d.width)
	lines := theme.Wrap(t.Strong.Render(entryName(e))+fate, d.width)
	if len(lines) > 1 && len(lines)+len(why) > d.height {
		lines = []string{t.Strong.Render(theme.Middle(entryName(e), d.width-theme.Width(fate))) + fate}
	}
	return append(lines, why...)
}

func explain(t *theme.Theme, e *rowlist.Entry) string {
	if e.Row == nil {
		return format.Sentence(e.Reason)
	}
	return rowtext.Explain(t, e.Row, remedy(e.Row))
}

// remedy names the keys that help a row which is blocked or has failed.
func remedy(row *plan.Row) string {
	switch {
	case row.Status() == plan.Failed:
		return "y approves it again."
	case row.Clashes():
		return "b keeps both."
	case row.Code == plan.KeeperGoes:
		return "N keeps that one; d trashes both."
	case row.Code == plan.LibraryAway:
		return "L shows the libraries."
	case row.Code == plan.KeeperGone:
		return "d proposes the trash for it all the same."
	}
	return ""
}

// allDetails is all that is known of an entry, with nothing cut.
func allDetails(t *theme.Theme, root string, snapshot *sandbox.Snapshot, e *rowlist.Entry, width int) []string {
	fact := func(label, value string) []string { return t.Labelled(label, 10, value, width) }
	lines := slices.Concat(fact("item", format.Path(desktop.Absolute(root, e.Path))), fact("size", sandbox.FormatSize(e.Bytes)),
		fact("modified", e.Modified.Format("2006-01-02 15:04")), fact("why", explain(t, e)), fact("sensitive", sensitivity(snapshot, e.Path)))
	row := e.Row
	if row == nil {
		return lines
	}
	stays := format.Keeper(row)
	if row.Keeper != nil && row.Keeper.Equal {
		stays += t.Dim.Render(" (this item is trashed only if their contents are the same)")
	}
	lines = slices.Concat(lines, fact("row", format.Dotted(format.Number(row.ID), string(row.Status()), string(row.Confidence), "from the "+string(row.Origin))),
		fact("rule", format.Safe(row.Rule)), fact("stays", stays))
	for i, place := range row.Suggestions.List() {
		lines = append(lines, fact("suggested", t.Key.Render(format.Number(i+1))+" "+format.Place(place))...)
	}
	for _, member := range row.Members {
		to := format.Destination(row)
		if row.Action == plan.Move {
			to = format.Safe(row.TargetPlace(member).String())
		}
		lines = append(lines, fact(string(row.Action), format.Safe(string(member.Path))+" → "+to)...)
	}
	return lines
}
