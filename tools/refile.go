package tools

import (
	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/filing"
)

// maxCorrections bounds the person's own rows that are learnt from. The newest count.
const maxCorrections = 5000

// learn gives the advisor the moves that the person has made as examples.
func (v *view) learn() {
	var files []filing.File
	for row := range v.plan.All() {
		if row.Origin == plan.FromPerson && row.Action == plan.Move && row.Kind != sandbox.KindFolder && (row.Open() || row.Outcome == plan.Done) {
			files = append(files, filing.File{Name: row.Path().Name(), Folder: row.Place()})
		}
	}
	v.advisor.Learn(files[max(len(files)-maxCorrections, 0):])
}

// Refile proposes again for the undecided rows that the built-in judgement chose, since the libraries have been
// scanned or changed. It counts the items whose row now says something else, and not those that only got new suggestions.
func (k *Kit) Refile() (changed int) {
	v := k.views.current()
	v.learn()
	earlier := map[sandbox.Path]plan.GroupKey{}
	var void []int
	b, findings, sorted := v.batch(), v.looseFindings(), false
	for row := range v.plan.All() {
		item, ok := v.refilable(row)
		if !ok {
			continue
		}
		sorted = sorted || row.Usual
		proposal, err := v.proposeAgain(row, item, findings)
		if err == nil && isSameRow(row, proposal) {
			continue
		}
		earlier[item.Path], void = row.GroupKey(), append(void, row.ID)
		if err == nil {
			b.queued = append(b.queued, v.rules.For(item).Annotate(proposal))
		}
	}
	v.plan.Withdraw(void, plan.FromAgent)
	b.flush()
	for path, key := range earlier {
		item, _ := v.snapshot.Item(path)
		if row := v.plan.Standing(item).Open; row == nil || row.GroupKey() != key {
			changed++
		}
	}
	if sorted {
		changed += v.proposeForLibraries()
	}
	return changed
}

// looseFindings has the trash findings by their items' paths.
func (v *view) looseFindings() map[sandbox.Path]plan.Proposal {
	findings := map[sandbox.Path]plan.Proposal{}
	for _, finding := range v.advisor.Findings(v.snapshot.Top()) {
		if finding.Item.Path.Folder() == "" {
			findings[finding.Item.Path] = finding
		}
	}
	return findings
}

// refilable returns the item of an undecided row for a loose file that the built-in judgement chose.
func (v *view) refilable(row *plan.Row) (*sandbox.Item, bool) {
	if !row.Unasked() || row.Via != "" || !row.Open() || row.Decision != "" || row.Path().Folder() != "" {
		return nil, false
	}
	return v.snapshot.Item(row.Path())
}

// proposeAgain turns a move into a trash row only for a copy in a library, and a trash row into a move only when
// that copy no longer counts. Other trash rows stay what they are, and get a new place to go to instead.
func (v *view) proposeAgain(row *plan.Row, item *sandbox.Item, findings map[sandbox.Path]plan.Proposal) (plan.Proposal, error) {
	finding, found := findings[item.Path]
	standing := v.plan.Standing(item)
	switch {
	case found && !standing.RejectedTrash && (row.Action == plan.Trash || finding.KeeperLibrary != ""):
		return v.advisor.WithInstead(finding, ""), nil
	case row.Action == plan.Trash && row.KeeperPlace().Library == "":
		return v.advisor.WithInstead(row.Proposal(item), ""), nil
	}
	return v.moveAsUsual(item, standing)
}

func isSameRow(row *plan.Row, p plan.Proposal) bool {
	if row.Action == plan.Move {
		return p.Action == plan.Move && row.Place() == p.Place() && row.Suggestions == p.Suggestions
	}
	return p.Action == plan.Trash && row.KeeperPlace() == sandbox.Place{Library: p.KeeperLibrary, Path: p.Keeper} &&
		row.Instead == p.Instead && row.InsteadLibrary == p.InsteadLibrary
}

// proposeForLibraries gives rows to the items that only a library has a place for, such as those of an unknown type.
// If others have no row either, then the request was not for everything, and it adds none.
func (v *view) proposeForLibraries() (added int) {
	var moves []plan.Proposal
	for item := range v.plan.Unplanned(v.snapshot, v.snapshot.Top()) {
		move, err := v.moveAsUsual(item, v.plan.Standing(item))
		if err != nil || v.rules.For(item).Keeps() {
			continue
		}
		if byKind, err := v.advisor.MoveByKind(item); err == nil && byKind.Library == "" {
			return 0
		}
		moves = append(moves, move)
	}
	b := v.batch()
	for _, move := range moves {
		b.ask(move)
	}
	return b.flush()
}
