package tools

import (
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// compiledRule is a rule as it applies to one snapshot.
type compiledRule struct {
	Rule
	matcher *sandbox.Matcher
	folder  sandbox.Path
	// chosen holds the loose items that the selector chooses.
	chosen map[*sandbox.Item]bool
}

// compileRules passes over a rule whose folder is not there. Their other faults were reported when they were read.
func compileRules(snapshot *sandbox.Snapshot, rules []Rule) (compiled []compiledRule) {
	for _, rule := range rules {
		matcher, err := rule.Select.Compile(snapshot.Now())
		folder, missing := snapshot.FindFolder(rule.Select.Path)
		if err != nil || missing != nil || rule.Select.Empty() {
			continue
		}
		if rule.Name == "" {
			rule.Name = strings.Join(append(slices.Clone(rule.Select.Match), string(rule.Action)), " ")
		}
		c := compiledRule{Rule: rule, matcher: matcher, folder: folder.Path, chosen: map[*sandbox.Item]bool{}}
		items, _ := snapshot.Select(rule.Select, sandbox.Whole)
		for _, item := range items {
			c.chosen[item] = true
		}
		compiled = append(compiled, c)
	}
	return compiled
}

// ruleFor finds the first rule that fits an item. A keep rule fits at any depth, and folders too, since it can only protect.
func (v *view) ruleFor(item *sandbox.Item) *compiledRule {
	for i := range v.rules {
		rule := &v.rules[i]
		if rule.chosen[item] || rule.Action == RuleKeep && item.Path.Within(rule.folder) && rule.matcher.Matches(item, sandbox.Whole) {
			return rule
		}
	}
	return nil
}

// ruleProposals are in the order of the rules, and then of the items' names.
func (v *view) ruleProposals() (all []plan.Proposal) {
	for i := range v.rules {
		rule := &v.rules[i]
		folder, _ := v.snapshot.Folder(rule.folder)
		items := slices.DeleteFunc(slices.Clone(v.snapshot.Items(folder)), func(item *sandbox.Item) bool {
			return !rule.chosen[item] || v.ruleFor(item) != rule
		})
		for _, proposal := range v.proposalsBy(rule, items) {
			proposal.Rule = rule.Name
			all = append(all, proposal)
		}
	}
	return all
}

func (v *view) proposalsBy(rule *compiledRule, items []*sandbox.Item) (proposals []plan.Proposal) {
	reason := "your rule " + rule.Name
	switch template, err := parseTemplate(rule.To); {
	case rule.Action == RuleTrash:
		for _, proposal := range v.requested(items, reason) {
			proposals = append(proposals, v.withInstead(proposal, rule.folder))
		}
	case rule.Action == RuleMove && rule.To == autoFolder:
		for _, item := range items {
			if proposal, why := v.sortByKind(item, plan.Standing{}); why == "" {
				proposal.Reason = reason
				proposals = append(proposals, proposal)
			}
		}
	case rule.Action == RuleMove && err == nil:
		for _, item := range items {
			if proposal, err := v.moveTo(destination{template: template}, item, reason); err == nil {
				proposals = append(proposals, proposal)
			}
		}
	}
	return proposals
}

// Prepare readies the plan for a turn on a new snapshot or under new rules. It takes back the undecided rows that
// have lost their ground, and adds the rules' rows, which it counts.
func (k *Kit) Prepare() (added int) {
	v := k.current()
	proposals := v.ruleProposals()
	ruled := make(map[sandbox.Path]bool, len(proposals))
	for _, proposal := range proposals {
		ruled[proposal.Item.Path] = true
	}
	rows, _ := k.plan.Rows()
	var void []int
	for _, row := range rows {
		if row.Open() && row.Decision == "" && (row.Stale() || row.Origin == plan.FromRule && !ruled[row.Path()] || v.keeps(row)) {
			void = append(void, row.ID)
		}
	}
	k.plan.Withdraw(void, plan.FromAgent)
	k.plan.Withdraw(void, plan.FromRule)
	return countAdded(k.plan.Propose(proposals))
}

func (v *view) keeps(row *plan.Row) bool {
	if len(v.rules) == 0 {
		return false
	}
	item, ok := v.snapshot.Item(row.Path())
	if !ok {
		return false
	}
	rule := v.ruleFor(item)
	return rule != nil && rule.Action == RuleKeep
}

func countAdded(verdicts []plan.Verdict) (added int) {
	for _, verdict := range verdicts {
		added += one(verdict.Refusal == nil)
	}
	return added
}

// Automatic reports whether a row is just what a move rule marked auto asks for now, for a file that was never undone.
func (k *Kit) Automatic(row *plan.Row) bool {
	v := k.current()
	item, ok := v.snapshot.Item(row.Path())
	if !ok || row.Action != plan.Move || row.Origin != plan.FromRule {
		return false
	}
	rule, standing := v.ruleFor(item), k.plan.Standing(item)
	if rule == nil || rule.Action != RuleMove || !rule.Auto || standing.Undone || standing.RejectedMove {
		return false
	}
	wanted := v.proposalsBy(rule, []*sandbox.Item{item})
	return len(wanted) == 1 && sandbox.Fold(string(wanted[0].To)) == sandbox.Fold(string(row.To))
}

// AddRule puts a rule after the others and runs it. It counts the rows that this added, changed or took back.
func (k *Kit) AddRule(rule Rule) (changes int) {
	changes = k.current().changesBy(rule)
	k.mu.Lock()
	k.opts.Rules, k.view = append(slices.Clone(k.opts.Rules), rule), nil
	k.mu.Unlock()
	k.Prepare()
	return changes
}
