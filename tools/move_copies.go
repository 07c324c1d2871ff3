package tools

import (
	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/choice"
)

// copiesUnderMove returns the trash proposals of the chosen duplicates whose keeper is in the destination, or on its way
// there, since moving them would only file them twice. A copy whose trash row the person has rejected is moved after all.
func (r request) copiesUnderMove(folder sandbox.Folder, chosen *choice.Choice, d sandbox.Destination) map[sandbox.Path]plan.Proposal {
	found, moving := r.advisor.Copies(folder), map[sandbox.Path]*sandbox.Item{}
	if len(found) == 0 {
		return nil
	}
	for _, duplicate := range found {
		moving[duplicate.Item.Path], moving[duplicate.Keeper] = nil, nil
	}
	for item := range chosen.Items() {
		if _, involved := moving[item.Path]; involved {
			moving[item.Path] = item
		}
	}
	copies := map[sandbox.Path]plan.Proposal{}
	for path, duplicate := range found {
		if moving[path] == nil || r.plan.Standing(duplicate.Item).RejectedTrash {
			continue
		}
		to, err := r.advisor.Expand(d, duplicate.Item)
		keeperEndsIn := sandbox.Place{Library: duplicate.KeeperLibrary, Path: duplicate.Keeper.Folder()}
		if keeper := moving[duplicate.Keeper]; keeper != nil && duplicate.KeeperLibrary == "" {
			keeperEndsIn, _ = r.advisor.Expand(d, keeper) // a keeper that cannot move is in no destination
		}
		if err == nil && to.Library == keeperEndsIn.Library && sandbox.Fold(string(to.Path)) == sandbox.Fold(string(keeperEndsIn.Path)) {
			duplicate.Instead, duplicate.InsteadLibrary = to.Path, to.Library
			copies[path] = duplicate
		}
	}
	return copies
}
