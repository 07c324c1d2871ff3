package tools

import (
	"iter"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/plan"
	"neaten/tools/internal/choice"
)

type deleteArguments struct {
	Reason   string `json:"reason"`
	Category string `json:"category,omitempty" enum:"junk,installers,duplicates,extracted,archives,large_media,empty,buried,rebuildable,requested"`
	sandbox.Selector
	Unplanned bool `json:"unplanned,omitempty"`
}

func deleteFiles() tool {
	return define("delete_files",
		"Proposes the trash for the selected items, or for a category (a selector narrows it). "+
			"Call it to delete or remove. Never takes sensitive files.",
		request.delete)
}

func (r request) delete(args deleteArguments) (Result, error) {
	folder, chosen, err := r.chooseToDelete(args)
	if err != nil {
		return Result{}, err
	}
	proposals := r.findingsIn(folder, chosen, args.Category)
	if args.Category == "" || args.Category == plan.Requested {
		if args.Empty() {
			return Result{}, errEmptySelector
		}
		proposals = r.requestedIn(folder, chosen, r.reasonOf(args.Reason))
	}
	b := r.batch()
	for proposal := range proposals {
		proposal = r.advisor.WithInstead(proposal, folder.Path)
		switch item := proposal.Item; {
		case args.Unplanned && !r.mayReplace(proposal):
		case chosen.MatchesEveryMember(item):
			b.ask(proposal)
		default:
			b.refuse(item, hint.Errorf("to trash them all, ask for every one", "belongs with files that do not match (%s)", item.Set))
		}
	}
	return r.report(b, folder, chosen, !args.Empty()), nil
}

// chooseToDelete lets a call name a project if all that it asks for is what the project has built.
func (r request) chooseToDelete(args deleteArguments) (sandbox.Folder, *choice.Choice, error) {
	if args.Category == "" || args.Category == plan.Requested {
		return r.choose(args.Selector)
	}
	// A category reaches into subfolders, where a name that was given as an id would fit other files too.
	folder, err := r.snapshot.FolderNamed(args.Path, r.sight)
	if err != nil || args.Category != plan.Rebuildable {
		return r.chooseAsWritten(args.Selector)
	}
	chosen, err := r.newChoice(args.Selector)
	return folder, chosen, err
}

// mayReplace reports an item with no row that someone asked for: none, a suggestion, or its ordinary move.
func (v *view) mayReplace(proposal plan.Proposal) bool {
	row := v.plan.Standing(proposal.Item).Open
	instead := sandbox.Place{Library: proposal.InsteadLibrary, Path: proposal.Instead}
	return row == nil || row.Action == plan.Trash && row.Category != plan.Requested || row.Action == plan.Move && (row.Usual || row.Place() == instead)
}

func (v *view) findingsIn(folder sandbox.Folder, chosen *choice.Choice, category string) iter.Seq[plan.Proposal] {
	return func(yield func(plan.Proposal) bool) {
		for _, finding := range v.findings(folder, category) {
			if finding.Category == category && chosen.Allows(finding.Item) && !yield(finding) {
				return
			}
		}
	}
}

// requestedIn gives an item its finding where it has one, since that carries evidence and a keeper.
// A keeper that is asked for too cannot stay, so then the row is just what was requested.
func (v *view) requestedIn(folder sandbox.Folder, chosen *choice.Choice, reason string) iter.Seq[plan.Proposal] {
	findings := map[sandbox.Path]plan.Proposal{}
	for _, finding := range v.advisor.Findings(folder) {
		keeper, hasKeeper := v.snapshot.Item(finding.Keeper)
		if !hasKeeper || finding.KeeperLibrary != "" || !chosen.Includes(keeper) || !chosen.MatchesEveryMember(keeper) {
			findings[finding.Item.Path] = finding
		}
	}
	return func(yield func(plan.Proposal) bool) {
		trash := v.advisor.RequestTrash(reason)
		for item := range chosen.Items() {
			proposal := trash.For(item)
			if finding, ok := findings[item.Path]; ok {
				proposal = finding
			}
			if !yield(proposal) {
				return
			}
		}
	}
}
