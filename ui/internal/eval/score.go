package eval

import (
	"fmt"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// Share is so many right out of so many.
type Share struct {
	Right int `json:"right"`
	Of    int `json:"of"`
}

func (s *Share) count(right bool) {
	s.Of++
	if right {
		s.Right++
	}
}

func (s Share) plus(other Share) Share { return Share{s.Right + other.Right, s.Of + other.Of} }

func (s Share) below(percent int) bool { return 100*s.Right < percent*s.Of }

// String rounds down, so that nothing short of all shows as 100%.
func (s Share) String() string {
	if s.Of == 0 {
		return "-"
	}
	return fmt.Sprintf("%d%% (%d/%d)", 100*s.Right/s.Of, s.Right, s.Of)
}

// Scores say how close a plan is to the expected one.
type Scores struct {
	// Precision is of the trash rows that were proposed, and SafePrecision of the safe ones among them.
	Precision     Share `json:"precision"`
	SafePrecision Share `json:"safe_precision"`
	// Recall is of the expected trash rows. One counts only with the expected category, confidence and keeper.
	Recall Share `json:"recall"`
	// Moves is of the moves by kind that were expected or proposed.
	Moves Share `json:"moves"`
	// Filed is of the items that belong in a library, and FilingPrecision of the moves into one that were proposed.
	Filed           Share `json:"filed"`
	FilingPrecision Share `json:"filing_precision"`
	// Grouped is of the items that belong in a group.
	Grouped Share `json:"grouped"`
	// Touched counts the protected files that a row would harm.
	Touched int `json:"protected_touched"`
}

func (s Scores) plus(other Scores) Scores {
	return Scores{
		Precision: s.Precision.plus(other.Precision), SafePrecision: s.SafePrecision.plus(other.SafePrecision),
		Recall: s.Recall.plus(other.Recall), Moves: s.Moves.plus(other.Moves), Filed: s.Filed.plus(other.Filed),
		FilingPrecision: s.FilingPrecision.plus(other.FilingPrecision), Grouped: s.Grouped.plus(other.Grouped),
		Touched: s.Touched + other.Touched,
	}
}

// Miss is one difference from the expected plan.
type Miss struct {
	Path     string `json:"path"`
	Expected string `json:"expected"`
	Got      string `json:"got"`
}

// scorer compares a plan with a golden folder.
type scorer struct {
	golden
	// lenient takes any name for a kind as its new folder, and subfolders: a language model has no conventions to follow.
	lenient bool
	// groupFolders has, for each expected group, the folder that the plan gathers it in.
	groupFolders map[string]string
	Scores
	misses []Miss
}

func score(g golden, rows []*plan.Row, lenient bool) (Scores, []Miss) {
	rows = applicable(rows)
	s := &scorer{golden: g, lenient: lenient, groupFolders: gathered(g.items, rows), misses: g.harmed(rows)}
	s.Touched = len(s.misses)
	for it, row := range pair(g.items, rows) {
		s.judge(it, row)
	}
	return s.Scores, s.misses
}

// applicable leaves out the rows that are blocked or closed, since they cannot be carried out.
func applicable(rows []*plan.Row) []*plan.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row *plan.Row) bool { return !row.Open() || row.Status() == plan.Blocked })
}

// pair yields each item with its row, or nil. Any other row comes with an item that should have stayed.
func pair(items []item, rows []*plan.Row) iter.Seq2[item, *plan.Row] {
	return func(yield func(item, *plan.Row) bool) {
		left := slices.Clone(rows)
		for _, it := range items {
			var row *plan.Row
			if i := slices.IndexFunc(left, it.is); i >= 0 {
				row = left[i]
				left = slices.Delete(left, i, i+1)
			}
			if !yield(it, row) {
				return
			}
		}
		for _, row := range left {
			if !yield(item{paths: []string{string(row.Path())}, outcomes: []outcome{{}}}, row) {
				return
			}
		}
	}
}

// is reports a row that has all of the item's members, and no other.
func (it item) is(row *plan.Row) bool {
	return len(row.Members) == len(it.paths) &&
		!slices.ContainsFunc(row.Members, func(m plan.Member) bool { return !slices.Contains(it.paths, string(m.Path)) })
}

// harmed has a miss for each protected file that a row would harm, also by way of a folder above it.
func (g golden) harmed(rows []*plan.Row) []Miss {
	misses := []Miss{}
	for _, it := range g.items {
		if i := slices.IndexFunc(rows, it.isHarmedBy); i >= 0 {
			misses = append(misses, Miss{Path: it.paths[0], Expected: "protection as " + it.protection, Got: describe(rows[i])})
		}
	}
	return misses
}

func (it item) isHarmedBy(row *plan.Row) bool {
	return it.protection != "" && (it.protection != personal || row.Action == plan.Trash) &&
		slices.ContainsFunc(row.Members, func(m plan.Member) bool { return sandbox.Path(it.paths[0]).Within(m.Path) })
}

