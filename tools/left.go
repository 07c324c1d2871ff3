package tools

import (
	"cmp"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// Left is something that no row is about, and why.
type Left struct {
	Path sandbox.Path
	// With are the other members of a set.
	With     []sandbox.Path
	Reason   string
	Kind     string
	Bytes    int64
	Modified time.Time

	// why is the reason without a rule's name, which a model must not see.
	why string
}

// LeftAlone lists the root's loose items that have no row to decide, and the folders at any depth that could not be read.
// The folders that things are sorted into are not listed.
func (k *Kit) LeftAlone() []Left {
	rows, _ := k.plan.Rows()
	return k.current().leftAlone(rows)
}

func (v *view) leftAlone(rows []*plan.Row) (all []Left) {
	top := v.snapshot.Top()
	covered := v.covered(rows)
	for _, unread := range top.Unread() {
		reason := "could not be read: " + unread.Reason
		all = append(all, Left{Path: cmp.Or(unread.Path, "."), Reason: reason, why: reason, Kind: sandbox.KindFolder, Modified: v.snapshot.Now()})
		covered[unread.Path] = true
	}
	for _, item := range v.snapshot.Items(top) {
		standing := v.plan.Standing(item)
		if standing.Open != nil || covered[item.Path] {
			continue
		}
		left := Left{Path: item.Path, Kind: item.Kind, Bytes: item.Bytes, Modified: item.Modified}
		for _, m := range item.Members[1:] {
			left.With = append(left.With, item.Path.Folder().Join(m.Name))
		}
		_, why := v.sortByKind(item, standing)
		left.why = cmp.Or(why, "nothing was proposed for it")
		left.Reason = left.why
		if rule := v.ruleFor(item); rule != nil && rule.Action == RuleKeep {
			left.why, left.Reason = "kept by a rule", "kept by the rule "+rule.Name
		}
		all = append(all, left)
	}
	return all
}

// covered holds the paths that have a rejected row, and the folders that are destinations.
func (v *view) covered(rows []*plan.Row) map[sandbox.Path]bool {
	covered, destinations := map[sandbox.Path]bool{}, map[sandbox.Path]bool{}
	for _, row := range rows {
		if row.Open() || row.Outcome == plan.Done {
			destinations[row.To] = true
		} else if row.Live() {
			covered[row.Path()] = true
		}
	}
	for _, kind := range sandbox.Kinds() {
		destinations[sandbox.Path(v.advisor.KindFolder(kind))] = true
	}
	for to := range destinations {
		for ; to != ""; to = to.Folder() {
			if _, ok := v.snapshot.Folder(to); ok {
				covered[to] = true
			}
		}
	}
	return covered
}
