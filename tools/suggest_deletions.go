package tools

import (
	"cmp"
	"fmt"
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

const mostExamples = 3

func suggestDeletions() tool {
	return define("suggest_deletions",
		"Finds what could go, by category, with the space each frees. Call it before delete_files. Never proposes.",
		request.suggest)
}

func (r request) suggest(args folderArguments) (Result, error) {
	folder, err := r.open(args.Path)
	if err != nil {
		return Result{}, err
	}
	found := map[string][]plan.Proposal{}
	for _, finding := range r.advisor.Findings(folder) {
		if !r.plan.Standing(finding.Item).RejectedTrash && r.ruleFor(finding.Item) == nil {
			found[finding.Category] = append(found[finding.Category], finding)
		}
	}
	facts, p := Facts{Folder: folder.Path}, r.page()
	for _, category := range plan.TrashCategories() {
		if category == plan.Requested {
			continue
		}
		share, safe := Share{Label: category}, 0
		for _, finding := range found[category] {
			if share.add(finding.Bytes); finding.Confidence == plan.Safe {
				safe++
			}
		}
		if facts.Categories = append(facts.Categories, share); share.Count == 0 {
			p.line(category + ": none found")
		} else {
			p.line(fmt.Sprintf("%s: %s, %d safe", category, share.text(), safe))
		}
	}
	for _, share := range facts.Categories {
		r.writeExamples(p, share.Label, found[share.Label], folder.Path)
	}
	return Result{Text: p.String(), Facts: facts}, nil
}

func (r request) writeExamples(p *page, category string, findings []plan.Proposal, within sandbox.Path) {
	slices.SortStableFunc(findings, func(a, b plan.Proposal) int { return cmp.Compare(b.Bytes, a.Bytes) })
	p.series(category+", such as", 8, min(len(findings), mostExamples), func(i int) string { return r.itemName(findings[i].Item, within) })
}
