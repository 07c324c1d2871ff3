package tools

import (
	"fmt"

	"neaten/sandbox"
	"neaten/tools/internal/page"
	"neaten/tools/internal/survey"
)

// pageFiles is more files than fit in a result of the default size.
const pageFiles = 200

type oldArguments struct {
	Days   int    `json:"days"`
	Path   string `json:"path,omitempty"`
	Offset int    `json:"offset,omitempty"`
}

func findOldFiles() tool {
	return define("find_old_files",
		"Lists files at any depth older than days, biggest first. Call it to answer about age. Never proposes.",
		request.findOld)
}

func (r request) findOld(args oldArguments) (Result, error) {
	top, err := r.open(args.Path)
	if err != nil {
		return Result{}, err
	}
	total, files := survey.OldFiles(top, r.snapshot.Now(), args.Days, args.Offset+pageFiles)
	p := page.New(min(r.limit, defaultLimit))
	if total.Count == 0 {
		p.Line(fmt.Sprintf("no file is older than %d days", args.Days))
	} else {
		p.Line(fmt.Sprintf("older than %d days: %s", args.Days, page.Amount(total)))
	}
	result := r.writeListing(p, args.Offset, total.Count-args.Offset, func(yield func(entry) bool) {
		for i := args.Offset; i < len(files); i++ {
			item, _ := r.snapshot.Item(files[i].Path)
			text := r.listedText(item, files[i], top.Path)
			if item.Path != files[i].Path {
				text = "part of " + text
			}
			if !yield(entry{position: i, text: text, paths: []sandbox.Path{item.Path}}) {
				return
			}
		}
	})
	if args.Offset == 0 {
		result.Outstanding = nil // the answer to a question of age is in its first lines
	}
	result.Facts = Facts{Folder: top.Path, Matched: Share(total), Items: exportListed(files)}
	return result, nil
}
