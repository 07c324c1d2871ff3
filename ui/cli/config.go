package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"neaten/ui/internal/settings"
	"neaten/ui/internal/show"
)

type configJSON struct {
	Format int              `json:"format"`
	Config string           `json:"config"`
	Rules  string           `json:"rules,omitempty"`
	State  string           `json:"state,omitempty"`
	Values []settings.Value `json:"values,omitempty"`
}

func (c *cli) configCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Show each setting in force, and where it came from",
		Long:  "Config shows the settings and rules in force. Flags beat NEATEN_* variables, which beat config.toml.",
		Example: `  neaten config
  neaten config init`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := loadSettings(cmd)
			if err != nil {
				return err
			}
			return c.printConfig(s)
		},
	}
	addModelFlags(cmd)
	addLookFlags(cmd)
	cmd.AddCommand(&cobra.Command{
		Use:   "init",
		Short: "Write a commented config.toml, never over a file",
		Args:  arguments(0, 0),
		RunE:  func(*cobra.Command, []string) error { return c.initConfig() },
	})
	return cmd
}

func (c *cli) printConfig(s settings.Settings) error {
	p := s.Places
	if c.json {
		return printJSON(c.out, configJSON{Format: jsonFormat, Config: p.ConfigFile(), Rules: p.RulesFile(), State: p.State, Values: s.Values()})
	}
	fmt.Fprintf(c.out, "settings  %s\nrules     %s\nstate     %s\n\n", show.Path(p.ConfigFile()), show.Path(p.RulesFile()), show.Path(p.State))
	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "KEY\tFROM\tVALUE")
	for _, v := range s.Values() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", show.Safe(v.Key), show.Safe(v.Source), show.Safe(v.Value))
	}
	return table.Flush()
}

func (c *cli) initConfig() error {
	path, err := settings.Init(settings.Locate())
	if err != nil {
		return err
	}
	if c.json {
		return printJSON(c.out, configJSON{Format: jsonFormat, Config: path})
	}
	fmt.Fprintf(c.out, "Wrote %s. Every setting in it is a comment until you choose it.\n", show.Path(path))
	return nil
}
