//go:build unix

package ui_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"neaten/sandbox"
	"neaten/tools"
	"neaten/ui/internal/core/config"
	"neaten/ui/internal/dev/mcptest"
	pty "neaten/ui/internal/dev/ptytest"
	"neaten/ui/internal/sample"
)

func (h *home) agent() *mcptest.Agent { return mcptest.Start(h.t, h.command("mcp", h.root)) }

func (h *home) sockets() []string {
	paths, err := filepath.Glob(filepath.Join(h.dir, "state/neaten/mcp/*.sock"))
	h.check(err)
	return paths
}

func TestAnOutsideAgentWorksInTheOpenScreen(t *testing.T) {
	h := newHome(t, smallMess...)
	s, agent := h.open(), h.agent()
	h.write(sample.Entry{Path: "Inbox/late.pdf", Size: 10, Age: day})
	agent.Move(agent.ID(agent.Call("list_directory", `{}`), "essay.pdf"), "Coursework", 1)
	s.See("Coursework", "An outside agent, test-agent", "mcp ← move_files")
	agent.Call("move_files", `{"path": "Inbox", "match": ["*"], "folder": "Coursework", "reason": "asked"}`, "added 1 ")
	agent.Call("withdraw_rows", `{"match": ["*.jpg"]}`, "took back 2")
	agent.Call("finish", `{"notes": "I filed your **essay**."}`)
	if screen := s.See("late.pdf", "test-agent says", "I filed your essay."); strings.Count(screen, "An outside agent") != 1 {
		t.Errorf("the agent is not introduced once:\n%s", screen)
	}

	for path, want := range map[string]fs.FileMode{h.sockets()[0]: 0o600, filepath.Dir(h.sockets()[0]): 0o700} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
	s.Press("/via:mcp", pty.Enter)
	s.See("2 shown")
	s.Press("gy")
	apply(s)
	h.holds("Coursework/", "Coursework/essay.pdf", "Coursework/late.pdf", "Inbox/", "Tool-1.0.dmg", "Tool-1.2.dmg", "alps.jpg", "beach.jpg", "notes.xyz")
	agent.Call("review_plan", `{}`, "2 done")

	s.Press("q")
	s.Exit()
	traces, _ := filepath.Glob(filepath.Join(h.dir, "state/neaten/traces/*"))
	text, err := os.ReadFile(traces[0])
	h.check(err)
	if events := strings.Count(string(text), `"via":"test-agent"`); len(traces) != 1 || events != 13 || len(h.sockets()) > 0 {
		t.Errorf("%d traces with %d of the agent's events, and the sockets %q", len(traces), events, h.sockets())
	}
}

func TestAnOutsideAgentsIDsOutlastTheScreen(t *testing.T) {
	h := newHome(t, smallMess...)
	agent := h.agent()
	before := agent.Call("list_directory", `{}`)
	agent.Move(agent.ID(before, "Tool-1.0.dmg"), "Alone", 1)
	h.write(sample.Entry{Path: "biggest.iso", Size: 9e8, Age: day})

	s := h.open()
	s.See("Alone", "test-agent proposed 1 row")
	during := agent.Call("list_directory", `{}`)
	agent.Move(agent.ID(before, "alps.jpg"), "Watched", 1)
	s.See("Watched")

	s.Signal(syscall.SIGKILL)
	s.Exit()
	if len(h.sockets()) != 1 {
		t.Fatal("the crash has left no socket")
	}
	agent.Move(agent.ID(during, "biggest.iso"), "Crashed", 1)

	s = h.open()
	agent.Move(agent.ID(before, "beach.jpg"), "Reopened", 1)
	s.Press("/via:mcp", pty.Enter, "gyjyjyjyjyjyjyjy")
	s.See("4 approved")
	apply(s)
	h.holds("Alone/", "Alone/Tool-1.0.dmg", "Watched/", "Watched/alps.jpg", "Crashed/", "Crashed/biggest.iso",
		"Reopened/", "Reopened/beach.jpg", "Tool-1.2.dmg", "essay.pdf", "notes.xyz")
}

