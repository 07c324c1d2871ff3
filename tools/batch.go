package tools

import (
	"errors"
	"fmt"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/choice"
	"neaten/tools/internal/family"
	"neaten/tools/internal/page"
	"neaten/tools/internal/survey"
)

const (
	// maxQueued bounds the proposals that are held in memory before they go to the plan.
	maxQueued = 4096
	// A result shows up to maxCaughtExamples items, which are picked from at most maxSampled.
	maxCaughtExamples = 4
	maxSampled        = 2000
)

var (
	errKeptByRule   = errors.New("a saved rule keeps it")
	errMoveRejected = errors.New("its move was rejected")
)

// batch passes proposals to the plan, and sums up what came of them.
type batch struct {
	*view
	queued  []plan.Proposal
	matched survey.Share
	// added holds the ids of the new rows, and replaced sums the earlier rows that gave way to them.
	added             []int
	planned, replaced plan.Groups
	// caught has the items that now have the row that was asked for.
	caught  []sandbox.Path
	refused survey.Tally
	// examples has the first item refused for each reason.
	examples map[string]*sandbox.Item
	// protected has the causes of the first refusals of protected items.
	protected []sandbox.Cause
	// denied is set once an item is refused for more than being in place already.
	denied bool
}

func (v *view) batch() *batch {
	return &batch{view: v, planned: plan.Groups{}, replaced: plan.Groups{}, refused: survey.Tally{}, examples: map[string]*sandbox.Item{}}
}

// ask proposes for the agent, unless a rule keeps the item.
func (b *batch) ask(proposal plan.Proposal) {
	ruling := b.rules.For(proposal.Item)
	if ruling.Keeps() {
		b.refuse(proposal.Item, errKeptByRule)
		return
	}
	b.queue(ruling.Annotate(proposal))
}

// askByKind proposes the usual move for an item that has no row, or whose undecided one leads elsewhere by now.
func (b *batch) askByKind(item *sandbox.Item) {
	standing := b.plan.Standing(item)
	row := standing.Open
	if row != nil && (!row.Usual || row.Decision != "") {
		return
	}
	move, err := b.moveAsUsual(item, standing)
	switch {
	case row == nil && err != nil:
		b.refuse(item, err)
	case row == nil || err == nil && row.Place() != move.Place():
		b.ask(move)
	}
}

// moveAsUsual returns the move that a tidy gives an item, or why it has none.
func (v *view) moveAsUsual(item *sandbox.Item, standing plan.Standing) (plan.Proposal, error) {
	if standing.RejectedMove {
		return plan.Proposal{}, v.whyItStays(item, standing)
	}
	return v.advisor.MoveAsUsual(item)
}

// whyItStays returns nil for an item that a tidy moves.
func (v *view) whyItStays(item *sandbox.Item, standing plan.Standing) error {
	if v.isKept(item, plan.Move) {
		return ErrKept
	}
	err := v.advisor.WhyItStays(item)
	if err == nil && standing.RejectedMove {
		return errMoveRejected
	}
	return err
}

func (b *batch) queue(proposal plan.Proposal) {
	if b.isKept(proposal.Item, proposal.Action) {
		b.refuse(proposal.Item, ErrKept)
		return
	}
	b.matched.Add(proposal.Item.Bytes)
	b.queued = append(b.queued, proposal)
	if len(b.queued) == maxQueued {
		b.flush()
	}
}

func (b *batch) refuse(item *sandbox.Item, why error) {
	b.matched.Add(item.Bytes)
	b.countRefusal(item, why)
}

func (b *batch) countRefusal(item *sandbox.Item, why error) {
	reason := why.Error()
	b.refused.Add(reason, item.Bytes)
	if b.examples[reason] == nil {
		b.examples[reason] = item
	}
	if cause := sandbox.CauseOf(why); cause.Protection.Sensitive() && len(b.protected) < maxListed {
		b.protected = append(b.protected, cause)
	}
	b.denied = b.denied || !errors.Is(why, plan.ErrInPlace)
}

func (b *batch) countPlanned(row *plan.Row) {
	b.planned.Add(row)
	b.caught = append(b.caught, row.Path())
}

