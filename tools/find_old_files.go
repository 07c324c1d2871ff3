package tools

import (
	"fmt"

	"neaten/sandbox"
)

// pageFiles is more files than fit in any result.
const pageFiles = 200

type oldArguments struct {
	Days   int    `json:"days"`
	Path   string `json:"path,omitempty"`
	Offset int    `json:"offset,omitempty"`
}

func findOldFiles() tool {
	return define("find_old_files",
		"Lists files at any depth not modified for that many days, biggest first. Call it for questions of age. Never proposes.",
		request.findOld)
}

func (r request) findOld(args oldArguments) (Result, error) {
	top, err := r.open(args.Path)
	if err != nil {
		return Result{}, err
	}
	facts, old := Facts{Folder: top.Path}, biggest{most: args.Offset + pageFiles}
	before := r.snapshot.Now().AddDate(0, 0, -args.Days)
	top.Walk(func(folder sandbox.Folder) bool {
		if folder.Sealed != "" {
			return false
		}
		for e := range folder.Entries() {
			if e.IsFile() && e.Modified().Before(before) {
				facts.Matched.add(e.Bytes())
				old.offer(folder, e)
			}
		}
		return true
	})
	files, p := old.sorted(), r.page()
	facts.Items = files[:min(len(files), mostListed)]
	if p.limit = min(p.limit, defaultLimit); facts.Matched.Count == 0 {
		p.line(fmt.Sprintf("no file is older than %d days", args.Days))
	} else {
		p.line(fmt.Sprintf("older than %d days: %s", args.Days, facts.Matched.text()))
	}
	p.lines(args.Offset, facts.Matched.Count, func(i int) string {
		name, _ := r.pathName(files[i].Path, top.Path)
		if item, ok := r.snapshot.Item(files[i].Path); ok && item.Path != files[i].Path {
			name = "part of " + name
		}
		return fmt.Sprintf("%s %s %s", name, sandbox.FormatSize(files[i].Bytes), date(files[i].Modified))
	})
	return Result{Text: p.String(), Facts: facts}, nil
}
