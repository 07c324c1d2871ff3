package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/plan"
	"neaten/trace"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/format"
)

// listOptions holds the flags with which plan makes rows for a list of paths, and asks no planner.
type listOptions struct {
	from, to            string
	trash, nulSeparated bool
	// lines are those of the list, once it has been read.
	lines []string
}

func (o *listOptions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.from, "from", "", "propose only for the paths in this `FILE`, one on each line; - is standard input")
	flags.StringVar(&o.to, "to", "", "with --from: move them to this `FOLDER`")
	flags.BoolVar(&o.trash, "trash", false, "with --from: trash them")
	flags.BoolVarP(&o.nulSeparated, "null", "0", false, "with --from: the paths are separated by NULs, as from find -print0")
	_ = cmd.MarkFlagFilename("from") // the only error is for a flag that is missing
}

// read checks the flags and reads the list, before anything is opened or forgotten.
func (o *listOptions) read(cmd *cobra.Command) (err error) {
	if err := refuseEmpty(cmd, "from", "to"); err != nil {
		return err
	}
	switch {
	case o.from == "" && (o.to != "" || o.trash || o.nulSeparated):
		return usageError("add --from FILE, or --from - for standard input", "--to, --trash and -0 need a list of paths")
	case o.from == "":
		return nil
	case (o.to != "") == o.trash:
		return usageError("add either --to FOLDER or --trash", "--from needs one place for its files to go")
	case cmd.Flags().Changed("ask") || cmd.Flags().Changed("against"):
		return usageError("run plan once for each: their rows join in one plan", "--from cannot be used with --ask or --against")
	}
	if _, err := sandbox.ParseDestination(o.to); err != nil {
		return hint.Mark(err, errUsage)
	}
	o.lines, err = readPathList(o.from, o.nulSeparated)
	return err
}

// refusal is a path of the list that got no row.
type refusal struct {
	path string
	why  error
}

// propose gives the listed items the person's own pending rows.
func (o *listOptions) propose(ctx context.Context, s *session.Session, opts session.Options) (outcome planOutcome, err error) {
	finder := newPathFinder(s.Plan().Snapshot(), opts.Dir, opts.Settings.Places.Expand)
	paths, refused := o.items(finder)
	if err := ctx.Err(); err != nil {
		return outcome, err
	}
	var verdicts []plan.Verdict
	if o.trash {
		verdicts = s.Edit.Trash(paths)
	} else {
		verdicts, err = s.Edit.Move(paths, o.to)
	}
	if err != nil {
		return outcome, hint.Mark(err, errUsage)
	}
	added := 0
	for i, verdict := range verdicts {
		if verdict.Refusal == nil {
			added++
		} else if !errors.Is(verdict.Refusal, plan.ErrInPlace) {
			refused = append(refused, refusal{string(paths[i]), withCause(verdict.Refusal)})
		}
	}
	notes := fmt.Sprintf("The list has %s, and gave %s.", format.Count(len(o.lines), "path"), format.Count(added, "row"))
	return planOutcome{Turn: session.Turn{Stopped: trace.Finished, Notes: notes}, refused: refused}, s.Plan().Err()
}

// withCause adds to the refusal of a protected item the name and the word that protect it.
func withCause(refused error) error {
	cause := sandbox.CauseOf(refused)
	if !cause.Protection.Sensitive() {
		return refused
	}
	return hint.New(cause.Explain(refused.Error()), "if it is not sensitive, press m on it in the screen")
}

// items returns the path of each listed item once. What is inside a listed folder goes with that folder.
func (o *listOptions) items(finder pathFinder) (items []sandbox.Path, refused []refusal) {
	var paths []sandbox.Path
	listed := map[sandbox.Path]bool{}
	for _, line := range o.lines {
		if path, err := finder.find(line); err != nil {
			refused = append(refused, refusal{strings.TrimSuffix(line, "\r"), err})
		} else if !listed[path] {
			listed[path], paths = true, append(paths, path)
		}
	}
	seen := map[sandbox.Path]bool{}
	for _, path := range paths {
		item, _ := finder.snapshot.Item(path)
		if seen[item.Path] || isInListed(path, listed) {
			continue
		}
		seen[item.Path] = true
		isUnlisted := func(e sandbox.Entry) bool { return !listed[path.Folder().Join(e.Name)] }
		if o.trash && slices.ContainsFunc(item.Members, isUnlisted) {
			why := hint.Errorf("to trash them all, list every one", "it belongs with files that are not listed (%s)", cmp.Or(item.Set, item.Hold))
			refused = append(refused, refusal{string(path), why})
		} else {
			items = append(items, item.Path)
		}
	}
	return items, refused
}

func isInListed(path sandbox.Path, listed map[sandbox.Path]bool) bool {
	for folder := path.Folder(); folder != ""; folder = folder.Folder() {
		if listed[folder] {
			return true
		}
	}
	return false
}

// refusalError is nil if every path got its row.
func refusalError(refused []refusal) error {
	if len(refused) == 0 {
		return nil
	}
	first := refused[0]
	problem, _ := hint.Split(first.why)
	err := hint.Errorf("the output lists each with its reason", "%s of the list got no row, such as %.200q: %s", format.Count(len(refused), "path"), first.path, problem)
	return hint.Mark(err, errIncomplete)
}
