package planner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"neaten/agent/internal/model"
	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
)

// files gives each path its age in days.
type files map[string]int

var downloads = files{
	"App-1.0.dmg": 300, "App-2.0.dmg": 10, "Installers/Tool.msi": 400, "old.zip": 800, "new.zip": 5, "Archives/older.7z": 900, ".DS_Store": 1,
	"a.jpg": 1, "b.jpg": 400, "Screenshot 1.png": 1, "paper.pdf": 1, "invoice.pdf": 1, "clip.mp4": 1, "notes.xyz": 1, "id_rsa": 1,
	"Old Stuff/song.mp3": 100, "Old Stuff/Thumbs.db": 100,
}

var now = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)

// chat runs the planner against the real tools.
type chat struct {
	t    *testing.T
	plan *plan.Plan
	kit  *tools.Kit
	// steps names the tools that the last turn called, with + between those of one step.
	steps   []string
	planner Planner
}

func newChat(t *testing.T, all files) *chat { return newChatWith(t, all, tools.Options{}) }

func newChatWith(t *testing.T, all files, opts tools.Options) *chat {
	var list []file
	for name, days := range all {
		list = append(list, file{name, int64(100 * len(name)), days})
	}
	return newChatOn(t, scanFiles(t, list, now), opts)
}

func newChatOn(t *testing.T, snapshot *sandbox.Snapshot, opts tools.Options) *chat {
	p := plan.New(snapshot)
	return &chat{t: t, plan: p, kit: tools.New(p.Proposer(), opts)}
}

// file is a folder if its path ends in a slash.
type file struct {
	path string
	size int64
	days int
}

func scanFiles(t testing.TB, all []file, today time.Time) *sandbox.Snapshot {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	for _, f := range all {
		path, then := filepath.Join(dir, f.path), today.AddDate(0, 0, -f.days)
		if strings.HasSuffix(f.path, "/") {
			check(os.MkdirAll(path, 0o755))
		} else {
			check(os.MkdirAll(filepath.Dir(path), 0o755))
			check(os.WriteFile(path, nil, 0o644))
			check(os.Truncate(path, f.size))
		}
		check(os.Chtimes(path, then, then))
	}
	root, err := sandbox.Open(dir, sandbox.Options{Now: func() time.Time { return today }})
	check(err)
	t.Cleanup(func() { check(root.Close()) })
	snapshot, err := root.Scan(t.Context())
	check(err)
	return snapshot
}

// ask returns the turn's notes. It fails on a request that takes more steps than a turn has by default.
func (c *chat) ask(request string) (notes string) {
	c.t.Helper()
	c.steps = nil
	err := c.planner.Run(request, c.kit, func(calls []model.Call) (results []tools.Result, _ error) {
		var called []string
		for _, call := range calls {
			result := c.kit.Call(c.t.Context(), tools.Call{Name: call.Name, Args: call.Args, Local: true})
			results, called, notes = append(results, result), append(called, call.Name), result.Notes
		}
		c.steps = append(c.steps, strings.Join(called, "+"))
		return results, nil
	})
	if err != nil || len(c.steps) > 20 || c.steps[len(c.steps)-1] != "finish" {
		c.t.Fatalf("%s does not finish: %v, %v", request, c.steps, err)
	}
	return notes
}

func (c *chat) rows() string {
	rows, _ := c.plan.Rows()
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = fmt.Sprintf("%s→%s", row.Path(), row.To)
		if row.Action == plan.Trash {
			lines[i] = fmt.Sprintf("%s:%s", row.Path(), row.Category)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, ", ")
}

func says(t *testing.T, notes string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(notes, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, notes)
		}
	}
}

func TestTidy(t *testing.T) {
	c := newChat(t, downloads)
	notes := c.ask("tidy this folder")
	if got, want := strings.Join(c.steps, " "),
		"list_directory analyze_directory suggest_deletions delete_files+delete_files+delete_files move_files review_plan finish"; got != want {
		t.Errorf("the steps are %s", got)
	}
	if !strings.HasPrefix(notes, "I found up to **8.2 kB** to reclaim and **8 loose files** to sort.") {
		t.Errorf("the notes start otherwise:\n%s", notes)
	}
	says(t, notes, "- Old installers (2): 3.0 kB", "I found no duplicates, extracted archives, large old media or empty files and folders.", "- `Images/` (2): 1.0 kB",
		"4 of the 6 trash rows are marked *check*", "- unknown type: 1", "- protected (secret: key): 1", "built-in planner, not a language model")
	rows, revision := c.rows(), c.plan.Revision()
	if again := c.ask("tidy"); again != "Tidy: this folder\n\n"+notes || c.rows() != rows || c.plan.Revision() != revision {
		t.Errorf("a second tidy gives %s and\n%s", c.rows(), again)
	}
}

func TestAFriendlyWord(t *testing.T) {
	says(t, newChat(t, nil).ask(""), "This folder is empty")
	says(t, newChat(t, files{"Images/a.jpg": 1}).ask(""), "This folder is already tidy")
}

