package tools

import (
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/rules"
)

const mostOffers = 4

// Offer is a rule that would do for other files what a row does for one.
type Offer struct {
	Rule Rule
	// Changes counts the other items whose row the rule would add, change or take back.
	Changes int
}

// Offers generalises a row, the likeliest rule first. A rejected row suggests keeping such files where they are,
// and a row that a model chose by pattern suggests that pattern. The rules have no names yet.
func (k *Kit) Offers(row *plan.Row) (offers []Offer) {
	candidates := k.candidates(row)
	v := k.current()
	for _, rule := range candidates[:min(len(candidates), mostOffers)] {
		offers = append(offers, Offer{Rule: rule, Changes: v.changesBy(rule)})
	}
	return offers
}

func (k *Kit) candidates(row *plan.Row) (candidates []Rule) {
	base := Rule{Select: sandbox.Selector{Path: string(row.Path().Folder())}, Action: ruleActionOf(row)}
	if base.Action == RuleMove {
		base.To = string(row.To)
	}
	if row.Kind == sandbox.KindFolder {
		base.Select.Kind = sandbox.KindFolder
	}
	k.mu.Lock()
	if pattern := k.patterns[row.ID]; pattern != nil && base.Action == RuleMove {
		candidates = append(candidates, *pattern)
	}
	k.mu.Unlock()
	for _, glob := range rules.Globs(row.Path().Name(), k.correctedAlike(row)) {
		base.Select.Match = []string{glob}
		candidates = append(candidates, base)
	}
	return slices.DeleteFunc(candidates, func(rule Rule) bool { return rule.Action == RuleMove && rule.To == "" })
}

func ruleActionOf(row *plan.Row) RuleAction {
	switch {
	case row.Decision == plan.Rejected:
		return RuleKeep
	case row.Action == plan.Trash:
		return RuleTrash
	}
	return RuleMove
}

// correctedAlike names the other items that the person has corrected just as they did this row.
func (k *Kit) correctedAlike(row *plan.Row) (names []string) {
	rows, _ := k.plan.Rows()
	for _, other := range rows {
		corrected := other.Origin == plan.FromPerson || other.Decision == plan.Rejected
		if corrected && other.ID != row.ID && ruleActionOf(other) == ruleActionOf(row) && other.To == row.To && other.Category == row.Category {
			names = append(names, other.Path().Name())
		}
	}
	return names
}

// changesBy counts what Prepare would do if rule were added.
func (v *view) changesBy(rule Rule) (changes int) {
	rule.Name = "offered"
	trial := &view{snapshot: v.snapshot, advisor: v.advisor, plan: v.plan, rules: slices.Concat(v.rules, compileRules(v.snapshot, []Rule{rule}))}
	if rule.Action == RuleKeep {
		rows, _ := v.plan.Rows()
		for _, row := range rows {
			changes += one(row.Open() && row.Decision == "" && row.Origin != plan.FromPerson && trial.keeps(row))
		}
		return changes
	}
	for _, proposal := range trial.ruleProposals() {
		open := v.plan.Standing(proposal.Item).Open
		same := open != nil && open.Action == proposal.Action && sandbox.Fold(string(open.To)) == sandbox.Fold(string(proposal.To))
		changes += one(proposal.Rule == rule.Name && !same && v.plan.Allows(proposal))
	}
	return changes
}
