package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"neaten/sandbox"
	"neaten/sandbox/journal"
	"neaten/sandbox/plan"
	"neaten/tools"
	"neaten/ui/internal/dev/mcptest"
)

// servedDir is a workDir whose root an outside agent works on, with no screen open.
type servedDir struct{ workDir }

func newServedDir(t *testing.T, files ...string) servedDir {
	t.Parallel()
	w := servedDir{newWorkDir(t)}
	for _, name := range files {
		w.put("D/"+name, name)
	}
	return w
}

func (w servedDir) put(name, text string) {
	w.check(os.MkdirAll(filepath.Dir(w.in(name)), 0o700))
	w.check(os.WriteFile(w.in(name), []byte(text), 0o600))
}

func (w servedDir) agent(flags ...string) *mcptest.Agent {
	cmd := w.command(binary(), append([]string{"mcp", "D"}, flags...)...)
	cmd.Env = append(cmd.Env, "USER=marguerite")
	return mcptest.Start(w.T, cmd)
}

func (w servedDir) run(args ...string) []byte {
	w.Helper()
	out, err := w.command(binary(), args...).Output()
	w.check(err)
	return out
}

// wantRows runs the usual tidy, and then compares the agent's rows, as destinations by path.
func (w servedDir) wantRows(want map[string]string, flags ...string) {
	w.Helper()
	var saved struct {
		Rows []struct {
			Paths           []string
			To, Via, Status string
		}
	}
	w.check(json.Unmarshal(w.run(append([]string{"plan", "D", "--json"}, flags...)...), &saved))
	got := map[string]string{}
	for _, row := range saved.Rows {
		if row.Via == mcptest.Name {
			got[row.Paths[0]] = row.Status + " " + row.To
		}
	}
	if !maps.Equal(got, want) {
		w.Fatalf("the agent's rows are %q, want %q", got, want)
	}
}

func TestMCPServesTheKitsOwnSpecs(t *testing.T) {
	w := newServedDir(t)
	agent := w.agent()
	listed, err := agent.ListTools(t.Context(), nil)
	w.check(err)
	specs := map[string]tools.Spec{}
	for _, spec := range tools.New(plan.New(nil).Proposer(), tools.Options{}).Specs() {
		if !spec.NeedsModel {
			specs[spec.Name] = spec
		}
	}
	if len(listed.Tools) != len(specs) {
		t.Errorf("%d tools are served, want %d", len(listed.Tools), len(specs))
	}
	for _, tool := range listed.Tools {
		spec, hints := specs[tool.Name], tool.Annotations
		var schema map[string]any
		w.check(json.Unmarshal(spec.Schema, &schema))
		if tool.Description != spec.Description || !reflect.DeepEqual(tool.InputSchema, schema) ||
			hints.ReadOnlyHint != spec.ReadOnly || *hints.DestructiveHint || *hints.OpenWorldHint {
			t.Errorf("%s is served as %+v with %+v", tool.Name, tool, hints)
		}
	}
	if text := agent.InitializeResult().Instructions; !strings.Contains(text, `named "D"`) || !strings.Contains(text, "with a shell") {
		t.Errorf("the instructions are\n%s", text)
	}
	w.check(agent.Close())
	if _, err := os.Stat(w.in("state")); err == nil {
		t.Error("a client that called no tool has left state behind")
	}
}

func TestPromise1AnOutsideAgentOnlyProposes(t *testing.T) {
	w := newServedDir(t, "essay.pdf", "Thumbs.db", "beach.jpg")
	w.put("config/neaten/rules.toml", "[[rule]]\nname = \"photos\"\nmatch = [\"*.jpg\"]\naction = \"move\"\nto = \"Photos\"\nauto = true\n")
	agent := w.agent()
	listing := agent.Call("list_directory", `{}`)
	agent.Move(agent.ID(listing, "essay.pdf"), "Uni", 1)
	agent.Move(agent.ID(listing, "Thumbs.db"), "Kept", 1) // the usual tidy would trash it
	agent.Fail("apply", `{}`, "unknown tool")
	agent.Fail("move_files", `{"match": ["*"], "folder": "X", "reason": "asked", "approve": true}`, "approve")
	agent.Fail("list_directory", `{"path": "`+strings.Repeat("x", 100_000)+`"}`, "too long")
	agent.Call("finish", `{"notes": "Two rows."}`, "Nothing has been moved", "press y")
	w.check(agent.Close())

	if entries, _ := os.ReadDir(w.in("D")); len(entries) != 3 || entries[0].IsDir() || entries[1].IsDir() {
		t.Errorf("the folder holds %v", entries)
	}
	traces, _ := os.ReadDir(w.in("state/neaten/traces"))
	if printed := w.run("trace"); len(traces) != 1 || bytes.Count(printed, []byte("["+mcptest.Name+"] result")) != 6 {
		t.Errorf("there are %d traces, and the last is\n%s", len(traces), printed)
	}
	w.wantRows(map[string]string{"essay.pdf": "pending Uni", "Thumbs.db": "pending Kept"})
	w.run("apply", "D", "--approve", plan.ViaMCP, "--yes")
	for _, name := range []string{"D/Uni/essay.pdf", "D/Kept/Thumbs.db", "D/beach.jpg"} {
		_, err := os.Stat(w.in(name))
		w.check(err)
	}
}