func TestRequestsGiveTheirRows(t *testing.T) {
	for _, test := range []struct{ request, rows, notes string }{
		{"delete installers", "App-1.0.dmg:requested, App-2.0.dmg:requested, Installers/Tool.msi:installers", "**3 items**, **4.1 kB**"},
		{"delete old installers", "App-1.0.dmg:installers, Installers/Tool.msi:installers", "**2 items**"},
		{"delete archives older than 2 years", "Archives/older.7z:archives, old.zip:archives", "**2 items**"},
		{"delete old photos", "b.jpg:requested", "I took *old* to mean unchanged for 180 days"},
		{"delete pdfs", "paper.pdf:requested", "protected (personal: invoice), never trashed: 1"},
		{"move *.pdf to Papers", "invoice.pdf→Papers, paper.pdf→Papers", "`Papers/` (2)"},
		{"move screenshots to Pictures/Screens", "Screenshot 1.png→Pictures/Screens", "**1 item**"},
		{"group photos by year", "a.jpg→Images/2026, b.jpg→Images/2025", "`Images/2025/` (1)"},
		{"clean up inside old stuff", "Old Stuff/Thumbs.db:junk, Old Stuff/song.mp3→Old Stuff/Audio", "In `Old Stuff` I found"},
		{"what is taking space?", "", "- installers (3): 4.1 kB"},
		{"what can I delete?", "", "**8.2 kB** could be deleted"},
		{"show files older than 90 days", "", "**7 items**"},
		{"show videos", "", "`clip.mp4` 800 B, 2026-05-31"},
		{"delete duplicates", "", "Trash: duplicates\n\n**None found** in this folder."},
		{"delete music", "", "add `in Old Stuff` to the request"},
		{"clean up inside Nowhere", "", "There is no folder `Nowhere` here"},
		{"move pdfs to ../out", "", "a destination cannot leave this folder"},
		{"yes", "", "I only propose"},
	} {
		c := newChat(t, downloads)
		says(t, c.ask(test.request), test.notes)
		if c.rows() != test.rows {
			t.Errorf("%s gives %s", test.request, c.rows())
		}
	}
}

func TestKeepTakesBackOnlyPendingRows(t *testing.T) {
	c := newChat(t, files{"a.mp4": 1, "b.mp4": 1, "c.jpg": 1})
	c.ask("tidy")
	c.plan.Decide([]int{1}, plan.Approved)
	says(t, c.ask("keep the videos"), "I took back **1 row**", "approved by you: 1")
	if c.rows() != "a.mp4→Video, c.jpg→Images" {
		t.Errorf("the rows are %s", c.rows())
	}
}

func TestATidyKeepsAnEarlierRequest(t *testing.T) {
	c := newChat(t, files{"old.zip": 800})
	c.ask("move zips to Backups")
	c.ask("tidy")
	if c.rows() != "old.zip→Backups" {
		t.Errorf("the rows are %s", c.rows())
	}
}

func TestDownloadsIsTheRootUnlessASubfolderHasThatName(t *testing.T) {
	for other, want := range map[string]string{"Downloads/b.zip": "Downloads/b.zip:requested", "Trip/b.zip": "a.zip:requested"} {
		c := newChat(t, files{"a.zip": 1, other: 1})
		c.ask("delete zips in my Downloads folder")
		if c.rows() != want {
			t.Errorf("beside %s, the rows are %s", other, c.rows())
		}
	}
}

func TestANameStaysText(t *testing.T) {
	for name, want := range map[string]string{
		"__init__.py": "`__init__.py`", "a`b``.txt": "``` a`b``.txt ```", "\x1b[2J\n# x": "`\\x1b[2J\\n# x`", "\xff\u202e.txt": "`\\xff\\u202e.txt`",
	} {
		if got := code(name); got != want {
			t.Errorf("%q is shown as %s", name, got)
		}
	}
}

func TestTheDesktopIsNotTakenForTheRootInSilence(t *testing.T) {
	c := newChat(t, downloads)
	if notes := c.ask("delete installers from the desktop"); c.rows() != "" || !strings.Contains(notes, "does not look like the desktop") {
		t.Errorf("rows %s, notes %s", c.rows(), notes)
	}
	if notes := c.ask("clean up my desktop"); c.rows() == "" || !strings.Contains(notes, "I took *desktop* to mean this folder") {
		t.Errorf("rows %s, notes %s", c.rows(), notes)
	}
}

func TestNoStepFollowsOneThatEndsTheTurn(t *testing.T) {
	steps := 0
	err := new(Planner).Run("tidy my downloads and show videos", newChat(t, downloads).kit, func([]model.Call) ([]tools.Result, error) {
		steps++
		return nil, context.Canceled
	})
	if steps != 1 || !errors.Is(err, context.Canceled) {
		t.Errorf("%d steps, and then %v", steps, err)
	}
}

func TestAnAnswerAboutPartOfASetIsTrue(t *testing.T) {
	for _, test := range []struct{ request, rows, notes string }{
		{"delete subtitles", "", "I found **1 item**, but proposed nothing."},
		{"delete m.srt and videos", "m.mkv:requested", "unless another part of the request covers it"},
		{"move *.srt to Subs", "m.mkv→Subs", "The move is marked *check*"},
	} {
		c := newChat(t, files{"m.mkv": 1, "m.srt": 1})
		says(t, c.ask(test.request), test.notes)
		if c.rows() != test.rows {
			t.Errorf("%s gives %s", test.request, c.rows())
		}
	}
}
