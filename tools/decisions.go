package tools

import (
	"fmt"
	"strings"

	"neaten/sandbox/plan"
)

// decisionsLimit bounds the summary, however many rows were decided.
const decisionsLimit = 700

// Decisions sums up for a model what the person has decided since it was last called, or returns "".
func (k *Kit) Decisions() string {
	verbs := []string{"rejected", "undid", "chose instead", "approved", "applied"}
	byVerb := map[string][]*plan.Row{}
	for _, row := range k.plan.Decided() {
		verb := verbFor(row)
		byVerb[verb] = append(byVerb[verb], row)
	}
	r := request{view: k.current(), kit: k, limit: decisionsLimit}
	p := r.page()
	for _, verb := range verbs {
		all, rows := groups{}, map[groupKey][]*plan.Row{}
		for _, row := range byVerb[verb] {
			all.add(row)
			rows[keyOf(row)] = append(rows[keyOf(row)], row)
		}
		sorted := all.sorted()
		p.series("The person "+verb, 50, len(sorted), func(i int) string {
			key := groupKey{sorted[i].Action, sorted[i].Label}
			return fmt.Sprintf("%s ×%d%s", r.groupName(key), sorted[i].Count, r.examplesOf(rows[key], verb != "approved"))
		})
	}
	return strings.TrimSpace(p.String())
}

func verbFor(row *plan.Row) string {
	switch {
	case row.Outcome == plan.Undone:
		return "undid"
	case row.Decision == plan.Rejected:
		return "rejected"
	case row.Outcome == plan.Done || row.Outcome == plan.Purged:
		return "applied"
	case row.Outcome != "":
		return ""
	case row.Origin == plan.FromPerson:
		return "chose instead"
	}
	return "approved"
}

func (r request) examplesOf(rows []*plan.Row, wanted bool) string {
	var names []string
	for _, row := range rows[:min(len(rows), 2)] {
		if name, ok := r.pathName(row.Path(), row.Path().Folder()); ok && wanted {
			names = append(names, name)
		}
	}
	if names == nil {
		return ""
	}
	return " (" + strings.Join(names, ", ") + ")"
}
