package tools

import (
	"cmp"
	"fmt"
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/page"
	"neaten/tools/internal/survey"
)

const maxExamples = 3

type suggestArguments struct {
	Path string `json:"path,omitempty"`
	Deep bool   `json:"deep,omitempty"`
}

func suggestDeletions() tool {
	return define("suggest_deletions",
		"Finds what could go, by category. Call it in a tidy. Never proposes. "+
			"deep adds big old files in subfolders, and node_modules: only on request.",
		request.suggest)
}

func (r request) suggest(args suggestArguments) (Result, error) {
	folder, err := r.open(args.Path)
	if err != nil {
		return Result{}, err
	}
	findings, found := r.advisor.Findings(folder), map[string][]plan.Proposal{}
	if args.Deep {
		findings = slices.Concat(findings, r.deepFindings(folder))
	}
	for _, finding := range findings {
		if !r.plan.Standing(finding.Item).RejectedTrash && r.rules.For(finding.Item).Rule == nil && !r.isKept(finding.Item, plan.Trash) {
			found[finding.Category] = append(found[finding.Category], finding)
		}
	}
	facts, p := Facts{Folder: folder.Path}, page.New(r.limit)
	for _, category := range plan.TrashCategories() {
		if category == plan.Requested || plan.IsDeep(category) && !args.Deep {
			continue
		}
		share, safe := survey.Share{Label: category}, 0
		for _, finding := range found[category] {
			share.Add(finding.Bytes)
			if _, linked := r.snapshot.LinkTo(finding.Item); finding.Confidence == plan.Safe && !linked {
				safe++
			}
		}
		facts.Categories = append(facts.Categories, Share(share))
		if share.Count == 0 {
			p.Line(category + ": none found")
		} else {
			p.Line(fmt.Sprintf("%s: %s, %d safe", category, page.Amount(share), safe))
		}
	}
	for _, share := range facts.Categories {
		r.writeExamples(p, share.Label, found[share.Label], folder.Path)
	}
	return Result{Text: p.String(), Facts: facts}, nil
}

func (r request) writeExamples(p *page.Page, category string, findings []plan.Proposal, within sandbox.Path) {
	slices.SortStableFunc(findings, func(a, b plan.Proposal) int { return cmp.Compare(b.Bytes, a.Bytes) })
	p.Series(category+", such as", 8, min(len(findings), maxExamples), func(i int) string { return r.names.Item(findings[i].Item, within) })
}
