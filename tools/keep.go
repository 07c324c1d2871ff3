package tools

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/survey"
)

// ErrKept refuses a row for an item that the person has asked to keep.
var ErrKept = errors.New("you asked to keep it")

// Keep is a person's request that some things get no row. Only a row that they make by hand overrides it.
type Keep struct {
	Things Things `json:"things"`
	// Only is the one action that is barred. If it is empty, both are.
	Only plan.Action `json:"only,omitempty"`
	// Name is the things in words. A keep that has one lasts, and one without only takes back rows.
	Name string `json:"name,omitempty"`
}

// Keeps returns a copy of the keeps that last.
func (k *Kit) Keeps() []Keep {
	k.views.mu.Lock()
	defer k.views.mu.Unlock()
	return slices.Clone(k.views.keeps)
}

// SetKeeps replaces the keeps that last. It changes no row.
func (k *Kit) SetKeeps(all []Keep) {
	k.views.mu.Lock()
	defer k.views.mu.Unlock()
	if len(all)+len(k.views.keeps) > 0 {
		k.views.keeps, k.views.last = all, nil
	}
}

// keptTest returns the test of whether a keep bars an action on an item. One about a folder that is gone bars nothing.
func (v *view) keptTest(keeps []Keep) func(*sandbox.Item, plan.Action) bool {
	filters := make([]*filter, len(keeps))
	for i, keep := range keeps {
		filters[i], _ = v.compile(keep.Things)
	}
	return func(item *sandbox.Item, action plan.Action) bool {
		for i, f := range filters {
			if f != nil && keeps[i].bars(action) && f.covers(item, "") {
				return true
			}
		}
		return false
	}
}

func (keep Keep) bars(action plan.Action) bool { return keep.Only == "" || keep.Only == action }

// keep takes back the undecided rows of the kept things, among the items that the call's own selector allows.
func (k *Kit) keep(r request, keep Keep) Result {
	among := r.filter
	kept, err := r.compile(keep.Things)
	if err != nil {
		return failure(err)
	}
	kept.rank(among.candidates(), kept.mayMean)
	var matched survey.Share
	var ids []int
	theirs := survey.Tally{}
	for row := range r.plan.All() {
		item, ok := r.snapshot.Item(row.Path())
		switch {
		case !ok || !row.Open() || !keep.bars(row.Action):
		case !item.Path.Within(among.folder.Path) || !among.matcher.Matches(item, sandbox.Whole) || !kept.covers(item, among.folder.Path):
		case row.Decision != "":
			theirs.Add("approved by you", row.Bytes)
		case row.Origin == plan.FromPerson:
			theirs.Add("made by you", row.Bytes)
		default:
			ids = append(ids, row.ID)
			matched.Add(row.Bytes)
		}
	}
	count := r.plan.Withdraw(ids, plan.FromAgent) + r.plan.Withdraw(ids, plan.FromRule)
	if all := k.Keeps(); keep.Name != "" && !slices.ContainsFunc(all, func(old Keep) bool { return reflect.DeepEqual(old, keep) }) {
		k.SetKeeps(append(all, keep))
	}
	return Result{Text: fmt.Sprintf("took back %d rows", count), Facts: Facts{Matched: Share(matched), Refused: exportShares(theirs.BiggestFirst())}}
}

// release ends the keeps that have this one's name or its things, or every keep if it has no name.
func (k *Kit) release(keep Keep) Result {
	before := k.Keeps()
	left := slices.DeleteFunc(slices.Clone(before), func(old Keep) bool {
		return keep.Name == "" || sandbox.Fold(old.Name) == sandbox.Fold(keep.Name) || reflect.DeepEqual(old.Things, keep.Things)
	})
	k.SetKeeps(left)
	ended := len(before) - len(left)
	return Result{Text: fmt.Sprintf("ended %d keeps", ended), Facts: Facts{Matched: Share{Count: ended}, Keeps: left}}
}
