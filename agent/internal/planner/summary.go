package planner

import (
	"cmp"
	"slices"

	"github.com/dustin/go-humanize/english"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
)

const onlyProposed = "Nothing changes until you approve rows and apply them."

// summary adds up the facts of several calls.
type summary struct {
	matched      tools.Share
	trash, moves []plan.Group
	refused      []tools.Share
	protected    []sandbox.Cause
	// These count what a person who asked for a move could not know from its destinations.
	copies, datedByName, datedByChange int
}

func summarize(all ...tools.Facts) (s summary) {
	groups := plan.Groups{}
	for _, facts := range all {
		s.matched = addShares(s.matched, facts.Matched)
		for _, g := range facts.Planned {
			key := plan.GroupKey{Action: g.Action, Name: g.Label, Library: g.Library}
			groups.Merge(plan.Group{GroupKey: key, Count: g.Count, Bytes: g.Bytes, Safe: g.Safe, Blocked: g.Blocked})
		}
		for _, share := range facts.Refused {
			s.addRefused(share)
		}
		for _, cause := range facts.Protected {
			if !slices.Contains(s.protected, cause) {
				s.protected = append(s.protected, cause)
			}
		}
		s.copies += facts.Copies
		s.datedByName += facts.Dates[sandbox.DateInName]
		s.datedByChange += facts.Dates[sandbox.DateModified]
	}
	for _, group := range groups.Sorted() {
		if group.Action == plan.Trash {
			s.trash = append(s.trash, group)
		} else {
			s.moves = append(s.moves, group)
		}
	}
	return s
}

func (s *summary) addRefused(share tools.Share) {
	if i := slices.IndexFunc(s.refused, func(other tools.Share) bool { return other.Label == share.Label }); i >= 0 {
		s.refused[i] = addShares(s.refused[i], share)
	} else {
		s.refused = append(s.refused, share)
	}
}

// addShares keeps the label of a.
func addShares(a, b tools.Share) tools.Share {
	return tools.Share{Label: a.Label, Count: a.Count + b.Count, Bytes: a.Bytes + b.Bytes}
}

func total(groups []plan.Group) (sum plan.Group) {
	for _, g := range groups {
		sum.Count, sum.Bytes, sum.Safe, sum.Blocked = sum.Count+g.Count, sum.Bytes+g.Bytes, sum.Safe+g.Safe, sum.Blocked+g.Blocked
	}
	return sum
}

func (s summary) isEmpty() bool { return len(s.trash)+len(s.moves) == 0 }

// trashLines lists every category, since they are few and each needs its own decision.
func (s summary) trashLines() []string {
	return firstLines(s.trash, len(s.trash), func(g plan.Group) string { return categoryLine(g.Name, g.Count, g.Bytes) })
}

func (s summary) refusedLines() []string { return firstLines(s.refused, maxLines, reasonLine) }

func (s summary) leftAlone() string {
	var kept string
	if slices.ContainsFunc(s.refused, func(share tools.Share) bool { return share.Label == tools.ErrKept.Error() }) {
		kept = "To see what you keep, or to end that, ask `what am I keeping?`"
	}
	protected := firstLines(s.protected, maxLines, func(cause sandbox.Cause) string { return quote(escape(cause.Word)) + " in " + code(cause.Path) })
	return paragraphs(section("**Left alone**", s.refusedLines()),
		section("**Protected by a name**, until you mark it as not sensitive with `m` in the screen", protected), kept)
}

// warnings point out the rows that the person should look at.
func (s summary) warnings() string {
	trash, moves := total(s.trash), total(s.moves)
	var blocked string
	if n := trash.Blocked + moves.Blocked; n > 0 {
		blocked = sandbox.FormatCount(n, "row") + " cannot be applied yet. The plan shows the reason."
	}
	return paragraphs(s.whichDates(), s.whyCopiesGo(), checkWarning(trash, "trash row"), checkWarning(moves, "move"), blocked)
}

func (s summary) whichDates() string {
	switch {
	case s.datedByName > 0 && s.datedByChange > 0:
		return "I went by the date in the name for " + sandbox.FormatCount(s.datedByName, "item") + ", and otherwise by the date last modified."
	case s.datedByName > 0:
		return "I went by the date in the name."
	case s.datedByChange > 0:
		return "I went by the date last modified."
	}
	return ""
}

func (s summary) whyCopiesGo() string {
	if s.copies == 0 {
		return ""
	}
	return "I propose to trash **" + sandbox.FormatCount(s.copies, "duplicate") + "**, rather than move " + english.PluralWord(s.copies, "it", "them") +
		" to where another copy will be."
}

// checkWarning is "" if all the rows are safe.
func checkWarning(rows plan.Group, noun string) string {
	n := rows.Count - rows.Safe
	if n == 0 {
		return ""
	}
	which := number(n) + " of the " + sandbox.FormatCount(rows.Count, noun)
	if rows.Safe == 0 {
		which = "The " + english.PluralWord(n, noun, "")
	}
	return which + english.PluralWord(n, " is marked *check*: look at it first.", " are marked *check*: look at them first.")
}

func unreadable(folders []sandbox.Unread) string {
	return section("**Could not be read**", firstLines(folders, shortList, func(u sandbox.Unread) string {
		return code(cmp.Or(u.Path, ".")) + ": " + escape(u.Reason)
	}))
}
