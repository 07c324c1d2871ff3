package cli

import (
	"errors"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// arguments accepts from least to most arguments.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch meant := meantCommand(cmd, args); {
		case len(args) < least:
			return usagef("%s needs a folder; try `%s`", cmd.Name(), firstExample(cmd))
		case meant != "" && most == 0:
			return usagef("%s is not a command; did you mean `%s`?", args[0], meant)
		case meant != "":
			return usagef("%s is neither a command nor a folder; did you mean `%s`?", args[0], meant)
		case len(args) > most && most == 0:
			return usagef("%s takes no argument such as %q; see `%s --help`", cmd.Name(), args[0], cmd.CommandPath())
		case len(args) > most:
			return usagef("%q is one argument too many; put quotes round a path with spaces, or see `%s --help`", args[most], cmd.CommandPath())
		case len(args) > 0 && args[0] == "":
			return usagef("an argument is empty; check the variable that it came from")
		}
		return nil
	}
}

func firstExample(cmd *cobra.Command) string {
	line, _, _ := strings.Cut(cmd.Example, "\n")
	return strings.TrimSpace(line)
}

// meantCommand is the command that the first argument resembles, unless that names something on the disk.
func meantCommand(cmd *cobra.Command, args []string) string {
	if len(args) == 0 || args[0] == "" {
		return ""
	}
	if _, err := os.Lstat(args[0]); err == nil {
		return ""
	}
	if args[0] == "version" && !cmd.HasParent() {
		return cmd.Name() + " --version"
	}
	cmd.SuggestionsMinimumDistance = 2
	if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
		return cmd.CommandPath() + " " + similar[0]
	}
	return ""
}

func flagError(cmd *cobra.Command, err error) error {
	invalid, isValue := errors.AsType[*pflag.InvalidValueError](err)
	if _, fromStrconv := errors.AsType[*strconv.NumError](err); isValue && fromStrconv {
		want := "a whole number"
		if invalid.GetFlag().Value.Type() == "bool" {
			want = "true or false"
		}
		return usagef("--%s: %q is not %s; see `%s --help`", invalid.GetFlag().Name, invalid.GetValue(), want, cmd.CommandPath())
	}
	return usagef("%w; see `%s --help`", err, cmd.CommandPath())
}

// tightenBuiltins makes cobra's own commands refuse a mistake. They would print help and exit with 0, and so fill
// a file of completions with prose.
func tightenBuiltins(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = helpTopic
		case "completion":
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(*cobra.Command, []string) error {
				return usagef("completion needs a shell that it knows; name bash, zsh, fish or powershell")
			}
			for _, shell := range cmd.Commands() {
				shell.Args = arguments(0, 0)
			}
		}
	}
}

func helpTopic(help *cobra.Command, args []string) error {
	if _, rest, err := help.Root().Find(args); err != nil || len(rest) > 0 {
		return usagef("there is no command %q; `neaten --help` lists them", strings.Join(args, " "))
	}
	return nil
}

// refuseEmpty keeps an unset shell variable from widening a command to its default.
func refuseEmpty(cmd *cobra.Command, flags ...string) error {
	for _, name := range flags {
		if f := cmd.Flags().Lookup(name); f.Changed && strings.TrimSpace(f.Value.String()) == "" {
			return usagef("--%s is empty; give it a value, or leave it out", name)
		}
	}
	return nil
}

// completeFolder offers folders for the one argument, and nothing after it.
func completeFolder(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveFilterDirs
}
