package tools

import (
	"fmt"
	"strings"

	"neaten/sandbox/plan"
	"neaten/tools/internal/page"
)

// progressLimit bounds the summary, however large the plan is.
const progressLimit = 260

// Progress sums up the plan in two short lines, for a model that can no longer see the calls that made it.
func (k *Kit) Progress() string {
	v, open := k.views.current(), plan.Groups{}
	for row := range v.plan.All() {
		if row.Open() {
			open.Add(row)
		}
	}
	groups, p := open.Sorted(), page.New(progressLimit)
	p.Line(fmt.Sprintf("%d loose files have no row.", v.countUnplanned(v.snapshot.Top())))
	p.Series("Planned so far", 100, len(groups), func(i int) string { return fmt.Sprintf("%s ×%d", v.groupName(groups[i].GroupKey), groups[i].Count) })
	return strings.TrimSpace(p.String())
}
