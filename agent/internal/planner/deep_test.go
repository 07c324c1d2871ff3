package planner

import (
	"fmt"
	"strings"
	"testing"

	"neaten/sandbox/plan"
	"neaten/tools"
)

var deepMess = files{
	"old.zip": 400, "old laptop backup/VMs/ubuntu.vmdk": 700, "Work/site/package.json": 200, "Work/site/node_modules/a/i.js": 200,
	"Work/tool/Cargo.toml": 200, "Work/tool/target/a": 200, "app/package.json": 3, "app/node_modules/a/i.js": 200,
}

func TestDeepSuggestionsComeOnlyOnRequest(t *testing.T) {
	const machine, site, tool = "old laptop backup/VMs/ubuntu.vmdk:buried", "Work/site/node_modules:rebuildable", "Work/tool/target:rebuildable"
	for _, test := range []struct{ request, rows, notes string }{
		{"tidy", "old.zip:archives", "Old archives (1)"},
		{"free up space", "old.zip:archives", "**1 item**"},
		{"free up as much space as possible", site + ", " + tool + ", " + machine + ", old.zip:archives", "Rebuildable folders (2)"},
		{"free up as much space as possible in Work", site + ", " + tool, "**2 items**"},
		{"clean up inside old laptop backup", machine, "Buried big files (1)"},
		{"delete node_modules", site, "a project that has changed in the last 90 days: 1"},
		{"delete the node_modules folder", site, "**1 item**"},
		{"delete the node_modules folder in Work/site", site, "**1 item**"},
		{"delete node_modules in app", "", "a project that has changed"},
		{"clean up inside Work/site", site, "**1 item**"},
		{"show build folders", "", "`Work/tool/target`"},
	} {
		c := newChatWith(t, deepMess, tools.Options{MediaSize: 1000})
		says(t, c.ask(test.request), test.notes)
		if c.rows() != test.rows || c.planner.Outcome.NotUnderstood {
			t.Errorf("%s gives %s (%+v), want %s", test.request, c.rows(), c.planner.Outcome, test.rows)
		}
	}
}

func TestTheOutcomeSaysWhenARequestWasNotFollowed(t *testing.T) {
	c := newChat(t, downloads)
	for request, want := range map[string]bool{
		"delete all but the best": true, "tidy Nowhere": true, "move *.pdf to ~/Documents/Finance": true, "delete *.none": false, "help": false,
	} {
		c.ask(request)
		if c.planner.Outcome.NotUnderstood != want {
			t.Errorf("%s: %+v", request, c.planner.Outcome)
		}
	}
}

func TestDozensOfDestinationsTakeAFewLines(t *testing.T) {
	var sum summary
	for i := range 30 {
		sum.moves = append(sum.moves,
			plan.Group{GroupKey: plan.GroupKey{Action: plan.Move, Name: fmt.Sprint("Documents/Course ", i)}, Count: 1 + i, Bytes: 1000},
			plan.Group{GroupKey: plan.GroupKey{Action: plan.Move, Name: fmt.Sprint("Uni/", i), Library: "/papers"}, Count: 1, Bytes: 10})
	}
	sum.moves = append(sum.moves, plan.Group{GroupKey: plan.GroupKey{Action: plan.Move, Name: "Images/Trip"}, Count: 4, Bytes: 5})
	want := strings.Join([]string{
		"**To file in your libraries**", "", "- `/papers/` (30): 300 B in 30 folders, such as `Uni/0`", "",
		"**To sort**", "", "- `Documents/` (465): 30 kB in 30 folders, such as `Course 29`", "- `Images/Trip/` (4): 5 B",
	}, "\n")
	if got := sum.moveSections("**To sort**"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestABigSubfolderIsNotCalledTidy(t *testing.T) {
	machine := tools.Listed{Path: "backup/VMs/new.vmdk", Bytes: 920e6}
	analysis := tools.Facts{Folder: "backup", Survey: tools.Survey{Files: 1, Bytes: machine.Bytes, Largest: []tools.Listed{machine}}}
	says(t, tidyNotes(analysis, nil, summary{}, 0), "though it holds **920 MB**", "- `backup/VMs/new.vmdk` 920 MB")
	analysis.Survey.Largest, analysis.Survey.Folders = nil, []tools.Share{{Label: "Win10", Bytes: machine.Bytes}}
	says(t, tidyNotes(analysis, nil, summary{}, 0), "- `Win10/` 920 MB")
}
