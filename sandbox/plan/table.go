package plan

import (
	"iter"
	"slices"
	"unique"

	"neaten/sandbox"
)

// table holds rows in the order of their ids, the withdrawn ones too. Rows are only added, so a position never changes.
type table struct {
	stored []storedRow
	nextID int
}

// storedRow is a Row in a quarter of the memory. Most of a Row's fields are the same for thousands of rows, which share them.
type storedRow struct {
	id      int
	terms   unique.Handle[terms]
	state   unique.Handle[State]
	members []Member
	keeper  *Keeper
	bytes   int64
	// changing is set while the row is listed in the change that is being made.
	changing bool
}

// terms are the fields of a Row that say what is proposed and why.
type terms struct {
	action                       Action
	to, instead                  sandbox.Path
	library, insteadLibrary      sandbox.Library
	libraryID                    *LibraryID
	suggestions                  Suggestions
	via                          string
	category, reason, rule, kind string
	confidence                   Confidence
	origin                       Origin
	usual                        bool
}

func (s *storedRow) row() Row {
	t := s.terms.Value()
	return Row{
		ID: s.id, Members: s.members, Keeper: s.keeper, Bytes: s.bytes, State: s.state.Value(),
		Action: t.action, To: t.to, Instead: t.instead, Category: t.category, Reason: t.reason, Rule: t.rule, Kind: t.kind,
		Confidence: t.confidence, Origin: t.origin, Usual: t.usual, Via: t.via,
		Library: t.library, LibraryID: t.libraryID, InsteadLibrary: t.insteadLibrary, Suggestions: t.suggestions,
	}
}

// append adds a row whose id is higher than any in the table.
func (t *table) append(row *Row) {
	t.nextID = max(t.nextID, row.ID+1)
	t.stored = append(t.stored, storedRow{
		id: row.ID, members: row.Members, keeper: row.Keeper, bytes: row.Bytes, state: unique.Make(row.State),
		terms: unique.Make(terms{
			action: row.Action, to: row.To, instead: row.Instead, category: row.Category, reason: row.Reason, rule: row.Rule,
			kind: row.Kind, confidence: row.Confidence, origin: row.Origin, usual: row.Usual, via: row.Via,
			library: row.Library, libraryID: row.LibraryID, insteadLibrary: row.InsteadLibrary, suggestions: row.Suggestions,
		}),
	})
}

// find returns nil for an unknown id. The pointer is good until the next append.
func (t *table) find(id int) *storedRow {
	if n := len(t.stored); n > 0 {
		// Ids have no gaps from the last opening on, so most are found by counting from the end.
		if at := n - 1 - (t.stored[n-1].id - id); at >= 0 && at < n && t.stored[at].id == id {
			return &t.stored[at]
		}
	}
	if at, ok := slices.BinarySearchFunc(t.stored, id, func(s storedRow, id int) int { return s.id - id }); ok {
		return &t.stored[at]
	}
	return nil
}

// get returns a copy of a row. An unknown id gives a withdrawn row with no members, which no decision applies to.
func (t *table) get(id int) Row {
	if s := t.find(id); s != nil {
		return s.row()
	}
	return Row{ID: id, State: State{Decision: Withdrawn}}
}

// all yields a copy of each row.
func (t *table) all() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for i := range t.stored {
			if !yield(t.stored[i].row()) {
				return
			}
		}
	}
}
