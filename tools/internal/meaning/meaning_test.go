package meaning

import (
	"slices"
	"strings"
	"testing"
)

func TestOnlyLinesThatRepeatTheirNameCount(t *testing.T) {
	const work, taxes, uni, no = 0, 1, 2, Unanswered
	s, err := New([]string{"Work", "Work/Taxes", "~/Documents/Uni"}, "")
	if err != nil {
		t.Fatal(err)
	}
	names := []string{`"a_b.pdf"`, `"c -> Work.txt"`}
	for name, c := range map[string]struct {
		reply string
		cut   bool
		want  []Choice
	}{
		"as asked":            {reply: "1. \"a_b.pdf\" -> Work\n2. \"c -> Work.txt\" -> none", want: []Choice{work, Unsure}},
		"with subjects":       {reply: "1. \"a_b.pdf\" (a report) -> Work\n2. \"c -> Work.txt\" [unknown] -> none", want: []Choice{work, Unsure}},
		"only a subject":      {reply: "1. (a report) -> Work\n2. \"a_b.pdf\" (c -> Work.txt) -> Work", want: []Choice{no, no}},
		"prose and markdown":  {reply: "Sure:\n```\n- 1) A B.pdf → **work/taxes**.\r\n2: c -> Work.txt => `Uni`\n```\nDone!", want: []Choice{taxes, uni}},
		"out of step":         {reply: "1. \"c -> Work.txt\" -> Work\n2. \"a_b.pdf\" -> Work", want: []Choice{no, no}},
		"no names":            {reply: "1. -> Work\n2. Work", want: []Choice{no, no}},
		"unknown numbers":     {reply: "0. a_b.pdf -> Work\n3. a_b.pdf -> Work\n99999999999999999999. a_b.pdf -> Work", want: []Choice{no, no}},
		"unknown folders":     {reply: "1. a_b.pdf -> ../Work2\n2. c -> Work.txt -> Work or Uni", want: []Choice{no, no}},
		"a name's own arrow":  {reply: "2. c -> Work", want: []Choice{no, no}},
		"two answers":         {reply: "1. a_b.pdf -> Work\n1. a_b.pdf -> Uni\n1. a_b.pdf -> Uni", want: []Choice{no, no}},
		"cut inside a folder": {reply: "2. c -> Work.txt -> Uni\n1. a_b.pdf -> Work", cut: true, want: []Choice{no, uni}},
		"cut before a word":   {cut: true, want: []Choice{no, no}},
	} {
		if got := s.Read(names, c.reply, c.cut); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestFoldersMustBeFewAndDistinct(t *testing.T) {
	for _, folders := range [][]string{nil, {"Work", "work/"}, {strings.Repeat("a", 500), strings.Repeat("b", 500)}} {
		if _, err := New(folders, ""); err == nil {
			t.Errorf("%q was accepted", folders)
		}
	}
}

func TestTheExampleIsAQuestionAndItsAnswer(t *testing.T) {
	s, err := New([]string{"Sport", "Music"}, "")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(Example, "\n")[1:]
	question, names := s.Question(len(lines), func(i int) string { return lines[i][len("1. "):] })
	if got := s.Read(names, ExampleAnswer, false); question != Example || !slices.Equal(got, []Choice{0, Unsure, 1, Unsure, 0}) {
		t.Errorf("%s\ngave %v", question, got)
	}
}
