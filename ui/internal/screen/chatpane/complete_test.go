package chatpane

import (
	"os"
	"path/filepath"
	"testing"

	"neaten/sandbox"
)

func TestAFolderIsCompletedWhereOneCanStand(t *testing.T) {
	dir := t.TempDir()
	for _, folder := range []string{"Old Stuff/Trips", "Documents", ".git"} {
		if err := os.MkdirAll(filepath.Join(dir, folder), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	root, err := sandbox.Open(dir, sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	snapshot, err := root.Scan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{
		"move pdfs to do": "move pdfs to Documents", "tidy the old s": "tidy the Old Stuff", "zips in old stuff/": "zips in Old Stuff/Trips",
		"do": "", "delete do": "", "move pdfs to Documents": "", "move pdfs to .g": "", "move pdfs to ../": "", "move pdfs to ": "",
	} {
		if got := complete(typed, snapshot).text; got != want {
			t.Errorf("%q becomes %q, want %q", typed, got, want)
		}
	}
}

func TestAnExampleShowsWhileARequestIsBegun(t *testing.T) {
	d := chat(t)
	d.Press("gro")
	d.Shows("such as: group photos by year")
	if example := exampleFor("group the videos"); example != "" {
		t.Errorf("a whole request gets %q", example)
	}
}
