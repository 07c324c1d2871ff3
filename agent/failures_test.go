package agent

import (
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"neaten/agent/internal/llmtest"
	"neaten/trace"
)

func TestProviderFailures(t *testing.T) {
	for _, failure := range llmtest.Failures() {
		t.Run(failure.Dialect+" "+failure.Name, func(t *testing.T) {
			f := newFolder(t, smallMess...)
			attempts := 1
			if failure.Retried {
				attempts = maxAttempts
			}
			a, server := f.served(Options{Provider: failure.Dialect, TraceRequests: true}, 0, func(r llmtest.Request) llmtest.Answer {
				switch {
				case r.Number == 1:
					return moveImages
				case r.Number <= 1+attempts, r.Number == 2+attempts && failure.Retried:
					return failure.Answer
				}
				return finish
			})
			turn := ask(t, a, "tidy").wantStop(t, trace.ModelError, failure.Hint)
			if sent, retries := len(server.Requests())-1, len(turn.of(trace.Retry)); sent != attempts || retries != attempts-1 || f.rows() != 2 {
				t.Errorf("%d attempts, %d retries shown and %d rows; want %d attempts", sent, retries, f.rows(), attempts)
			}
			if written, _ := json.Marshal(turn); strings.Contains(string(written), llmtest.Key) {
				t.Errorf("the key is in the trace: %s", written)
			}
			ask(t, a, "try again").wantStop(t, trace.Finished, "")
		})
	}
}

func TestWaitsGrowUnlessTheServerNamesOne(t *testing.T) {
	busy := func(header map[string]string) llmtest.Answer {
		return llmtest.Answer{Raw: &llmtest.Raw{Status: 503, Header: header}}
	}
	a, server := newFolder(t, smallMess...).scripted(Options{},
		busy(nil), busy(nil), busy(map[string]string{"Retry-After": "0.02"}), busy(map[string]string{"Retry-After": "3600"}))
	retries := ask(t, a, "tidy").wantStop(t, trace.ModelError, "1h0m0s").of(trace.Retry)
	if len(server.Requests()) != 4 || retries[1].Millis <= retries[0].Millis || retries[2].Millis != 20 || retries[2].Count != 3 {
		t.Errorf("retries: %+v", retries)
	}
	if used := a.Usage(); used.Calls != 0 || used.Input != 0 {
		t.Errorf("refusals were charged: %+v", used)
	}
}

func TestASilentServerTimesOut(t *testing.T) {
	a, _ := newFolder(t, smallMess...).scripted(Options{Provider: "ollama", IdleTimeout: 100 * time.Millisecond}, llmtest.Answer{Stall: true})
	ask(t, a, "tidy").wantStop(t, trace.ModelError, "sent nothing for 100ms")
}

// stoppedServer returns the base URL of a server that this test ran and has stopped.
func stoppedServer() string {
	server := httptest.NewServer(nil)
	server.Close()
	return server.URL + "/v1"
}

func TestAServerThatIsNotRunning(t *testing.T) {
	f := newFolder(t, smallMess...)
	for _, c := range []struct{ provider, model, hint string }{
		{"ollama", "", "ollama serve"}, {"ollama", "qwen3", "ollama serve"}, {"llamacpp", "", "llama-server -m"},
		{"lmstudio", "", "lms server start"}, {"", "", "start it"}, {"", "small", "start it"},
	} {
		a := f.agent(Options{Provider: c.provider, Model: c.model, BaseURL: stoppedServer()})
		if turn := ask(t, a, "tidy").wantStop(t, trace.ModelError, c.hint); len(turn.of(trace.Retry)) > 0 {
			t.Errorf("%s was retried", c.provider)
		}
	}
}

func TestALocalServerIsFoundAndAskedForItsModel(t *testing.T) {
	f := newFolder(t, smallMess...)
	// An older Ollama says nothing about what its models can do.
	older := &llmtest.Raw{Body: `{"models":[{"name":"all-minilm","details":{"family":"bert"}}]}`}
	models := []string{"big:120b-cloud", "nomic-embed-text", "all-minilm", "qwen3"}
	server := llmtest.Start(t, llmtest.Config{Dialect: "ollama", Models: models, Tags: older}, llmtest.InOrder(finish))
	a := f.agent(Options{Provider: "ollama", LocalServers: map[string][]string{"ollama": {stoppedServer(), server.URL}}})
	if server.Contacts() != 0 {
		t.Error("New used the network")
	}
	ask(t, a, "tidy").wantStop(t, trace.Finished, "")
	if info := a.Info(); info.Model != "qwen3" || info.Remote || !strings.Contains(server.URL, info.Host) || *a.Usage().Cost != 0 {
		t.Errorf("got %+v", info)
	}

	cloudOnly := llmtest.Start(t, llmtest.Config{Dialect: "ollama", Models: []string{"big:cloud"}}, llmtest.InOrder(finish))
	ask(t, f.agent(Options{Provider: "ollama", BaseURL: cloudOnly.URL}), "tidy").wantStop(t, trace.ModelError, "ollama pull")
	if !f.agent(Options{Provider: "ollama", Model: "big:cloud", BaseURL: cloudOnly.URL}).Info().Remote {
		t.Error("a model that Ollama relays counts as local")
	}
}

