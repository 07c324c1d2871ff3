package tools

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"neaten/sandbox"
	"neaten/tools/internal/choice"
	"neaten/tools/internal/family"
	"neaten/tools/internal/page"
)

// listNames writes a line for each family. Families are formed before the planned items are taken out, so that each
// keeps its position from one page to the next.
func (r request) listNames(args listArguments, folder sandbox.Folder, chosen *choice.Choice) Result {
	families := family.Gather(chosen.Items())
	var positions []int
	var listed []sandbox.Path
	for i, f := range families {
		if args.Unplanned {
			f.Keep(r.isUnplanned)
		}
		listed = append(listed, f.Members...)
		if len(f.Members) > 0 && i >= args.Offset {
			positions = append(positions, i)
		}
	}
	p := page.New(r.namesLimit)
	p.Line(fmt.Sprintf("%s: %s; ×N is a family of like names, and its id selects them all", r.names.Folder(folder.Path), sandbox.FormatCount(len(listed), "item")))
	if args.Offset == 0 {
		r.writeSurroundings(p, args, folder, chosen, len(listed))
		r.writeGroups(p, listed)
	}
	result := r.writeListing(p, args.Offset, len(positions), func(yield func(entry) bool) {
		for _, i := range positions {
			if !yield(entry{position: i, text: r.familyLine(families[i], folder.Path), paths: families[i].Members}) {
				return
			}
		}
	})
	result.limit = r.namesLimit
	return result
}

func (v *view) isUnplanned(path sandbox.Path) bool {
	item, ok := v.snapshot.Item(path)
	return ok && v.plan.Standing(item).Open == nil
}

func (v *view) familyLine(f *family.Family, within sandbox.Path) string {
	example, _ := v.snapshot.Item(f.Example)
	if len(f.Members) == 1 {
		return v.names.Item(example, within)
	}
	return fmt.Sprintf("%s %s ×%d", v.snapshot.FamilyID(v.itemsAt(f.Members)), v.names.Name(example, within), len(f.Members))
}

// writeGroups shows where a tidy would put items for more than their kind and date. Each group has an id, so that a
// model can send it to a better folder.
func (r request) writeGroups(p *page.Page, paths []sandbox.Path) {
	r.learn()
	groups := map[sandbox.Place][]sandbox.Path{}
	for item := range r.itemsAt(paths) {
		if place, ok := r.groupOf(item); ok {
			groups[place] = append(groups[place], item.Path)
		}
	}
	places := slices.SortedFunc(maps.Keys(groups), func(a, b sandbox.Place) int {
		return cmp.Or(len(groups[b])-len(groups[a]), strings.Compare(a.String(), b.String()))
	})
	p.Series(`groups that "auto" would file`, 25, len(places), func(i int) string {
		members := groups[places[i]]
		return fmt.Sprintf("%s %s ×%d", r.snapshot.FamilyID(r.itemsAt(members)), r.names.Place(places[i]), len(members))
	})
}

func (v *view) groupOf(item *sandbox.Item) (sandbox.Place, bool) {
	usual, err := v.advisor.MoveAsUsual(item)
	if err != nil {
		return sandbox.Place{}, false
	}
	byKind, _ := v.advisor.MoveByKind(item) // an item of no known kind has no such folder
	place := withoutDates(usual.Place())
	return place, place != withoutDates(byKind.Place())
}

// withoutDates takes the folders for a year or a month off the end of a place.
func withoutDates(place sandbox.Place) sandbox.Place {
	for place.Path.Folder() != "" && !strings.ContainsFunc(place.Path.Name(), unicode.IsLetter) {
		place = place.Folder()
	}
	return place
}
