package plan

import (
	"errors"
	"iter"
	"slices"

	"neaten/sandbox"
)

// Refusals that a caller may want to count rather than report.
var (
	ErrInPlace = errors.New("already in that folder")
	ErrSame    = errors.New("already planned that way")
)

// Proposal asks for a row. The fields are those of Row.
type Proposal struct {
	Item       *sandbox.Item
	Action     Action
	To         sandbox.Path
	Category   string
	Confidence Confidence
	Reason     string
	Usual      bool
	Via        string
	// Rule makes it a rule's proposal rather than the agent's.
	Rule string
	// Keeper is the path of what stays. Equal says that the item must have its bytes.
	Keeper  sandbox.Path
	Equal   bool
	Instead sandbox.Path
	Bytes   int64
	// Library, KeeperLibrary and InsteadLibrary are set if To, Keeper and Instead are paths in a library.
	Library, KeeperLibrary, InsteadLibrary sandbox.Library
	Suggestions                            Suggestions
}

// Place is the folder that a move goes to.
func (proposal Proposal) Place() sandbox.Place {
	return sandbox.Place{Library: proposal.Library, Path: proposal.To}
}

// Verdict is the row that a proposal became, or why it was refused. A refusal names no file.
type Verdict struct {
	Row     *Row
	Refusal error
}

// Proposer is all that a tool gets of a plan: it can read, propose and withdraw, and it cannot approve.
type Proposer struct {
	plan *Plan
	// via names the outside agent that it proposes for, if any.
	via string
}

// Proposer returns the part of the plan that tools may use.
func (p *Plan) Proposer() Proposer { return Proposer{plan: p} }

// Snapshot is the plan's current one.
func (pr Proposer) Snapshot() *sandbox.Snapshot { return pr.plan.Snapshot() }

// Rows is Plan.Rows.
func (pr Proposer) Rows() ([]*Row, int) { return pr.plan.Rows() }

// All is Plan.All.
func (pr Proposer) All() iter.Seq[*Row] { return pr.plan.All() }

// Revision is Plan.Revision.
func (pr Proposer) Revision() int { return pr.plan.Revision() }

// Propose adds a pending row for each proposal that is allowed, as one revision.
// A row replaces its item's undecided row, unless that one outranks it.
func (pr Proposer) Propose(proposals []Proposal) []Verdict {
	p := pr.plan
	p.mu.Lock()
	defer p.mu.Unlock()
	results := make([]result, len(proposals))
	for i, proposal := range proposals {
		results[i] = p.propose(pr.signed(proposal), proposal.origin())
	}
	p.commit()
	return p.verdicts(results)
}

// Allows reports whether Propose would add a row for the proposal. It changes nothing.
func (pr Proposer) Allows(proposal Proposal) bool {
	p := pr.plan
	p.mu.Lock()
	defer p.mu.Unlock()
	_, _, err := p.checker.admit(pr.signed(proposal), proposal.origin())
	return err == nil
}

func (proposal Proposal) origin() Origin {
	if proposal.Rule != "" {
		return FromRule
	}
	return FromAgent
}

// Withdraw takes back those of the rows that have this origin and are undecided, and counts them.
// The person's own rows cannot be withdrawn.
func (pr Proposer) Withdraw(ids []int, origin Origin) (count int) {
	p := pr.plan
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.commit()
	for _, id := range ids {
		if row := p.rows.get(id); row.Open() && row.Decision == "" && row.Origin == origin && origin != FromPerson {
			p.rows.withdraw(id)
			count++
		}
	}
	return count
}

// Standing is what the plan holds about one item.
type Standing struct {
	// Open is the item's open row, or nil.
	Open *Row
	// RejectedMove and RejectedTrash report the person's rejections, while the file is unchanged.
	RejectedMove, RejectedTrash bool
	// Undone reports that a row for the file was carried out and taken back.
	Undone bool
}

// Standing looks an item up.
func (pr Proposer) Standing(item *sandbox.Item) (s Standing) {
	p := pr.plan
	p.mu.RLock()
	defer p.mu.RUnlock()
	if id, ok := p.rows.index.sources[item.Path]; ok {
		s.Open = p.handOut(p.rows.get(id))
	}
	for _, row := range p.rows.remembered(item.Path.Name(), item.Members[0].Identity()) {
		s.RejectedMove = s.RejectedMove || row.Decision == Rejected && row.Action == Move
		s.RejectedTrash = s.RejectedTrash || row.Decision == Rejected && row.Action == Trash
		s.Undone = s.Undone || row.Outcome == Undone
	}
	return s
}

// Unplanned yields the items of a folder that have no open row. It costs little for those that have one.
func (pr Proposer) Unplanned(snapshot *sandbox.Snapshot, folder sandbox.Folder) iter.Seq[*sandbox.Item] {
	return func(yield func(*sandbox.Item) bool) {
		for e := range folder.Entries() {
			path := folder.Path.Join(e.Name)
			pr.plan.mu.RLock()
			_, planned := pr.plan.rows.index.sources[path]
			pr.plan.mu.RUnlock()
			if planned {
				continue
			}
			if item, ok := snapshot.Item(path); ok && item.Path == path && !yield(item) {
				return
			}
		}
	}
}

// Decided returns the rows that the person has decided or made since it was last called.
func (pr Proposer) Decided() []*Row {
	p := pr.plan
	p.mu.Lock()
	defer p.mu.Unlock()
	var rows []*Row
	slices.Sort(p.unreported)
	for _, id := range slices.Compact(p.unreported) {
		if row := p.rows.get(id); row.Decision != Withdrawn && (row.Decision != "" || row.Origin == FromPerson || row.Outcome == Undone) {
			rows = append(rows, p.handOut(row))
		}
	}
	p.unreported = nil
	return rows
}

// result is the id of the row that a proposal became, or why it was refused.
type result struct {
	id      int
	refusal error
}

func (p *Plan) propose(proposal Proposal, origin Origin) result {
	row, replaced, err := p.checker.admit(proposal, origin)
	if err != nil {
		return result{refusal: err}
	}
	p.rows.withdraw(replaced...)
	p.rows.add(&row)
	return result{id: row.ID}
}

// verdicts is called after the commit, so that each row has its problem.
func (p *Plan) verdicts(results []result) []Verdict {
	verdicts := make([]Verdict, len(results))
	for i, r := range results {
		verdicts[i].Refusal = r.refusal
		if r.refusal == nil {
			verdicts[i].Row = p.handOut(p.rows.get(r.id))
		}
	}
	return verdicts
}
