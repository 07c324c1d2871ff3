package tools

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"neaten/sandbox"
)

type listArguments struct {
	sandbox.Selector
	Unplanned bool `json:"unplanned,omitempty"`
	Offset    int  `json:"offset,omitempty"`
}

func listDirectory() tool {
	return define("list_directory",
		`Lists a folder: subfolders, name patterns, frequent words, items with ids. Call it first. Never reads contents. `+
			`Selector, here and in other tools, all ANDed: ids; match (globs like "*trip*", "*.{jpg,png}"); except (globs, kinds, ids); `+
			`kind (images, video, documents, folders…); path (folder or its id; default the root); larger_than ("1GB"); `+
			`older_than, newer_than ("2y", or the start of "2024-06-30"). unplanned: only items with no row.`,
		request.list)
}

func (r request) list(args listArguments) (Result, error) {
	folder, err := r.open(args.Path)
	if err != nil {
		return Result{}, err
	}
	items, err := r.choose(args.Selector)
	if err != nil {
		return Result{}, err
	}
	if args.Unplanned {
		items = slices.DeleteFunc(items, func(item *sandbox.Item) bool { return r.plan.Standing(item).Open != nil })
	}
	sortBySize(items)
	facts := Facts{Folder: folder.Path, Matched: sum(items)}
	for _, item := range items[:min(len(items), mostListed)] {
		facts.Items = append(facts.Items, Listed{Path: item.Path, Bytes: item.Bytes, Modified: item.Modified})
	}
	p := r.page()
	p.line(fmt.Sprintf("%s: items %s, biggest first; today is %s", r.folderName(folder.Path), facts.Matched.text(), date(r.snapshot.Now())))
	if args.Offset == 0 {
		r.writeHints(p, args.Selector, len(items))
		if args.Path = ""; args.Empty() {
			r.writeFolders(p, folder)
		}
		r.writePatterns(p, items)
	}
	p.lines(args.Offset, len(items), func(i int) string { return r.itemLine(items[i], folder.Path) })
	return Result{Text: p.String(), Facts: facts}, nil
}

func (r request) writeFolders(p *page, folder sandbox.Folder) {
	var folders []*sandbox.Item
	for _, item := range r.snapshot.Items(folder) {
		if item.IsFolder() && item.Hold == "" {
			folders = append(folders, item)
		}
	}
	sortBySize(folders)
	p.series("folders", 25, len(folders), func(i int) string {
		return r.itemName(folders[i], folder.Path) + " " + cmp.Or(folders[i].Sealed, sandbox.FormatSize(folders[i].Bytes))
	})
}

func (r request) itemLine(item *sandbox.Item, within sandbox.Path) string {
	line := fmt.Sprintf("%s %s %s", r.itemName(item, within), sandbox.FormatSize(item.Bytes), date(item.Modified))
	if len(item.Members) > 1 {
		line += fmt.Sprintf(" (set of %d)", len(item.Members))
	}
	if note := cmp.Or(item.Hold, item.Sealed); note != "" {
		line += " (" + note + ")"
	}
	return line
}

func sortBySize(items []*sandbox.Item) {
	slices.SortFunc(items, func(a, b *sandbox.Item) int {
		if a.Bytes != b.Bytes {
			return cmp.Compare(b.Bytes, a.Bytes)
		}
		return cmp.Compare(a.Path, b.Path)
	})
}

func sum(items []*sandbox.Item) (total Share) {
	for _, item := range items {
		total.add(item.Bytes)
	}
	return total
}

func date(t time.Time) string { return t.Format(time.DateOnly) }
