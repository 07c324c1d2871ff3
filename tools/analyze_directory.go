package tools

import (
	"fmt"

	"neaten/sandbox"
)

type folderArguments struct {
	Path string `json:"path,omitempty"`
}

func analyzeDirectory() tool {
	return define("analyze_directory",
		"Shows where the space is, by kind, age, size and folder, with likely duplicates. Call it before a tidy. Never proposes.",
		request.analyze)
}

func (r request) analyze(args folderArguments) (Result, error) {
	folder, err := r.open(args.Path)
	if err != nil {
		return Result{}, err
	}
	s, p := r.survey(folder), r.page()
	p.line(fmt.Sprintf("%s: %d files, %s; loose %s", r.folderName(folder.Path), s.Files, sandbox.FormatSize(s.Bytes), s.Loose.text()))
	p.line(duplicatesLine(s.Duplicates))
	p.series("could not be read", 12, len(s.Unread), func(i int) string {
		return r.folderName(s.Unread[i].Path) + " (" + s.Unread[i].Reason + ")"
	})
	p.shares("by kind", 35, s.Kinds)
	p.shares("by age", 30, s.Ages)
	p.shares("by size", 20, s.Sizes)
	p.series("by folder", 12, len(s.Folders), func(i int) string {
		return r.folderName(sandbox.Path(s.Folders[i].Label)) + " " + s.Folders[i].text()
	})
	return Result{Text: p.String(), Facts: Facts{Folder: folder.Path, Survey: s}}, nil
}

func duplicatesLine(groups []Duplicates) string {
	if len(groups) == 0 {
		return "duplicates: none seen"
	}
	var extra Share
	for _, group := range groups {
		for range group.Paths[1:] {
			extra.add(group.Bytes)
		}
	}
	if groups[0].Verified {
		return "extra copies, compared byte for byte: " + extra.text()
	}
	return "likely extra copies: " + extra.text()
}
