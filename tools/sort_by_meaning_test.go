package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"neaten/sandbox/plan"
)

// reader is a model that gives each name the folder that folderOf returns, or no line if that is empty.
type reader struct {
	folderOf func(name string) string
	// before runs ahead of each answer, and its error takes the answer's place.
	before func(number int) error
	sent   []string
}

func (r *reader) Ask(_ context.Context, question Question) (answer Answer, err error) {
	r.sent = append(r.sent, question.Instructions+"\n"+question.Text)
	if r.before != nil {
		err = r.before(len(r.sent))
	}
	for line := range strings.SplitSeq(question.Text, "\n") {
		if folder := r.folderOf(line); folder != "" {
			answer.Text += line + " -> " + folder + "\n"
		}
	}
	return answer, err
}

func (*reader) Progress(string) {}

func always(folder string) *reader { return &reader{folderOf: func(string) string { return folder }} }

func (f *fixture) sort(model Model, args string) Result {
	return f.Call(f.t.Context(), Call{Name: "sort_by_meaning", Args: args, Model: model})
}

// unlikeNames are each in a family of their own.
func unlikeNames(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf("paper %c%c.pdf", 'a'+i/26, 'a'+i%26))
	}
	return names
}

func TestAFamilyIsAskedAboutOnceAndUnsureNamesStay(t *testing.T) {
	f := newFixture(t, Options{}, "Rplot.tiff", "Rplot01.tiff", "Copy of Rplot (2).tiff", "old soup.txt", "xq.txt", "memo.docx", "silent.txt", "Lab/a.txt")
	model := &reader{folderOf: func(name string) string {
		for word, folder := range map[string]string{"Rplot": "Lab", "soup": "Food", "xq": "none", "memo": "Documents"} {
			if strings.Contains(name, word) {
				return folder
			}
		}
		return ""
	}}
	result := f.sort(model, `{"folders":["`+f.item("Lab").ID()+`","Food/{year}","Documents"]}`)
	f.want("Rplot.tiff>Lab", "Rplot01.tiff>Lab", "Copy of Rplot (2).tiff>Lab", "old soup.txt>Food/2020", "memo.docx>Documents")
	sent := strings.Join(model.sent, "\n")
	if strings.Count(sent, "Rplot") != 1 || strings.Count(sent, "silent.txt") != 2 {
		t.Errorf("sent:\n%s", sent)
	}
	if result.Failed || result.Added != 5 || !strings.Contains(result.Text, leftUnsure+" ×1") || !strings.Contains(result.Text, leftUnanswered+" ×1") {
		t.Errorf("result = %+v", result)
	}
	guess, agreed := f.rowOf("Rplot01.tiff"), f.rowOf("memo.docx")
	if guess.Confidence != plan.Check || !strings.Contains(guess.Reason, "a name like its own") || agreed.Confidence != plan.Safe {
		t.Errorf("rows are %+v and %+v", guess, agreed)
	}
}

func TestNumbersThatTellFoldersApartSplitAFamily(t *testing.T) {
	f := newFixture(t, Options{}, "trip 2023.txt", "trip 2024.txt", "CS101 week 1.txt", "CS101 week 2.txt", "CS202 week 1.txt")
	model := always("none")
	f.sort(model, `{"folders":["Trip 2023","Trip 2024","Uni"]}`)
	if sent := model.sent[0]; strings.Count(sent, `"trip `) != 2 || strings.Count(sent, `"CS`) != 2 {
		t.Errorf("sent:\n%s", sent)
	}
}

func TestPromise7SortingByMeaningSendsNoSensitiveName(t *testing.T) {
	f := newFixture(t, Options{}, "invoice-zebra.pdf", "zebra.pem", "Margarethe-notes.txt", "Tax zebra/a.txt")
	model := always("Notes")
	result := f.sort(model, `{"folders":["Notes","`+f.item("Tax zebra").ID()+`"],"match":["**/*"]}`)
	if all := strings.ToLower(strings.Join(model.sent, "\n") + result.Text); strings.Contains(all, "zebra") || strings.Contains(all, "margarethe") {
		t.Errorf("a model would read:\n%s", all)
	}
	f.want("Margarethe-notes.txt>Notes")
}

func TestSortingByMeaningReplacesOnlyTheUndecidedMovesOfATidy(t *testing.T) {
	f := newFixture(t, Options{}, "usual.pdf", "approved.pdf", "asked.pdf", "meanwhile.pdf", "old.zip")
	f.do("delete_files", `{"reason":"r","category":"archives"}`)
	f.do("move_files", `{"folder":"Asked","reason":"r","match":"asked.pdf"}`)
	f.do("move_files", `{"folder":"auto","reason":"r","match":"*"}`)
	f.rows.Decide([]int{f.rowOf("approved.pdf").ID}, plan.Approved)
	model := always("Topic")
	model.before = func(int) error {
		f.rows.Decide([]int{f.rowOf("meanwhile.pdf").ID}, plan.Approved)
		return nil
	}
	f.sort(model, `{"folders":["Topic"]}`)
	f.want("usual.pdf>Topic", "approved.pdf>Documents", "meanwhile.pdf>Documents", "asked.pdf>Asked", "old.zip!archives")
}

func TestSortingThatIsStoppedKeepsItsRowsAndGoesOnFromThem(t *testing.T) {
	f := newFixture(t, Options{}, unlikeNames(70)...)
	model := always("Papers")
	model.before = func(number int) error { return map[int]error{2: errors.New("no line")}[number] }
	if result := f.sort(model, `{"folders":["Papers"]}`); !result.Failed || result.Added != 30 || !strings.Contains(result.Text, leftUnasked+" ×40") {
		t.Errorf("result = %+v", result)
	}
	if result := f.sort(model, `{"folders":["Papers"]}`); result.Failed || result.Added != 40 || len(model.sent) != 4 {
		t.Errorf("after %d questions, result = %+v", len(model.sent), result)
	}
}

func TestSortingByMeaningFailsPlainly(t *testing.T) {
	f := newFixture(t, Options{}, unlikeNames(200)...)
	stubborn := always("Elsewhere")
	for want, result := range map[string]Result{
		"needs a language model": f.sort(nil, `{"folders":["A"]}`),
		"no folder was given":    f.sort(stubborn, `{"folders":[]}`),
		"leave this folder":      f.sort(stubborn, `{"folders":["../A"]}`),
		`"auto" is no folder`:    f.sort(stubborn, `{"folders":["auto"]}`),
		"no usable answer":       f.sort(stubborn, `{"folders":["A"]}`),
	} {
		if !result.Failed || !strings.Contains(result.Text, want) {
			t.Errorf("want %q in %+v", want, result)
		}
	}
	if len(stubborn.sent) != maxUselessReplies {
		t.Errorf("%d questions were sent", len(stubborn.sent))
	}
	f.want()
}
