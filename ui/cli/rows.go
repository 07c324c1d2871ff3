package cli

import (
	"cmp"
	"fmt"
	"io"
	"iter"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/ui/internal/format"
)

// liveRows yields the rows that can still be decided.
func liveRows(p *plan.Plan) iter.Seq[*plan.Row] {
	return func(yield func(*plan.Row) bool) {
		for row := range p.All() {
			if row.Live() && !yield(row) {
				return
			}
		}
	}
}

func countStatuses(p *plan.Plan) format.StatusCounts {
	counts := format.StatusCounts{}
	for row := range liveRows(p) {
		counts[row.Status()]++
	}
	return counts
}

// printRows lists the live rows by group. It keeps only their ids, since there may be a million.
func printRows(w io.Writer, p *plan.Plan) {
	groups, ids := plan.Groups{}, map[plan.GroupKey][]int{}
	for row := range liveRows(p) {
		groups.Add(row)
		ids[row.GroupKey()] = append(ids[row.GroupKey()], row.ID)
	}
	sorted := groups.Sorted()
	for i, group := range sorted {
		if heading := sectionHeading(sorted, i); heading != "" {
			fmt.Fprint(w, heading, "\n\n")
		}
		fmt.Fprintln(w, format.Group(group))
		for _, id := range ids[group.GroupKey] {
			row, _ := p.Row(id)
			fmt.Fprintf(w, "%6d  %-8s  %-5s %8s  %s%s\n", id, row.Status(), row.Confidence, sandbox.FormatSize(row.Bytes), format.Item(row), remark(row))
		}
		fmt.Fprintln(w)
	}
}

// sectionHeading sets apart the groups that leave the root for a library. It is "" unless group i is the first of
// those, or the first after them. The groups are sorted.
func sectionHeading(groups []plan.Group, i int) string {
	leaves, lastLeft := groups[i].Library != "", i > 0 && groups[i-1].Library != ""
	switch {
	case leaves == lastLeft:
		return ""
	case lastLeft:
		return "Staying in this folder:"
	}
	var sum plan.Group
	for _, g := range groups[i:] {
		if g.Library != "" {
			sum.Count, sum.Bytes = sum.Count+g.Count, sum.Bytes+g.Bytes
		}
	}
	return fmt.Sprintf("Leaving this folder for your libraries (%s, %s):", format.Count(sum.Count, "row"), sandbox.FormatSize(sum.Bytes))
}

// remark is a row's problem, or its reason unless that is just its kind or group, which the heading shows.
func remark(row *plan.Row) string {
	text := cmp.Or(row.Error, row.Problem)
	if text == "" && (row.Action == plan.Trash || row.Origin != plan.FromAgent || row.Confidence == plan.Check || row.Library != "") {
		text = row.Reason
	}
	if row.Via != "" {
		text = "via " + row.Via + ": " + cmp.Or(text, row.Reason)
	}
	if text == "" {
		return ""
	}
	return "  [" + format.Safe(text) + "]"
}
