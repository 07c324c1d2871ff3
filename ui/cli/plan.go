package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/trace"
	"neaten/ui/internal/core/session"
)

// planOptions holds the flags of the commands that run the agent.
type planOptions struct {
	session.Options
	ask                 string
	compare, deep, tree bool
	list                listOptions
}

// planOutcome is what came of a request, or of a list of paths.
type planOutcome struct {
	session.Turn
	// understood is nil unless the built-in planner had the request.
	understood *bool
	refused    []refusal
}

func (o planOptions) sessionOptions() session.Options {
	o.Settings.Tools.Deep = o.deep
	return o.Options
}

func (o *planOptions) addFlags(cmd *cobra.Command) {
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error { return refuseEmpty(cmd, "ask") }
	cmd.Flags().StringVar(&o.ask, "ask", "", "what you want done, in plain `WORDS` (default \""+session.Tidy+"\")")
	cmd.Flags().BoolVar(&o.deep, "deep", false, "also propose big old files in subfolders, and the node_modules, .venv and target of idle projects")
	cmd.Flags().BoolVar(&o.Fresh, "fresh", false, "start again: forget the saved plan, and what you approved and rejected")
	cmd.Flags().BoolVar(&o.Force, "force", false, "plan even your home folder, a system folder, a project or an app")
	addLibraryFlag(cmd)
	addModelFlags(cmd)
}

func planCommand(p *program) *cobra.Command {
	var opts planOptions
	var against string
	cmd := &cobra.Command{
		Use:   "plan DIR",
		Short: "Propose moves and deletes, without changing anything",
		Long: `Plan looks at a folder and prints what it proposes, one row for each file or folder. It changes nothing there.
The plan is saved, so you can review it on the screen or carry it out with neaten apply.
If you plan again, what you approved and rejected is kept.

With --from it asks no planner, and makes a row for each path in a list. A path may be absolute, or start from DIR
or from the current folder.`,
		Example: `  neaten plan ~/Downloads
  neaten plan ~/Downloads --ask "delete archives older than 2 years"
  neaten plan ~/Downloads --deep --tree
  find ~/Downloads -name '*.iso' -print0 | neaten plan ~/Downloads --from - -0 --trash
  neaten plan ~/Downloads --provider ollama --against builtin`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			settings, err := loadSettings(cmd)
			if err != nil {
				return err
			}
			opts.Dir, opts.Settings = args[0], settings
			if err := opts.list.read(cmd); err != nil {
				return err
			}
			if cmd.Flags().Changed("against") {
				return opts.planAgainst(cmd, p, against)
			}
			return opts.plan(cmd, p)
		},
	}
	opts.addFlags(cmd)
	cmd.Flags().BoolVar(&opts.compare, "compare", false, "read the files to find exact duplicates under any name; nothing leaves this computer")
	cmd.Flags().BoolVar(&opts.tree, "tree", false, "print the folder as it will be if every pending and approved row is applied")
	opts.list.addFlags(cmd)
	cmd.Flags().StringVar(&against, "against", "", "show where a model's plan differs from the `builtin` planner's, and save nothing")
	completeWith(cmd, "against", "builtin")
	return cmd
}

func (o planOptions) plan(cmd *cobra.Command, p *program) error {
	return p.withSession(cmd, o.sessionOptions(), func(s *session.Session) error {
		outcome, err := o.propose(cmd.Context(), s)
		if outcome.Stopped == "" {
			return err
		}
		if p.json {
			err = errors.Join(err, o.printJSON(p.out, s, outcome))
		} else {
			o.printText(p.out, cmd, s, outcome)
		}
		return cmp.Or(err, turnError(outcome.Turn), refusalError(outcome.refused))
	})
}

func (o planOptions) printJSON(w io.Writer, s *session.Session, outcome planOutcome) error {
	head := newPlanJSON(s, outcome.Turn)
	head.Understood = outcome.understood
	if o.tree {
		head.After = new(afterJSON(totalsAfter(s.Plan().Snapshot(), slices.Collect(liveRows(s.Plan())))))
	}
	head.Refused = mapSlice(outcome.refused, func(r refusal) pathJSON { return newPathJSON(sandbox.Path(r.path), r.why.Error()) })
	return printPlanJSON(w, head, mapSeq(liveRows(s.Plan()), newRowJSON), s.LeftAlone())
}

func (o planOptions) propose(ctx context.Context, s *session.Session) (planOutcome, error) {
	if err := s.Load(ctx); err != nil {
		return planOutcome{}, err
	}
	if o.compare {
		progress := newProgress("comparing")
		_, err := s.Compare(ctx, progress.bytes)
		progress.clear()
		if err != nil {
			return planOutcome{}, err
		}
	}
	if o.list.from != "" {
		return o.list.propose(ctx, s, o.Options)
	}
	return o.runAgent(ctx, s)
}

var limitFlags = map[trace.Reason]string{trace.MaxSteps: "--max-steps", trace.Budget: "--max-tokens or --max-cost"}

func (o planOptions) runAgent(ctx context.Context, s *session.Session) (planOutcome, error) {
	if info := s.Info(); info.Remote {
		warn("sending names, sizes and dates to " + info.Destination() + "; never contents or sensitive names")
	}
	turn, err := s.Ask(ctx, cmp.Or(strings.TrimSpace(o.ask), session.Tidy))
	if flags, ok := limitFlags[turn.Stopped]; ok && turn.Err != nil { // the agent's own hint is for the chat
		problem, _ := hint.Split(turn.Err)
		turn.Err = hint.New(problem, "plan again with a higher "+flags)
	}
	outcome := planOutcome{Turn: turn}
	if s.Info().Builtin && turn.Stopped == trace.Finished {
		outcome.understood = new(!turn.NotUnderstood)
	}
	return outcome, err
}

func turnError(turn session.Turn) error {
	err := cmp.Or(turn.Err, errors.New("planning stopped early"))
	switch turn.Stopped {
	case trace.Finished:
		return nil
	case trace.Cancelled:
		return context.Canceled
	case trace.ModelError:
		return err
	}
	return hint.Mark(fmt.Errorf("%s: %w", turn.Stopped, err), errIncomplete)
}
