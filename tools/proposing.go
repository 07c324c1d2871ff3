package tools

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// longestReason bounds a model's reason, which every row of the call stores.
const longestReason = 200

var errEmptySelector = errors.New(`the selector is empty, so nothing was proposed; give ids, match (["*"] is every loose file), kind, a size or an age`)

// batch gathers what one proposing call asks for, and sums up what came of it.
type batch struct {
	request
	folder    sandbox.Path
	matched   Share
	proposals []plan.Proposal
	planned   groups
	// replaced holds the earlier rows that gave way.
	replaced groups
	refused  tally
	// examples has the first item refused for each reason.
	examples map[string]*sandbox.Item
	added    []*plan.Row
}

func (r request) batch(folder sandbox.Path) *batch {
	return &batch{request: r, folder: folder, planned: groups{}, replaced: groups{}, refused: tally{}, examples: map[string]*sandbox.Item{}}
}

func (b *batch) ask(proposal plan.Proposal) {
	if rule := b.ruleFor(proposal.Item); rule != nil && rule.Action == RuleKeep {
		b.refuse(proposal.Item, "one of the person's rules keeps it")
		return
	}
	b.matched.add(proposal.Item.Bytes)
	b.proposals = append(b.proposals, proposal)
}

func (b *batch) refuse(item *sandbox.Item, reason string) {
	b.matched.add(item.Bytes)
	b.noteRefusal(item, reason)
}

func (b *batch) noteRefusal(item *sandbox.Item, reason string) {
	if b.refused.add(reason, item.Bytes); b.examples[reason] == nil {
		b.examples[reason] = item
	}
}

func (b *batch) propose() {
	earlier := make([]*plan.Row, len(b.proposals))
	for i, proposal := range b.proposals {
		earlier[i] = b.plan.Standing(proposal.Item).Open
	}
	for i, verdict := range b.plan.Propose(b.proposals) {
		item := b.proposals[i].Item
		switch {
		case verdict.Refusal == nil:
			b.added = append(b.added, verdict.Row)
			b.planned.add(verdict.Row)
			if row := earlier[i]; row != nil && keyOf(row) != keyOf(verdict.Row) {
				b.replaced.add(row)
			}
		case !errors.Is(verdict.Refusal, plan.ErrSame):
			b.noteRefusal(item, verdict.Refusal.Error())
		default:
			if row := b.plan.Standing(item).Open; row != nil {
				b.planned.add(row)
			}
		}
	}
}

// result has failed if all that the call asked for by name was refused, so that a model that keeps trying is stopped.
func (b *batch) result(sel sandbox.Selector, byName bool) Result {
	facts := Facts{Folder: b.folder, Matched: b.matched, Planned: b.planned.sorted(), Refused: b.refused.biggestFirst()}
	p := b.page()
	if b.matched.Count == 0 {
		p.line("nothing matched, so no row was added; list_directory shows what is there")
	} else {
		p.line(fmt.Sprintf("matched %d, added %d pending rows", b.matched.Count, len(b.added)))
	}
	p.series("planned", 45, len(facts.Planned), func(i int) string { return b.groupText(facts.Planned[i]) })
	p.series("refused", 40, len(facts.Refused), func(i int) string {
		s := facts.Refused[i]
		return fmt.Sprintf("×%d %s (%s)", s.Count, s.Label, b.examples[s.Label].ID())
	})
	replaced := b.replaced.sorted()
	p.series("these took the place of your earlier rows, which unplanned: true would keep", 40, len(replaced), func(i int) string {
		return fmt.Sprintf("%s ×%d", b.groupName(groupKey{replaced[i].Action, replaced[i].Label}), replaced[i].Count)
	})
	b.writeHints(p, sel, b.matched.Count)
	p.line(fmt.Sprintf("%d loose files have no row", b.unplanned()))
	failed := byName && len(facts.Planned) == 0 && slices.ContainsFunc(facts.Refused, func(s Share) bool { return s.Label != plan.ErrInPlace.Error() })
	return Result{Text: p.String(), Failed: failed && b.sight == sandbox.Masked, Added: len(b.added), Facts: facts}
}

func (b *batch) unplanned() (count int) {
	folder, _ := b.snapshot.Folder(b.folder)
	for _, item := range b.snapshot.Items(folder) {
		if !item.IsFolder() && b.plan.Standing(item).Open == nil {
			count++
		}
	}
	return count
}

// reasonOf makes a model's words one short line.
func reasonOf(text string) string {
	return clip(strings.Join(strings.Fields(text), " "), longestReason)
}

type groupKey struct {
	action plan.Action
	label  string
}

// groups sums rows by category or destination.
type groups map[groupKey]*Group

func keyOf(row *plan.Row) groupKey {
	if row.Action == plan.Trash {
		return groupKey{plan.Trash, row.Category}
	}
	return groupKey{plan.Move, string(row.To)}
}

func (all groups) add(row *plan.Row) {
	key := keyOf(row)
	g := all[key]
	if g == nil {
		g = &Group{Share: Share{Label: key.label}, Action: key.action}
		all[key] = g
	}
	g.add(row.Bytes)
	g.Safe += one(row.Confidence == plan.Safe)
	g.Blocked += one(row.Status() == plan.Blocked)
	g.approved += one(row.Status() == plan.Approved)
}

func one(truth bool) int {
	if truth {
		return 1
	}
	return 0
}

// sorted puts the trash first, and then the biggest.
func (all groups) sorted() []Group {
	list := make([]Group, 0, len(all))
	for _, g := range all {
		list = append(list, *g)
	}
	slices.SortFunc(list, func(a, b Group) int { return cmp.Or(cmp.Compare(b.Action, a.Action), bigger(a.Share, b.Share)) })
	return list
}

func (r request) groupName(key groupKey) string {
	if key.action == plan.Trash {
		return "trash " + key.label
	}
	return "move to " + r.folderName(sandbox.Path(key.label))
}

func (r request) groupText(g Group) string {
	text := r.groupName(groupKey{g.Action, g.Label}) + " " + g.text()
	if g.approved > 0 {
		text += fmt.Sprintf(" (%d approved)", g.approved)
	}
	if g.Blocked > 0 {
		text += fmt.Sprintf(" (%d blocked, for the person to settle)", g.Blocked)
	}
	return text
}
