package tools

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/tools/internal/choice"
	"neaten/tools/internal/page"
	"neaten/tools/internal/rules"
	"neaten/tools/internal/survey"
)

// minLineBytes is less than any item's line takes, and so bounds the items that fit in a result.
const minLineBytes = 16

// namesView is the view that lists families of names.
const namesView = "names"

type listArguments struct {
	View string `json:"view,omitempty" enum:"items,names"`
	sandbox.Selector
	Unplanned bool `json:"unplanned,omitempty"`
	Offset    int  `json:"offset,omitempty"`
}

func listDirectory() tool {
	return define("list_directory",
		`Lists subfolders, patterns and items, biggest first; view "names" fits far more. Call it to look or answer. Never reads contents. `+
			`Optional selector, in all tools, ANDed: ids; match (globs; **/*.pdf searches subfolders); `+
			`kind (images, video, documents, folders…, or a hidden class: invoice); path (a subfolder); larger_than (N MB); `+
			`older_than, newer_than (Nd, Nmo, Ny, YYYY-MM-DD); except (globs, kinds, ids). unplanned: only items with no row.`,
		request.list)
}

func (r request) list(args listArguments) (Result, error) {
	if place, ok := r.inLibrary(args.Path); ok && r.sight == sandbox.Masked {
		return r.listLibrary(place, args.Offset)
	}
	folder, chosen, err := r.choose(args.Selector)
	if err != nil {
		return Result{}, err
	}
	if args.View == namesView {
		return r.listNames(args, folder, chosen), nil
	}
	return r.listItems(args, folder, chosen), nil
}

func (r request) listItems(args listArguments, folder sandbox.Folder, chosen *choice.Choice) Result {
	now, p := r.snapshot.Now(), page.New(r.limit)
	patterns := survey.NewPatterns(now, func(name string) []string { return rules.Words(r.names.ReplaceUser(name, " ")) })
	ranked := r.rank(args, chosen, patterns)
	p.Line(fmt.Sprintf("%s: items %s, biggest first; today is %s", r.names.Folder(folder.Path), page.Amount(ranked.matched), survey.Date(now, now)))
	if args.Offset == 0 {
		r.writeSurroundings(p, args, folder, chosen, ranked.matched.Count)
		r.writePatterns(p, patterns)
	}
	from, _ := slices.BinarySearch(ranked.positions, args.Offset)
	result := r.writeListing(p, args.Offset, ranked.matched.Count-from, func(yield func(entry) bool) {
		for i, listed := range ranked.listed[from:] {
			if !yield(entry{position: ranked.positions[from+i], text: r.itemLine(listed, folder.Path), paths: []sandbox.Path{listed.Path}}) {
				return
			}
		}
	})
	if args.Offset == 0 && !args.hasConditions() && !args.Unplanned {
		result.Outstanding = nil // this is an overview, whose worth is in its first lines
	}
	result.Facts = Facts{Folder: folder.Path, Matched: Share(ranked.matched), Items: exportListed(ranked.listed)}
	return result
}

// ranking is the biggest of the items that a listing is about, as far as its page can reach.
type ranking struct {
	matched survey.Share
	listed  []survey.Listed
	// positions count the planned items too, so a row that is added between two pages moves no item.
	positions []int
}

// rank also adds the items to patterns, for a first page.
func (r request) rank(args listArguments, chosen *choice.Choice, patterns *survey.Patterns) (ranked ranking) {
	biggest, skipped := survey.Biggest{Max: args.Offset + maxListed + r.limit/minLineBytes}, map[sandbox.Path]bool{}
	if args.Unplanned {
		biggest.Max = math.MaxInt
	}
	for item := range chosen.Items() {
		biggest.AddItem(item)
		if args.Unplanned && r.plan.Standing(item).Open != nil {
			skipped[item.Path] = true
			continue
		}
		ranked.matched.Add(item.Bytes)
		if args.Offset == 0 {
			patterns.Add(item)
		}
	}
	for position, listed := range biggest.Sorted() {
		if !skipped[listed.Path] {
			ranked.listed, ranked.positions = append(ranked.listed, listed), append(ranked.positions, position)
		}
	}
	return ranked
}

func (args listArguments) hasConditions() bool {
	args.Path = ""
	return !args.Empty()
}

// writeSurroundings starts a first page with what lies beside the items: other matches, folders and libraries.
func (r request) writeSurroundings(p *page.Page, args listArguments, folder sandbox.Folder, chosen *choice.Choice, matched int) {
	if args.hasConditions() {
		chosen.WriteHints(p, matched)
		chosen.WriteElsewhere(p)
	} else {
		r.writeFolders(p, folder, args.View != namesView)
	}
	if folder.Path == "" {
		r.writeLibraries(p)
	}
	if args.Unplanned {
		r.writeTidied(p, chosen)
	}
}

func (r request) writeFolders(p *page.Page, folder sandbox.Folder, withSizes bool) {
	var folders []*sandbox.Item
	for sub := range folder.Folders() {
		if item, ok := r.snapshot.Item(sub.Path); ok && item.Path == sub.Path && item.IsFolder() && !item.IsHeld() {
			folders = append(folders, item)
		}
	}
	slices.SortStableFunc(folders, func(a, b *sandbox.Item) int { return cmp.Compare(b.Bytes, a.Bytes) })
	p.Series("folders", 25, len(folders), func(i int) string {
		note := folders[i].Sealed
		if note == "" && withSizes {
			note = sandbox.FormatSize(folders[i].Bytes)
		}
		return strings.TrimSpace(r.names.Item(folders[i], folder.Path) + " " + note)
	})
}

func (r request) writePatterns(p *page.Page, patterns *survey.Patterns) {
	now, words, families, days := r.snapshot.Now(), patterns.Words(), patterns.Families(), patterns.BusyDays()
	p.Series("words", 25, len(words), func(i int) string { return fmt.Sprintf("%s×%d", words[i].Label, words[i].Count) })
	p.Series("families", 20, len(families), func(i int) string {
		f := families[i]
		return fmt.Sprintf("%s ×%d %s..%s", r.names.Quote(f.Label), f.Count, survey.Date(f.First, now), survey.Date(f.Last, now))
	})
	p.Series("busiest days", 6, len(days), func(i int) string { return fmt.Sprintf("%s×%d", days[i].Label, days[i].Count) })
	p.Shares("hidden names", 8, patterns.Hidden())
}

func (r request) itemLine(listed survey.Listed, within sandbox.Path) string {
	item, _ := r.snapshot.Item(listed.Path)
	line := r.listedText(item, listed, within)
	if len(item.Members) > 1 {
		line += fmt.Sprintf(" (set of %d)", len(item.Members))
	}
	if note := cmp.Or(item.Hold, item.Sealed); note != "" {
		line += " (" + note + ")"
	}
	return line
}

// writeTidied tells of the items that unplanned leaves out though they are still free to be sorted. After a tidy, that is
// nearly all of them.
func (v *view) writeTidied(p *page.Page, chosen *choice.Choice) {
	count := 0
	for item := range chosen.Items() {
		if v.plan.Standing(item).Open != nil && !v.isSpokenFor(item) {
			count++
		}
	}
	if count > 0 {
		p.Line(fmt.Sprintf("left out: %s with only a tidy's move, which yours would replace; list without unplanned", sandbox.FormatCount(count, "item")))
	}
}
