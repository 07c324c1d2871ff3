// Package rowtext says what will happen to an item and why, in the same styled words in every pane.
package rowtext

import (
	"strings"

	"neaten/sandbox/plan"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen/theme"
)

// maxMembersNamed is how many files of a set an explanation names.
const maxMembersNamed = 20

// Fate follows an item's name, as " → Images/", with the destination cut to width. The row is nil for an item that stays.
func Fate(t *theme.Theme, row *plan.Row, width int) string {
	if row == nil {
		return t.Dim.Render(" stays where it is")
	}
	return " → " + t.Action(row.Action).Render(theme.ShortPath(format.Target(row), width))
}

// Explain writes sentences about a row, the most pressing first. A row's reason names its keeper and its rule.
// The remedy follows a problem or a failure, and may be empty.
func Explain(t *theme.Theme, row *plan.Row, remedy string) string {
	var sentences []string
	warn := func(text string) string {
		return t.Warn.Render(strings.TrimSpace(format.Sentence(text) + " " + remedy))
	}
	switch row.Status() {
	case plan.Blocked:
		sentences = append(sentences, warn("Blocked: "+row.Problem))
	case plan.Failed:
		sentences = append(sentences, warn("Failed: "+row.Error))
	case plan.Rejected:
		sentences = append(sentences, t.Bad.Render("Rejected, so this will not happen."))
	}
	if row.Via != "" {
		sentences = append(sentences, t.Accent.Render("Via "+format.Safe(row.Via)+":"))
	}
	sentences = append(sentences, format.Sentence(row.Reason))
	if row.KeeperAt != "" {
		sentences = append(sentences, t.Good.Render("The one that stays is now ")+format.Keeper(row)+".")
	}
	if len(row.Members) > 1 {
		var names []string
		for _, member := range row.Members[1:min(len(row.Members), maxMembersNamed)] {
			names = append(names, format.Safe(member.Path.Name()))
		}
		sentences = append(sentences, t.Accent.Render("With ")+strings.Join(names, ", ")+".")
	}
	return strings.Join(sentences, " ")
}
