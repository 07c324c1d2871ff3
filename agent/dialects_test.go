package agent

import (
	"slices"
	"testing"

	"neaten/agent/internal/llm"
	"neaten/agent/internal/llmtest"
	"neaten/trace"
)

// behind connects an agent to a server, as "custom" unless the dialect is a provider's.
func (f *folder) behind(config llmtest.Config, model string, script llmtest.Script) (*Agent, *llmtest.Server) {
	server := llmtest.Start(f.t, config, script)
	opts := Options{BaseURL: server.URL, Model: model}
	if _, isProvider := llm.Find(config.Dialect); isProvider {
		opts.Provider = config.Dialect
	}
	return f.agent(opts), server
}

// listThenFinish takes two steps a turn, and so ends each with a tool's result.
func listThenFinish(r llmtest.Request) llmtest.Answer {
	if r.Messages[len(r.Messages)-1].Role == "user" {
		return list
	}
	return finish
}

func TestEveryServerTakesASecondTurn(t *testing.T) {
	f := newFolder(t, smallMess...)
	for _, dialect := range slices.Concat(llmtest.Dialects, llmtest.Compatibles) {
		a, _ := f.behind(llmtest.Config{Dialect: dialect}, "", listThenFinish)
		for _, request := range []string{"tidy", "again"} {
			ask(t, a, request).wantStop(t, trace.Finished, "")
		}
	}
}

func TestARefusedParameterIsAdjustedOnceForTheChat(t *testing.T) {
	f := newFolder(t, smallMess...)
	for _, c := range []struct {
		dialect, model string
		refusals       int
	}{
		{"openai", "", 0}, {"openai", "gpt-5.4-mini", 0}, {"openai", "gpt-6-sol", 1}, {"openai", "gpt-4-turbo", 1},
		{"azure", "my-deployment", 1}, {"azure", "gpt-6-luna", 2}, {"mistral", "small", 1}, {"groq", "small", 1},
	} {
		a, server := f.behind(llmtest.Config{Dialect: c.dialect}, c.model, listThenFinish)
		turns := slices.Concat(ask(t, a, "tidy").wantStop(t, trace.Finished, ""), ask(t, a, "again").wantStop(t, trace.Finished, ""))
		if sent := len(server.Requests()); sent != 4+c.refusals || a.Usage().Calls != 4 || len(turns.of(trace.Retry)) > 0 {
			t.Errorf("%+v: %d requests, %d charged, and the retries %+v", c, sent, a.Usage().Calls, turns.of(trace.Retry))
		}
	}
}

func TestARefusalThatNoAdjustmentCuresEndsTheTurn(t *testing.T) {
	f := newFolder(t, smallMess...)
	refusal := func(body string) llmtest.Answer { return llmtest.Answer{Raw: &llmtest.Raw{Status: 400, Body: body}} }
	for hint, answer := range map[string]llmtest.Answer{
		"cannot use tools":        refusal("Function tools with reasoning_effort are not supported. Please use /v1/responses instead."),
		"at most 4096":            refusal("max_tokens may be at most 4096"),
		"too few tokens a minute": llmtest.TooManyAMinute(9000, 8000),
	} {
		a, server := f.scripted(Options{Provider: "openai", Model: "gpt-6-luna"}, answer)
		if ask(t, a, "tidy").wantStop(t, trace.ModelError, hint); len(server.Requests()) != 2 {
			t.Errorf("%s: %d requests", hint, len(server.Requests()))
		}
	}
}

func TestALimitOnTokensAMinuteLowersTheCapOnly(t *testing.T) {
	a, server := newFolder(t, crowd()...).behind(llmtest.Config{Dialect: "groq", PerMinute: 8000}, "", listThenFinish)
	turn := ask(t, a, "tidy").wantStop(t, trace.Finished, "")
	for _, sent := range server.Requests()[1:] {
		if sent.MaxTokens != 2000 || len(turn.of(trace.Compressed)) > 0 {
			t.Errorf("request %d has a cap of %d, after %+v", sent.Number, sent.MaxTokens, turn.of(trace.Compressed))
		}
	}
}

func TestOnlyClaudesReasoningIsDroppedAfterShortening(t *testing.T) {
	f := newFolder(t, crowd()...)
	for model, wantDropped := range map[string]bool{"anthropic/claude-haiku-5.5": true, "google/gemini-3.5-flash": false} {
		a, server := f.served(Options{Provider: "openrouter", Model: model, Context: 4096, MaxSteps: 10}, 0, endless)
		turn := ask(t, a, "look").wantStop(t, trace.MaxSteps, "")
		dropped := slices.ContainsFunc(server.Requests(), func(r llmtest.Request) bool {
			return slices.ContainsFunc(r.Messages, func(m llmtest.Message) bool { return m.Calls != nil && m.Reasoning == nil })
		})
		if dropped != wantDropped || len(turn.of(trace.Compressed)) == 0 {
			t.Errorf("%s: dropped is %v after %d shortenings", model, dropped, len(turn.of(trace.Compressed)))
		}
	}
}

func TestOllamaIsGivenATemperature(t *testing.T) {
	server := llmtest.Start(t, llmtest.Config{Dialect: "ollama"}, llmtest.InOrder(finish))
	for way, a := range waysToOllama(t, server.URL, "") {
		ask(t, a, "tidy")
		if sent := server.Requests()[len(server.Requests())-1]; sent.Temperature != 0.6 || sent.TopP != 0.9 {
			t.Errorf("%s: temperature %v and top_p %v", way, sent.Temperature, sent.TopP)
		}
	}
}

func TestASideQuestionSharesWhatIsKnownOfTheServer(t *testing.T) {
	sorting := llmtest.Calls("sort_by_meaning", `{"folders":["Work","Home"],"match":["*"]}`)
	refusal := llmtest.Answer{Raw: &llmtest.Raw{Status: 400, Body: "Unknown parameter: stream_options"}}
	config := llmtest.Config{Dialect: "ollama", Context: 8000}
	a, server := newFolder(t, smallMess...).behind(config, "", func(r llmtest.Request) llmtest.Answer {
		switch {
		case r.Number == 1:
			return sorting
		case r.StreamOptions != nil:
			return refusal
		case r.Tools == nil:
			return llmtest.Says("I cannot tell.")
		}
		return finish
	})
	ask(t, a, "sort").wantStop(t, trace.Finished, "")
	sent := server.Requests()
	if sent[1].Tools != nil || slices.ContainsFunc(sent[2:], func(r llmtest.Request) bool { return r.StreamOptions != nil }) {
		t.Error("the refusal of a side question was forgotten")
	}
	// These are the two lists of models, the request to load one, and the question about its context before and after.
	if probes := server.Contacts() - len(sent); probes != 5 {
		t.Errorf("the server was asked about itself %d times", probes)
	}
}
