package session

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sourcegraph/conc"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/plan"
	"neaten/trace"
	"neaten/ui/internal/format"
)

var errNotLoaded = hint.New("the folder is still being scanned", "try again in a moment")

// Load scans the root and the libraries, opens the saved plan, checks it against the disk as it is now, and runs the rules.
// If the root cannot be changed, a notice says so before anyone reviews a plan for it.
func (s *Session) Load(ctx context.Context) error { return s.load(ctx, nil) }

func (s *Session) load(ctx context.Context, libraries func() []sandbox.LibraryScan) error {
	s.Disk.work.Lock()
	defer s.Disk.work.Unlock()
	snapshot, err := s.scanAndOpenWith(ctx, libraries)
	if err != nil {
		return err
	}
	if err := s.root.Writable(); err != nil {
		s.events.notice(err.Error())
	}
	s.Plan().Rebase(snapshot)
	s.current.kit().Prepare()
	if s.opts.Settings.Tools.Deep {
		s.current.kit().ProposeDeep()
	}
	return s.Plan().Err()
}

// scanAndOpen scans the root and the libraries and opens the plan, all at once. The plan is not yet rebased.
func (s *Session) scanAndOpen(ctx context.Context) (*sandbox.Snapshot, error) {
	return s.scanAndOpenWith(ctx, nil)
}

// scanAndOpenWith leaves the libraries to the caller, unless that function is nil. It is called after the root's scan.
func (s *Session) scanAndOpenWith(ctx context.Context, libraries func() []sandbox.LibraryScan) (*sandbox.Snapshot, error) {
	s.loadMarks()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var opening conc.WaitGroup
	if libraries == nil {
		scans := s.root.AllowLibraries(s.opts.Settings.Libraries)
		opening.Go(func() { scans = s.scanLibraries(ctx, scans) })
		libraries = func() []sandbox.LibraryScan { return scans }
	}
	var openErr error
	opening.Go(func() {
		openErr = s.openPlan(ctx)
		if openErr != nil {
			cancel()
		}
	})
	began := time.Now()
	snapshot, err := s.root.Scan(ctx)
	took := time.Since(began)
	opening.Wait()
	if err := cmp.Or(openErr, err, ctx.Err()); err != nil {
		return nil, err
	}
	s.events.emit(trace.Event{Kind: trace.Scanned, Count: snapshot.Top().Files(), Bytes: snapshot.Top().Bytes(), Millis: trace.Millis(took)})
	return snapshot.WithLibraries(libraries()), nil
}

// openPlan also tells the plan, and the person, what a crash left behind.
func (s *Session) openPlan(ctx context.Context) error {
	if s.opts.Scratch || s.current.Load().saved {
		return nil
	}
	s.Disk.reportRecoveries()
	p, err := plan.OpenContext(ctx, s.Disk.journal.Dir(), s.opts.Fresh)
	if err != nil {
		return err
	}
	if n := p.Doubted(); n > 0 {
		s.events.notice("The last changes to the plan could not be saved, so " + format.Count(n, "approval") + " must be given again.")
	}
	if (p.Unsettled() || s.Disk.recoveries > 0) && !s.opts.Fresh {
		err = s.Disk.replay(p)
	}
	return errors.Join(err, s.adopt(p, true), s.loadKeeps())
}

// Attach opens the saved plan without a scan, so that an undo or a purge is recorded in it, and reports a recovery.
// Those go on without a plan that cannot be opened.
func (s *Session) Attach() {
	s.Disk.work.Lock()
	defer s.Disk.work.Unlock()
	if err := s.openPlan(context.Background()); err != nil {
		s.events.notice(err.Error())
	}
}

// Refresh lists the root again after files have come or gone, and looks for the libraries that were missing.
// It runs the rules and, if the built-in planner has
// tidied the folder, proposes for the new files; it never calls a model. It counts the rows added.
func (s *Session) Refresh(ctx context.Context) (added int, err error) { return s.refreshAt(ctx, nil) }

// refreshAt is Refresh that also lists these folders again.
func (s *Session) refreshAt(ctx context.Context, folders []sandbox.Place) (added int, err error) {
	s.Disk.work.Lock()
	defer s.Disk.work.Unlock()
	earlier := s.Plan().Snapshot()
	if earlier == nil {
		return 0, errNotLoaded
	}
	missing := missingLibraries(earlier)
	snapshot, err := earlier.RefreshAt(ctx, append(folders, missing...))
	if err != nil {
		return 0, err
	}
	s.Plan().Rebase(snapshot)
	if len(missingLibraries(snapshot)) < len(missing) {
		added = s.current.kit().Refile()
	}
	added += s.current.kit().Prepare()
	if s.tidied.Load() && s.Info().Builtin {
		added += s.current.kit().ProposeNew(earlier)
	}
	return added, s.Plan().Err()
}

// Compare reads files to find exact duplicates, proposes them, and counts the rows added.
func (s *Session) Compare(ctx context.Context, progress func(done, total int64)) (added int, err error) {
	s.Disk.work.Lock()
	defer s.Disk.work.Unlock()
	if s.Plan().Snapshot() == nil {
		return 0, errNotLoaded
	}
	snapshot, err := s.Plan().Snapshot().Compare(ctx, progress)
	if err != nil {
		return 0, err
	}
	s.Plan().Rebase(snapshot)
	return s.current.kit().ProposeDuplicates(), s.Plan().Err()
}
