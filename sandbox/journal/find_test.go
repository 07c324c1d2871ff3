package journal

import (
	"os"
	"slices"
	"testing"

	"neaten/sandbox/plan"
)

func (w *world) find(text string) []Entry { return Find(must(History(w.opts.State, nil)), text) }

func TestAFileIsFollowedThroughAMoveAndATrashing(t *testing.T) {
	w := newWorld(t, "Plan [v2].txt", "docs/Plan [v2].txt", "other.txt")
	move := w.move("docs", "Plan [v2].txt")
	move.Members[0].As = "renamed.txt"
	w.apply(move, w.move("docs", "other.txt"))
	w.save("docs/renamed.txt", "edited")
	w.apply(w.move("Old", "docs"))
	if found := w.find("plan V2"); len(found) != 1 || found[0].Now != w.abs("Old/docs/renamed.txt") {
		t.Fatalf("found %+v", found)
	}
	w.apply(w.trash("Old/docs/renamed.txt"))
	found := w.find("renamed")
	if len(found) != 2 || found[0].Row.Action != plan.Trash || !found[1].InTrash || string(must(os.ReadFile(found[1].Now))) != "edited" {
		t.Fatalf("found %+v", found)
	}
	if report := w.complete(w.undo(Pick{File: "Plan [v2].txt"})); len(report.Entries) != 3 {
		t.Fatalf("the chain is %s", describe(report))
	}
	w.wantFiles("Plan [v2].txt=edited", "docs/Plan [v2].txt", "docs/other.txt=other.txt")
	if found := w.find("renamed"); found[0].Now != w.abs("Plan [v2].txt") || found[1].Now != found[0].Now || found[0].InTrash {
		t.Fatalf("found %+v", found)
	}
}

func TestFindTakesWordsAndGlobs(t *testing.T) {
	w := newWorld(t, "Summer Trip.JPG", "Summer Trip.xmp", "trip notes.txt", "Café.pdf")
	w.apply(w.move("Images", "Summer Trip.JPG", "Summer Trip.xmp"), w.move("Documents", "trip notes.txt"), w.trash("Café.pdf"))
	for text, want := range map[string][]int{
		"trip": {2, 1}, "trip summer": {1}, "*.jpg": {1}, "*.{txt,pdf}": {2, 3}, "images/*": {1}, "summer t*.jpg": {1},
		"trip *.txt": {2}, "documents": {2}, "cafe\u0301": {3}, "": {2, 1, 3}, "winter": nil, "[": nil,
	} {
		var got []int
		for _, e := range w.find(text) {
			got = append(got, e.Row.ID)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q finds rows %v, want %v", text, got, want)
		}
	}
	if now := w.find("xmp")[0].Now; now != w.abs("Images/Summer Trip.xmp") {
		t.Errorf("the sidecar is said to be at %s", now)
	}
}

func TestFindChecksTheDisk(t *testing.T) {
	w := newWorld(t, "removed.txt", "restored.dmg", "purged.dmg")
	w.apply(w.move("docs", "purged.dmg"))
	report := w.apply(w.trash("restored.dmg"), w.trash("docs/purged.dmg"), w.move("docs", "removed.txt"))
	w.check(os.Rename(report.Entries[0].Now, w.abs("restored.dmg")))
	w.check(os.Remove(w.abs("docs/removed.txt")))
	w.purge(w.trashed())
	for text, want := range map[string]string{"removed": "", "purged": "", "restored": w.abs("restored.dmg")} {
		found := w.find(text)
		if e := found[len(found)-1]; e.Now != want || e.InTrash {
			t.Errorf("%s is said to be at %q, want %q", text, e.Now, want)
		}
	}
}
