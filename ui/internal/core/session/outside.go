package session

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/plan"
	"neaten/tools"
	"neaten/trace"
)

// idlePoll is how often an outside agent's call looks whether the screen is free.
const idlePoll = 25 * time.Millisecond

// ErrOccupied matches the error of an outside agent's call that has waited in vain. Such an error names no file.
var ErrOccupied = errors.New("the screen is occupied")

var (
	errWorking = hint.Mark(hint.New("neaten's screen is busy scanning, planning or applying, so nothing was done", "try again in a moment"), ErrOccupied)
	errAsking  = hint.Mark(hint.New("the person has a dialog open in neaten, so the plan was not changed", "try again once they have closed it"), ErrOccupied)
)

// Shared is what another process needs to work on a copy of the plan.
type Shared struct {
	Rows      []*plan.Row       `json:"rows,omitempty"`
	Libraries []sandbox.Library `json:"libraries,omitempty"`
	Keeps     []tools.Keep      `json:"keeps,omitempty"`
}

// Merged counts the rows that a draft added, and its changes that were refused.
type Merged struct {
	Added   int `json:"added,omitempty"`
	Refused int `json:"refused,omitempty"`
}

// LoadCopy is Load for a scratch session, with the rows of a plan that a screen has shared. It runs no rules.
func (s *Session) LoadCopy(ctx context.Context, rows []*plan.Row) error {
	copied, err := plan.Copy(rows)
	if err != nil {
		return err
	}
	snapshot, err := s.scanAndOpen(ctx)
	if err != nil {
		return err
	}
	copied.Rebase(snapshot)
	return s.adopt(copied, false)
}

// Keeps returns what the person has asked to keep, which binds an outside agent too.
func (s *Session) Keeps() []tools.Keep { return s.current.kit().Keeps() }

// Go runs work in the background. Close cancels its context and waits for it.
func (l *Live) Go(work func(context.Context)) { l.feed.spawn(func() { work(l.feed.ctx) }) }

// Record adds an outside agent's event to the trace.
func (l *Live) Record(e trace.Event) { l.session.events.emit(e) }

// Share returns the plan once no job or turn is changing it. It waits until ctx ends.
func (l *Live) Share(ctx context.Context) (Shared, error) {
	if err := waitUntilFree(ctx, l.working); err != nil {
		return Shared{}, err
	}
	rows, _ := l.session.Plan().Rows()
	return Shared{Rows: rows, Libraries: allowedLibraries(l.session.Plan().Snapshot()), Keeps: l.session.Keeps()}, nil
}

// Merge takes in what an outside agent changed in its copy of the plan. It waits, until ctx ends, for jobs and turns,
// and for the person to answer any question: what they confirm must be what they were shown.
func (l *Live) Merge(ctx context.Context, agent string, draft plan.Draft) (Merged, error) {
	if err := waitUntilFree(ctx, l.startMerging); err != nil {
		return Merged{}, err
	}
	defer l.merging.Unlock()
	defer l.planEdited.raise()
	// The agent has seen the disk later than the screen, which is told only of changes at the top of the root.
	folders := folderSet{}
	for _, row := range draft.Added {
		if row != nil && row.Validate() == nil {
			folders.addFor(row)
		}
	}
	arrived, err := l.session.refreshAt(l.feed.ctx, slices.Collect(maps.Keys(folders)))
	if arrived > 0 {
		l.feed.send(Refreshed{Added: arrived})
	}
	if err != nil {
		l.feed.send(failure(err))
		return Merged{}, err
	}
	added, refused := l.session.Plan().ProposerFor(agent).Merge(draft)
	l.feed.send()
	return Merged{Added: added, Refused: refused}, nil
}

func (l *Live) working() error {
	if status := l.feed.current(); status.Busy() || !status.Loaded() {
		return errWorking
	}
	return nil
}

// startMerging takes the lock for merging, or says what is in the way. A request is not made to wait for a try.
func (l *Live) startMerging() error {
	if !l.merging.TryLock() {
		return errWorking
	}
	err := l.working()
	if err == nil && l.paused.Load() {
		err = errAsking
	}
	if err != nil {
		l.merging.Unlock()
	}
	return err
}

// waitUntilFree calls try until it succeeds, and returns its last error if ctx ends first.
func waitUntilFree(ctx context.Context, try func() error) error {
	for {
		err := try()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(idlePoll):
		}
	}
}

// outsideRows returns nil if no row of an outside agent waits for the person.
func (l *Live) outsideRows() Event {
	var found OutsideRowsFound
	for row := range l.session.Plan().All() {
		if row.Via == "" || !row.Open() || row.Decision != "" {
			continue
		}
		found.Rows++
		if !slices.Contains(found.Agents, row.Via) {
			found.Agents = append(found.Agents, row.Via)
		}
	}
	if found.Rows == 0 {
		return nil
	}
	return found
}
