package tools

import (
	"cmp"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// Left is something that no row is about, and why.
type Left struct {
	Path sandbox.Path
	// With are the other members of a set.
	With     []sandbox.Path
	Reason   string
	Kind     string
	Bytes    int64
	Modified time.Time
}

// LeftAlone lists the root's loose items that have no row to decide, and the folders at any depth that could not be read.
// The folders that things are sorted into are not listed.
func (k *Kit) LeftAlone() (all []Left) {
	v, covered := k.views.current(), newCoverage()
	for row := range v.plan.All() {
		covered.add(row)
	}
	v.eachLeft(covered, func(left Left, _ string) { all = append(all, left) })
	return all
}

// eachLeft also gives visit the reason without the name of any rule or protected file, which a model must not see.
func (v *view) eachLeft(covered coverage, visit func(left Left, why string)) {
	for _, kind := range sandbox.Kinds() {
		if folder, ok := v.snapshot.Folder(sandbox.Path(v.advisor.KindFolder(kind))); ok && holdsSorted(folder, kind) {
			covered.addDestination(folder.Path)
		}
	}
	top := v.snapshot.Top()
	for _, unread := range top.Unread() {
		why := "could not be read: " + unread.Reason
		visit(Left{Path: cmp.Or(unread.Path, "."), Reason: why, Kind: sandbox.KindFolder, Modified: v.snapshot.Now()}, why)
		covered.items[unread.Path] = true
	}
	for item := range v.plan.Unplanned(v.snapshot, top) {
		if covered.has(item) {
			continue
		}
		left := Left{Path: item.Path, Kind: item.Kind, Bytes: item.Bytes, Modified: item.Modified}
		for _, m := range item.Members[1:] {
			left.With = append(left.With, item.Path.Folder().Join(m.Name))
		}
		why := "nothing was proposed for it"
		err := v.whyItStays(item, v.plan.Standing(item))
		if err != nil {
			why = err.Error()
		}
		ruling := v.rules.For(item)
		left.Reason = cmp.Or(ruling.Remark, sandbox.CauseOf(err).Explain(why))
		if ruling.Keeps() {
			why, left.Reason = "kept by a rule", "kept by the rule "+ruling.Rule.Name
		}
		visit(left, why)
	}
}

// holdsSorted tells the folder that a kind's files are sorted into from one that only has its name, such as a person's
// "code" with their projects.
func holdsSorted(folder sandbox.Folder, kind string) bool {
	for inner := range folder.Folders() {
		if inner.IsSealed() {
			return false
		}
	}
	for e := range folder.Entries() {
		if e.Kind() == kind {
			return !folder.IsSealed()
		}
	}
	return false
}

// coverage is what has no open row and yet is not left alone: items with a rejected row, and folders that lead to a destination.
type coverage struct{ items, folders map[sandbox.Path]bool }

func newCoverage() coverage {
	return coverage{items: map[sandbox.Path]bool{}, folders: map[sandbox.Path]bool{}}
}

func (c coverage) add(row *plan.Row) {
	switch {
	case row.Live() && !row.Open():
		c.items[row.Path()] = true
	case row.Library == "" && (row.Open() || row.Outcome == plan.Done):
		c.addDestination(row.To)
	}
}

func (c coverage) addDestination(to sandbox.Path) {
	for ; to != "" && !c.folders[to]; to = to.Folder() {
		c.folders[to] = true
	}
}

func (c coverage) has(item *sandbox.Item) bool {
	return c.items[item.Path] || item.IsFolder() && c.folders[item.Path]
}
