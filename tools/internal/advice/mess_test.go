package advice

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write makes the files of a list that has | between them. Each is a path, with / at the end for a folder, and then
// may have " #SIZE", " @DAYS" for its age, and " =TEXT" for its contents. Without a size, no two have the same.
func write(t testing.TB, list string) (dir string) {
	t.Helper()
	dir, now := t.TempDir(), time.Now()
	for i, spec := range strings.Split(list, "|") {
		spec, text, hasText := strings.Cut(strings.TrimSpace(spec), " =")
		spec, days, _ := strings.Cut(spec, " @")
		name, size, hasSize := strings.Cut(spec, " #")
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if strings.HasSuffix(name, "/") {
			check(t, os.MkdirAll(path, 0o755))
		} else {
			check(t, os.WriteFile(path, []byte(text), 0o644))
			if hasSize {
				check(t, os.Truncate(path, must(sandbox.ParseSize(size))))
			} else if !hasText {
				check(t, os.Truncate(path, int64(1000+i)))
			}
		}
		age, _ := strconv.Atoi(days)
		check(t, os.Chtimes(path, now, now.Add(-time.Duration(age)*day-time.Hour)))
	}
	return dir
}

func scan(t testing.TB, dir string, opts sandbox.Options) *sandbox.Snapshot {
	t.Helper()
	root := must(sandbox.Open(dir, opts))
	t.Cleanup(func() { check(t, root.Close()) })
	return must(root.Scan(t.Context()))
}

func findingsOf(snapshot *sandbox.Snapshot) []plan.Proposal {
	return New(snapshot, Options{}).Findings(snapshot.Top())
}

// summary is "path: category confidence > keeper" for each finding, sorted, with " | " between.
func summary(findings []plan.Proposal) string {
	lines := make([]string, len(findings))
	for i, f := range findings {
		lines[i] = fmt.Sprintf("%s: %s %s", f.Item.Path, f.Category, f.Confidence)
		if f.Keeper != "" {
			lines[i] += " > " + string(f.Keeper)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, " | ")
}

func expect(t *testing.T, cases map[string]string) {
	t.Helper()
	for mess, want := range cases {
		findings := findingsOf(scan(t, write(t, mess), sandbox.Options{}))
		if got, want := summary(findings), strings.Join(strings.Fields(want), " "); got != want {
			t.Errorf("%s\n got %s\nwant %s", mess, got, want)
		}
		for _, f := range findings {
			if f.Reason == "" || !strings.Contains(f.Reason, f.Keeper.Name()) || f.Equal != (f.Category == plan.Duplicates && !f.Item.IsFolder()) {
				t.Errorf("%s: reason %q, keeper %q, equal %v", f.Item.Path, f.Reason, f.Keeper, f.Equal)
			}
		}
	}
}
