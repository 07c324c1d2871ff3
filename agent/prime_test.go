package agent

import (
	"strings"
	"testing"

	"neaten/agent/internal/examples"
	"neaten/agent/internal/llmtest"
	"neaten/tools"
	"neaten/trace"
)

func TestOnlyASmallModelWithRoomIsShownExamples(t *testing.T) {
	for name, c := range map[string]struct {
		config llmtest.Config
		shown  bool
	}{
		"small at llama-server": {llmtest.Config{Dialect: "llamacpp", Billions: 3.1, Context: minPrimedContext}, true},
		"small at Ollama":       {llmtest.Config{Dialect: "ollama", Billions: 0.6, Context: 8192}, true},
		"large":                 {llmtest.Config{Dialect: "ollama", Billions: 8.2, Context: 8192}, false},
		"of no stated size":     {llmtest.Config{Dialect: "llamacpp", Context: 8192}, false},
		"in a small context":    {llmtest.Config{Dialect: "llamacpp", Billions: 3.1, Context: 4096}, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t, smallMess...)
			server := llmtest.Start(t, c.config, llmtest.InOrder(llmtest.Calls("list_directory", `{}`), finish, finish))
			a := f.agent(Options{Provider: c.config.Dialect, BaseURL: server.URL})
			ask(t, a, "first").wantStop(t, trace.Finished, "")
			ask(t, a, "second").wantStop(t, trace.Finished, "")
			for _, r := range server.Requests() {
				if times := strings.Count(r.Body, "requests are examples"); times > 1 || (times == 1) != c.shown {
					t.Errorf("request %d holds the examples %d times", r.Number, times)
				}
			}
			if f.rows() != 0 {
				t.Errorf("the examples led to %d rows", f.rows())
			}
		})
	}
}

func TestTheExamplesCallsAreOnesThatTheToolsTake(t *testing.T) {
	f := newFolder(t, smallMess...)
	for _, message := range examples.Messages() {
		for _, call := range message.Calls {
			// The two errors that are allowed come after the arguments have been read.
			result := f.kit.Call(t.Context(), tools.Call{Name: call.Name, Args: call.Args})
			if result.Failed && !strings.Contains(result.Text, "has the id") && !strings.Contains(result.Text, "needs a language model") {
				t.Errorf("%s %s: %s", call.Name, call.Args, result.Text)
			}
		}
	}
}
