// Package rules applies a person's rules to a snapshot, and works out the rules that a correction could stand for.
package rules

import (
	"errors"
	"iter"
	"slices"
	"sync"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/advice"
)

// Rule is one rule. Its fields are described at tools.Rule.
type Rule struct {
	Name, To             string
	Select               sandbox.Selector
	Action               Action
	Auto, Deep, KeepBoth bool
	In                   []string

	SmallerThan, AddedBefore, AddedAfter, UnusedFor string
}

// Action is what a rule asks for.
type Action string

// The actions.
const (
	Move  Action = "move"
	Trash Action = "trash"
	Keep  Action = "keep"
)

// Set is rules as they apply to one snapshot. It never changes, and is safe for concurrent use.
type Set struct {
	snapshot *sandbox.Snapshot
	advisor  *advice.Advisor
	rules    []*compiled
	// enterable remembers, by path, the answers of mayEnter.
	enterable sync.Map
}

// NewSet keeps a rule that is not valid, or is for other roots, in its place. Such a rule fits nothing.
func NewSet(snapshot *sandbox.Snapshot, advisor *advice.Advisor, rules []Rule) *Set {
	s := &Set{snapshot: snapshot, advisor: advisor}
	for _, rule := range rules {
		s.rules = append(s.rules, compile(snapshot, rule))
	}
	return s
}

// Ruling is what the rules say about one item.
type Ruling struct {
	// Rule is the one that decides, or nil.
	Rule *Rule
	// Remark tells the person why a rule that matches the item is not applied, or is empty. It names the rule.
	Remark string

	// index is that of Rule, and move the proposal of a move rule that is applied.
	index int
	move  *plan.Proposal
	// obstacle says why Rule does not move the item, or cannot just now.
	obstacle error
}

// Keeps reports that the item is to stay where it is.
func (r Ruling) Keeps() bool { return r.Rule != nil && r.Rule.Action == Keep }

// Waits reports that a rule will move the item once its library can be used, so that no other move should be proposed.
func (r Ruling) Waits() bool { return r.move != nil && r.obstacle != nil }

func (r Ruling) proposes() bool { return r.move != nil || r.Rule != nil && r.Rule.Action == Trash }

// Annotate adds the remark to a proposal's reason.
func (r Ruling) Annotate(proposal plan.Proposal) plan.Proposal {
	if r.Remark != "" {
		proposal.Reason += "; " + r.Remark
	}
	return proposal
}

var (
	errPartOfSet = errors.New("it matches only some of the files that belong together here")
	errNoBirth   = errors.New("this disk does not record when a file was added")
)

func notApplied(rule *compiled, why error) string {
	return "your rule " + rule.Name + " was not applied: " + why.Error()
}

// first returns the index of the rule that decides for an item in folder, or -1. The remark is about a rule before
// that one, which would have matched but for something that the person may not expect.
func (s *Set) first(item *sandbox.Item, folder sandbox.Path) (index int, remark string) {
	for i, rule := range s.rules {
		if !s.chooses(rule, item, folder) {
			continue
		}
		switch fits, err := rule.limits.fit(s.snapshot, item); {
		case err != nil:
			remark = notApplied(rule, err)
		case !fits:
		case rule.Action == Trash && !s.matchesWhole(rule, item):
			remark = notApplied(rule, errPartOfSet)
		default:
			return i, remark
		}
	}
	return -1, remark
}

// chooses tests an item as if it were in folder, but for the rule's limits. A keep rule fits at any depth, and folders
// too, since it can only protect.
func (s *Set) chooses(rule *compiled, item *sandbox.Item, folder sandbox.Path) bool {
	switch {
	case !rule.active():
		return false
	case rule.Action == Keep:
		return folder.Join(item.Path.Name()).Within(rule.folder) && rule.matcher.MayMatch(item)
	case rule.isFor(folder):
		return rule.matcher.Chooses(item, sandbox.Whole)
	}
	return rule.covers(folder) && !item.IsFolder() && rule.matcher.Chooses(item, sandbox.Whole) && s.reaches(rule, folder)
}

// matchesWhole counts the empty file that a browser keeps beside a partial download as part of that download.
func (s *Set) matchesWhole(rule *compiled, item *sandbox.Item) bool {
	return rule.matcher.MatchesEveryMember(item, sandbox.Whole) ||
		sandbox.IsLeftover(item.Path.Name()) && item.Bytes == item.Members[0].Bytes() && rule.matcher.MatchesMainMember(item, sandbox.Whole)
}

