package cli

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"neaten/sandbox/hint"
	"neaten/ui/internal/eval"
)

func evalCommand(p *program) *cobra.Command {
	var traces string
	cmd := &cobra.Command{
		Use:   "eval [NAME]...",
		Short: "Test how well a planner or a model tidies sample folders and follows requests",
		Long: `Eval has the built-in planner, or your model, tidy some sample folders and follow some requests.
It compares the rows with the expected ones.
It fails if the plans are not good enough to rely on. None of your own files is read or sent.`,
		Example: `  neaten eval
  neaten eval developer --provider ollama
  neaten eval requests --provider llamacpp --keep-traces traces`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return eval.Names(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, names []string) error { return evaluate(cmd, p, names, traces) },
	}
	addModelFlags(cmd)
	cmd.Flags().StringVar(&traces, "keep-traces", "", "keep the trace of each tidy and request in this `folder`")
	return cmd
}

func evaluate(cmd *cobra.Command, p *program, names []string, traces string) error {
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	for _, name := range names {
		if !slices.Contains(eval.Names(), name) {
			return usageError("use one of "+strings.Join(eval.Names(), ", "), "there is no sample folder %q", name)
		}
	}
	progress := newProgress("evaluating")
	summary, err := eval.Run(cmd.Context(), eval.Options{Settings: s, Only: names, Traces: s.Places.Expand(traces), Progress: progress.rows})
	progress.clear()
	if summary.Empty() {
		return cmp.Or(err, usageError("choose one with --provider", "those requests need a language model"))
	}
	if p.json {
		err = errors.Join(err, printJSON(p.out, summary))
	} else {
		err = errors.Join(err, eval.Print(p.out, summary))
	}
	if shortfalls := summary.Shortfalls(); err == nil && len(shortfalls) > 0 {
		return hint.Errorf("review this planner's rows with care, or try another model", "the plans are not good enough: %s", strings.Join(shortfalls, ", and "))
	}
	return err
}
