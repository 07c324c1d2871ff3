package tools

import (
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/survey"
)

// findings returns the advisor's proposals of which some may have this category. The deep ones are sought only when asked for.
func (v *view) findings(folder sandbox.Folder, category string) []plan.Proposal {
	switch category {
	case plan.Buried:
		return slices.DeleteFunc(v.advisor.Buried(folder), v.goesWithFolder)
	case plan.Rebuildable:
		return slices.DeleteFunc(v.advisor.Rebuildable(folder), v.goesWithFolder)
	}
	return v.advisor.Findings(folder)
}

// goesWithFolder reports an item in a folder that has a trash row, which a row for the item would block.
func (v *view) goesWithFolder(finding plan.Proposal) bool {
	for path := finding.Item.Path.Folder(); path != ""; path = path.Folder() {
		folder, _ := v.snapshot.Item(path)
		if row := v.plan.Standing(folder).Open; row != nil && row.Action == plan.Trash {
			return true
		}
	}
	return false
}

// deepFindings returns what is buried beneath a folder, and what can be built again there.
func (v *view) deepFindings(folder sandbox.Folder) []plan.Proposal {
	found := v.findings(folder, plan.Buried)
	for _, built := range v.findings(folder, plan.Rebuildable) {
		if _, err := v.snapshot.Rebuildable(built.Item); err == nil {
			found = append(found, built)
		}
	}
	return found
}

// newDeepFindings leaves out of the root's deep findings those that have a row already, and those that could not get one.
func (v *view) newDeepFindings() (found []plan.Proposal) {
	for _, finding := range v.deepFindings(v.snapshot.Top()) {
		if v.plan.Standing(finding.Item).Open == nil && !v.rules.For(finding.Item).Keeps() && !v.isKept(finding.Item, plan.Trash) && v.plan.Allows(finding) {
			found = append(found, finding)
		}
	}
	return found
}

// AtStake sums what ProposeDeep would add to the plan.
func (k *Kit) AtStake() Share {
	var sum survey.Share
	for _, finding := range k.views.current().newDeepFindings() {
		sum.Add(finding.Bytes)
	}
	return Share(sum)
}

// ProposeDeep adds rows for what is buried in subfolders and what can be built again, and counts them.
func (k *Kit) ProposeDeep() (added int) {
	b := k.views.current().batch()
	for _, finding := range b.newDeepFindings() {
		b.ask(finding)
	}
	return b.flush()
}
