package tools

import (
	"fmt"

	"neaten/sandbox/plan"
)

type reviewArguments struct {
	Offset int `json:"offset,omitempty"`
}

func reviewPlan() tool {
	return define("review_plan",
		"Shows the rows by group, the person's decisions and what is left. Call it to check your work. Never changes the plan.",
		request.review)
}

func (r request) review(args reviewArguments) (Result, error) {
	rows, _ := r.plan.Rows()
	open, rejected, left, counts := groups{}, groups{}, tally{}, map[plan.Status]int{}
	for _, row := range rows {
		if counts[row.Status()]++; row.Open() {
			open.add(row)
		} else if row.Live() {
			rejected.add(row)
		}
	}
	for _, item := range r.leftAlone(rows) {
		left.add(item.why, item.Bytes)
	}
	facts := Facts{Planned: open.sorted(), Left: left.biggestFirst(), Rejected: counts[plan.Rejected]}
	p := r.page()
	p.line(fmt.Sprintf("%d pending, %d approved, %d rejected, %d blocked, %d done",
		counts[plan.Pending], counts[plan.Approved], counts[plan.Rejected], counts[plan.Blocked], counts[plan.Done]))
	if refused := rejected.sorted(); args.Offset == 0 {
		p.series("rejected by the person", 20, len(refused), func(i int) string { return r.groupText(refused[i]) })
		p.shares("left alone", 20, facts.Left)
	}
	p.lines(args.Offset, len(facts.Planned), func(i int) string { return r.groupText(facts.Planned[i]) })
	return Result{Text: p.String(), Facts: facts}, nil
}
