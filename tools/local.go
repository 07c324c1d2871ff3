package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/choice"
	"neaten/tools/internal/survey"
)

// Snapshot is the one that the tools answer from. The built-in planner reads a request against its names.
func (k *Kit) Snapshot() *sandbox.Snapshot { return k.views.current().snapshot }

// localArguments are those that the built-in planner's own tools take, or that it adds to the others'.
type localArguments struct {
	Things
	// Deep has find_items search the subfolders and the libraries too.
	Deep bool `json:"deep"`
	Keep Keep `json:"keep"`
}

// dispatchLocal runs the tools that only the built-in planner has, and lets it narrow a call of the others.
func (k *Kit) dispatchLocal(ctx context.Context, r request, call Call) Result {
	var args localArguments
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(call.Args), &args) != nil || json.Unmarshal([]byte(call.Args), &fields) != nil {
		return k.dispatch(ctx, r, call) // which says what is wrong with them
	}
	movesCategory := call.Name == "move_files" && args.Category != ""
	if call.Name != "find_items" && call.Name != "keep_items" && call.Name != "release_items" && fields["narrow"] == nil && !movesCategory {
		return k.dispatch(ctx, r, call)
	}
	var err error
	r.filter, err = r.newFilter(args.Things)
	switch {
	case err != nil:
		return failure(err)
	case call.Name == "find_items":
		return r.find(args.Deep)
	case call.Name == "keep_items":
		return k.keep(r, args.Keep)
	case call.Name == "release_items":
		return k.release(args.Keep)
	}
	delete(fields, "narrow")
	if movesCategory { // the filter holds it
		delete(fields, "category")
		if args.Match == nil {
			fields["match"] = json.RawMessage(`["*"]`)
		}
	}
	rest, _ := json.Marshal(fields) // they were just decoded
	call.Args = string(rest)
	return k.dispatch(ctx, r, call)
}

// newChoice reads a selector, with the narrowing of the call if it has any.
func (r request) newChoice(sel sandbox.Selector) (*choice.Choice, error) {
	chosen, err := choice.New(r.snapshot, sel, r.sight)
	if err == nil && r.filter != nil {
		chosen.Only = r.filter.allows
	}
	return chosen, err
}

// find sums and lists what the filter chooses, with the rows that it has.
func (r request) find(deep bool) Result {
	f := r.filter
	var matched survey.Share
	biggest, planned := survey.Biggest{Max: maxListed}, plan.Groups{}
	items := f.candidates()
	if deep && f.Category == "" {
		items = r.search(r.snapshot, f.folder)
		f.rank(items, func(item *sandbox.Item) bool { return !f.spares(item) })
	}
	for item := range where(items, f.allows) {
		matched.Add(item.Bytes)
		biggest.AddItem(item)
		if row := r.plan.Standing(item).Open; row != nil {
			planned.Add(row)
		}
	}
	listed := exportListed(biggest.Sorted())
	if deep && f.Words != nil && f.Path == "" {
		for found := range r.searchLibraries() {
			matched.Add(found.Bytes)
			if len(listed) < maxListed {
				listed = append(listed, found)
			}
		}
	}
	facts := Facts{Folder: f.folder.Path, Matched: Share(matched), Items: listed, Planned: exportGroups(planned.Sorted())}
	return Result{Text: fmt.Sprint("found ", matched.Count), Facts: facts}
}

func (r request) search(snapshot *sandbox.Snapshot, top sandbox.Folder) iter.Seq[*sandbox.Item] {
	return where(itemsBeneath(snapshot, top, false), func(item *sandbox.Item) bool {
		return r.filter.matcher.Chooses(item, sandbox.Whole) && r.filter.fits(item)
	})
}

// searchLibraries gives each path as a person would type it.
func (r request) searchLibraries() iter.Seq[Listed] {
	return func(yield func(Listed) bool) {
		for _, scan := range slices.DeleteFunc(slices.Clone(r.snapshot.Libraries()), func(s sandbox.LibraryScan) bool { return s.Err != nil }) {
			for item := range where(r.search(scan.Snapshot, scan.Snapshot.Top()), r.filter.allows) {
				place := sandbox.Place{Library: scan.Library, Path: item.Path}
				if !yield(Listed{Path: sandbox.Path(place.String()), Bytes: item.Bytes, Modified: item.Modified}) {
					return
				}
			}
		}
	}
}
