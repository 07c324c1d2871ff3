//go:build unix

package ui_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	pty "neaten/ui/internal/dev/ptytest"
	"neaten/ui/internal/sample"
)

const day = 24 * time.Hour

// binary is neaten, built once for these tests.
var binary string

func TestMain(m *testing.M) {
	if os.Getenv("NEATEN_TEST_CHILD") != "" {
		os.Exit(m.Run())
	}
	dir, err := os.MkdirTemp("", "neaten-screen-")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(dir, "neaten")
	code := 1
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "..").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "%v\n%s", err, out)
	} else {
		code = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

// home is a person's home folder, with a Downloads in it.
type home struct {
	t         testing.TB
	dir, root string
	env       []string
}

// smallMess gives five rows: an old installer for the trash, the new one, a document and two photos to move.
// notes.xyz is left alone.
var smallMess = []sample.Entry{
	{Path: "Tool-1.0.dmg", Size: 9e6, Age: 60 * day},
	{Path: "Tool-1.2.dmg", Size: 1000, Age: 5 * day},
	{Path: "beach.jpg", Size: 3e6, Age: 10 * day},
	{Path: "alps.jpg", Size: 2e6, Age: 400 * day},
	{Path: "essay.pdf", Size: 1e6, Age: 20 * day},
	{Path: "notes.xyz", Size: 100, Age: 20 * day},
}

func newHome(t testing.TB, entries ...sample.Entry) *home {
	t.Helper()
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	h := &home{t: t, dir: dir, root: filepath.Join(dir, "Downloads")}
	h.check(err)
	h.env = []string{"HOME=" + dir, "PATH=" + dir + "/bin", "TERM=xterm-256color", "LANG=C.UTF-8", "TMPDIR=" + dir,
		"XDG_CONFIG_HOME=" + dir + "/config", "XDG_STATE_HOME=" + dir + "/state", "XDG_DATA_HOME=" + dir + "/data"}
	h.check(os.Mkdir(h.root, 0o755))
	h.write(entries...)
	return h
}

func (h *home) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *home) write(entries ...sample.Entry) { h.check(sample.Write(h.root, entries, time.Now())) }

func (h *home) command(args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Env, cmd.Dir = h.env, h.dir
	return cmd
}

func (h *home) start(terminal pty.Options, flags ...string) *pty.Terminal {
	return pty.Start(h.t, h.command(append([]string{h.root}, flags...)...), terminal)
}

// open returns when the first plan is whole.
func (h *home) open(flags ...string) *pty.Terminal {
	h.t.Helper()
	s := h.start(pty.Options{Width: 120, Height: 40}, flags...)
	s.See("Space by kind", "Left alone", "not working")
	return s
}

func (h *home) files() (paths []string) {
	h.check(filepath.WalkDir(h.root, func(path string, d fs.DirEntry, err error) error {
		if path != h.root && err == nil {
			path = path[len(h.root)+1:]
			if d.IsDir() {
				path += "/"
			}
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func (h *home) holds(want ...string) {
	h.t.Helper()
	got := h.files()
	slices.Sort(got)
	want = slices.Sorted(slices.Values(want))
	if !slices.Equal(got, want) {
		h.t.Fatalf("the folder holds %q, want %q", got, want)
	}
}

// lineWith returns the plan's first line that holds text, and its number.
func lineWith(screen, text string) (line string, y int) {
	for y, line := range strings.Split(screen, "\n") {
		if _, plan, beside := strings.Cut(line, "││"); beside {
			line = plan
		}
		if strings.Contains(line, text) {
			return line, y
		}
	}
	return "", -1
}

// goTo puts the cursor on a file's first row, by way of the filter.
func goTo(s *pty.Terminal, name string) {
	s.Press("/", name, pty.Enter, "gj")
	s.See("/"+name+" ", "not keep the filter")
	cursorOn(s, name)
	s.Press(pty.Esc)
	s.See("not shown")
	cursorOn(s, name)
}

func cursorOn(s *pty.Terminal, text string) {
	s.Until("the cursor on "+text, func(screen string) bool {
		for line := range strings.SplitSeq(screen, "\n") {
			if _, rest, ok := strings.Cut(line, "│›"); ok && strings.Contains(rest, text) {
				return true
			}
		}
		return false
	})
}

// confirm answers a question once it can be answered.
func confirm(s *pty.Terminal, verb string) {
	s.See("enter " + verb)
	s.Press(pty.Enter)
}

func apply(s *pty.Terminal) {
	s.Press("x")
	confirm(s, "apply")
	s.See("Applied")
	s.Press(pty.Enter)
	s.See("not Applied")
}
