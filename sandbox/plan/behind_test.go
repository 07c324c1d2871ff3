package plan

import (
	"os"
	"testing"
)

func TestPromise1ARejectionThatCannotBeSavedLeavesNoApproval(t *testing.T) {
	for name, c := range map[string]struct {
		row, doubted int
		mended       bool
		want         Status
	}{
		"lost": {row: 1, doubted: 1, want: Pending}, "saved at the close": {row: 1, mended: true, want: Rejected},
		"no approval ended": {row: 2, want: Approved},
	} {
		f, dir, _ := savedFixture(t)
		f.reopen(dir)
		f.Decide([]int{2}, Pending)
		must(t, f.file.log.Close())
		if f.Decide([]int{c.row}, Rejected); f.Err() == nil {
			t.Fatalf("%s: the change was saved", name)
		}
		if !c.mended {
			f.file = nil // as if killed, or the disk were still full
		}
		for _, doubted := range []int{c.doubted, 0} {
			if f.reopen(dir); f.row(1).Status() != c.want || f.Doubted() != doubted {
				t.Errorf("%s: row 1 is %s, and %d are doubted", name, f.row(1).Status(), f.Doubted())
			}
		}
		if _, err := os.Stat(f.file.path + behindSuffix); err == nil {
			t.Errorf("%s: the plan is still behind", name)
		}
	}
}

func TestAnOldFailureDoesNotOverruleALaterRejection(t *testing.T) {
	f := newFixture(t, "a.txt")
	f.propose(f.move("a.txt", "Out"))
	f.Decide([]int{1}, Approved)
	failure := []Outcome{{Row: f.row(1), Status: Failed, Error: "permission denied", Run: "first"}}
	f.Settle(failure)
	f.Decide([]int{1}, Rejected)
	if f.Settle(failure); f.row(1).Status() != Rejected { // as after a crash, when the whole journal is gone through
		t.Errorf("the row is %s", f.row(1).Status())
	}
}
