// Package eval measures a planner's judgement on golden folders.
package eval

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/plan"
	"neaten/trace"
	"neaten/ui/internal/core/config"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/sample"
)

// Result is how a planner did on one golden folder.
type Result struct {
	Folder string `json:"folder"`
	About  string `json:"about"`
	Scores
	// InOrder reports that it listed, analysed, asked for suggestions, proposed and finished, in that order.
	InOrder bool         `json:"workflow_kept"`
	Steps   int          `json:"steps"`
	Usage   trace.Usage  `json:"usage"`
	Stopped trace.Reason `json:"stopped"`
	Error   string       `json:"error,omitempty"`
	Misses  []Miss       `json:"misses"`
}

// Options say what to run.
type Options struct {
	// Settings give the model and its budgets, which hold for each tidy or request by itself. Nothing else of them is used.
	Settings config.Settings
	// Only names the golden folders to run, if not all.
	Only []string
	// Traces is a folder in which the traces are kept, or empty.
	Traces string
	// Progress, if not nil, is called after each tidy or request.
	Progress func(done, total int)
}

// task is a tidy of a golden folder, or with a request that is not nil, one of its requests.
type task struct {
	golden  golden
	request *request
}

// Run has the planner work on golden folders. Nothing of the person's is read or changed.
// A failure to reach the model ends the run with an error, and the summary of what came before.
func Run(ctx context.Context, opts Options) (Summary, error) {
	summary := newSummary()
	tasks, err := tasksOf(opts.Only)
	if err != nil {
		return summary, err
	}
	for i, t := range tasks {
		if err := t.run(ctx, opts, &summary); err != nil {
			summary.Unfinished = true
			return summary, err
		}
		if opts.Progress != nil {
			opts.Progress(i+1, len(tasks))
		}
	}
	return summary, nil
}

func tasksOf(names []string) (tasks []task, err error) {
	if len(names) == 0 {
		names = Names()
	}
	for _, name := range names {
		g, err := loadGolden(name)
		if err != nil {
			return nil, err
		}
		if len(g.requests) == 0 {
			tasks = append(tasks, task{golden: g})
		}
		for i := range g.requests {
			tasks = append(tasks, task{g, &g.requests[i]})
		}
	}
	return tasks, nil
}

// run adds its result to the summary.
func (t task) run(ctx context.Context, opts Options, summary *Summary) (err error) {
	temp, err := os.MkdirTemp("", "neaten-eval-")
	if err != nil {
		return writeError(err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temp)) }()
	s, err := t.golden.open(temp, opts)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if t.request != nil && t.request.needsModel && s.Info().Builtin {
		summary.Requests.Skipped++
		return nil
	}
	err = t.score(ctx, s, summary)
	summary.Provider, summary.Model = s.Info().Provider, s.Info().Model
	return err
}

func (t task) score(ctx context.Context, s *session.Session, summary *Summary) error {
	text := session.Tidy
	if t.request != nil {
		text = t.request.text
	}
	w, err := ask(ctx, s, text)
	switch {
	case err != nil:
		return err
	case t.request != nil:
		summary.Requests.add(t.request.score(t.golden, w))
	default:
		summary.add(t.golden.result(w, !s.Info().Builtin))
	}
	return nil
}

func (g golden) open(temp string, opts Options) (*session.Session, error) {
	in := func(name string) string { return filepath.Join(temp, name) }
	clean := config.Defaults(config.Places{Config: in("config"), State: in("state"), Data: in("data"), Downloads: in("Downloads"), Home: temp})
	clean.Agent = opts.Settings.Agent
	clean.Agent.Guidance = "" // it would pull the model away from the expected rows
	for _, name := range g.libraries() {
		clean.Libraries = append(clean.Libraries, sandbox.Library(in(name)))
	}
	now := time.Now()
	if err := errors.Join(os.Mkdir(clean.Folder, 0o700), sample.Write(clean.Folder, g.entries, now), sample.Write(temp, g.filed, now)); err != nil {
		return nil, writeError(err)
	}
	// Some systems keep temporary folders inside a system folder.
	return session.Open(session.Options{Dir: clean.Folder, Force: true, Scratch: true, Command: "eval", Settings: clean, Traces: opts.Traces})
}

func writeError(err error) error {
	return hint.Errorf("set TMPDIR to another folder", "cannot write a sample folder: %w", err)
}

// work is what a planner did in one turn.
type work struct {
	turn  session.Turn
	rows  []*plan.Row
	tools []string
	steps int
	usage trace.Usage
}

// ask counts a model's error against it once it has answered at all. Until then, the error may be the set-up's.
func ask(ctx context.Context, s *session.Session, request string) (w work, err error) {
	if err := s.Load(ctx); err != nil {
		return w, err
	}
	s.Observe(func(e trace.Event) {
		w.steps = max(w.steps, e.Step)
		if e.Kind == trace.ToolCall {
			w.tools = append(w.tools, e.Tool)
		}
	})
	w.turn, err = s.Ask(ctx, request)
	w.rows, _ = s.Plan().Rows()
	w.usage = s.Usage()
	if err == nil && w.turn.Stopped == trace.ModelError && w.usage.Output == 0 {
		err = w.turn.Err
	}
	return w, cmp.Or(ctx.Err(), err)
}

func (w work) errorText() string {
	if w.turn.Err == nil {
		return ""
	}
	return w.turn.Err.Error()
}

func (g golden) result(w work, lenient bool) Result {
	scores, misses := score(g, w.rows, lenient)
	return Result{
		Folder: g.name, About: g.about, Scores: scores, Misses: misses, InOrder: inOrder(w.tools) && w.turn.Stopped == trace.Finished,
		Steps: w.steps, Usage: w.usage, Stopped: w.turn.Stopped, Error: w.errorText(),
	}
}
