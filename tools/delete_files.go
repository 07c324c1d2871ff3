package tools

import (
	"neaten/sandbox"
	"neaten/sandbox/plan"
)

type deleteArguments struct {
	Reason   string `json:"reason"`
	Category string `json:"category,omitempty" enum:"junk,installers,duplicates,extracted,archives,large_media,empty,requested"`
	sandbox.Selector
	Unplanned bool `json:"unplanned,omitempty"`
}

func deleteFiles() tool {
	return define("delete_files",
		"Proposes the trash for a category of suggest_deletions (a selector narrows it), or, with no category, for the selected items. "+
			"Call it to free space. Never deletes; refuses sensitive files.",
		request.delete)
}

func (r request) delete(args deleteArguments) (Result, error) {
	folder, err := r.open(args.Path)
	if err != nil {
		return Result{}, err
	}
	find := r.findingsIn
	if args.Category == "" || args.Category == plan.Requested {
		find = r.requestedIn
	}
	proposals, err := find(folder, args)
	if err != nil {
		return Result{}, err
	}
	b := r.batch(folder.Path)
	for _, proposal := range proposals {
		if proposal = r.withInstead(proposal, folder.Path); !args.Unplanned || r.mayReplace(proposal) {
			b.ask(proposal)
		}
	}
	b.propose()
	return b.result(args.Selector, !args.Empty()), nil
}

// mayReplace reports an item with no row that someone asked for: none, a suggestion, or its ordinary move.
func (v *view) mayReplace(proposal plan.Proposal) bool {
	row := v.plan.Standing(proposal.Item).Open
	return row == nil || row.Action == plan.Trash && row.Category != plan.Requested || row.Action == plan.Move && row.To == proposal.Instead
}

func (r request) findingsIn(folder sandbox.Folder, args deleteArguments) (chosen []plan.Proposal, err error) {
	isChosen, err := r.itemTest(args.Selector)
	if err != nil {
		return nil, err
	}
	for _, finding := range r.advisor.Findings(folder) {
		if finding.Category == args.Category && isChosen(finding.Item) {
			chosen = append(chosen, finding)
		}
	}
	return chosen, nil
}

// requestedIn gives an item its finding where it has one, since that carries evidence and a keeper.
// A keeper that is asked for too cannot stay, so then the row is just what was requested.
func (r request) requestedIn(folder sandbox.Folder, args deleteArguments) ([]plan.Proposal, error) {
	if args.Empty() {
		return nil, errEmptySelector
	}
	items, err := r.choose(args.Selector)
	if err != nil {
		return nil, err
	}
	proposals, at := r.requested(items, reasonOf(args.Reason)), map[sandbox.Path]int{}
	for i, item := range items {
		at[item.Path] = i
	}
	for _, finding := range r.advisor.Findings(folder) {
		_, keeperGoes := at[finding.Keeper]
		if i, ok := at[finding.Item.Path]; ok && !keeperGoes {
			proposals[i] = finding
		}
	}
	return proposals, nil
}

// requested makes trash proposals that rest on someone's wish alone. Their sizes count each inode once.
func (v *view) requested(items []*sandbox.Item, reason string) []plan.Proposal {
	proposals, counted := make([]plan.Proposal, len(items)), map[uint64]bool{}
	for i, item := range items {
		proposals[i] = plan.Proposal{Item: item, Action: plan.Trash, Category: plan.Requested, Reason: reason, Bytes: item.Bytes}
		if remark := v.advisor.Arrival(item); remark != "" {
			proposals[i].Reason += "; " + remark
		}
		for _, m := range item.Members {
			if inode := m.Identity().Inode; m.IsLinked() && counted[inode] {
				proposals[i].Bytes -= m.Bytes()
			} else if m.IsLinked() {
				counted[inode] = true
			}
		}
	}
	return proposals
}

// withInstead notes where a loose item belongs, should its trash row be rejected.
func (v *view) withInstead(proposal plan.Proposal, loose sandbox.Path) plan.Proposal {
	if proposal.Item.Path.Folder() == loose {
		move, _ := v.sortByKind(proposal.Item, plan.Standing{})
		proposal.Instead = move.To
	}
	return proposal
}
