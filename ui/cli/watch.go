package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"neaten/sandbox"
	"neaten/ui/internal/show"
	"neaten/ui/internal/watch"
)

func (c *cli) watchCommand() *cobra.Command {
	var opts watch.Options
	var settle string
	cmd := &cobra.Command{
		Use:   "watch DIR",
		Short: "Plan new files as they arrive, and apply your auto rules",
		Long: "Watch adds pending rows to the saved plan when new files have settled, for your next review. It applies only\n" +
			"move rules that you marked auto = true, never calls a model, and waits while the screen is open.",
		Example:           `  neaten watch ~/Downloads`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			opts.Dir = args[0]
			if opts.Settings, err = loadSettings(cmd); err != nil {
				return err
			}
			if settle != "" {
				if opts.Settle, err = parseSettle(settle); err != nil {
					return usagef("--settle: %w", err)
				}
			}
			return watch.Run(cmd.Context(), opts, c.printBatch)
		},
	}
	cmd.Flags().BoolVar(&opts.Force, "force", false, "watch even a home, system, project or bundle folder")
	cmd.Flags().StringVar(&settle, "settle", "", "how long a file must stay unchanged, as a `TIME` such as 30s")
	return cmd
}

func parseSettle(text string) (time.Duration, error) {
	if d, err := time.ParseDuration(text); err == nil && d > 0 {
		return d, nil
	}
	return sandbox.ParseAge(text)
}

// printBatch goes on after a failure to write: the journal has the record, and Main reports the failure at the end.
func (c *cli) printBatch(batch watch.Batch) {
	if c.json {
		_ = printJSON(c.out, batch)
	} else {
		fmt.Fprintln(c.out, show.SafeText(batch.String()))
	}
	_ = c.out.Flush()
}
