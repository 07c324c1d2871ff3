package journal

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"neaten/sandbox"
	"neaten/sandbox/internal/scan"
	"neaten/sandbox/plan"
)

func (w *world) mark(path sandbox.Path) error {
	return w.j.SaveMarks(must(must(w.root.Scan(w.Context())).ToggleMark(path)).Marks)
}

func TestTheFirstFormatOfMarksOpens(t *testing.T) {
	want := sandbox.Marks{
		{Name: "tax law.pdf", Identity: scan.Identity{Inode: 12, Born: 1767225600e9, Size: 3000, Modified: 1767225601e9}},
		{Name: "Bank\xff", Identity: scan.Identity{Inode: 13, Type: scan.Folder, WeakInode: true, Modified: 1767225602e9}},
	}
	if got := must(readMarks(filepath.Join("testdata", "not-sensitive1.json"))); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestPromise7MarksThatCannotBeReadProtect(t *testing.T) {
	for content, words := range map[string]string{"": "damaged", `{"format":1,"marks":[{"na`: "damaged", "{}": "damaged", `{"format":2,"marks":7}`: "newer"} {
		w := newWorld(t, "tax.pdf")
		w.check(w.mark("tax.pdf"))
		w.check(os.WriteFile(filepath.Join(w.j.Dir(), marksFile), []byte(content), 0o600))
		wantError(t, LoadMarks(w.root, w.j.opts.State), words)
		row := w.trash("tax.pdf")
		w.wantEntry(w.apply(row), row, plan.Failed, "protected")

		err := w.mark("tax.pdf")
		if words == "newer" {
			wantError(t, err, words)
			continue
		}
		w.check(err)
		w.check(LoadMarks(w.root, w.j.opts.State))
		w.complete(w.apply(w.trash("tax.pdf")))
	}
}
