package session

import (
	"cmp"

	"neaten/sandbox"
	"neaten/sandbox/journal"
	"neaten/sandbox/plan"
	"neaten/trace"
)

type (
	// OfferMark asks what it would change to mark the item at a path as not sensitive, or to take its mark away.
	OfferMark struct{ Path sandbox.Path }
	// MarkOffered answers OfferMark.
	MarkOffered struct {
		event
		Change sandbox.MarkChange
	}
	// ChangeMark makes and saves a change that the person has confirmed. Only the screen's dialog may ask for it.
	ChangeMark struct{ Change sandbox.MarkChange }
	// MarkChanged answers ChangeMark.
	MarkChanged struct {
		event
		Change sandbox.MarkChange
	}
)

func (r OfferMark) run(l *Live) Event {
	snapshot := l.session.Plan().Snapshot()
	if snapshot == nil {
		return failure(errNotLoaded)
	}
	change, err := snapshot.ToggleMark(r.Path)
	return cmp.Or[Event](failure(err), MarkOffered{Change: change})
}

func (r ChangeMark) run(l *Live) Event {
	if err := l.session.changeMark(r.Change); err != nil {
		return failure(err)
	}
	l.listLeftAlone()
	return MarkChanged{Change: r.Change}
}

// changeMark proposes nothing, so the person's next key finds the same row. A row that is no longer allowed is blocked.
func (s *Session) changeMark(change sandbox.MarkChange) error {
	s.Disk.work.Lock()
	defer s.Disk.work.Unlock()
	if err := s.Disk.journal.SaveMarks(change.Marks); err != nil {
		return err
	}
	s.Plan().Rebase(s.Plan().Snapshot().WithMarks(change.Marks))
	what := "an item is marked as not sensitive"
	if change.Unmarks {
		what = "an item is protected again"
	}
	s.events.emit(trace.Event{Kind: trace.Decision, Text: what, Revision: s.Plan().Revision()})
	return nil
}

// loadMarks comes before a scan. If the marks cannot be read, a notice says so, and the work goes on without them.
func (s *Session) loadMarks() {
	if err := journal.LoadMarks(s.root, s.opts.Settings.Places.State); err != nil {
		s.events.notice(err.Error())
	}
}

// explainProblem is a row's problem for the person: if that is its protection, with the name and the word that give it.
func explainProblem(snapshot *sandbox.Snapshot, row *plan.Row) string {
	if item, ok := snapshot.Item(row.Path()); ok && row.Code == plan.NotPossible {
		if cause := item.Cause(); cause.Protection.Secret() || row.Action == plan.Trash {
			return cause.Explain(row.Problem)
		}
	}
	return row.Problem
}
