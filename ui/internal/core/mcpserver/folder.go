package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/journal"
	"neaten/sandbox/plan"
	"neaten/tools"
	"neaten/trace"
	"neaten/ui/internal/core/session"
)

const (
	// lockPatience is how long a call waits for a neaten that has the lock and takes no calls.
	lockPatience = 2 * time.Second
	lockPause    = 50 * time.Millisecond
)

// folder runs a call on the root as it is now. Between calls it holds no lock, and no handle on the root.
type folder struct {
	opts Options
	// path is the root's real path, and name its name as the agent may see it.
	path, name string
	kit        *tools.Kit
	ids        *idLedger
	screen     screen
	log        *traceFile
}

// openFolder refuses a folder that is missing or risky, without taking the lock.
func openFolder(opts Options) (*folder, error) {
	settings, err := opts.Settings()
	if err != nil {
		return nil, err
	}
	root, err := sandbox.Open(settings.Places.Expand(opts.Dir), settings.Sandbox)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	f := &folder{
		opts: opts, path: root.Path(), name: tools.RootName(root),
		kit:    tools.New(plan.New(nil).Proposer(), settings.Tools),
		ids:    &idLedger{path: meetingPath(settings.Places, root.Path(), ".ids")},
		screen: screen{socket: socketPath(settings.Places, root.Path())},
		log:    &traceFile{dir: settings.Places.Traces(), start: trace.Event{Version: session.Version(), Root: root.Path(), Command: opts.Command}},
	}
	return f, f.checkRoot(root)
}

// record gives an event to the screen's trace, or else to the connection's own.
func (f *folder) record(ctx context.Context, e trace.Event) {
	if _, err := f.screen.ask(ctx, request{Record: &e}); err != nil {
		f.log.write(e)
	}
}

// run looks for the screen anew at each try, since the holder of the lock may be one that is starting or ending.
// A call whose screen has gone is made again, which adds no row twice.
func (f *folder) run(ctx context.Context, via string, call tools.Call) (tools.Result, error) {
	for began := time.Now(); ; time.Sleep(lockPause) {
		result, err := f.runWithScreen(ctx, via, call)
		if errors.Is(err, errNoScreen) {
			result, err = f.runAlone(ctx, via, call)
		}
		if !errors.Is(err, journal.ErrHeld) || ctx.Err() != nil || time.Since(began) > lockPatience {
			return result, err
		}
	}
}

func (f *folder) runAlone(ctx context.Context, via string, call tools.Call) (result tools.Result, err error) {
	opts, err := f.sessionOptions()
	if err != nil {
		return result, err
	}
	opts.Brief, opts.Observe = true, f.log.write
	err = f.withSession(opts, func(s *session.Session) error {
		if err := s.Load(ctx); err != nil {
			return err
		}
		f.kit.SetKeeps(s.Keeps())
		result = f.callTool(ctx, s.Plan().ProposerFor(via), opts.Settings.Tools, call)
		return s.Plan().Err()
	})
	return result, err
}

func (f *folder) runWithScreen(ctx context.Context, via string, call tools.Call) (result tools.Result, err error) {
	shared, err := f.screen.ask(ctx, request{Share: true})
	if err != nil {
		return result, err
	}
	opts, err := f.sessionOptions()
	if err != nil {
		return result, err
	}
	opts.Scratch, opts.Settings.Libraries = true, shared.Libraries // the screen would refuse a row for any other
	var draft plan.Draft
	err = f.withSession(opts, func(s *session.Session) error {
		if err := s.LoadCopy(ctx, shared.Rows); err != nil {
			return err
		}
		f.kit.SetKeeps(shared.Keeps)
		revision := s.Plan().Revision()
		result = f.callTool(ctx, s.Plan().ProposerFor(via), opts.Settings.Tools, call)
		draft = s.Plan().DraftSince(revision, shared.Rows)
		return nil
	})
	if err != nil || draft.Empty() {
		return result, err
	}
	merged, err := f.screen.ask(ctx, request{Merge: &draft, Via: via})
	result.Added = merged.Added
	if merged.Refused > 0 {
		result.Text += fmt.Sprintf("\nbut %d of these changes were not made, since the plan or the files changed meanwhile; review_plan shows what stands", merged.Refused)
	}
	return result, err
}

func (f *folder) sessionOptions() (session.Options, error) {
	settings, err := f.opts.Settings()
	settings.Sandbox.IDs = &f.ids.table
	return session.Options{Dir: f.opts.Dir, Command: f.opts.Command, Settings: settings, NoAgent: true, Untraced: true}, err
}

func (f *folder) withSession(opts session.Options, use func(*session.Session) error) error {
	s, err := session.Open(opts)
	if err != nil {
		return err
	}
	err = f.checkRoot(s.Root())
	if err == nil {
		err = use(s)
	}
	return cmp.Or(err, s.Close())
}

func (f *folder) checkRoot(root *sandbox.Root) error {
	switch {
	case root.Path() != f.path:
		return hint.Errorf("restart the agent", "%s now leads to another folder", f.opts.Dir)
	case f.opts.Force:
		return nil
	}
	return session.CheckRisk(root)
}

func (f *folder) callTool(ctx context.Context, proposer plan.Proposer, opts tools.Options, call tools.Call) tools.Result {
	f.ids.skipUsed()
	defer f.ids.noteUsed()
	f.kit.Rebind(proposer, opts)
	return f.kit.Call(ctx, call)
}
