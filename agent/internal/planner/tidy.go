package planner

import (
	"cmp"
	"slices"

	"github.com/dustin/go-humanize/english"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
)

// tidy proposes every suggestion, and then sorts what is left. Someone who names a subfolder means all that is
// in it, so there it also proposes what is buried or can be built again.
func (t *turn) tidy(in intent) (string, error) {
	path := in.path()
	if _, err := t.query("list_directory", inFolder(path)); err != nil {
		return t.tidyProject(in, err)
	}
	analysis, err := t.analyze(path)
	if err != nil {
		return "", err
	}
	suggestions, err := t.suggestions(path, analysis.Folder != "")
	if err != nil {
		return "", err
	}
	proposed, err := t.proposeAll(in, suggestions.Categories)
	if err != nil {
		return "", err
	}
	reviewed, err := t.runOne(call{tool: "review_plan"})
	if err != nil {
		return "", err
	}
	sum := summarize(proposed...)
	if analysis.Folder == "" {
		sum = summarize(reviewed)
		sum.refused = reviewed.Left
	}
	return tidyNotes(analysis, suggestions.Categories, sum, reviewed.Rejected), nil
}

// tidyProject proposes what was built in a folder that could not be listed, which is all that a project can lose.
// If that is nothing, it returns the reason why the folder could not be listed.
func (t *turn) tidyProject(in intent, unlisted error) (string, error) {
	facts, err := t.run(in.deleteCall(plan.Rebuildable))
	if err != nil || summarize(facts...).matched.Count == 0 {
		return "", unlisted
	}
	return t.trashNotes(in, summarize(facts...))
}

func (in intent) deleteCall(category string) call {
	all := in.things[0]
	all.Category = category
	return call{tool: "delete_files", arguments: arguments{Things: in.narrow(all, plan.Trash), Unplanned: true, Reason: plan.CategoryLabel(category)}}
}

func (t *turn) proposeAll(in intent, categories []tools.Share) ([]tools.Facts, error) {
	var deletes []call
	for _, category := range categories {
		if category.Count > 0 {
			deletes = append(deletes, in.deleteCall(category.Label))
		}
	}
	deleted, err := t.run(deletes...)
	if err != nil {
		return nil, err
	}
	rest := arguments{Folder: auto, Things: in.narrow(in.things[0], plan.Move), Reason: "sorted by kind"}
	sorted, err := t.runOne(call{tool: "move_files", arguments: rest})
	return append(deleted, sorted), err
}

func tidyNotes(analysis tools.Facts, categories []tools.Share, sum summary, rejected int) string {
	slices.SortStableFunc(sum.refused, func(a, b tools.Share) int { return cmp.Compare(b.Count, a.Count) })
	leftAlone, unread := sum.leftAlone(), unreadable(analysis.Survey.Unread)
	var notRepeated string
	if rejected > 0 && analysis.Folder == "" {
		notRepeated = "You rejected " + sandbox.FormatCount(rejected, "row") + ", which I did not propose again."
	}
	here := capitalize(describeFolder(analysis.Folder))
	switch {
	case sum.isEmpty() && analysis.Survey.Files+len(analysis.Survey.Folders)+len(sum.refused) == 0 && unread == "":
		return paragraphs("**"+here+" is empty.** There is nothing to tidy.", introduction)
	case sum.isEmpty() && unread != "":
		return paragraphs("**I found nothing to propose** in what I could read.", leftAlone, unread, notRepeated, introduction)
	case sum.isEmpty() && analysis.Folder != "" && analysis.Survey.Bytes > tools.DefaultMediaSize:
		return paragraphs("**I found nothing to propose** in "+here+", though it holds **"+sandbox.FormatSize(analysis.Survey.Bytes)+"**.",
			biggest(analysis.Survey), leftAlone, introduction)
	case sum.isEmpty():
		return paragraphs("**"+here+" is already tidy.** I found nothing to trash and nothing to sort.", leftAlone, notRepeated, introduction)
	}
	return paragraphs(headline(analysis.Folder, sum), section("**To the trash**", sum.trashLines()), emptyCategories(categories, sum),
		sum.moveSections("**To sort**"), sum.warnings(), leftAlone, unread, notRepeated, onlyProposed+" "+introduction)
}

func headline(folder sandbox.Path, sum summary) string {
	var found []string
	if trash := total(sum.trash); trash.Bytes > 0 {
		found = append(found, "up to **"+sandbox.FormatSize(trash.Bytes)+"** to reclaim") // less if clones share the blocks
	} else if trash.Count > 0 {
		found = append(found, "**"+sandbox.FormatCount(trash.Count, "item")+"** to trash")
	}
	filed, sorted := sum.filedAndSorted()
	if moves := total(filed); moves.Count > 0 {
		found = append(found, "**"+sandbox.FormatCount(moves.Count, "file")+"** for your libraries")
	}
	if moves := total(sorted); moves.Count > 0 {
		found = append(found, "**"+sandbox.FormatCount(moves.Count, "loose file")+"** to sort")
	}
	if folder != "" {
		return "In " + code(folder) + " I found " + english.WordSeries(found, "and") + "."
	}
	return "I found " + english.WordSeries(found, "and") + "."
}

// emptyCategories names the categories that are empty.
func emptyCategories(categories []tools.Share, sum summary) string {
	var none []string
	for _, category := range categories {
		if category.Count == 0 && !slices.ContainsFunc(sum.trash, func(g plan.Group) bool { return g.Name == category.Label }) {
			none = append(none, plan.CategoryLabel(category.Label))
		}
	}
	if len(none) == 0 {
		return ""
	}
	return "I found no " + english.WordSeries(none, "or") + "."
}
