package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"neaten/ui/internal/eval"
)

func (c *cli) evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval [NAME]...",
		Short: "Measure a planner's judgement on the golden folders",
		Long:  "Eval plans sample messes in temporary folders, with the built-in planner or your model, and scores the rows against\nthe expected ones. It fails if the scores miss a gate. None of your files is read or sent.",
		Example: `  neaten eval
  neaten eval developer --provider ollama`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return eval.Names(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: c.eval,
	}
	addModelFlags(cmd)
	return cmd
}

func (c *cli) eval(cmd *cobra.Command, names []string) error {
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	for _, name := range names {
		if !slices.Contains(eval.Names(), name) {
			return usagef("there is no golden folder %q; they are %s", name, strings.Join(eval.Names(), ", "))
		}
	}
	meter, done := newMeter("evaluating"), 0
	summary, err := eval.Run(cmd.Context(), s, names, func(eval.Result) {
		done++
		meter.rows(done, cmp.Or(len(names), len(eval.Names())))
	})
	if meter.clear(); len(summary.Folders) == 0 {
		return err
	}
	if c.json {
		err = errors.Join(err, printJSON(c.out, summary))
	} else {
		err = errors.Join(err, eval.Print(c.out, summary))
	}
	if missed := summary.Missed(); err == nil && len(missed) > 0 {
		return fmt.Errorf("a gate is missed: %s", strings.Join(missed, ", and "))
	}
	return err
}
