package planner

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
)

// narrow is a thing as the tools take it, with the exceptions that hold for an action.
func (in intent) narrow(t thing, action plan.Action) tools.Things {
	things := t.chosen()
	things.OnlyMoves = in.onlyMoves
	for _, spared := range in.spared {
		if spared.only == "" || spared.only == action || action == "" {
			things.Spare = append(things.Spare, spared.chosen())
		}
	}
	return things
}

func (in intent) calls(tool string, args arguments) []call {
	all := make([]call, len(in.things))
	for i, each := range in.things {
		args.Things = in.narrow(each, "")
		all[i] = call{tool: tool, arguments: args, optional: each.Path != in.path() && !each.isExact && expiresAfterSorting(each.Kind)}
	}
	return all
}

// sums counts, in one step, what each intent is about.
func (t *turn) sums(intents []intent) []tools.Share {
	var all []call
	var owners []int
	for i, in := range intents {
		if in.verb == trash {
			in, _ = t.withKindFolders(in) // the count will do without them
		}
		for _, c := range in.calls("find_items", arguments{}) {
			c.optional = true
			all, owners = append(all, c), append(owners, i)
		}
	}
	sums := make([]tools.Share, len(intents))
	facts, _ := t.run(all...) // a step that fails ends the turn
	for i, each := range facts {
		sums[owners[i]] = addShares(sums[owners[i]], each.Matched)
	}
	return sums
}

func (t *turn) trash(in intent) (string, error) {
	wider, err := t.withKindFolders(in)
	if err != nil {
		return "", err
	}
	facts, err := t.run(wider.calls("delete_files", arguments{Reason: "you asked to delete " + in.about()})...)
	if err != nil {
		return "", err
	}
	return t.trashNotes(in, summarize(facts...))
}

func (t *turn) trashNotes(in intent, sum summary) (string, error) {
	all := total(sum.trash)
	if all.Count == 0 {
		return t.nothingProposed(in, sum)
	}
	lines := sum.trashLines()
	if len(lines) == 1 {
		lines = nil // the headline says it all
	}
	headline := fmt.Sprintf("I propose to trash **%s**, **%s** in all.", sandbox.FormatCount(all.Count, "item"), sandbox.FormatSize(all.Bytes))
	leftAlone := sum.leftAlone()
	if len(in.things) > 1 && slices.ContainsFunc(in.things, func(t thing) bool { return t.Category == "" }) {
		// Each thing has a call of its own, and one may take a whole set of which another matched only a part.
		leftAlone = section("**Left alone**, unless another part of the request covers it", sum.refusedLines())
	}
	t.hasProposed = true
	return paragraphs(headline, section("", lines), t.remarks(in), sum.warnings(), leftAlone), nil
}

// remarks say what a person may not expect of an intent.
func (t *turn) remarks(in intent) string {
	var remarks []string
	if slices.ContainsFunc(in.things, func(t thing) bool { return t.From+t.Until != "" }) {
		remarks = append(remarks, "A file's date is the one in a camera's or a screenshot's name, or else when it was last modified.")
	}
	hasKind := func(kind string) bool {
		return slices.ContainsFunc(in.things, func(t thing) bool { return t.Kind == kind && t.Category == "" })
	}
	if hasKind("images") && !hasKind("screenshots") && slices.ContainsFunc(t.names.all(), func(path sandbox.Path) bool {
		return string(path.Folder()) == in.path() && sandbox.KindOf(path.Name()) == "screenshots"
	}) {
		remarks = append(remarks, "Screenshots stay, unless you name them too.")
	}
	return strings.Join(remarks, " ")
}

// withKindFolders adds the folders that installers and archives were sorted into, since they become old there too.
func (t *turn) withKindFolders(in intent) (intent, error) {
	in.things = joinSets(in.things)
	for _, each := range in.things {
		if each.Category != "" || each.Path != "" || each.Order != "" || !expiresAfterSorting(each.Kind) {
			continue
		}
		analysis, err := t.analyze("")
		if err != nil {
			return in, err
		}
		if each.Path = kindFolder(each.Kind, analysis.Survey); each.Path != "" {
			in.things = append(in.things, each)
		}
	}
	return in, nil
}

