package journal

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"neaten/sandbox/plan"
)

func TestPromise4OnlyAConfirmedPurgeRemovesAnything(t *testing.T) {
	w := newWorld(t, "a.dmg", "junk/deep/b", "later.dmg")
	first := w.apply(w.trash("a.dmg"), w.trash("junk"))
	if content := string(must(os.ReadFile(first.Entries[0].Now))); content != "a.dmg" || !first.Entries[0].InTrash {
		t.Fatalf("the trash has %q", content)
	}
	theirs := filepath.Join(filepath.Dir(first.Entries[0].Now), "theirs.txt")
	w.check(os.WriteFile(theirs, nil, 0o600))
	confirmed := w.trashed()
	w.apply(w.trash("later.dmg"))
	if report := w.complete(w.purge(confirmed)); report.Freed != int64(len("a.dmg"+"junk/deep/b")) || report.Entries[0].Status != plan.Purged {
		t.Fatalf("freed %d: %s", report.Freed, describe(report))
	}
	if items, bytes := w.j.InTrash(); items != 1 || bytes != int64(len("later.dmg")) {
		t.Errorf("%d items of %d bytes are in the trash", items, bytes)
	}
	w.complete(w.undo(Pick{}))
	if left := w.inBins(); len(left) != 1 || left[0] != "files/theirs.txt" {
		t.Fatalf("the trash holds %q", left)
	}
}

func TestPurgeRefusesWhatIsNotAsItWasTrashed(t *testing.T) {
	w := newWorld(t, "edited.txt", "replaced.txt", "grown/x", "undone.txt", "emptied.txt")
	rows := []*plan.Row{w.trash("edited.txt"), w.trash("replaced.txt"), w.trash("grown"), w.trash("undone.txt"), w.trash("emptied.txt")}
	at, confirmed := w.apply(rows...).Entries, w.trashed()
	w.check(os.WriteFile(at[0].Now, []byte("work done in the trash"), 0o600))
	w.write("other", "replaced.txt")
	w.check(os.Rename(w.abs("other"), at[1].Now))
	w.check(os.WriteFile(filepath.Join(at[2].Now, "new"), nil, 0o600))
	w.undo(Pick{Rows: []int{rows[3].ID}})
	w.check(os.Remove(at[4].Now))
	report := w.purge(confirmed)
	for i, row := range rows[:3] {
		w.wantEntry(report, row, plan.Done, "not as it was")
		must(os.Lstat(at[i].Now))
	}
	w.wantEntry(report, rows[3], plan.Undone, "not in the trash")
	w.wantEntry(report, rows[4], plan.Gone, "no longer in the trash")
	w.wantFiles("undone.txt")
}

func TestPurgeTakesNothingButIdsFromItsCaller(t *testing.T) {
	w := newWorld(t, "a.txt")
	row := w.move("docs", "a.txt")
	e := w.apply(row).Entries[0]
	e.InTrash = true
	w.wantEntry(w.purge([]Entry{e}), row, plan.Done, "not in the trash")
	e.Run = "another"
	_, err := w.j.Purge(t.Context(), []Entry{e}, nil)
	wantError(t, err, "no such row")
	w.wantFiles("docs/a.txt=a.txt")
}

func TestAFileRestoredByHandIsNotTakenForTheNextOfItsName(t *testing.T) {
	w := newWorld(t, "a.txt")
	first := w.apply(w.trash("a.txt"))
	confirmed := w.trashed()
	w.check(os.Rename(first.Entries[0].Now, w.abs("kept.txt")))
	w.write("a.txt", "second")
	w.apply(w.trash("a.txt"))
	w.wantEntry(w.purge(confirmed), confirmed[0].Row, plan.Gone, "no longer in the trash")
	w.complete(w.undo(Pick{}))
	w.wantFiles("kept.txt=a.txt", "a.txt=second")
}

func TestAgeCountsFromTheTrashing(t *testing.T) {
	w := newWorld(t, "old.dmg", "new.dmg")
	w.j.opts.now = func() time.Time { return time.Now().Add(-48 * time.Hour) }
	old := w.apply(w.trash("old.dmg")).Run
	w.reopen()
	w.check(os.Chtimes(w.abs("new.dmg"), time.Time{}, time.Now().AddDate(-3, 0, 0)))
	w.apply(w.trash("new.dmg"))
	for _, pick := range []PurgePick{{OlderThan: 24 * time.Hour}, {Run: old}} {
		if found := must(w.j.Trashed(pick)); len(found) != 1 || found[0].Row.Path() != "old.dmg" {
			t.Errorf("%+v finds %+v", pick, found)
		}
	}
}

func TestAHalfDonePurgeIsMarkedAndNeedsConfirmingAgain(t *testing.T) {
	w := newWorld(t, "junk/1", "junk/2", "junk/3")
	w.apply(w.trash("junk"))
	unlinks := 0
	w.j.opts.hook = func(step, _ string) error {
		if step == "unlink" {
			unlinks++
		}
		if unlinks > 1 {
			return errCrash
		}
		return nil
	}
	_, _ = w.j.Purge(t.Context(), w.trashed(), nil)
	w.reopen()
	if told := w.j.Recovered(); len(told) != 1 || !strings.Contains(told[0].Note, "Purge again") {
		t.Fatalf("recovery says %+v", told)
	}
	left := w.trashed()
	if len(left) != 1 || !left[0].HalfPurged || len(treeOf(left[0].Now)) != 2 {
		t.Fatalf("the trash holds %+v", left)
	}
	w.wantEntry(w.undo(Pick{}), left[0].Row, plan.Undone, "what a purge had left")
}
