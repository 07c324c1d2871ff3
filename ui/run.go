// Package ui is the full screen: the plan under review, the chat, the trace and their dialogs.
package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"neaten/sandbox/hint"
	"neaten/ui/internal/console"
	"neaten/ui/internal/core/mcpserver"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/core/watch"
	"neaten/ui/internal/screen/theme"
	"neaten/ui/internal/termquery"
)

// quietPeriod is how long the folder must have been left alone before it is listed again.
const quietPeriod = 700 * time.Millisecond

func init() { termquery.Restore() }

// Options say how the screen starts. The zero value is ready to use.
type Options struct {
	// Ask is the first request, in place of the usual one.
	Ask string
	// Theme is "light" or "dark". Anything else follows the terminal.
	Theme string
	// ASCII draws without symbols from beyond ASCII.
	ASCII bool
	// Out gets the summary that stays in the scrollback. Nil means standard output.
	Out io.Writer
}

// Run shows the screen on the process's terminal until the person quits, and loads s as it starts.
// It returns context.Canceled after ctrl-c or when ctx ends. By then all work on s has stopped.
func Run(ctx context.Context, s *session.Session, opts Options) error {
	m := start(ctx, s, opts, theme.Detect(opts.Theme, opts.ASCII, os.Getenv))
	mcpserver.Host(m.live, s)
	err := console.Run(ctx, m)
	status, reports := m.live.Close()
	for _, line := range summary(s, status, reports) {
		fmt.Fprintln(cmp.Or[io.Writer](opts.Out, os.Stdout), m.theme.Symbols(line))
	}
	switch {
	case ctx.Err() != nil:
		return context.Canceled
	case errors.Is(err, tea.ErrProgramPanic):
		return hint.New("the screen has crashed", "please report the text above; the plan is saved, so you can start neaten again")
	case err != nil:
		return hint.Errorf("the plan is saved, so you can start neaten again", "the terminal cannot be used: %w", err)
	}
	return m.exit.Err
}

// start sets the session to work, and returns the model that shows it. Only the built-in planner starts unasked.
func start(ctx context.Context, s *session.Session, opts Options, t *theme.Theme) *model {
	first := opts.Ask
	if s.Info().Builtin {
		first = cmp.Or(first, session.Tidy)
	}
	m := newModel(s.Root().Path(), s.TracePath(), s.Info(), first, t)
	m.autoTheme = opts.Theme != "light" && opts.Theme != "dark"
	m.live = session.Start(ctx, s, first, func(ctx context.Context) (<-chan struct{}, error) {
		return watch.Changes(ctx, s.Root().Path(), quietPeriod)
	})
	return m
}