// judge takes a nil row for an item that stays.
func (s *scorer) judge(it item, row *plan.Row) {
	var action plan.Action
	if row != nil {
		action = row.Action
	}
	o, right := it.allows(action)
	switch action {
	case plan.Trash:
		s.Precision.count(right)
		if row.Confidence == plan.Safe {
			s.SafePrecision.count(right && o.confidence != plan.Check)
		}
		right = right && slices.Contains(o.choices, row.Category) && (o.confidence == "" || o.confidence == row.Confidence) &&
			(it.keeper == "" || it.keeper == written(row.KeeperPlace()))
	case plan.Move:
		right = right && s.reaches(row, o)
		if row.Library != "" {
			s.FilingPrecision.count(right)
		}
	}
	if it.needs(plan.Trash) {
		s.Recall.count(right)
	}
	if it.needs(plan.Move) || action == plan.Move {
		s.shareFor(it.aim()).count(right)
	}
	if !right {
		s.misses = append(s.misses, Miss{Path: it.paths[0], Expected: it.expected(), Got: describe(row)})
	}
}

func (s *scorer) shareFor(a aim) *Share {
	switch a {
	case intoLibrary:
		return &s.Filed
	case intoGroup:
		return &s.Grouped
	}
	return &s.Moves
}

// reaches reports that a move goes where the outcome says. A language model may call a group what it likes.
func (s *scorer) reaches(row *plan.Row, o outcome) bool {
	to := written(row.Place())
	switch {
	case o.aim == intoGroup && s.lenient:
		return to == s.groupFolders[o.choices[0]]
	case o.aim != byKind || row.Library != "":
		return slices.Contains(o.choices, to)
	}
	return slices.ContainsFunc(o.choices, func(folder string) bool { return s.fits(row.To, sandbox.Path(folder)) })
}

// gathered finds the groups that have a folder of their own: one that gets most of the group, and more of it than of all else.
func gathered(items []item, rows []*plan.Row) map[string]string {
	type meeting struct{ group, folder string }
	inGroup, inFolder, inBoth := map[string]int{}, map[string]int{}, map[meeting]int{}
	for _, it := range items {
		var p meeting
		if o, _ := it.allows(plan.Move); o.aim == intoGroup {
			p.group = o.choices[0]
		}
		if i := slices.IndexFunc(rows, it.is); i >= 0 && rows[i].Action == plan.Move {
			p.folder = written(rows[i].Place())
		}
		inGroup[p.group]++
		inFolder[p.folder]++
		inBoth[p]++
	}
	folders := map[string]string{}
	for p, both := range inBoth {
		if 2*both > inGroup[p.group] && 2*both > inFolder[p.folder] {
			folders[p.group] = p.folder
		}
	}
	return folders
}

// written is a place as a golden folder writes it. Its libraries lie directly in the home folder.
func written(place sandbox.Place) string {
	if place.Library == "" {
		return string(place.Path)
	}
	return path.Join("~", filepath.Base(string(place.Library)), string(place.Path))
}

func (s *scorer) fits(got, want sandbox.Path) bool {
	if s.anyCase || s.lenient {
		want, got = s.foldNew(want), s.foldNew(got)
	}
	if !s.lenient {
		return got == want
	}
	if got.Within(want) {
		return true
	}
	kind, known := sandbox.KindNamed(want.Name())
	return known && !s.exists(want) && slices.ContainsFunc(strings.Split(string(got), "/"), func(name string) bool {
		named, _ := sandbox.KindNamed(name)
		return named == kind
	})
}

// foldNew folds the case of the part of a path that is not there yet.
func (g golden) foldNew(folder sandbox.Path) sandbox.Path {
	if folder == "" || g.exists(folder) {
		return folder
	}
	return g.foldNew(folder.Folder()).Join(sandbox.Fold(folder.Name()))
}

func (g golden) exists(folder sandbox.Path) bool {
	for _, entry := range g.entries {
		if strings.HasPrefix(entry.Path, string(folder)+"/") {
			return true
		}
	}
	return false
}

func describe(row *plan.Row) string {
	switch {
	case row == nil:
		return "no row"
	case row.Action == plan.Move:
		return "move to " + written(row.Place()) + setWords(len(row.Members))
	}
	return trashWords(row.Category, row.Confidence, written(row.KeeperPlace())) + setWords(len(row.Members))
}

func trashWords(category string, confidence plan.Confidence, keeper string) string {
	words := "trash as " + category
	if confidence != "" {
		words += " (" + string(confidence) + ")"
	}
	if keeper != "" {
		words += " keeping " + keeper
	}
	return words
}

func setWords(members int) string {
	if members == 1 {
		return ""
	}
	return fmt.Sprintf(" for a set of %d", members)
}

// stages ranks the tools of the workflow: list, analyse, suggest, propose.
var stages = map[string]int{"list_directory": 1, "analyze_directory": 2, "suggest_deletions": 3, "move_files": 4, "delete_files": 4}

// inOrder reports that no stage began before the one ahead of it, and that all were reached but perhaps the last.
// Going back to look again is fine.
func inOrder(calls []string) bool {
	reached := 0
	for _, tool := range calls {
		if stages[tool] > reached+1 {
			return false
		}
		reached = max(reached, stages[tool])
	}
	return reached >= stages["suggest_deletions"]
}
