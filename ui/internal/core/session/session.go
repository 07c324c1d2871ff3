// Package session is the one core under the screen, the commands, watch and eval: it opens a root, asks the agent,
// records decisions, and has the journal carry them out.
package session

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"neaten/agent"
	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/journal"
	"neaten/sandbox/plan"
	"neaten/tools"
	"neaten/trace"
	"neaten/ui/internal/core/config"
)

// ErrRisky matches the refusal of a folder that is only planned with Force.
var ErrRisky = errors.New("risky folder")

// CheckRisk returns an error that matches ErrRisky if the root is such a folder.
func CheckRisk(root *sandbox.Root) error {
	risk := root.Risk()
	if risk == "" {
		return nil
	}
	return hint.Mark(hint.Errorf("name a folder such as Downloads, or add --force if you mean it", "%s is %s", root.Path(), risk), ErrRisky)
}

// Options say which folder to open, and for what.
type Options struct {
	Dir string
	// Force plans a folder that sandbox.Root.Risk warns of.
	Force bool
	// Fresh forgets the saved plan and its decisions.
	Fresh bool
	// Scratch works on an empty plan that is not saved. It takes no lock, and cannot change the disk.
	Scratch bool
	// NoAgent opens the folder to apply, undo or purge only, so no model needs to be usable.
	NoAgent bool
	// ListsLeft says that LeftAlone is called after the run, so that even with NoAgent the folder must be listed again.
	ListsLeft bool
	// Command names the command, for the trace and for whoever finds the lock held.
	Command  string
	Settings config.Settings
	// Traces is the folder for the trace, if not the usual one.
	Traces string
	// Untraced writes no trace, for a caller whose own trace outlasts the session.
	Untraced bool
	// Brief promises to close within moments, so that another neaten waits for the lock.
	Brief bool
	// Observe is as Session.Observe.
	Observe func(trace.Event)
	// Guard, if not nil, is called before the journal changes the disk, and what it returns once the plan has the outcome.
	Guard func() (release func())
}

// Session is one open root. It is safe for concurrent use.
type Session struct {
	// Edit changes the plan as the person says, and Disk carries it out.
	Edit *Editor
	Disk *Disk

	opts    Options
	root    *sandbox.Root
	events  *recorder
	current *workspace
	// tidied is set once the built-in planner has been asked for a plain tidy.
	tidied atomic.Bool
	// noted is set once the person has had the notes on their rules.
	noted atomic.Bool
}

// workspace holds the plan, with the tools and the agent that work on it. They are replaced together when the saved
// plan is opened; until then they belong to an empty one.
type workspace struct{ atomic.Pointer[parts] }

type parts struct {
	plan  *plan.Plan
	kit   *tools.Kit
	agent *agent.Agent
	saved bool
}

func (w *workspace) plan() *plan.Plan { return w.Load().plan }

func (w *workspace) kit() *tools.Kit { return w.Load().kit }

// Open checks the folder and the model's options, and takes the lock. It returns at once: Load does the slow part.
func Open(opts Options) (*Session, error) {
	root, err := sandbox.Open(opts.Settings.Places.Expand(opts.Dir), opts.Settings.Sandbox)
	if err != nil {
		return nil, err
	}
	opts.Traces = cmp.Or(opts.Traces, opts.Settings.Places.Traces())
	s := &Session{opts: opts, root: root, events: &recorder{}, current: &workspace{}}
	s.Edit = &Editor{current: s.current, events: s.events, places: opts.Settings.Places}
	s.Disk = &Disk{root: root, current: s.current, events: s.events, edit: s.Edit, guard: opts.Guard, exitsNext: opts.NoAgent && !opts.ListsLeft}
	s.Observe(opts.Observe)
	if err := s.start(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Session) start() (err error) {
	if err := s.adopt(plan.New(nil), false); err != nil {
		return err
	}
	if err := CheckRisk(s.root); err != nil && !s.opts.Force && !s.opts.NoAgent {
		return err
	}
	places := s.opts.Settings.Places
	if !s.opts.Scratch {
		s.Disk.journal, err = journal.Open(s.root, journal.Options{State: places.State, Data: places.Data, Holder: s.opts.Command, Brief: s.opts.Brief})
		if err != nil {
			return err
		}
	}
	if s.opts.Untraced {
		return nil
	}
	s.events.file, err = trace.Create(s.opts.Traces, trace.Event{Version: Version(), Root: s.root.Path(), Command: s.opts.Command})
	if s.opts.NoAgent { // a full disk must not stand in the way of the purge that would make room
		return nil
	}
	return hint.Wrap(err, "make room on that disk, or set XDG_STATE_HOME")
}

func (s *Session) adopt(p *plan.Plan, saved bool) (err error) {
	next := &parts{plan: p, kit: tools.New(p.Proposer(), s.opts.Settings.Tools), saved: saved}
	if previous := s.current.Load(); previous != nil && previous.agent != nil {
		next.agent = previous.agent.WithTools(next.kit)
	} else if !s.opts.NoAgent {
		next.agent, err = agent.New(context.Background(), next.kit, s.opts.Settings.Agent)
		if err != nil {
			return err
		}
		next.agent.Inspect(context.Background()) // before any front end says where the names will go
	}
	s.current.Store(next)
	return nil
}

// Close waits for work on the disk to stop, and gives up the lock.
func (s *Session) Close() error {
	s.Disk.work.Lock()
	defer s.Disk.work.Unlock()
	s.Disk.reportRecoveries() // a command that refuses early has recovered them all the same
	var errs []error
	if p := s.current.Load(); p != nil {
		errs = append(errs, p.plan.Close(), s.events.close(s.Usage()))
	}
	if s.Disk.journal != nil {
		errs = append(errs, s.Disk.journal.Close())
	}
	return cmp.Or(append(errs, s.root.Close())...) // an error is one line
}

// Root is the open folder.
func (s *Session) Root() *sandbox.Root { return s.root }

// Places are the folders that neaten uses on this system.
func (s *Session) Places() config.Places { return s.opts.Settings.Places }

// Plan is for reading; changes go through Edit, so that they are traced. Load replaces it.
func (s *Session) Plan() *plan.Plan { return s.current.plan() }

// Agent is nil with Options.NoAgent. Load replaces it.
func (s *Session) Agent() *agent.Agent { return s.current.Load().agent }

// Info describes the model in use.
func (s *Session) Info() agent.Info { return s.Agent().Info() }

// Usage is what the chat has spent.
func (s *Session) Usage() trace.Usage {
	if s.Agent() == nil {
		return trace.Usage{Cost: new(0.0)}
	}
	return s.Agent().Usage()
}

// TracePath is where the session's events are written.
func (s *Session) TracePath() string { return s.events.path() }

// Observe has every later event passed to each, from whichever goroutine made it. That goroutine waits for each.
func (s *Session) Observe(each func(trace.Event)) { s.events.observer.Store(&each) }
