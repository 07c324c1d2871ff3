package agent

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"neaten/sandbox/plan"
	"neaten/trace"
)

// startLlama runs a real llama-server with the noise model until the test ends, and returns its base URL.
// That model knows nothing: it emits random calls that fit the schemas offered. One byte is one of its tokens.
func startLlama(t *testing.T, context int) string {
	program, noiseModel := os.Getenv("NEATEN_LLAMA_SERVER"), os.Getenv("NEATEN_TEST_NOISE_MODEL")
	if program == "" || noiseModel == "" {
		t.Skip("set NEATEN_LLAMA_SERVER to the llama-server program, and NEATEN_TEST_NOISE_MODEL to the noise model's file")
	}
	if _, err := os.Stat(noiseModel); err != nil {
		t.Fatal(err)
	}
	spare, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := spare.Addr().(*net.TCPAddr).Port
	_ = spare.Close()
	args := fmt.Sprintf("--offline --host 127.0.0.1 --port %d -c %d -n 400 -np 1 -t 1 --temp 1 --top-k 0 --top-p 1 --min-p 0", port, context)
	server := exec.CommandContext(t.Context(), program, append(strings.Fields(args), "-m", noiseModel)...)
	server.Env = append(os.Environ(), "HOME="+t.TempDir(), "XDG_CACHE_HOME="+t.TempDir())
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	url := fmt.Sprintf("http://127.0.0.1:%d", port)
	for range 600 {
		if response, err := http.Get(url + "/health"); err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK {
			return url + "/v1"
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatal("llama-server did not come up")
	return ""
}

var protected = []string{"id_rsa", "tax return 2024.pdf"}

func TestNoiseModel(t *testing.T) {
	url := startLlama(t, 65536)
	path := newFolder(t, slices.Concat(smallMess, protected, crowd()[:20], []string{"setup-1.2.exe", "a", "b.zip"})...).path
	stops := map[trace.Reason]int{}
	var steps, calls, rows int
	for run := range 50 {
		f := openFolder(t, path)
		// Noise seldom selects anything, so it is given rows to spoil.
		ask(t, f.agent(Options{}), "tidy this folder").wantStop(t, trace.Finished, "")
		opts, requests := Options{Provider: "llamacpp", BaseURL: url, MaxSteps: 5}, []string{"tidy this folder"}
		if run%5 == 0 {
			// The server must also accept a compressed history, and whatever a first turn left.
			opts.Context, requests = 10240, append(requests, "and the rest")
		}
		a := f.agent(opts)
		for _, request := range requests {
			turn := ask(t, a, request)
			checkAccepted(t, turn)
			stops[turn.stop().Stopped]++
			steps, calls = steps+len(turn.of(trace.ModelRequest)), calls+len(turn.of(trace.ToolCall))
		}
		rows += f.rows()
		checkPlan(t, f)
	}
	t.Logf("%d requests, %d calls, %d rows; stops: %v", steps, calls, rows, stops)
	if calls < 50 || rows == 0 || stops[""] > 0 {
		t.Error("too few calls or rows to show anything, or a turn with no stop reason")
	}
}

// checkAccepted allows no refusal by the server, and no error but a model that says nothing.
func checkAccepted(t *testing.T, turn events) {
	for _, response := range turn.of(trace.ModelResponse) {
		if response.Error != "" {
			t.Error(response.Error)
		}
	}
	stop := turn.stop()
	if stop.Stopped == trace.ModelError && !strings.Contains(stop.Error, "empty reply") && !strings.Contains(stop.Error, "used up its output") {
		t.Error(stop.Error)
	}
}

func checkPlan(t *testing.T, f *folder) {
	f.plan.Rebase(scan(t, f.path)) // validates the whole plan against the disk
	rows, _ := f.plan.Rows()
	planned := map[string]bool{}
	for _, row := range rows {
		name := string(row.Members[0].Path)
		forbidden := name == protected[0] || name == protected[1] && row.Action == plan.Trash
		open := row.Status() == plan.Pending || row.Status() == plan.Blocked
		if forbidden || !open || planned[name] || row.Action == plan.Move && !row.To.Valid() {
			t.Errorf("the plan holds %+v", row)
		}
		planned[name] = true
	}
}

func TestNoiseModelInASmallContext(t *testing.T) {
	url := startLlama(t, 10240)
	path := newFolder(t, crowd()...).path
	// A stated context is not checked with the server, so only its own error can tell the agent.
	a := openFolder(t, path).agent(Options{BaseURL: url, MaxSteps: 1, Context: 32_000})
	overflows := 0
	for range 12 {
		turn := ask(t, a, strings.Repeat("tidy ", 100))
		overflows += len(turn.of(trace.Retry))
		if stop := turn.stop(); strings.Contains(stop.Error, "context") && !strings.Contains(stop.Error, "used up") {
			t.Fatal(stop.Error)
		}
	}
	if overflows == 0 || a.chat.window.size != 10240 {
		t.Errorf("%d overflows taught a context of %d", overflows, a.chat.window.size)
	}
}
