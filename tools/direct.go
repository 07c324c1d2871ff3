package tools

import (
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// Moves words a person's own choice of destination as proposals for plan.Plan.Direct.
func (k *Kit) Moves(items []*sandbox.Item, folder string) ([]plan.Proposal, error) {
	v := k.current()
	template, err := parseTemplate(folder)
	if err != nil {
		return nil, err
	}
	proposals := make([]plan.Proposal, len(items))
	for i, item := range items {
		if proposals[i], err = v.moveTo(destination{template: template}, item, "your choice"); err != nil {
			return nil, err
		}
	}
	return proposals, nil
}

// Trashings words a person's own wish for the trash as proposals for plan.Plan.Direct.
func (k *Kit) Trashings(items []*sandbox.Item) []plan.Proposal {
	v := k.current()
	proposals := v.requested(items, "your choice")
	for i := range proposals {
		proposals[i] = v.withInstead(proposals[i], "")
	}
	return proposals
}

// ProposeNew gives the built-in judgement's rows to the items that are new or changed since an earlier snapshot,
// and counts them. Other items stay as the last turn left them.
func (k *Kit) ProposeNew(earlier *sandbox.Snapshot) (added int) {
	r := request{view: k.current(), kit: k}
	isOld := func(item *sandbox.Item) bool {
		old, ok := earlier.Item(item.Path)
		return ok && old.Hold == item.Hold && slices.EqualFunc(old.Members, item.Members, func(a, b sandbox.Entry) bool {
			return a.Identity().Unchanged(b.Identity())
		})
	}
	added = r.proposeFindings(func(finding plan.Proposal) bool { return !isOld(finding.Item) })
	b := r.batch("")
	b.sortAll(slices.DeleteFunc(slices.Clone(r.snapshot.Items(r.snapshot.Top())), isOld))
	b.propose()
	return added + len(b.added)
}

// ProposeDuplicates brings the plan into line with a comparison: it adds rows for the exact duplicates, which it counts,
// and gives the look-alikes whose bytes differ their ordinary moves.
func (k *Kit) ProposeDuplicates() (added int) {
	r := request{view: k.current(), kit: k}
	exact := map[sandbox.Path]bool{}
	added = r.proposeFindings(func(finding plan.Proposal) bool {
		exact[finding.Item.Path] = finding.Category == plan.Duplicates
		return exact[finding.Item.Path]
	})
	rows, _ := k.plan.Rows()
	var void []int
	b := r.batch("")
	for _, row := range rows {
		item, ok := r.snapshot.Item(row.Path())
		if !ok || row.Status() != plan.Pending || row.Category != plan.Duplicates || exact[row.Path()] {
			continue
		}
		void = append(void, row.ID)
		if move, why := r.sortByKind(item, k.plan.Standing(item)); why == "" && row.Instead != "" {
			b.ask(move)
		}
	}
	k.plan.Withdraw(void, plan.FromAgent)
	b.propose()
	return added
}

func (r request) proposeFindings(wanted func(plan.Proposal) bool) int {
	b := r.batch("")
	for _, finding := range r.advisor.Findings(r.snapshot.Top()) {
		if finding = r.withInstead(finding, ""); wanted(finding) && r.mayReplace(finding) {
			b.ask(finding)
		}
	}
	b.propose()
	return len(b.added)
}
