package tools

import (
	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/rules"
)

// Rule is a person's standing wish for the loose items that a selector chooses. The first rule that fits an item decides.
type Rule struct {
	Name   string
	Select sandbox.Selector
	Action RuleAction
	// To is a move's destination, in the root or in a library. It may hold {year}, {month}, {day}, {kind} and {ext}.
	To string
	// Auto lets `neaten watch` carry out a move without asking.
	Auto bool
	// KeepBoth gives an item a numbered name if its own is taken in the destination.
	KeepBoth bool
	// In lists the roots that the rule is for, as whole paths or from ~. Without any, it is for every root.
	In []string
	// Deep extends the rule to the files in subfolders, outside projects and bundles.
	Deep bool
	// SmallerThan is a size. AddedBefore and AddedAfter are ages or dates, tested against an item's birth time.
	// UnusedFor is an age within which the item was neither changed, read nor added.
	SmallerThan, AddedBefore, AddedAfter, UnusedFor string
}

// HasCondition reports whether the rule chooses among files. One that does not is never used.
func (r Rule) HasCondition() bool { return importRule(r).HasCondition() }

// Notes says what in the rule most likely does not do what its writer meant, each with the likely fix.
func (r Rule) Notes() []string { return importRule(r).Notes() }

// RuleAction is what a rule asks for.
type RuleAction string

// The actions of rules. Keep leaves an item where it is, whatever the agent proposes.
const (
	RuleMove  = RuleAction(rules.Move)
	RuleTrash = RuleAction(rules.Trash)
	RuleKeep  = RuleAction(rules.Keep)
)

func importRule(r Rule) rules.Rule {
	return rules.Rule{
		Name: r.Name, Select: r.Select, Action: rules.Action(r.Action), To: r.To, Auto: r.Auto, KeepBoth: r.KeepBoth, In: r.In, Deep: r.Deep,
		SmallerThan: r.SmallerThan, AddedBefore: r.AddedBefore, AddedAfter: r.AddedAfter, UnusedFor: r.UnusedFor,
	}
}

// Prepare readies the plan for a turn on a new snapshot or under new rules. It takes back the undecided rows that
// no longer hold, and adds the rules' rows, which it counts.
func (k *Kit) Prepare() (added int) {
	v := k.views.current()
	var void []int
	var doubted []plan.Proposal
	for row := range v.plan.All() {
		if !row.Open() || row.Decision != "" {
			continue
		}
		item, found := v.snapshot.Item(row.Path())
		if !found || row.Stale() && !v.awaitsLibrary(row) || v.rules.Voids(v.plan, row, item) || row.Unasked() && item.Recent(k.views.opts.LeaveRecent, v.snapshot.Now()) {
			void = append(void, row.ID)
		} else if _, linked := v.snapshot.LinkTo(item); linked && row.Confidence == plan.Safe && row.Origin == plan.FromAgent {
			doubted = append(doubted, row.Proposal(item))
		}
	}
	v.plan.Withdraw(void, plan.FromAgent)
	v.plan.Withdraw(void, plan.FromRule)
	v.plan.Propose(doubted) // a link has appeared since they were planned, and the plan marks what would break one
	b := v.batch()
	for proposal := range v.rules.Proposals(v.plan) {
		b.queue(proposal)
	}
	added = b.flush()
	v.numberClashes()
	return added
}

// numberClashes gives a numbered name to the blocked rows of the rules that ask for that.
func (v *view) numberClashes() {
	if !v.rules.AnyKeepsBoth() {
		return
	}
	var ids []int
	for row := range v.plan.All() {
		if v.rules.KeepsBoth(row) {
			ids = append(ids, row.ID)
		}
	}
	v.plan.KeepBothForRules(ids)
}

// Automatic reports whether a row is just what a move rule marked auto asks for now, for a file that was never undone,
// that no link points to, and that Options.LeaveRecent does not cover.
func (k *Kit) Automatic(row *plan.Row) bool {
	v := k.views.current()
	item, ok := v.snapshot.Item(row.Path())
	if !ok || !v.rules.Automatic(row, item) || item.Recent(k.views.opts.LeaveRecent, v.snapshot.Now()) {
		return false
	}
	standing := v.plan.Standing(item)
	return !standing.Undone && !standing.RejectedMove
}
