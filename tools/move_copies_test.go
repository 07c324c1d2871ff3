package tools

import (
	"os"
	"testing"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

func TestADuplicateOfWhatARequestFilesStaysADuplicate(t *testing.T) {
	f := newFixture(t, Options{}, "Uni/x", "Other/x")
	for _, path := range []sandbox.Path{"cs229 a.pdf", "cs229 a (1).pdf", "cs229 b.pdf", "Uni/cs229 b.pdf", "cs229 c.pdf", "Other/cs229 c.pdf"} {
		must(t, os.WriteFile(f.root.Abs(path), []byte("the same"), 0o644))
	}
	f.write()
	const move = `{"folder":"Uni","match":"*cs229*","reason":"r"}`
	f.local("move_files", move)
	f.want("cs229 a.pdf>Uni", "cs229 a (1).pdf!duplicates", "cs229 b.pdf!duplicates", "cs229 c.pdf>Uni")

	f.rows.Decide([]int{f.rowOf("cs229 a (1).pdf").ID}, plan.Rejected)
	f.local("move_files", move)
	if row := f.rowOf("cs229 a (1).pdf"); row.To != "Uni" {
		t.Errorf("after a rejection the row is %+v", row)
	}
}
