package planner

import (
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/sandbox/wordlist"
	"neaten/tools"
)

// requestCase is one case of testdata/typed.txt or of testdata/requests.txt, which describes the format.
type requestCase struct{ wordings, results []string }

func readTestdata(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func readCases(t testing.TB) (all []requestCase) {
	for block := range strings.SplitSeq(readTestdata(t, "requests.txt")+"\n"+readTestdata(t, "typed.txt"), "\n\n") {
		var c requestCase
		for line := range strings.Lines(block) {
			if line[0] == ' ' {
				c.results = append(c.results, strings.TrimSpace(line))
			} else if line[0] != '#' {
				c.wordings = append(c.wordings, strings.TrimSpace(line))
			}
		}
		all = append(all, c)
	}
	return all
}

// sampleFolder makes testdata/folder.txt, and returns its paths too.
func sampleFolder(t testing.TB) (*sandbox.Snapshot, []string) {
	var all []file
	paths := []string{"Old Stuff", "Documents", "Archives"}
	for line := range wordlist.Lines(readTestdata(t, "folder.txt")) {
		fields := strings.Split(line, " | ")
		size, _ := sandbox.ParseSize(fields[1])
		days, _ := strconv.Atoi(fields[2])
		all, paths = append(all, file{fields[0], size, days}), append(paths, strings.TrimSuffix(fields[0], "/"))
	}
	return scanFiles(t, all, time.Date(2026, 7, 15, 12, 0, 0, 0, time.Local)), paths
}

// fates gives each path that has a row its line's heading: "trash", or "move" and the folder.
func (c *chat) fates() map[string]string {
	fates := map[string]string{}
	for row := range c.plan.All() {
		fates[string(row.Path())] = strings.TrimSpace(string(row.Action) + " " + string(row.To))
	}
	return fates
}

func (c *chat) askAll(wording string) (notes string) {
	for request := range strings.SplitSeq(wording, " >> ") {
		notes = c.ask(request)
	}
	return notes
}

func matching(t *testing.T, paths []string, globs string) (found []string) {
	for glob := range strings.SplitSeq(globs, ", ") {
		matches := slices.DeleteFunc(slices.Clone(paths), func(p string) bool { ok, _ := path.Match(glob, p); return !ok })
		if len(matches) == 0 {
			t.Fatalf("nothing in folder.txt matches %s", glob)
		}
		found = append(found, matches...)
	}
	return found
}

func TestRequests(t *testing.T) {
	snapshot, paths := sampleFolder(t)
	fresh := func(t *testing.T) *chat { return newChatOn(t, snapshot, tools.Options{}) }
	for _, test := range readCases(t) {
		for _, wording := range test.wordings {
			t.Run(wording, func(t *testing.T) {
				c, want := fresh(t), map[string]string{}
				notes := c.askAll(wording)
				for _, result := range test.results {
					switch heading, rest, _ := strings.Cut(result, ": "); heading {
					case "unclear":
					case "says":
						says(t, notes, rest)
					case "like":
						other := fresh(t)
						other.askAll(rest)
						maps.Copy(want, other.fates())
					case "spares":
						fresh(t).wantSpared(wording, matching(t, paths, rest))
						fallthrough
					case "but":
						maps.DeleteFunc(want, func(p, _ string) bool { return slices.Contains(matching(t, paths, rest), p) })
					default:
						for _, p := range matching(t, paths, rest) {
							want[p] = heading
						}
					}
				}
				c.wantFates(want, notes)
				if isUnclear := slices.Contains(test.results, "unclear"); c.planner.Outcome.NotUnderstood != isUnclear && test.results != nil {
					t.Errorf("the outcome is %+v after\n%s", c.planner.Outcome, notes)
				}
			})
		}
	}
}

func (c *chat) wantFates(want map[string]string, notes string) {
	got := c.fates()
	var wrong []string
	for _, p := range slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want))) {
		if got[p] != want[p] {
			wrong = append(wrong, p+": got "+strconv.Quote(got[p])+", want "+strconv.Quote(want[p]))
		}
	}
	if slices.Sort(wrong); wrong != nil {
		c.t.Errorf("%s\nafter\n%s", strings.Join(slices.Compact(wrong), "\n"), notes)
	}
}

func (c *chat) wantSpared(wording string, spared []string) {
	c.askAll(opening + " >> " + wording)
	for _, p := range spared {
		if c.fates()[p] == string(plan.Trash) {
			c.t.Errorf("after a tidy, %s keeps its trash row", p)
		}
	}
}

// FuzzRequest holds that any text gets a printable answer, and that an exception at the end of it is kept.
func FuzzRequest(f *testing.F) {
	snapshot, _ := sampleFolder(f)
	for _, test := range readCases(f) {
		for _, wording := range test.wordings {
			f.Add(wording)
		}
	}
	for _, request := range []string{"delete \"\x1b]0;`\"", "move '\xff' to {", `""`, "move a.b to ..", strings.Repeat("tidy and ", 200)} {
		f.Add(request)
	}
	f.Fuzz(func(t *testing.T, request string) {
		if notes := strings.ReplaceAll(newChatOn(t, snapshot, tools.Options{}).ask(request), "\n", ""); notes == "" || notes != sandbox.Printable(notes) {
			t.Errorf("the answer is %q", notes)
		}
		c := newChatOn(t, snapshot, tools.Options{})
		if notes := c.ask(request + ". Do not delete wedding.zip"); c.fates()["wedding.zip"] == string(plan.Trash) {
			t.Errorf("the exception is dropped:\n%s", notes)
		}
	})
}
