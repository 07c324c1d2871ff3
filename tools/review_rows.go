package tools

import (
	"fmt"
	"strconv"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/choice"
	"neaten/tools/internal/page"
	"neaten/tools/internal/survey"
)

// reviewRows lists the rows that are chosen, at any depth. A page's offset is a row's id, so no change to the plan can skip one.
func (r request) reviewRows(args reviewArguments) (Result, error) {
	chosen, err := r.newChoice(args.Selector)
	if err != nil {
		return Result{}, err
	}
	var rows []*plan.Row
	matched, covered := 0, newCoverage()
	for row := range r.plan.All() {
		covered.add(row)
		if args.Status == "" && !row.Live() || args.Status != "" && row.Status() != plan.Status(args.Status) {
			continue
		}
		if item, ok := r.snapshot.Item(row.Path()); ok && chosen.Allows(item) {
			matched++
			if row.ID >= args.Offset {
				rows = append(rows, row)
			}
		}
	}
	p := page.New(r.limit)
	p.Line(sandbox.FormatCount(matched, "row") + " matched")
	if args.Offset == 0 && args.Status == "" {
		chosen.WriteHints(p, matched+r.writeLeft(p, covered, chosen))
	}
	p.Paged(args.Offset, len(rows), func(yield func(int, string) bool) {
		for _, row := range rows {
			if !yield(row.ID, r.rowLine(row)) {
				return
			}
		}
	})
	return Result{Text: p.String(), Next: p.Next()}, nil
}

// writeLeft says why chosen items have no row, and counts them.
func (v *view) writeLeft(p *page.Page, covered coverage, chosen *choice.Choice) (count int) {
	left := survey.Tally{}
	v.eachLeft(covered, func(l Left, why string) {
		if item, ok := v.snapshot.Item(l.Path); ok && chosen.Allows(item) {
			left.Add(why, l.Bytes)
			count++
		}
	})
	p.Shares("left alone", 40, left.BiggestFirst())
	return count
}

func (r request) rowLine(row *plan.Row) string {
	item, _ := r.snapshot.Item(row.Path())
	line := fmt.Sprintf("%s %s, %s, %s: %s", r.names.Item(item, ""), r.groupName(row.GroupKey()), row.Confidence, row.Status(), r.reasonToTell(row, item))
	if _, linked := r.snapshot.LinkTo(item); linked {
		line += "; a link to it would break"
	}
	if row.Status() == plan.Blocked {
		line += "; " + row.Problem
	}
	return line
}

// reasonToTell is a row's reason as a model may read it. The stored one is written for the person, and may name a
// sensitive file or folder, a library's file, a link or a rule. So it is passed on only where it can name none of these.
func (r request) reasonToTell(row *plan.Row, item *sandbox.Item) string {
	switch {
	case row.Origin == plan.FromPerson:
		return "the person chose it"
	case row.Origin == plan.FromRule:
		return "one of the person's rules"
	case !row.Unasked() && r.known.hasReason(row.Reason):
		return r.quoteReason(row.Reason)
	case !row.Unasked(): // its reason may repeat what the person typed to the built-in planner
		return "an earlier request asked for it"
	case item.Protection().Sensitive():
		return "its reason is hidden, like its name"
	case row.Usual:
		return r.usualReason(row, item)
	case row.Keeper == nil:
		return r.quoteReason(row.Reason)
	case row.Keeper.Library != "" || r.names.Hides(row.KeeperPlace().Folder()):
		return "a copy stays in " + r.names.Place(row.KeeperPlace().Folder())
	}
	if keeper, ok := r.snapshot.Item(row.Keeper.Path); ok && !keeper.Named.Sensitive() {
		return r.quoteReason(row.Reason)
	}
	return "another item makes it needless"
}

// usualReason is worked out afresh, since nothing tells whether the stored one names a filed file.
func (v *view) usualReason(row *plan.Row, item *sandbox.Item) string {
	switch move, err := v.advisor.MoveAsUsual(item); {
	case err != nil || move.Place() != row.Place():
		return "an earlier tidy chose the folder"
	case v.advisor.FollowsFiled(item):
		return "files with like names are filed there"
	case v.names.Hides(row.Place()):
		return "its reason is hidden, like the folder's name"
	default:
		return v.quoteReason(move.Reason)
	}
}

func (v *view) quoteReason(reason string) string {
	return strconv.QuoteToGraphic(v.names.ReplaceUser(firstClause(reason), "[user]"))
}

// firstClause leaves out the remarks that follow a reason's evidence, where links, rules and companions are named.
func firstClause(reason string) string {
	evidence, _, _ := strings.Cut(reason, "; ")
	return evidence
}