// joinSets makes one thing of those that differ only in their globs, or only in their kinds, so that "*.mkv and *.srt" covers
// a film with its subtitles.
func joinSets(things []thing) (joined []thing) {
	for _, t := range things {
		t.Match = t.chosen().Match
		i := slices.IndexFunc(joined, func(other thing) bool {
			if t.Match != nil && other.Match != nil {
				other.Match = t.Match
			} else if t.Kind != "" && other.Kind != "" && !expiresAfterSorting(t.Kind) && !expiresAfterSorting(other.Kind) {
				other.Kind = t.Kind
			}
			return reflect.DeepEqual(t.Things, other.Things)
		})
		switch {
		case i < 0:
			joined = append(joined, t)
		case joined[i].Kind == t.Kind:
			joined[i].Match = slices.Concat(joined[i].Match, t.Match)
		default:
			joined[i].Kind += "," + t.Kind
		}
	}
	return joined
}

func expiresAfterSorting(kind string) bool { return kind == plan.Installers || kind == plan.Archives }

// kindFolder is the biggest subfolder that is named for a kind and holds files, or "".
func kindFolder(kind string, survey tools.Survey) string {
	for _, folder := range survey.Folders {
		if named, ok := sandbox.KindNamed(sandbox.Path(folder.Label).Name()); ok && named == kind && folder.Count > 0 {
			return folder.Label
		}
	}
	return ""
}

func (t *turn) move(in intent) (string, error) {
	joined := in
	joined.things = joinSets(in.things)
	facts, err := t.run(joined.calls("move_files", arguments{Folder: in.to, Reason: "you asked to move " + in.about()})...)
	if err != nil {
		return "", err
	}
	sum := summarize(facts...)
	if in.to == auto { // that passes over the items that have their row already
		found, err := t.run(joined.calls("find_items", arguments{})...)
		if err != nil {
			return "", err
		}
		sum.matched, sum.moves = summarize(found...).matched, summarize(found...).moves
	}
	count := total(sum.moves).Count
	if count == 0 {
		return t.nothingProposed(in, sum)
	}
	slices.SortFunc(sum.moves, func(a, b plan.Group) int { return strings.Compare(a.Place().String(), b.Place().String()) })
	t.hasProposed = true
	return paragraphs("I propose to move **"+sandbox.FormatCount(count, "item")+"**.",
		section("", firstLines(sum.moves, maxLines, destinationLine)), t.remarks(in), sum.warnings(), sum.leftAlone()), nil
}

func (t *turn) nothingProposed(in intent, sum summary) (string, error) {
	switch n := sum.matched.Count; {
	case n == 0:
		return t.noneFound(in)
	case sum.copies > 0:
		return paragraphs(sum.warnings(), sum.leftAlone()), nil
	case len(sum.refused) == 0:
		return "**Nothing new to propose:** " + english.PluralWord(n, "the item is", "all "+number(n)+" items are") + " in the plan already.", nil
	default:
		return paragraphs("I found **"+sandbox.FormatCount(n, "item")+"**, but proposed nothing.", sum.leftAlone()), nil
	}
}

// noneFound says that nothing matched, and where such things are instead.
func (t *turn) noneFound(in intent) (string, error) {
	first := in.things[0]
	text := "**None found** in " + describeFolder(sandbox.Path(in.path())) + "."
	if in.spared != nil {
		return strings.TrimSuffix(text, ".") + ", beyond the exceptions.", nil
	}
	if first.Category != "" || in.verb == show {
		return text, nil
	}
	deeper, err := t.query("find_items", arguments{Things: first.chosen(), Deep: true})
	if len(deeper.Items) > 0 && !strings.HasPrefix(string(deeper.Items[0].Path), "~") && deeper.Items[0].Path.Folder() != deeper.Folder {
		text += " I look inside a subfolder only if you name it: add " + code("in "+deeper.Items[0].Path.Folder()) + " to the request."
	}
	return text, err
}
