// Package examples holds worked examples of the tools' use, for small models.
//
// Such a model fills in every argument, or describes a call without making it, whatever the prompt says. It does
// imitate its own earlier replies, so the examples are sent as earlier turns of the conversation.
package examples

import (
	"fmt"

	"neaten/agent/internal/model"
)

// example is one turn. The calls of a step are made in one reply.
type example struct {
	request string
	steps   []step
	answer  string
}

type step []call

// call has only the lines of its result that the example needs.
type call struct{ tool, args, result string }

// The ids are high, so that one which a model copies is unlikely to be that of a real item.
var all = []example{
	{"tidy this folder", []step{
		{
			{"list_directory", `{}`, `".": items ×9 61 MB`},
			{"analyze_directory", `{}`, "9 files, 61 MB"},
			{"suggest_deletions", `{}`, "junk: ×2 12 kB, 2 safe\ninstallers: none found\nduplicates: ×1 4.0 MB, 1 safe"},
		},
		{
			{"delete_files", `{"reason":"tidy","category":"junk"}`, "matched 2, added 2 pending rows"},
			{"delete_files", `{"reason":"tidy","category":"duplicates"}`, "matched 1, added 1 pending rows"},
			{"move_files", `{"folder":"auto","reason":"tidy","match":["*"]}`, "matched 6, added 6 pending rows"},
		},
	}, "I proposed trashing junk (12 kB) and a duplicate (4.0 MB), and 6 moves. Please review them."},
	{"rename my songs", nil, "I cannot rename files."},
	{"what takes the most space?", []step{{
		{"list_directory", `{}`, `".": items ×9 61 MB, biggest first` + "\n" + `f9910 "Waterloo.wav" 41 MB` + "\n" + `f9470 "Help.wav" 12 MB`},
	}}, "Waterloo.wav, at 41 MB."},
	{"sort the articles into Art and Science, and don't touch my own notes", []step{{
		{"sort_by_meaning", `{"folders":["Art","Science"]}`, added(8)},
	}}, "Please review the 8 rows."},
	{"look for old archives and remove them, but keep Rome", []step{{
		{"delete_files", `{"reason":"asked","category":"archives","except":["*Rome*"]}`, added(2)},
	}}, "Please review the 2 rows."},
	{"put the subtitles in Subs", []step{
		{{"move_files", `{"folder":"Subs","reason":"asked","kind":"subtitles"}`, `error: "subtitles" is not a kind`}},
		{{"move_files", `{"folder":"Subs","reason":"asked","match":["*.srt"]}`, added(2)}},
	}, "Please review the 2 rows."},
	{"drop the rar files", []step{{
		{"delete_files", `{"reason":"asked","match":["*.rar"]}`, added(3)},
	}}, "Please review the 3 rows."},
	{"get rid of all the scans over 3 years old", []step{{
		{"delete_files", `{"reason":"asked","match":["*scan*"],"older_than":"3y"}`, added(5)},
	}}, "Please review the 5 rows."},
	{"gather all my fonts in a folder named Type", []step{{
		{"move_files", `{"folder":"Type","reason":"asked","kind":"fonts"}`, added(4)},
	}}, "Please review the 4 rows."},
	{"the math2 files go in School/Maths, and songs in Tunes", []step{{
		{"move_files", `{"folder":"School/Maths","reason":"asked","match":["*math2*"]}`, added(4)},
		{"move_files", `{"folder":"Tunes","reason":"asked","kind":"audio"}`, added(3)},
	}}, "Please review the 7 rows."},
	{"move all the stuff about football to Sport", []step{{
		{"sort_by_meaning", `{"folders":["Sport"],"guide":"football"}`, added(6)},
	}}, "Please review the 6 rows."},
	{"I gave up chess, so bin what is about it", []step{
		{{"list_directory", `{"view":"names"}`, `f9730 "Sicilian defence.epub"` + "\n" + `f9380 "sonnets.epub"` + "\n" + `f9560 "rook endings.txt"`}},
		{{"delete_files", `{"reason":"chess","ids":["f9730","f9560"]}`, added(2)}},
	}, "Please review the 2 rows."},
	{"where did the map go?", []step{{
		{"list_directory", `{"match":["**/*map*"]}`, `f9250 "Walks/map.png" 2.0 MB`},
	}}, "It is Walks/map.png."},
	{"have I got anything on birds?", []step{{
		{"list_directory", `{"view":"names"}`, `f9380 "sonnets.epub"` + "\n" + `f9120 "barn owls.txt"`},
	}}, "Yes: barn owls.txt."},
}

// added ends as a real result does, so that the answer after it shows that the last line is not worth repeating.
func added(rows int) string {
	return fmt.Sprintf("added %d pending rows\n%d loose files have no row", rows, 20-rows)
}

// Messages returns the examples as a conversation that a request can follow.
func Messages() []model.Message {
	var messages []model.Message
	for _, e := range all {
		messages = append(messages, model.Message{Role: model.User, Text: e.request})
		for _, s := range e.steps {
			messages = append(messages, s.messages(len(messages))...)
		}
		messages = append(messages, model.Message{Role: model.Assistant, Text: e.answer})
	}
	messages[0].Note = fmt.Sprintf("The first %d requests are examples, about another folder.", len(all))
	// Without this a model answers from the examples, and takes their ids for real ones.
	return append(messages,
		model.Message{Role: model.User, Text: "The examples end here. From now on it is my own folder, with other files."},
		model.Message{Role: model.Assistant, Text: "I have not seen your folder yet, so I will call the tools for each request."})
}

// messages numbers the calls by their place in the conversation, with the nine letters and digits that every server takes.
func (s step) messages(place int) []model.Message {
	messages := []model.Message{{Role: model.Assistant}}
	for i, c := range s {
		id := fmt.Sprintf("example%02d", place+i)
		messages[0].Calls = append(messages[0].Calls, model.Call{ID: id, Name: c.tool, Args: c.args})
		messages = append(messages, model.Message{Role: model.Tool, CallID: id, Text: c.result})
	}
	return messages
}
