package plan

import (
	"errors"
	"os"
	"testing"
)

// draft has an outside agent work on a copy of the plan.
func (f *fixture) draft(work func(Proposer)) Draft {
	rows, _ := f.Rows()
	copied, err := Copy(rows)
	must(f.t, err)
	copied.Rebase(f.Snapshot())
	revision := copied.Revision()
	work(copied.ProposerFor("helper"))
	return copied.DraftSince(revision, rows)
}

func TestMergeGivesWayToWhatHappenedMeanwhile(t *testing.T) {
	f := newFixture(t, "approved.txt", "kept.txt", "replaced.txt", "free.txt", "dropped.txt")
	f.propose(f.move("approved.txt", "Old"), f.move("kept.txt", "Old"), f.move("dropped.txt", "Old"))
	draft := f.draft(func(pr Proposer) {
		pr.Propose([]Proposal{f.move("approved.txt", "New"), f.move("replaced.txt", "New"), f.move("free.txt", "New")})
		pr.Withdraw([]int{2, 3}, FromAgent)
	})
	f.Decide([]int{1, 2}, Approved)
	f.write("other.txt")
	must(t, os.Rename(f.root.Abs("other.txt"), f.root.Abs("replaced.txt")))
	f.Rebase(f.scan())

	added, refused := f.Proposer().Merge(draft)
	rows, _ := f.Rows()
	if added != 1 || refused == 0 || len(rows) != 3 || rows[0].Status() != Approved || rows[1].Status() != Approved {
		t.Fatalf("added %d and refused %d, leaving %+v", added, refused, rows)
	}
	if row := rows[2]; row.Path() != "free.txt" || row.To != "New" || row.Via != "helper" {
		t.Errorf("the new row is %+v", row)
	}
}

func TestADraftCanOnlyPropose(t *testing.T) {
	f := newFixture(t, "a.txt", "b.txt", "id_rsa")
	draft := f.draft(func(pr Proposer) { pr.Propose([]Proposal{f.move("a.txt", "New"), f.move("b.txt", "New")}) })
	draft.Added[0].Decision, draft.Added[0].Origin = Approved, FromPerson
	draft.Added[1].Members = []Member{{Path: "id_rsa", Identity: f.item("id_rsa").Members[0].Identity()}}
	draft.Added = append(draft.Added, nil, &Row{})
	if added, refused := f.Proposer().Merge(draft); added != 1 || refused != 3 {
		t.Fatalf("added %d and refused %d", added, refused)
	}
	if row := f.row(1); row.Status() != Pending || row.Origin != FromAgent {
		t.Errorf("the row is %+v", row)
	}
}

func TestOnlyARequestReplacesAnOutsideAgentsRow(t *testing.T) {
	f := newFixture(t, "a.txt")
	f.ProposerFor("helper").Propose([]Proposal{f.move("a.txt", "Theirs")})
	usual, junk := f.move("a.txt", "Documents"), f.trash("a.txt", "")
	usual.Usual, junk.Category = true, Junk
	for _, unasked := range []Proposal{usual, junk} {
		if err := f.refusal(unasked); err == nil || errors.Is(err, ErrSame) {
			t.Errorf("%+v gave %v", unasked, err)
		}
	}
	f.propose(f.move("a.txt", "Asked"))
	if row := f.row(2); row.To != "Asked" || row.Via != "" {
		t.Errorf("the row is %+v", row)
	}
}
