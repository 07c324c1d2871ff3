package session

import (
	"context"
	"sync"
	"sync/atomic"

	"neaten/sandbox/journal"
	"neaten/trace"
)

// Watcher starts watching the root, and signals when its entries have changed.
type Watcher func(context.Context) (<-chan struct{}, error)

// Live runs a session in the background for a screen. It takes requests, and reports all that happens on one channel.
// It decides what waits for what: a turn waits for the scan and for the turns before it, and a refresh waits until
// nothing else is going on.
type Live struct {
	session *Session
	feed    *feed
	turns   *turnQueue
	jobs    *jobRunner
	cancel  context.CancelFunc

	paused atomic.Bool
	// mayRefresh is signalled when something that a refresh waits for has ended.
	mayRefresh signal
	// planEdited is signalled when the items that are left alone may have changed.
	planEdited signal
	// listing keeps the lists of those items in the order in which they were made.
	listing sync.Mutex
	// open is held for reading by each call to Do, so that Close can wait for them.
	open sync.RWMutex
	// merging is held for reading by each call to Do too, so that no request meets half of an outside agent's change.
	merging sync.RWMutex
}

// signal wakes a goroutine. Signals that it has not yet received merge into one.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Start loads the session, and then works on the first request if there is one. The caller must Close the result.
func Start(ctx context.Context, s *Session, first string, watch Watcher) *Live {
	l := &Live{session: s, mayRefresh: make(signal, 1), planEdited: make(signal, 1)}
	ctx, l.cancel = context.WithCancel(ctx)
	l.feed = &feed{session: s, ctx: ctx, events: make(chan Event, feedBuffer)}
	l.jobs = &jobRunner{feed: l.feed, ended: l.jobEnded}
	l.turns = &turnQueue{session: s, feed: l.feed, added: make(signal, 1), ended: l.mayRefresh, listLeftAlone: l.listLeftAlone}
	s.Observe(func(e trace.Event) { l.feed.send(Traced{Event: e}) })
	if first != "" {
		l.turns.add(first)
	}
	l.jobs.start(Scanning, func(ctx context.Context) Event { return l.load(ctx, watch) })
	return l
}

// Events is never closed. Work waits while its buffer is full.
func (l *Live) Events() <-chan Event { return l.feed.events }

// Do carries out a request, and sends its answer and then Handled. For a turn or a job it returns once that has been
// started. It can take a while, and must not be called by the goroutine that reads the events.
func (l *Live) Do(request Request) {
	l.open.RLock()
	defer l.open.RUnlock()
	if l.feed.ctx.Err() != nil {
		return
	}
	l.merging.RLock()
	defer l.merging.RUnlock()
	revision := l.session.Plan().Revision()
	answer := request.run(l)
	l.feed.send(answer, Handled{})
	// An item keeps a row through any decision, so those leave the list of what is left alone as it is.
	if _, decided := answer.(Decided); !decided && l.session.Plan().Revision() != revision {
		l.planEdited.raise()
	}
}

// PauseRefresh keeps changes in the folder, and those of outside agents, out of the plan while the person is
// answering a question about it.
func (l *Live) PauseRefresh(paused bool) {
	was := l.paused.Swap(paused)
	if was != paused {
		l.mayRefresh.raise()
	}
}

// Close stops all work and waits for it. It returns the last status, and the report of every run, also of one that
// it cut short.
func (l *Live) Close() (Status, []journal.Report) {
	l.cancel()
	l.open.Lock()
	defer l.open.Unlock()
	l.feed.workers.Wait()
	l.session.Observe(nil)
	return l.feed.current(), l.jobs.reports
}

func (l *Live) load(ctx context.Context, watch Watcher) Event {
	// The watch starts first, so that nothing which arrives during the scan is missed.
	changes, watchErr := watch(l.feed.ctx)
	if err := l.loadPatiently(ctx); err != nil {
		return LoadFailed{Err: err}
	}
	l.feed.sendPlan()
	l.feed.send(l.outsideRows())
	if l.feed.current().Turn == NoTurn {
		l.listLeftAlone()
	}
	l.feed.spawn(l.countTrash)
	l.feed.spawn(l.turns.serve)
	l.feed.spawn(l.relistAfterEdits)
	l.feed.spawn(func() { l.refreshOnChange(changes) })
	if watchErr != nil {
		return WatchFailed{Err: watchErr}
	}
	return nil
}

func (l *Live) relistAfterEdits() {
	for wait(l.feed.ctx, l.planEdited) {
		l.listLeftAlone()
	}
}

func (l *Live) refreshOnChange(changes <-chan struct{}) {
	for wait(l.feed.ctx, changes) {
		for l.paused.Load() || l.feed.current().Busy() {
			if !wait(l.feed.ctx, l.mayRefresh) {
				return
			}
		}
		added, err := l.session.Refresh(l.feed.ctx)
		l.listLeftAlone()
		if added > 0 {
			l.feed.send(Refreshed{Added: added})
		}
		l.feed.send(failure(err))
	}
}

func (l *Live) listLeftAlone() {
	l.listing.Lock()
	defer l.listing.Unlock()
	l.feed.send(LeftAloneChanged{Items: l.session.LeftAlone()})
}

func (l *Live) countTrash() {
	items, bytes := l.session.Disk.InTrash()
	l.feed.send(TrashChanged{Items: items, Bytes: bytes})
}

// startRun has the journal change the disk.
func (l *Live) startRun(job Job, run func(context.Context, Progress) (journal.Report, error)) Event {
	return l.jobs.start(job, func(ctx context.Context) Event {
		report, err := run(ctx, func(done, total int) { l.jobs.progress(int64(done), int64(total)) })
		return RunEnded{Report: report, Err: err}
	})
}

// jobEnded starts what follows from a job. What an undo has put back is planned again, if that costs nothing.
func (l *Live) jobEnded(outcome Event) {
	l.mayRefresh.raise()
	switch outcome := outcome.(type) {
	case Compared:
		l.planEdited.raise()
	case RunEnded:
		l.planEdited.raise()
		if outcome.Report.Work == journal.Undoing {
			l.turns.tidyAgain()
		}
		l.countTrash()
	}
}

// wait receives from a channel, and reports false if it is closed or ctx ends first.
func wait(ctx context.Context, signals <-chan struct{}) bool {
	select {
	case _, open := <-signals:
		return open && ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