func TestMCPIDsNeverComeToMeanOtherFiles(t *testing.T) {
	w := newServedDir(t, "gone.pdf", "replaced.pdf", "stays.pdf")
	agent := w.agent()
	first := agent.Call("list_directory", `{}`)

	w.put("D/a big newcomer.pdf", strings.Repeat("x", 100))
	w.put("other", "another file")
	w.check(os.Rename(w.in("other"), w.in("D/replaced.pdf")))
	w.check(os.Remove(w.in("D/gone.pdf")))
	agent.Call("list_directory", `{}`, "a big newcomer.pdf")
	agent.Fail("move_files", mcptest.MoveArgs(agent.ID(first, "gone.pdf"), "Wrong"))
	agent.Fail("move_files", mcptest.MoveArgs(agent.ID(first, "replaced.pdf"), "Wrong"))
	agent.Move(agent.ID(first, "stays.pdf"), "Right", 1)

	w.check(agent.Close())
	restarted := w.agent()
	restarted.Call("list_directory", `{}`)
	for _, name := range []string{"gone.pdf", "replaced.pdf", "stays.pdf"} {
		restarted.Fail("move_files", mcptest.MoveArgs(agent.ID(first, name), "Wrong"))
	}
	w.wantRows(map[string]string{"stays.pdf": "pending Right"})
}

func TestPromise7AnOutsideAgentSeesNothingPrivate(t *testing.T) {
	w := newServedDir(t, "passport-zanzibar.pdf", "marguerite notes.txt", "quokka plans.txt")
	agent := w.agent()
	private := []string{"zanzibar", "marguerite", filepath.Base(filepath.Dir(w.path))}
	check := func(text string) {
		t.Helper()
		for _, word := range private {
			if strings.Contains(text, word) {
				t.Errorf("%q is in\n%s", word, text)
			}
		}
	}
	check(agent.InitializeResult().Instructions)
	check(agent.Call("list_directory", `{}`, "[personal", "[user]", "quokka"))
	agent.Call("move_files", `{"match": ["*zanzibar*"], "folder": "X", "reason": "asked"}`, "nothing matched")
	agent.Call("move_files", `{"match": ["*.pdf"], "folder": "Tax returns", "reason": "asked"}`)
	check(agent.Call("review_plan", `{}`, "Tax returns")) // the mask remembers who wrote that name
	if text := w.agent().Call("review_plan", `{}`); strings.Contains(text, "Tax returns") {
		t.Errorf("another agent sees the name too:\n%s", text)
	}

	w.put("config/neaten/config.toml", "personal_words = [\"quokka\"]\n")
	private = append(private, "quokka")
	check(agent.Call("list_directory", `{}`))

	w.put("config/neaten/config.toml", "passport-zanzibar = 1\n")
	check(agent.Fail("list_directory", `{}`, "neaten trace"))
	if printed := w.run("trace"); !bytes.Contains(printed, []byte("config.toml")) {
		t.Errorf("the trace does not say why:\n%s", printed)
	}
	w.put("config/neaten/config.toml", "")
	w.check(os.Rename(w.in("D"), w.in("away")))
	check(agent.Fail("list_directory", `{}`))
}

func TestMCPSaysWhoHoldsTheFolder(t *testing.T) {
	w := newServedDir(t, "a.pdf")
	agent := w.agent()
	root, err := sandbox.Open(w.in("D"), sandbox.Options{})
	w.check(err)
	defer root.Close()
	held, err := journal.Open(root, journal.Options{State: w.in("state/neaten"), Holder: "neaten apply"})
	w.check(err)
	text := agent.Fail("list_directory", `{}`, "`neaten apply`", fmt.Sprint("process ", os.Getpid()))
	if strings.Contains(text, root.Path()) {
		t.Errorf("the error names the root: %s", text)
	}
	w.check(held.Close())
	agent.Call("list_directory", `{}`, "a.pdf")
}

func TestMCPServersAndCommandsTakeTurns(t *testing.T) {
	w := newServedDir(t, "0.pdf", "1.pdf", "2.pdf", "3.pdf")
	agents, want := []*mcptest.Agent{w.agent(), w.agent()}, map[string]string{}
	var calls sync.WaitGroup
	for n := range 4 {
		want[fmt.Sprint(n, ".pdf")] = "pending Mine"
		calls.Go(func() {
			if text, ok := agents[n%2].Try(t.Context(), "move_files", fmt.Sprintf(`{"match": ["%d.pdf"], "folder": "Mine", "reason": "asked"}`, n)); !ok {
				t.Error(text)
			}
		})
	}
	w.run("plan", "D")
	calls.Wait()
	w.wantRows(want)
}

func TestMCPFilesOnlyIntoTheLibrariesThatItWasGiven(t *testing.T) {
	w := newServedDir(t, "essay.pdf")
	w.put("home/Papers/old.pdf", "old")
	const args = `{"match": ["essay.pdf"], "folder": "~/Papers/Uni", "reason": "asked"}`
	w.agent().Fail("move_files", args, "library")
	w.agent("--library", "~/Papers").Call("move_files", args, "added 1 ")
	w.wantRows(map[string]string{"essay.pdf": "blocked Uni"})
	w.wantRows(map[string]string{"essay.pdf": "pending Uni"}, "--library", "~/Papers")
}

func TestMCPRefusesARiskyFolder(t *testing.T) {
	w := newServedDir(t, "go.mod", ".git/HEAD")
	var stdout, stderr bytes.Buffer
	cmd := w.command(binary(), "mcp", "D")
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != exitUsage || stdout.Len() > 0 || !strings.Contains(stderr.String(), "--force") {
		t.Errorf("%v, with the output %q and %q", err, &stdout, &stderr)
	}
	w.agent("--force").Call("list_directory", `{}`, "go.mod")
}