// For applies the rules to an item.
func (s *Set) For(item *sandbox.Item) (ruling Ruling) {
	ruling.index, ruling.Remark = s.first(item, item.Path.Folder())
	if ruling.index < 0 {
		return ruling
	}
	rule := s.rules[ruling.index]
	ruling.Rule = &rule.Rule
	if rule.Action == Move {
		ruling.move, ruling.obstacle = s.move(ruling.index, item)
		if ruling.obstacle != nil {
			ruling.Remark = notApplied(rule, ruling.obstacle)
		}
	}
	return ruling
}

// Proposals yields the rules' proposals, in the order of the rules and then of the items' names.
func (s *Set) Proposals(rows plan.Proposer) iter.Seq[plan.Proposal] {
	return func(yield func(plan.Proposal) bool) {
		for i, rule := range s.rules {
			if rule.Action == Keep {
				continue
			}
			trash := s.advisor.RequestTrash("your rule " + rule.Name)
			for item := range s.candidates(rule) {
				ruling := s.For(item)
				if ruling.index == i && ruling.proposes() && !yield(s.proposal(rows, ruling, item, trash)) {
					return
				}
			}
		}
	}
}

// proposal is for a ruling that proposes.
func (s *Set) proposal(rows plan.Proposer, ruling Ruling, item *sandbox.Item, trash advice.TrashRequest) plan.Proposal {
	if ruling.move == nil {
		proposal := s.advisor.WithInstead(trash.For(item), s.rules[ruling.index].folder)
		proposal.Rule = ruling.Rule.Name
		return ruling.Annotate(proposal)
	}
	if duplicate, ok := s.asDuplicate(rows, ruling, item); ok {
		return duplicate
	}
	return ruling.Annotate(*ruling.move)
}

// Touched yields the items that some rule has something to say about. An item may come more than once.
func (s *Set) Touched() iter.Seq[*sandbox.Item] {
	return func(yield func(*sandbox.Item) bool) {
		for _, rule := range s.rules {
			for item := range s.candidates(rule) {
				if !yield(item) {
					return
				}
			}
		}
	}
}

// Voids reports a row that the rules no longer allow: its item is kept, or it is a rule's and no rule asks for just that.
func (s *Set) Voids(rows plan.Proposer, row *plan.Row, item *sandbox.Item) bool {
	ruling := s.For(item)
	switch {
	case ruling.Keeps():
		return true
	case row.Origin != plan.FromRule:
		return false
	case row.Action == plan.Trash:
		return ruling.Rule == nil || ruling.Rule.Action != Trash
	}
	if !ruling.asksFor(row) {
		return true
	}
	_, duplicate := s.asDuplicate(rows, ruling, item)
	return duplicate
}

// asksFor reports whether a rule's move is that of the row.
func (r Ruling) asksFor(row *plan.Row) bool {
	renames := slices.ContainsFunc(row.Members, func(m plan.Member) bool { return m.As != "" })
	return r.move != nil && row.Action == plan.Move && samePlace(r.move.Place(), row.Place()) && (!renames || r.Rule.KeepBoth)
}

// AnyKeepsBoth reports whether some rule asks for a numbered name.
func (s *Set) AnyKeepsBoth() bool {
	return slices.ContainsFunc(s.rules, func(rule *compiled) bool { return rule.KeepBoth })
}

// KeepsBoth reports a rule's row that is blocked by a name clash, and whose rule asks for a numbered name then.
func (s *Set) KeepsBoth(row *plan.Row) bool {
	if row.Origin != plan.FromRule || !row.Clashes() {
		return false
	}
	item, ok := s.snapshot.Item(row.Path())
	if !ok {
		return false
	}
	ruling := s.For(item)
	return ruling.asksFor(row) && ruling.Rule.KeepBoth
}

// Automatic reports whether a move rule marked auto asks for just this row. A move that breaks a link needs a person.
func (s *Set) Automatic(row *plan.Row, item *sandbox.Item) bool {
	ruling := s.For(item)
	if row.Origin != plan.FromRule || !ruling.asksFor(row) || !ruling.Rule.Auto {
		return false
	}
	_, linked := s.snapshot.LinkTo(item)
	return !linked
}

func sameFolder(a, b sandbox.Path) bool { return sandbox.Fold(string(a)) == sandbox.Fold(string(b)) }

func samePlace(a, b sandbox.Place) bool { return a.Library == b.Library && sameFolder(a.Path, b.Path) }

// within is Path.Within, whatever the case.
func within(p, folder sandbox.Path) bool {
	return sandbox.Path(sandbox.Fold(string(p))).Within(sandbox.Path(sandbox.Fold(string(folder))))
}
