package tools

import (
	"fmt"

	"neaten/sandbox"
	"neaten/tools/internal/page"
	"neaten/tools/internal/survey"
)

type folderArguments struct {
	Path string `json:"path,omitempty"`
}

func analyzeDirectory() tool {
	return define("analyze_directory",
		"Shows space by kind, age, size and folder, with likely duplicates. Call it before a tidy. Never proposes.",
		request.analyze)
}

func (r request) analyze(args folderArguments) (Result, error) {
	folder, err := r.open(args.Path)
	if err != nil {
		return Result{}, err
	}
	s, p := r.surveys.Of(folder), page.New(r.limit)
	p.Line(fmt.Sprintf("%s: %d files, %s; loose %s", r.names.Folder(folder.Path), s.Files, sandbox.FormatSize(s.Bytes), page.Amount(s.Loose)))
	p.Line(duplicatesLine(s.Duplicates))
	p.Series("could not be read", 12, len(s.Unread), func(i int) string {
		return r.names.Folder(s.Unread[i].Path) + " (" + s.Unread[i].Reason + ")"
	})
	p.Shares("by kind", 35, s.Kinds)
	p.Shares("by age", 30, s.Ages)
	p.Shares("by size", 20, s.Sizes)
	p.Series("by folder", 12, len(s.Folders), func(i int) string {
		return r.names.Folder(sandbox.Path(s.Folders[i].Label)) + " " + page.Amount(s.Folders[i])
	})
	return Result{Text: p.String(), Facts: Facts{Folder: folder.Path, Survey: exportSurvey(s)}}, nil
}

func duplicatesLine(groups []survey.Duplicates) string {
	if len(groups) == 0 {
		return "duplicates: none seen"
	}
	var extra survey.Share
	for _, group := range groups {
		for range group.Paths[1:] {
			extra.Add(group.Bytes)
		}
	}
	if groups[0].Verified {
		return "extra copies, compared byte for byte: " + page.Amount(extra)
	}
	return "likely extra copies: " + page.Amount(extra)
}
