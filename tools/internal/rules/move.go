package rules

import (
	"errors"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/advice"
)

var errNoKindFolder = errors.New("its kind has no folder")

// destination says where a move rule sends an item that is in the folder from. A deep rule that sorts by kind uses
// the folders beside its own.
func (s *Set) destination(rule *compiled, item *sandbox.Item, from sandbox.Path) (sandbox.Place, error) {
	if !rule.target.ByKind {
		return s.advisor.Expand(rule.target.Destination, item)
	}
	if rule.Deep {
		from = rule.folder
	}
	to, _ := s.advisor.SortFrom(item, from)
	if to == "" {
		return sandbox.Place{}, errNoKindFolder
	}
	return sandbox.Place{Path: to}, nil
}

// move returns neither a proposal nor an error for an item that stays and needs no remark. It returns both if the
// destination's library cannot be used just now.
func (s *Set) move(index int, item *sandbox.Item) (*plan.Proposal, error) {
	rule := s.rules[index]
	to, err := s.destination(rule, item, item.Path.Folder())
	switch {
	case errors.Is(err, errNoKindFolder):
		return nil, nil
	case err != nil:
		return nil, err
	case rule.Deep && s.isFiled(index, item, to):
		return nil, nil
	case to.Library == "" && s.closesCircle(index, item, to.Path):
		return nil, errCircle
	}
	move, err := s.advisor.MoveTo(sandbox.DestinationAt(to), item, "your rule "+rule.Name+advice.DateRemark(rule.target.Destination, item))
	if err != nil {
		return nil, err
	}
	move.Rule = rule.Name
	if !rule.matcher.MatchesMainMember(item, sandbox.Whole) {
		move = advice.ForCompanion(move)
	}
	_, err = s.snapshot.In(to.Library)
	return &move, err
}

// asDuplicate returns the judgement's trash row for a copy whose original is in the rule's destination, or on its way
// there, since the move would only file it twice. If the person rejects that row, the rule moves the copy after all.
func (s *Set) asDuplicate(rows plan.Proposer, ruling Ruling, item *sandbox.Item) (plan.Proposal, bool) {
	duplicate, ok := s.advisor.Copies(s.snapshot.Top())[item.Path]
	if !ok || rows.Standing(item).RejectedTrash {
		return plan.Proposal{}, false
	}
	to, keeperEndsIn := ruling.move.Place(), sandbox.Place{Library: duplicate.KeeperLibrary, Path: duplicate.Keeper.Folder()}
	if keeper, inRoot := s.snapshot.Item(duplicate.Keeper); inRoot && duplicate.KeeperLibrary == "" {
		if move := s.For(keeper).move; move != nil {
			keeperEndsIn = move.Place()
		}
	}
	duplicate.Instead, duplicate.InsteadLibrary = to.Path, to.Library
	return duplicate, samePlace(keeperEndsIn, to)
}