func TestAnOutsideAgentWaitsForAConfirmation(t *testing.T) {
	h := newHome(t, smallMess...)
	s, agent := h.open(), h.agent()
	goTo(s, "essay.pdf")
	s.Press("yx")
	s.See("Apply 1 row?")
	listing := agent.Call("list_directory", `{}`)

	impatient, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	if text, ok := agent.Try(impatient, "move_files", mcptest.MoveArgs(agent.ID(listing, "alps.jpg"), "Cancelled")); ok {
		t.Fatalf("the plan changed under a question: %s", text)
	}
	agent.Call("review_plan", `{}`) // by its answer the server has given the cancelled call up
	args, answered := mcptest.MoveArgs(agent.ID(listing, "beach.jpg"), "Waited"), make(chan string, 1)
	go func() {
		text, _ := agent.Try(t.Context(), "move_files", args)
		answered <- text
	}()
	confirm(s, "apply")
	s.See("Applied")
	s.Press(pty.Enter)
	if text := <-answered; !strings.Contains(text, "added 1 ") {
		t.Fatal(text)
	}
	if text := agent.Call("review_plan", `{}`, "Waited", "1 done"); strings.Contains(text, "Cancelled") {
		t.Errorf("the cancelled call has added its row:\n%s", text)
	}
}

func TestACallGoesOnWhenItsScreenCloses(t *testing.T) {
	h := newHome(t, smallMess...)
	s, agent := h.open(), h.agent()
	s.Press("?")
	s.See("esc close")
	answered := make(chan string, 1)
	go func() {
		text, _ := agent.Try(t.Context(), "move_files", `{"match": ["essay.pdf"], "folder": "Later", "reason": "asked"}`)
		answered <- text
	}()
	s.Until("the call in the trace", func(string) bool {
		out, _ := h.command("trace").Output()
		return strings.Contains(string(out), "[test-agent] call")
	})
	s.Signal(syscall.SIGTERM)
	s.Exit()
	if text := <-answered; !strings.Contains(text, "added 1 ") {
		t.Fatal(text)
	}
	h.open().See("Later")
}

func TestAFamilysIDKeepsItsMembersAcrossBothWays(t *testing.T) {
	h := newHome(t, smallMess...)
	plot := func(name string) sample.Entry { return sample.Entry{Path: name, Size: 10 + int64(len(name)), Age: day} }
	h.write(plot("Rplot1.tiff"), plot("Rplot22.tiff"))
	agent := h.agent()
	first := agent.ID(agent.Call("list_directory", `{"view": "names"}`), "Rplot")

	h.write(plot("Rplot333.tiff"), plot("take1.wav"), plot("take22.wav"), plot("take333.wav"), plot("take4444.wav"))
	s := h.open()
	takes := agent.ID(agent.Call("list_directory", `{"view": "names"}`), "take")
	agent.Move(first, "Plots", 2)
	s.Press("q")
	s.Exit()

	h.check(os.Remove(filepath.Join(h.root, "take1.wav")))
	agent.Move(takes, "Takes", 3)
	h.check(h.command("apply", h.root, "--approve", "via:mcp", "--yes").Run())
	h.holds("Plots/", "Plots/Rplot1.tiff", "Plots/Rplot22.tiff", "Rplot333.tiff", "Takes/", "Takes/take22.wav", "Takes/take333.wav", "Takes/take4444.wav",
		"Tool-1.0.dmg", "Tool-1.2.dmg", "alps.jpg", "beach.jpg", "essay.pdf", "notes.xyz")
}

func TestWhatThePersonKeepsBindsAnOutsideAgentInBothWays(t *testing.T) {
	h := newHome(t, smallMess...)
	agent := h.agent()
	agent.Call("review_plan", `{}`)
	states, _ := filepath.Glob(filepath.Join(h.dir, "state/neaten/roots/*"))
	h.check(config.SaveKeeps(states[0], []tools.Keep{{Name: "the images", Things: tools.Things{Selector: sandbox.Selector{Kind: "images"}}}}))
	const move = `{"match": ["*.jpg"], "folder": "Elsewhere", "reason": "asked"}`
	agent.Fail("move_files", move, "added 0 ", "asked to keep")
	h.open()
	h.agent().Fail("move_files", move, "added 0 ", "asked to keep")
}
