package agent

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"neaten/agent/internal/llmtest"
	"neaten/sandbox/hint"
	"neaten/trace"
)

func TestBadOptions(t *testing.T) {
	noKeys := func(string) string { return "" }
	for want, opts := range map[string]Options{
		"use one of builtin, openai":      {Provider: "opnai"},
		"set GEMINI_API_KEY":              {Provider: "gemini", Getenv: noKeys},
		"copy the key again":              {Provider: "openai", Getenv: func(string) string { return "hunter2\nhunter2" }},
		"add --provider":                  {Model: "gpt-6-luna"},
		"give one with --base-url":        {Provider: "custom"},
		`[prices."gpt-7"] in config.toml`: {Provider: "openai", Model: "gpt-7", MaxCost: 1},
		"name the model":                  {BaseURL: "http://localhost/v1", MaxCost: 1},
		"cannot call tools":               {Provider: "openai", Model: "gpt-6-astra"},
		"not a web address":               {BaseURL: "localhost:8080"},
		"put any key in NEATEN_API_KEY":   {BaseURL: "http://me:hunter2@localhost/v1"},
		"a query":                         {BaseURL: "http://localhost/v1?key=hunter2"},
		"--context":                       {Context: -1},
		"--max-steps":                     {MaxSteps: -1},
		"--max-tokens":                    {MaxTokens: -1},
		"--max-cost":                      {MaxCost: math.NaN()},
		"per million":                     {Prices: map[string]Price{"x": {Output: -1}}},
		"on one line":                     {Headers: map[string]string{"X-Key": "hunter2\n"}},
	} {
		if opts.Getenv == nil {
			opts.Getenv = everyKey
		}
		_, err := New(t.Context(), nil, opts)
		_, hinted := errors.AsType[*hint.Error](err)
		if text := fmt.Sprint(err); !errors.Is(err, ErrOptions) || !strings.Contains(text, want) || !hinted || strings.Contains(text, "hunter2") {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestAddresses(t *testing.T) {
	env := func(name string) string {
		return map[string]string{"NEATEN_LMSTUDIO_URL": "http://127.0.0.1:7/", "OPENAI_API_KEY": " key\n"}[name]
	}
	for _, c := range []struct {
		opts   Options
		url    string
		remote bool
	}{
		{Options{Provider: "OpenAI"}, "https://api.openai.com/v1", true},
		{Options{Provider: "llama.cpp"}, "http://localhost:8080/v1", false},
		{Options{Provider: "LM Studio"}, "http://127.0.0.1:7/v1", false},
		{Options{Provider: "ollama", BaseURL: "http://nas.example:11434"}, "http://nas.example:11434/v1", true},
		{Options{BaseURL: "http://[::1]:9/v1/chat/completions"}, "http://[::1]:9/v1", false},
		{Options{BaseURL: "https://localhost.example/api/"}, "https://localhost.example/api", true},
	} {
		c.opts.Getenv = env
		a, err := New(t.Context(), nil, c.opts)
		if err != nil || a.chat.client.URL != c.url || a.Info().Remote != c.remote {
			t.Errorf("%s %s: %v, want %s", c.opts.Provider, c.opts.BaseURL, err, c.url)
		}
	}
}

func TestPromise8NoNetworkUnlessAsked(t *testing.T) {
	server := llmtest.Start(t, llmtest.Config{Dialect: "ollama"}, llmtest.InOrder(finish))
	a := newFolder(t, smallMess...).agent(Options{Getenv: everyKey, LocalServers: map[string][]string{"ollama": {server.URL}}})
	ask(t, a, "tidy this folder").wantStop(t, trace.Finished, "")
	if info := a.Info(); !info.Builtin || info.Remote || server.Contacts() != 0 {
		t.Errorf("with keys and a server at hand: %+v, %d contacts", info, server.Contacts())
	}
}

func TestChoices(t *testing.T) {
	ollama := llmtest.Start(t, llmtest.Config{Dialect: "ollama", Models: []string{"qwen3", "gemma"}}, nil)
	a := newFolder(t, smallMess...).agent(Options{
		Provider: "ollama", Model: "gemma",
		Getenv:       func(name string) string { return map[string]string{"GEMINI_API_KEY": llmtest.Key}[name] },
		LocalServers: map[string][]string{"ollama": {ollama.URL}, "lmstudio": {stoppedServer()}},
	})
	var got []string
	for _, choice := range a.Choices(t.Context()) {
		got = append(got, fmt.Sprint(choice.Provider, " ", choice.Model, " ", choice.Remote, " ", choice.Current))
		if err := a.Switch(t.Context(), choice.Provider, choice.Model); err != nil || a.Info().Model != choice.Model {
			t.Errorf("switching to %+v: %v", choice, err)
		}
	}
	want := []string{"builtin builtin false false", "gemini gemini-3.5-flash-lite true false", "ollama qwen3 false false", "ollama gemma false true"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSwitchKeepsTheSpendAndNothingElse(t *testing.T) {
	ollama := llmtest.Start(t, llmtest.Config{Dialect: "ollama"}, llmtest.InOrder(finish))
	a, first := newFolder(t, smallMess...).scripted(Options{
		Provider: "anthropic", Headers: map[string]string{"anthropic-workspace-id": "wrk_1"},
		LocalServers: map[string][]string{"ollama": {ollama.URL}},
	}, finish)
	cost := *ask(t, a, "tidy").stop().Total.Cost
	if err := a.Switch(t.Context(), "nobody", ""); !errors.Is(err, ErrOptions) || a.Info().Provider != "anthropic" {
		t.Errorf("a bad switch gave %v, and left %+v", err, a.Info())
	}
	if err := a.Switch(t.Context(), "openai", ""); err != nil || a.Info().Host != "api.openai.com" {
		t.Errorf("the base URL followed a switch: %+v, %v", a.Info(), err)
	}
	if err := a.Switch(t.Context(), "ollama", ""); err != nil {
		t.Fatal(err)
	}
	total, sent := ask(t, a, "again").stop().Total, ollama.Requests()[0]
	if total.Calls != 2 || *total.Cost != cost || len(sent.Messages) != 2 {
		t.Errorf("total %+v, %d messages", total, len(sent.Messages))
	}
	if first.Requests()[0].Header.Get("anthropic-workspace-id") != "wrk_1" || sent.Header.Get("anthropic-workspace-id")+sent.Header.Get("Authorization") != "" {
		t.Errorf("headers %v, then %v", first.Requests()[0].Header, sent.Header)
	}
}

func TestTheScreenMayCallDuringATurn(t *testing.T) {
	a, _ := newFolder(t, smallMess...).scripted(Options{Provider: "llamacpp"}, list, llmtest.Answer{Text: "Hm", Stall: true}, finish)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var next <-chan trace.Event
	for event := range a.Turn(ctx, "tidy") {
		a.Info()
		if event.Kind != trace.Text {
			continue
		}
		if err := a.Switch(ctx, "builtin", ""); err == nil || a.Usage().Calls != 1 {
			t.Errorf("during a turn, Switch gave %v and Usage %+v", err, a.Usage())
		}
		a.Reset()
		next = a.Turn(t.Context(), "afresh")
		cancel()
	}
	var last trace.Event
	for last = range next {
		a.Usage()
	}
	if last.Stopped != trace.Finished || last.Total.Calls != 1 {
		t.Errorf("the queued turn ended with %+v", last)
	}
}

func TestThePromptChangesOnlyWithItsVersion(t *testing.T) {
	version, text := systemPrompt("")
	if got := fmt.Sprintf("%s %.6x", version, sha256.Sum256([]byte(text))); got != "5 01c76eca148a" {
		t.Errorf("raise the version in prompt.md, and record the pair here; it is now %q", got)
	}
}
