package plan

import (
	"cmp"
	"slices"

	"neaten/sandbox"
)

// ViaMCP is the word that chooses the rows of outside agents.
const ViaMCP = "via:mcp"

// ProposerFor is Proposer for an outside agent, whose name its rows carry.
func (p *Plan) ProposerFor(agent string) Proposer { return Proposer{plan: p, via: agent} }

func (pr Proposer) signed(proposal Proposal) Proposal {
	if proposal.origin() == FromAgent {
		proposal.Via = cmp.Or(pr.via, proposal.Via)
	}
	return proposal
}

// Proposal asks the agent's proposer for a row like this one. It leaves Usual unset.
func (r *Row) Proposal(item *sandbox.Item) Proposal {
	return Proposal{
		Item: item, Action: r.Action, To: r.To, Category: r.Category, Confidence: r.Confidence, Reason: r.Reason, Via: r.Via,
		Keeper: r.KeeperPath(), Equal: r.Keeper != nil && r.Keeper.Equal, Instead: r.Instead, Bytes: r.Bytes,
		Library: r.Library, KeeperLibrary: r.KeeperPlace().Library, InsteadLibrary: r.InsteadLibrary, Suggestions: r.Suggestions,
	}
}

// Copy makes a plan of the rows of one that another process has open. It is not saved, and must be rebased.
func Copy(rows []*Row) (*Plan, error) {
	p := newPlan(nil, newRowSet(1))
	for _, row := range rows {
		if err := row.Validate(); err != nil {
			return nil, err
		}
		p.rows.insert(row)
	}
	return p, nil
}

// Draft is what an agent has changed in a Copy.
type Draft struct {
	Added     []*Row `json:"added,omitempty"`
	Withdrawn []int  `json:"withdrawn,omitempty"`
}

// Empty reports a draft that changes nothing.
func (d Draft) Empty() bool { return len(d.Added)+len(d.Withdrawn) == 0 }

// DraftSince returns what has been proposed and withdrawn after a revision, at which the plan had these rows.
func (p *Plan) DraftSince(revision int, earlier []*Row) (d Draft) {
	changed, _ := p.Since(revision)
	for _, row := range changed {
		_, existed := slices.BinarySearchFunc(earlier, row.ID, func(r *Row, id int) int { return r.ID - id })
		switch withdrawn := row.Decision == Withdrawn; {
		case existed && withdrawn:
			d.Withdrawn = append(d.Withdrawn, row.ID)
		case !existed && !withdrawn:
			d.Added = append(d.Added, row)
		}
	}
	return d
}

// Merge makes a draft's changes as one revision, and with no more right than Propose and Withdraw have: each row is
// checked anew and is pending, whatever the draft says. It counts the rows added, and the changes that were refused
// since the plan or the files are no longer what the copy had.
func (pr Proposer) Merge(d Draft) (added, refused int) {
	p := pr.plan
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.commit()
	for _, id := range d.Withdrawn {
		if row := p.rows.get(id); row.Open() && row.Decision == "" && row.Origin == FromAgent {
			p.rows.withdraw(id)
		} else if row.Decision != Withdrawn {
			refused++
		}
	}
	for _, row := range d.Added {
		if pr.addLike(row) {
			added++
		}
	}
	return added, refused + len(d.Added) - added
}

// addLike adds a pending row that says what a copy's row does, if that is allowed and is about the same files.
func (pr Proposer) addLike(theirs *Row) bool {
	p := pr.plan
	if theirs == nil || theirs.Validate() != nil {
		return false
	}
	item, ok := p.checker.snapshot.Item(theirs.Path())
	if !ok {
		return false
	}
	proposal := pr.signed(theirs.Proposal(item))
	proposal.Usual = theirs.Usual
	row, replaced, err := p.checker.admit(proposal, FromAgent)
	sameFile := func(a, b Member) bool { return a.Path == b.Path && a.Identity.SameFile(b.Identity) }
	if err != nil || !slices.EqualFunc(row.Members, theirs.Members, sameFile) {
		return false
	}
	row.Reason = theirs.Reason // the copy has already added any warning to it
	p.rows.withdraw(replaced...)
	p.rows.add(&row)
	return true
}
