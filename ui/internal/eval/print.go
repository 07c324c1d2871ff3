package eval

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"neaten/trace"
	"neaten/ui/internal/format"
)

// Print writes the tables, then every difference from the expected plans, then the verdict.
func Print(w io.Writer, s Summary) error {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	printTidies(table, s)
	printFiling(table, s)
	printRequests(table, s.Requests)
	if err := table.Flush(); err != nil {
		return err
	}
	for _, r := range s.Folders {
		printMisses(&out, r.Folder, r.Error, r.Misses)
	}
	for _, r := range s.Requests.Results {
		printMisses(&out, fmt.Sprintf("%s: %q", r.Folder, r.Request), r.Error, r.Misses)
	}
	if skipped := s.Requests.Skipped; skipped > 0 {
		fmt.Fprintf(&out, "\nLeft out: %s for a language model.\n", format.Count(skipped, "request"))
	}
	planner := format.Safe(strings.TrimSpace(s.Provider + " " + strings.TrimPrefix(s.Model, s.Provider)))
	switch shortfalls := s.Shortfalls(); {
	case s.Unfinished:
		out.WriteString("\nThe run stopped early, so these figures cover only a part of it.\n")
	case len(shortfalls) > 0:
		fmt.Fprintf(&out, "\n%s is not good enough to rely on:\n  %s\n", planner, strings.Join(shortfalls, "\n  "))
	default:
		fmt.Fprintf(&out, "\n%s passes every check.\n", planner)
	}
	_, err := io.WriteString(w, strings.TrimLeft(out.String(), "\n"))
	return err
}

func printTidies(w io.Writer, s Summary) {
	if len(s.Folders) == 0 {
		return
	}
	fmt.Fprintln(w, "folder\ttrash right\tsafe trash right\ttrash found\tmoves right\tprotected touched\tlooked first\tsteps\ttokens\tcost")
	for _, r := range s.Folders {
		printRow(w, r.Folder, r.Scores, map[bool]string{true: "yes", false: "no"}[r.InOrder], r.Steps, r.Usage)
	}
	printRow(w, "all", s.Scores, fmt.Sprintf("%d/%d", s.InOrder.Right, s.InOrder.Of), s.Steps, s.Usage)
}

func printRow(w io.Writer, name string, s Scores, inOrder string, steps int, usage trace.Usage) {
	fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%d\t%s\t%d\t%d\t%s\n",
		name, s.Precision, s.SafePrecision, s.Recall, s.Moves, s.Touched, inOrder, steps, usage.Input+usage.Output, format.Cost(usage))
}

// printFiling writes a second table, of the folders that have a library or a group.
func printFiling(w io.Writer, s Summary) {
	hasAny := func(s Scores) bool { return s.Filed.Of+s.FilingPrecision.Of+s.Grouped.Of > 0 }
	if !hasAny(s.Scores) {
		return
	}
	fmt.Fprintln(w, "\nfolder\tfiled\tfiled right\tgrouped")
	for _, r := range append(slices.Clip(s.Folders), Result{Folder: "all", Scores: s.Scores}) {
		if hasAny(r.Scores) {
			fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", r.Folder, r.Filed, r.FilingPrecision, r.Grouped)
		}
	}
}

// printRequests writes a line for each folder's requests, which follow one another.
func printRequests(w io.Writer, requests Requests) {
	if len(requests.Results) == 0 {
		return
	}
	line := func(name string, s RequestScores) {
		fmt.Fprintf(w, "%s\t%s\t%s\t%d\t%d\t%d\t%d\t%s\n",
			name, s.Followed, s.Rows, s.WronglyTrashed, s.Touched, s.Steps, s.Usage.Input+s.Usage.Output, format.Cost(s.Usage))
	}
	fmt.Fprintln(w, "\nfolder\trequests followed\trows right\twrongly trashed\tprotected touched\tsteps\ttokens\tcost")
	for left := requests.Results; len(left) > 0; {
		name, sum := left[0].Folder, left[0].RequestScores
		for left = left[1:]; len(left) > 0 && left[0].Folder == name; left = left[1:] {
			sum = sum.plus(left[0].RequestScores)
		}
		line(name, sum)
	}
	line("all", requests.RequestScores)
}

func printMisses(w io.Writer, title, problem string, misses []Miss) {
	if len(misses) > 0 || problem != "" {
		fmt.Fprintf(w, "\n%s\n", title)
	}
	if problem != "" {
		fmt.Fprintf(w, "  %s\n", format.Safe(problem))
	}
	for _, miss := range misses {
		fmt.Fprintf(w, "  %s\n", format.Safe(fmt.Sprintf("%s: expected %s; got %s", miss.Path, miss.Expected, miss.Got)))
	}
}
