package plan

import (
	"slices"
	"strings"
	"unicode"

	"neaten/sandbox"
)

// Selector chooses the rows that have every field that it sets. The zero Selector chooses all rows.
type Selector struct {
	Action     Action
	Confidence Confidence
	Status     Status
	Category   string
	Kind       string
	// Outside chooses the rows that an outside agent proposed.
	Outside bool
}

// Match reports whether the selector chooses a row.
func (s Selector) Match(row *Row) bool {
	return (s.Action == "" || s.Action == row.Action) &&
		(s.Confidence == "" || s.Confidence == row.Confidence) &&
		(s.Status == "" || s.Status == row.Status()) &&
		(s.Category == "" || s.Category == row.Category) &&
		(s.Kind == "" || s.Kind == row.Kind) &&
		(!s.Outside || row.Via != "")
}

// Purpose is what a word chooses rows for. The words safe, check, trash and move mean the same for every purpose.
type Purpose int

// The purposes.
const (
	// ToDecide adds all, moves, ViaMCP and the categories. The category of a move is its kind, so a kind such as images
	// or photos takes no trash row. Installers and archives, which are trash categories too, take both.
	ToDecide Purpose = iota
	// ToWithdraw adds all, moves, the trash categories, and the kinds. A kind takes its trash rows too,
	// since taking a proposal back puts no file at risk.
	ToWithdraw
	// ToFilter adds the statuses and ViaMCP. It leaves every other word free to be searched for in names.
	ToFilter
)

// ParseSelector reads one word, in any case, and reports whether it chooses rows for this purpose.
func ParseSelector(word string, purpose Purpose) (Selector, bool) {
	word = sandbox.Fold(word)
	switch {
	case word == string(Safe) || word == string(Check):
		return Selector{Confidence: Confidence(word)}, true
	case word == string(Trash) || word == string(Move):
		return Selector{Action: Action(word)}, true
	case word == ViaMCP && purpose != ToWithdraw:
		return Selector{Outside: true}, true
	case purpose == ToFilter:
		return Selector{Status: Status(word)}, slices.Contains([]Status{Pending, Approved, Rejected, Blocked, Failed}, Status(word))
	case word == "all":
		return Selector{}, true
	case word == "moves":
		return Selector{Action: Move}, true
	case purpose == ToDecide:
		return categorySelector(word)
	case isTrashCategory(word):
		return Selector{Action: Trash, Category: word}, true
	}
	kind, ok := sandbox.KindNamed(word)
	return Selector{Kind: kind}, ok
}

// categorySelector is strict, since its rows may be approved. A loose word such as "apps" must not reach trash rows,
// and "!images" must not be read as "images".
func categorySelector(word string) (Selector, bool) {
	if isTrashCategory(word) {
		return Selector{Category: word}, true
	}
	kind, ok := sandbox.KindNamed(word)
	onlyLetters := !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
	return Selector{Category: kind}, ok && onlyLetters && !isTrashCategory(kind)
}

func isTrashCategory(word string) bool { return slices.Contains(TrashCategories(), word) }
