package planner

import (
	"github.com/dustin/go-humanize/english"

	"neaten/sandbox"
	"neaten/tools"
)

// moveNotes count what a person who asked for a move could not know from its destinations.
type moveNotes struct{ copies, datedByName, datedByChange int }

func (n *moveNotes) addMoveNotes(facts tools.Facts) {
	n.copies += facts.Copies
	n.datedByName += facts.Dates[sandbox.DateInName]
	n.datedByChange += facts.Dates[sandbox.DateModified]
}

func (n moveNotes) whichDates() string {
	switch {
	case n.datedByName > 0 && n.datedByChange > 0:
		return "I went by the date in the name for " + sandbox.FormatCount(n.datedByName, "item") + ", and otherwise by the date last modified."
	case n.datedByName > 0:
		return "I went by the date in the name."
	case n.datedByChange > 0:
		return "I went by the date last modified."
	}
	return ""
}

func (n moveNotes) whyCopiesGo() string {
	if n.copies == 0 {
		return ""
	}
	return "I propose to trash **" + sandbox.FormatCount(n.copies, "duplicate") + "**, rather than move " + english.PluralWord(n.copies, "it", "them") +
		" to where another copy will be."
}
