package cli

import (
	"os"

	"github.com/spf13/cobra"

	"neaten/ui/internal/core/config"
	"neaten/ui/internal/core/mcpserver"
)

func mcpCommand() *cobra.Command {
	var opts mcpserver.Options
	cmd := &cobra.Command{
		Use:   "mcp DIR",
		Short: "Let an agent that you already use propose rows, over MCP",
		Long: `This command is for an agent's MCP settings. It serves neaten's tools on standard input and output.
The agent sees names, sizes and dates, never contents or sensitive names, and it can only propose.
If the screen is open on the folder, you see its calls and rows as they come. If not, they are saved for your next review.`,
		Example: `  neaten mcp ~/Downloads
  claude mcp add --scope user neaten -- neaten mcp ~/Downloads --library ~/Documents`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Dir, opts.Command = args[0], cmd.CommandPath()
			opts.Settings = func() (config.Settings, error) { return loadSettings(cmd) }
			if isTerminal(os.Stdin) {
				warn("this command is for an agent to start, and waits for its messages; ctrl-c stops it, and " + seeHelp(cmd))
			}
			return mcpserver.Serve(cmd.Context(), opts)
		},
	}
	cmd.Flags().BoolVar(&opts.Force, "force", false, "serve even your home folder, a system folder, a project or an app")
	addLibraryFlag(cmd)
	return cmd
}
