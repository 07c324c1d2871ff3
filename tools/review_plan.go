package tools

import (
	"fmt"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/page"
	"neaten/tools/internal/survey"
)

type reviewArguments struct {
	Status string `json:"status,omitempty" enum:"pending,approved,rejected,blocked,failed"`
	sandbox.Selector
	Offset int `json:"offset,omitempty"`
}

func reviewPlan() tool {
	return define("review_plan",
		"Shows the rows by group and what is left; with a status or selector, each row and why. Call it to check or explain. Never proposes.",
		request.review)
}

func (r request) review(args reviewArguments) (Result, error) {
	if args.Status != "" || !args.Empty() {
		return r.reviewRows(args)
	}
	// firsts has the first open row of each group. Its id is the group's position, which no later row can lower.
	var firsts []*plan.Row
	openRows, rejectedRows, counts, covered := plan.Groups{}, plan.Groups{}, map[plan.Status]int{}, newCoverage()
	for row := range r.plan.All() {
		counts[row.Status()]++
		covered.add(row)
		if row.Open() && openRows[row.GroupKey()] == nil && row.ID >= args.Offset {
			firsts = append(firsts, row)
		}
		if row.Open() {
			openRows.Add(row)
		} else if row.Live() {
			rejectedRows.Add(row)
		}
	}
	left := survey.Tally{}
	r.eachLeft(covered, func(item Left, why string) { left.Add(why, item.Bytes) })
	open, refused, reasons := openRows.Sorted(), rejectedRows.Sorted(), left.BiggestFirst()
	facts, p := Facts{Planned: exportGroups(open), Left: exportShares(reasons), Rejected: counts[plan.Rejected]}, page.New(r.limit)
	p.Line(fmt.Sprintf("%d pending, %d approved, %d rejected, %d blocked, %d done",
		counts[plan.Pending], counts[plan.Approved], counts[plan.Rejected], counts[plan.Blocked], counts[plan.Done]))
	if args.Offset == 0 {
		p.Series("rejected by the person", 20, len(refused), func(i int) string { return r.groupText(refused[i]) })
		p.Shares("left alone", 20, reasons)
	}
	p.Paged(args.Offset, len(firsts), func(yield func(int, string) bool) {
		for _, first := range firsts {
			if !yield(first.ID, r.groupText(*openRows[first.GroupKey()])) {
				return
			}
		}
	})
	return Result{Text: p.String(), Next: p.Next(), Facts: facts}, nil
}
