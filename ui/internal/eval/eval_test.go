package eval

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"neaten/agent"
	"neaten/sandbox"
	"neaten/tools"
	"neaten/ui/internal/core/config"
)

func TestTheBuiltinPlannerPassesTheGates(t *testing.T) {
	// None of the person's own choices may count, and nothing may be left behind.
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	s := config.Defaults(config.Places{Config: dir, State: dir, Data: dir})
	s.Sandbox.Ignore = []string{"*.dmg", "*.exe"}
	s.Tools.Folders = map[string]string{"documents": "Mine"}
	s.Tools.Rules = []tools.Rule{{Select: sandbox.Selector{Kind: "images"}, Action: tools.RuleKeep}}

	seen := 0
	summary, err := Run(t.Context(), Options{Settings: s, Progress: func(int, int) { seen++ }})
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	if err := Print(&table, summary); err != nil {
		t.Fatal(err)
	}
	t.Log("\n" + table.String())
	if len(summary.Shortfalls()) > 0 || summary.InOrder.Right != len(summary.Folders) || summary.Steps < len(summary.Folders) {
		t.Errorf("missed %q, with the workflow kept in %d of %d folders", summary.Shortfalls(), summary.InOrder.Right, len(summary.Folders))
	}
	if r := summary.Requests; r.Followed.Of == 0 || r.Followed.below(100) || r.Skipped == 0 || seen != len(summary.Folders)+r.Followed.Of+r.Skipped {
		t.Errorf("followed %s of the requests, and skipped %d, in %d tasks", r.Followed, r.Skipped, seen)
	}
	if summary.Filed.Of == 0 || summary.Grouped.Of == 0 || summary.Filed.below(80) || summary.Grouped.below(90) {
		t.Errorf("filed %s and grouped %s, want 80%% and 90%%", summary.Filed, summary.Grouped)
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%v was left behind", left)
	}
}

func withModel(t *testing.T, reply http.HandlerFunc) config.Settings {
	server := httptest.NewServer(reply)
	t.Cleanup(server.Close)
	return config.Settings{Agent: agent.Options{
		BaseURL: server.URL, Model: "idle", Context: 32000, Getenv: func(string) string { return "" },
		Prices: map[string]agent.Price{"idle": {Input: 1, Output: 100}},
	}}
}

func TestAModelThatDoesNothingFails(t *testing.T) {
	s := withModel(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, `data: {"choices":[{"delta":{"content":"All tidy."},"finish_reason":"stop"}],`+
			`"usage":{"prompt_tokens":2000,"completion_tokens":10}}`+"\n\ndata: [DONE]\n\n")
	})
	summary, err := Run(t.Context(), Options{Settings: s, Only: []string{"mac", "gamer"}})
	var table strings.Builder
	if err == nil {
		err = Print(&table, summary)
	}
	for _, want := range []string{" no ", "4020", "$0.0060", "brief.pdf: expected move to Documents; got no row", "idle is not good enough", ") of the needless files were found", ") of the moves were right", "only 0% ("} {
		if !strings.Contains(table.String(), want) {
			t.Errorf("%q is not in the table: %v\n%s", want, err, &table)
		}
	}
}

func TestAnErrorEndsTheRun(t *testing.T) {
	s := withModel(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })
	for want, only := range map[string][]string{"key": nil, `no sample folder "nope"`: {"mac", "nope"}} {
		if summary, err := Run(t.Context(), Options{Settings: s, Only: only}); err == nil || !strings.Contains(strings.ToLower(err.Error()), want) || len(summary.Folders) > 0 {
			t.Errorf("got %v after %d folders, want %q", err, len(summary.Folders), want)
		}
	}
}
