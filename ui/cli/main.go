// Package cli is neaten's command line.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"neaten/agent"
	"neaten/sandbox/hint"
	"neaten/sandbox/journal"
	"neaten/trace"
	"neaten/ui/internal/core/config"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/format"
)

// The exit codes.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitIncomplete  = 3
	exitInterrupted = 130
)

// Errors are marked with these to give them their exit codes.
var (
	errUsage      = errors.New("bad usage")
	errIncomplete = errors.New("not all was done")
)

// usageError is hint.Errorf for a mistake on the command line.
func usageError(advice, format string, args ...any) error {
	return hint.Mark(hint.Errorf(advice, format, args...), errUsage)
}

// program is what all commands share.
type program struct {
	// out is buffered, since a plan can have a million lines. Whatever waits or streams flushes it first.
	out      *bufio.Writer
	json     bool
	shutdown shutdown
}

// Main runs the command in os.Args, and returns the exit code. The caller should then exit: after a signal, Main does
// not wait for work that is stuck.
func Main() int {
	limitHeapGrowth()
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	p := &program{out: bufio.NewWriterSize(os.Stdout, 64<<10)}
	done := make(chan int, 1)
	go func() { done <- p.run(ctx) }()
	return p.shutdown.wait(ctx, done)
}

func (p *program) run(ctx context.Context) int {
	root := rootCommand(p)
	root.SetArgs(commandLine())
	err := root.ExecuteContext(ctx)
	if flushErr := p.out.Flush(); err == nil && flushErr != nil {
		err = hint.Errorf("check the file or the program that it goes to", "cannot write the output: %w", flushErr)
	}
	code := exitCode(err)
	if code == exitDone || code == exitInterrupted {
		return code
	}
	warn(format.Error(err))
	if mousetrap.StartedByExplorer() && hasTerminal() { // the window closes with the program
		_, _ = ask(ctx, "Press Enter to close this window.")
	}
	return code
}

func exitCode(err error) int {
	is := func(kinds ...error) bool {
		return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
	}
	switch {
	case err == nil:
		return exitDone
	case is(context.Canceled):
		return exitInterrupted
	case is(errIncomplete):
		return exitIncomplete
	case is(errUsage, config.ErrFlag, agent.ErrOptions, session.ErrSelector, session.ErrRisky, journal.ErrUnknown):
		return exitUsage
	}
	return exitFailed
}

func rootCommand(p *program) *cobra.Command {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // a double click in Explorer opens the screen, which cobra would refuse
	root := screenCommand(p)
	root.Version = session.Version()
	root.SetVersionTemplate("neaten {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage, root.DisableAutoGenTag = true, true, true
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	root.SetFlagErrorFunc(flagError)
	root.PersistentFlags().BoolVar(&p.json, "json", false, "print JSON instead of text")
	root.AddCommand(demoCommand(p), scanCommand(p), planCommand(p), applyCommand(p), undoCommand(p), historyCommand(p),
		purgeCommand(p), traceCommand(p), watchCommand(p), mcpCommand(), configCommand(p), evalCommand(p), manCommand())
	tightenBuiltins(root)
	return root
}

// withSession opens a folder while use runs, and prints notices as they come.
func (p *program) withSession(cmd *cobra.Command, opts session.Options, use func(*session.Session) error) error {
	opts.Command, opts.Guard, opts.Observe = cmd.CommandPath(), p.shutdown.guard, printNotice
	s, err := session.Open(opts)
	if err != nil {
		return err
	}
	err = use(s)
	if closeErr := s.Close(); closeErr != nil && (err == nil || !errors.Is(err, errors.Unwrap(closeErr))) {
		warn(format.Error(closeErr))
	}
	return err
}

func printNotice(e trace.Event) {
	switch e.Kind {
	case trace.Notice, trace.Progress:
		warn(e.Text)
	case trace.Retry:
		warn(fmt.Sprintf("%s; trying again in %.1f s", e.Error, e.Millis/1000))
	}
}

// preview is where a command lists what it is about to do: beside the question if it asks one, and never in JSON.
func (p *program) preview(yes bool) io.Writer {
	if !yes || p.json {
		return os.Stderr
	}
	return p.out
}
