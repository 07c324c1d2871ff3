package planner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
)

// auto is the destination that sorts by kind.
const auto = "auto"

func (t *turn) trash(in intent) (string, error) {
	targets, err := t.withKindFolders(in)
	if err != nil {
		return "", err
	}
	args := arguments{Reason: "you asked to delete " + in.about}
	facts, err := t.run(calls("delete_files", targets, args)...)
	if built, ok := in.asBuilt(); ok && (err != nil || summarize(facts...).matched.Count == 0) {
		facts, err = t.run(calls("delete_files", []target{built}, args)...)
	}
	if err != nil {
		return "", err
	}
	return t.trashNotes(in, summarize(facts...))
}

func (t *turn) trashNotes(in intent, sum summary) (string, error) {
	if all := total(sum.trash); all.Count > 0 {
		lines := sum.trashLines()
		if len(lines) == 1 {
			lines = nil // the headline says it all
		}
		headline := fmt.Sprintf("I propose to trash **%s**, **%s** in all.", sandbox.FormatCount(all.Count, "item"), sandbox.FormatSize(all.Bytes))
		leftAlone := sum.leftAlone()
		if len(in.targets) > 1 && slices.ContainsFunc(in.targets, func(t target) bool { return t.category == "" || !t.Empty() }) {
			// Each target has a call of its own, and one may take a whole set of which another matched only a part.
			leftAlone = section("**Left alone**, unless another part of the request covers it", sum.refusedLines())
		}
		return paragraphs(headline, in.assumptions(), section("", lines), sum.warnings(), leftAlone, onlyProposed), nil
	}
	return t.nothingProposed(in, sum)
}

// withKindFolders adds the folders that installers and archives were sorted into, since they become old there too.
func (t *turn) withKindFolders(in intent) ([]target, error) {
	targets := slices.Clone(in.targets)
	for _, each := range in.targets {
		kinds := strings.Split(each.Kind, ",")
		if each.category != "" || in.path != "" || !slices.ContainsFunc(kinds, expiresAfterSorting) {
			continue
		}
		analysis, err := t.analyze("")
		if err != nil {
			return nil, err
		}
		for _, kind := range kinds {
			if folder := kindFolder(kind, analysis.Survey); folder != "" && expiresAfterSorting(kind) {
				each.Kind, each.Path, each.optional = kind, folder, true
				targets = append(targets, each)
			}
		}
	}
	return targets, nil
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

func calls(tool string, targets []target, args arguments) []call {
	all := make([]call, len(targets))
	for i, each := range targets {
		args.Selector, args.Category = each.Selector, each.category
		all[i] = call{tool: tool, arguments: args, optional: each.optional}
	}
	return all
}

func (t *turn) move(in intent) (string, error) {
	facts, err := t.run(calls("move_files", in.targets, arguments{Folder: in.to, Reason: "you asked to " + in.said})...)
	if err != nil {
		return "", err
	}
	sum := summarize(facts...)
	all := total(sum.moves)
	if all.Count == 0 {
		return t.nothingProposed(in, sum)
	}
	slices.SortFunc(sum.moves, func(a, b plan.Group) int { return strings.Compare(a.Place().String(), b.Place().String()) })
	return paragraphs("I propose to move **"+sandbox.FormatCount(all.Count, "item")+"**.",
		in.assumptions(), section("", firstLines(sum.moves, maxLines, destinationLine)), sum.warnings(), sum.leftAlone(), onlyProposed), nil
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

// noneFound says that nothing matched, and what the folder holds instead.
func (t *turn) noneFound(in intent) (string, error) {
	analysis, err := t.analyze(in.path)
	if err != nil {
		return "", err
	}
	where := " in " + describeFolder(analysis.Folder)
	if in.targets[0].category == "" && !in.isByAgeAlone() {
		where = " directly" + where
	}
	var advice string
	if folder := kindFolder(in.targets[0].Kind, analysis.Survey); folder != "" && (in.verb != trash || !expiresAfterSorting(in.targets[0].Kind)) {
		advice = "I look inside a subfolder only if you name it: add " + code("in "+folder) + " to the request."
	}
	return paragraphs("**None found.** There is nothing"+where+" that matches "+code(in.about)+".", in.assumptions(), advice,
		spaceNotes(analysis, shortList)), nil
}

func (t *turn) keep(in intent) (string, error) {
	targets := slices.Clone(in.targets)
	for i := range targets {
		targets[i].category = cmp.Or(targets[i].category, "all")
	}
	facts, err := t.run(calls("withdraw_rows", targets, arguments{})...)
	if err != nil {
		return "", err
	}
	sum := summarize(facts...)
	theirs := section("I left these rows, which only you can change in the plan:", sum.refusedLines())
	n := sum.matched.Count
	if n == 0 {
		return paragraphs("**Nothing to take back:** none of the pending rows that I proposed matches "+code(in.about)+".",
			in.assumptions(), theirs), nil
	}
	tookBack := fmt.Sprintf("I took back **%s** (%s), so %s.", sandbox.FormatCount(n, "row"), sandbox.FormatSize(sum.matched.Bytes),
		english.PluralWord(n, "that item stays where it is", "those items stay where they are"))
	return paragraphs(tookBack, in.assumptions(), theirs, "Another tidy would propose "+english.PluralWord(n, "it", "them")+
		" again. To keep an item for good, reject its row or add a keep rule."), nil
}
