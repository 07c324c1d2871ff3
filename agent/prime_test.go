package agent

import (
	"fmt"
	"regexp"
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
			// The errors that are allowed come after the arguments have been read, and an example shows the last one.
			result := f.kit.Call(t.Context(), tools.Call{Name: call.Name, Args: call.Args})
			if result.Failed && !regexp.MustCompile(`has the id|needs a language model|"subtitles" is not a kind`).MatchString(result.Text) {
				t.Errorf("%s %s: %s", call.Name, call.Args, result.Text)
			}
		}
	}
}

func TestACallThatCopiesAnExamplesIDGetsAnother(t *testing.T) {
	copied := examples.Messages()[1].Calls[0].ID
	const chunk = `{"choices":[{"delta":{"tool_calls":[{"id":%q,"function":{"name":"list_directory","arguments":"{}"}}]},"finish_reason":"tool_calls"}]}`
	imitation := llmtest.Answer{Raw: &llmtest.Raw{Body: "data: " + fmt.Sprintf(chunk, copied) + "\n\ndata: [DONE]\n\n"}}
	config := llmtest.Config{Dialect: "llamacpp", Billions: 3.1, Context: 8192}
	a, server := newFolder(t, smallMess...).behind(config, "", llmtest.InOrder(imitation, finish))
	ask(t, a, "tidy").wantStop(t, trace.Finished, "")
	if sent := server.Requests(); len(sent) != 2 || strings.Count(sent[1].Body, copied) != 2 {
		t.Errorf("after %d requests, %s is not the id of just one call and its result", len(sent), copied)
	}
}

func TestOnlyASmallModelIsStoppedInAVeryLongCall(t *testing.T) {
	args := `{"match":[` + strings.Repeat(`"*.aax",`, 300) + `"*.mp3"]}`
	for billions, want := range map[float64]trace.Reason{3.1: trace.ModelError, 8.2: trace.Finished} {
		config := llmtest.Config{Dialect: "llamacpp", Billions: billions, Context: 16384}
		a, _ := newFolder(t, smallMess...).behind(config, "", llmtest.InOrder(llmtest.Calls("list_directory", args), finish))
		ask(t, a, "find my music").wantStop(t, want, map[trace.Reason]string{trace.ModelError: "does not end"}[want])
	}
}

func TestTheExamplesGoOnceTheServersCountShowsThatTheyDoNotFit(t *testing.T) {
	const chunk = `{"choices":[{"delta":{"tool_calls":[{"id":"a","function":{"name":"list_directory","arguments":"{}"}}]},"finish_reason":"tool_calls"}],` +
		`"usage":{"prompt_tokens":7900,"completion_tokens":5}}`
	costly := llmtest.Answer{Raw: &llmtest.Raw{Body: "data: " + chunk + "\n\ndata: [DONE]\n\n"}}
	config := llmtest.Config{Dialect: "llamacpp", Billions: 3.1, Context: 8192}
	a, server := newFolder(t, smallMess...).behind(config, "", llmtest.InOrder(costly, finish))
	ask(t, a, "tidy").wantStop(t, trace.Finished, "")
	for i, r := range server.Requests() {
		if shown := strings.Contains(r.Body, "requests are examples"); shown != (i == 0) {
			t.Errorf("request %d holds the examples: %t", r.Number, shown)
		}
	}
}