// flush proposes what is queued, and returns the number of rows that the batch has added so far.
func (b *batch) flush() (added int) {
	earlier := make([]*plan.Row, len(b.queued))
	for i, proposal := range b.queued {
		earlier[i] = b.plan.Standing(proposal.Item).Open
	}
	for i, verdict := range b.plan.Propose(b.queued) {
		switch row := earlier[i]; {
		case verdict.Refusal == nil:
			b.added = append(b.added, verdict.Row.ID)
			b.countPlanned(verdict.Row)
			if row != nil && row.GroupKey() != verdict.Row.GroupKey() {
				b.replaced.Add(row)
			}
		case !errors.Is(verdict.Refusal, plan.ErrSame):
			b.countRefusal(b.queued[i].Item, verdict.Refusal)
		case row != nil:
			b.countPlanned(row)
		}
	}
	b.queued = b.queued[:0]
	return len(b.added)
}

// report ends a batch and words its result. If byName is set and everything was refused, a model's call has failed,
// so that one that keeps trying is stopped.
func (r request) report(b *batch, folder sandbox.Folder, chosen *choice.Choice, byName bool) Result {
	added := b.flush()
	p := page.New(r.limit)
	if b.matched.Count == 0 {
		p.Line("nothing matched, so no row was added; list_directory shows what is there")
		if byName {
			chosen.WriteElsewhere(p)
		}
	} else {
		p.Line(fmt.Sprintf("matched %d, added %d pending rows", b.matched.Count, added))
	}
	result := r.conclude(p, b, folder, chosen)
	result.Failed = byName && len(b.planned) == 0 && b.denied && r.sight == sandbox.Masked
	return result
}

// conclude adds to a page what came of a batch that has been flushed.
func (r request) conclude(p *page.Page, b *batch, folder sandbox.Folder, chosen *choice.Choice) Result {
	planned, replaced, refused := b.planned.Sorted(), b.replaced.Sorted(), b.refused.BiggestFirst()
	p.Series("planned", 45, len(planned), func(i int) string { return r.groupText(planned[i]) })
	if r.sight == sandbox.Masked {
		r.writeCaught(p, b, folder.Path)
	}
	p.Series("refused", 40, len(refused), func(i int) string {
		return fmt.Sprintf("×%d %s (%s)", refused[i].Count, refused[i].Label, r.snapshot.IDOf(b.examples[refused[i].Label]))
	})
	p.Series("these took the place of earlier rows, which unplanned: true would keep", 40, len(replaced), func(i int) string {
		return fmt.Sprintf("%s ×%d", r.groupName(replaced[i].GroupKey), replaced[i].Count)
	})
	chosen.WriteHints(p, b.matched.Count)
	p.Line(fmt.Sprintf("%d loose files have no row", r.countUnplanned(folder)))
	return Result{
		Text: p.String(), Added: len(b.added),
		Facts: Facts{Folder: folder.Path, Matched: Share(b.matched), Planned: exportGroups(planned), Refused: exportShares(refused), Protected: b.protected},
	}
}

// writeCaught shows a few unlike examples, with their destinations if those differ, so that a model can see a mistake.
func (v *view) writeCaught(p *page.Page, b *batch, within sandbox.Path) {
	var sample []sandbox.Path
	for i := 0; i < len(b.caught); i += 1 + len(b.caught)/maxSampled {
		sample = append(sample, b.caught[i])
	}
	examples := family.Unlike(family.Gather(v.itemsAt(sample)), maxCaughtExamples)
	p.Series("such as", 25, len(examples), func(i int) string {
		item, _ := v.snapshot.Item(examples[i].Example)
		if row := v.plan.Standing(item).Open; row != nil && row.Action == plan.Move && len(b.planned) > 1 {
			return v.names.Item(item, within) + " to " + v.names.Place(row.Place())
		}
		return v.names.Item(item, within)
	})
}

func (v *view) countUnplanned(folder sandbox.Folder) (count int) {
	for item := range v.plan.Unplanned(v.snapshot, folder) {
		if !item.IsFolder() {
			count++
		}
	}
	return count
}