// crowd has names too unlike each other to be summed up as a family, so that listings are long.
func crowd() []string {
	var names []string
	for _, a := range strings.Fields("amber brisk calm dusty eager faint grand hollow") {
		for _, b := range strings.Fields("otter pine quartz river stone tulip umber violet") {
			names = append(names, a+" "+b+" notes from the long summer meeting.pdf")
		}
	}
	return names
}

func TestEveryRequestFitsALocalContext(t *testing.T) {
	for _, dialect := range []string{"ollama", "llamacpp", "lmstudio"} {
		a, _ := newFolder(t, crowd()...).served(Options{Provider: dialect}, 4096, endless)
		turn := ask(t, a, "look at everything").wantStop(t, trace.MaxSteps, "")
		if len(turn.of(trace.Retry)) > 0 || len(turn.of(trace.Compressed)) == 0 {
			t.Errorf("%s: retries %+v, %d compressions", dialect, turn.of(trace.Retry), len(turn.of(trace.Compressed)))
		}
	}
}

func TestALocalServerBehindABareBaseURLIsAskedForItsContext(t *testing.T) {
	for _, dialect := range []string{"ollama", "llamacpp", "lmstudio"} {
		server := llmtest.Start(t, llmtest.Config{Dialect: dialect, Context: 4096}, endless)
		a := newFolder(t, crowd()...).agent(Options{BaseURL: server.URL})
		if retries := ask(t, a, "look at everything").wantStop(t, trace.MaxSteps, "").of(trace.Retry); len(retries) > 0 {
			t.Errorf("%s: retries %+v", dialect, retries)
		}
	}
}

func TestARetryDoesNotTellThePersonToTryAgain(t *testing.T) {
	slowDown := llmtest.Answer{Raw: &llmtest.Raw{Status: 429, Header: map[string]string{"Retry-After": "0"}}}
	a, _ := newFolder(t, smallMess...).scripted(Options{}, slowDown, finish)
	if said := ask(t, a, "tidy").of(trace.Retry)[0].Error; !strings.HasSuffix(said, "is limiting requests (Too Many Requests)") {
		t.Errorf("the retry says %q", said)
	}
}

func TestAContextErrorCompressesAndRetriesOnce(t *testing.T) {
	for _, dialect := range []string{"openai", "anthropic", "gemini", "openrouter", "llamacpp", "lmstudio"} {
		t.Run(dialect, func(t *testing.T) {
			f := newFolder(t, crowd()...)
			// The server's context is smaller than the person said.
			a, _ := f.served(Options{Provider: dialect, Context: 100_000}, 4500, endless)
			if retries := ask(t, a, "look").wantStop(t, trace.MaxSteps, "").of(trace.Retry); len(retries) != 1 {
				t.Errorf("retries: %+v", retries)
			}
			a, server := f.scripted(Options{Provider: dialect}, list, llmtest.Overflow(dialect, 0, 0))
			ask(t, a, "look").wantStop(t, trace.ModelError, "context")
			if sent := server.Requests(); len(sent) != 3 || len(sent[2].Body) >= len(sent[1].Body) {
				t.Errorf("%d requests, and the last must be the smaller", len(sent))
			}
		})
	}
}

func TestWhatCannotFitIsNotSent(t *testing.T) {
	f := newFolder(t, smallMess...)
	a, server := f.scripted(Options{Context: 1000}, finish)
	ask(t, a, "tidy").wantStop(t, trace.ModelError, "--context")
	b, other := f.scripted(Options{Context: 4096}, finish)
	ask(t, b, strings.Repeat("tidy it all ", 2000)).wantStop(t, trace.ModelError, "shorten it")
	ask(t, b, "tidy").wantStop(t, trace.Finished, "")
	if len(server.Requests()) != 0 || len(other.Requests()) != 1 {
		t.Errorf("%d and %d requests were sent", len(server.Requests()), len(other.Requests()))
	}
}
