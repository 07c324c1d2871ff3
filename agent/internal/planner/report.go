package planner

import (
	"reflect"
	"slices"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
)

func (t *turn) space(path string) (string, error) {
	analysis, err := t.analyze(path)
	if err != nil {
		return "", err
	}
	s := analysis.Survey
	return paragraphs(spaceNotes(analysis, longList), biggest(s), unreadable(s.Unread)), nil
}

// biggest lists folders too, since a survey names no file in a project or a bundle.
func biggest(s tools.Survey) string {
	folders := slices.DeleteFunc(slices.Clone(s.Folders), func(f tools.Share) bool { return f.Bytes == 0 })
	return paragraphs(
		section("**Biggest folders**", firstLines(folders, longList, func(f tools.Share) string { return code(f.Label+"/") + " " + sandbox.FormatSize(f.Bytes) })),
		section("**Biggest files**", firstLines(s.Largest, longList, fileLine)))
}

func spaceNotes(analysis tools.Facts, lines int) string {
	s, here := analysis.Survey, capitalize(describeFolder(analysis.Folder))
	if s.Files == 0 {
		return here + " holds no files."
	}
	return section(here+" holds **"+sandbox.FormatSize(s.Bytes)+"** in "+sandbox.FormatCount(s.Files, "file")+". These kinds take the most space:",
		firstLines(s.Kinds, lines, func(kind tools.Share) string { return sizeLine(kind.Label, kind.Count, kind.Bytes) }))
}

func (t *turn) suggest(path string) (string, error) {
	suggestions, err := t.suggestions(path, path != "")
	if err != nil {
		return "", err
	}
	var all tools.Share
	var lines []string
	for _, category := range suggestions.Categories {
		all = addShares(all, category)
		if category.Count > 0 {
			lines = append(lines, categoryLine(category.Label, category.Count, category.Bytes))
		}
	}
	if all.Count == 0 {
		analysis, err := t.analyze(path)
		return paragraphs("**I found nothing that I would suggest deleting.**", spaceNotes(analysis, shortList)), err
	}
	return paragraphs(section("**"+sandbox.FormatSize(all.Bytes)+"** could be deleted, in "+sandbox.FormatCount(all.Count, "item")+":", lines),
		emptyCategories(suggestions.Categories, summary{}), "I proposed nothing. Ask me to tidy, or to delete one of these."), nil
}

func (t *turn) review() (string, error) {
	reviewed, err := t.runOne(call{tool: "review_plan"})
	if sum := summarize(reviewed); !sum.isEmpty() {
		return paragraphs("The plan has **"+sandbox.FormatCount(total(sum.trash).Count+total(sum.moves).Count, "row")+"** not yet applied.",
			section("**To the trash**", sum.trashLines()), sum.moveSections("**To move**"), sum.warnings()), nil
	}
	return "**The plan has no rows left to apply.** Ask me to tidy this folder.", err
}

func (t *turn) show(in intent) (string, error) {
	var notes []string
	for _, each := range in.things {
		text, err := t.showOne(in, each)
		if err != nil {
			return "", err
		}
		notes = append(notes, text)
	}
	if text := paragraphs(notes...); text != "" {
		return text, nil
	}
	return t.noneFound(in)
}

// showOne is "" if it finds nothing. It looks for a kind among the loose items first, and for anything else at any depth.
func (t *turn) showOne(in intent, each thing) (string, error) {
	args := arguments{Things: in.narrow(each, ""), Deep: each.Kind+each.ext == "" || each.Words != nil || each.name != ""}
	if reflect.DeepEqual(args.Things, tools.Things{Category: plan.Duplicates, Selector: sandbox.Selector{Path: each.Path}}) {
		analysis, err := t.analyze(each.Path)
		return duplicateNotes(analysis.Survey.Duplicates), err
	}
	facts, err := t.query("find_items", args)
	if err == nil && facts.Matched.Count == 0 {
		args.Deep = true
		facts, err = t.query("find_items", args)
	}
	if facts.Matched.Count == 0 {
		return "", err
	}
	noun := "item"
	if !args.Deep && each.Category == "" {
		noun = "loose item"
	}
	lines := firstLines(facts.Items[:min(len(facts.Items), max(maxLines, each.Count))], len(facts.Items), func(file tools.Listed) string {
		return fileLine(file) + ", " + file.Modified.Format(time.DateOnly)
	})
	heading := "I found **" + sandbox.FormatCount(facts.Matched.Count, noun) + "**, " + sandbox.FormatSize(facts.Matched.Bytes) + " in all"
	if len(lines) < facts.Matched.Count {
		heading += ". The biggest"
	}
	return section(heading+":", lines), nil
}

func duplicateNotes(groups []tools.Duplicates) string {
	if len(groups) == 0 {
		return ""
	}
	var extra int64
	for _, group := range groups {
		extra += group.Bytes * int64(len(group.Paths)-1)
	}
	alike := "the same size and name"
	if groups[0].Verified {
		alike = "the same bytes"
	}
	return section("I found **"+sandbox.FormatCount(len(groups), "group")+"** of files with "+alike+". The extra copies take "+sandbox.FormatSize(extra)+".",
		firstLines(groups, maxLines, func(g tools.Duplicates) string {
			shortest := slices.MinFunc(g.Paths, func(a, b sandbox.Path) int { return len(a) - len(b) })
			return code(shortest) + " (" + number(len(g.Paths)) + "): " + sandbox.FormatSize(g.Bytes) + " each"
		}))
}
