package agent

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"neaten/agent/internal/llm"
	"neaten/agent/internal/llmtest"
	"neaten/trace"
)

// withCloud has a cloud model with a harmless name at the head of its list.
var withCloud = llmtest.Config{Dialect: "ollama", Models: []string{"helper:latest", "qwen3:latest"}, Cloud: []string{"helper:latest"}}

// waysToOllama are the options that lead to the Ollama at this base URL.
func waysToOllama(t *testing.T, url, model string) map[string]*Agent {
	agents := map[string]*Agent{}
	env := map[string]string{"OLLAMA_HOST": strings.TrimSuffix(strings.TrimPrefix(url, "http://"), "/v1")}
	for way, opts := range map[string]Options{
		"--provider": {Provider: "ollama", BaseURL: url}, "a bare --base-url": {BaseURL: url}, "OLLAMA_HOST": {Provider: "ollama"},
		"another provider": {Provider: "llamacpp", BaseURL: url},
	} {
		opts.Model, opts.Getenv = model, func(name string) string { return env[name] }
		a, err := New(t.Context(), newFolder(t, smallMess...).kit, opts)
		if err != nil {
			t.Fatal(err)
		}
		agents[way] = a
	}
	return agents
}

func TestACloudModelIsNeverTheDefault(t *testing.T) {
	server := llmtest.Start(t, withCloud, llmtest.InOrder(finish))
	for way, a := range waysToOllama(t, server.URL, "") {
		ask(t, a, "tidy").wantStop(t, trace.Finished, "")
		if info := a.Info(); info.Model != "qwen3:latest" || info.Remote {
			t.Errorf("%s: got %+v", way, info)
		}
	}
	config := withCloud
	config.Models = config.Cloud
	cloudOnly := llmtest.Start(t, config, nil)
	for _, a := range waysToOllama(t, cloudOnly.URL, "") {
		ask(t, a, "tidy").wantStop(t, trace.ModelError, "has no local model")
	}
}

func TestACloudModelIsRemoteAndNotFreeUnderAnyName(t *testing.T) {
	server := llmtest.Start(t, withCloud, llmtest.InOrder(finish))
	for _, name := range []string{"helper", "Helper:latest", "registry.ollama.ai/library/helper", "unlisted:cloud", "unlisted:120b-cloud"} {
		for way, a := range waysToOllama(t, server.URL, name) {
			a.Inspect(t.Context())
			a.Reset()
			a = a.WithTools(a.kit)
			if info := a.Info(); !info.Remote || info.Destination() != "ollama.com" || a.Usage().Cost != nil {
				t.Errorf("%s through %s: %+v, %+v", name, way, info, a.Usage())
			}
			if total := ask(t, a, "tidy").wantStop(t, trace.Finished, "").stop().Total; total.Cost != nil {
				t.Errorf("%s through %s cost $%v", name, way, *total.Cost)
			}
		}
	}
	a := newFolder(t, smallMess...).agent(Options{Provider: "openai", BaseURL: server.URL, Model: "helper"})
	if a.Inspect(t.Context()); !a.Info().Remote {
		t.Errorf("as OpenAI's address: %+v", a.Info())
	}
}

func TestNothingIsSentToACloudModelThatWasShownAsLocal(t *testing.T) {
	server := llmtest.Start(t, withCloud, llmtest.InOrder(finish))
	for way, a := range waysToOllama(t, server.URL, "helper") {
		before := len(server.Requests())
		ask(t, a, "tidy").wantStop(t, trace.ModelError, "go to ollama.com")
		if len(server.Requests()) > before || !a.Info().Remote {
			t.Errorf("%s: a request was sent, or %+v", way, a.Info())
		}
		ask(t, a, "tidy").wantStop(t, trace.Finished, "")
	}
}

func TestAModelThatBecomesACloudModelIsNoticed(t *testing.T) {
	tags := &llmtest.Raw{Body: `{"models":[{"name":"small"}]}`}
	server := llmtest.Start(t, llmtest.Config{Dialect: "ollama", Tags: tags}, llmtest.InOrder(finish))
	a := newFolder(t, smallMess...).agent(Options{Provider: "ollama", BaseURL: server.URL})
	ask(t, a, "tidy").wantStop(t, trace.Finished, "")
	tags.Body = `{"models":[{"name":"small","remote_host":"https://cloud.example"}]}`
	ask(t, a, "again").wantStop(t, trace.ModelError, "go to cloud.example")
}

func TestABudgetInDollarsIsRefusedForACloudModel(t *testing.T) {
	server := llmtest.Start(t, withCloud, nil)
	a := newFolder(t, smallMess...).agent(Options{Provider: "ollama", BaseURL: server.URL, Model: "helper", MaxCost: 1})
	a.Inspect(t.Context())
	ask(t, a, "tidy").wantStop(t, trace.ModelError, "needs the price of helper")
}

func TestAServerThatDoesNotSayWhereAModelRunsCountsAsRemote(t *testing.T) {
	for _, c := range []struct {
		dialect string
		tags    llmtest.Raw
		remote  bool
	}{
		{"ollama", llmtest.Raw{Status: 404}, true}, {"ollama", llmtest.Raw{Body: `{"models":[{"name"`}, true}, {"ollama", llmtest.Raw{Body: `{}`}, true},
		{"custom", llmtest.Raw{Status: 500}, true}, {"custom", llmtest.Raw{Status: 403}, true},
		{"custom", llmtest.Raw{Status: 404}, false}, {"custom", llmtest.Raw{Body: "<html>"}, false}, {"llamacpp", llmtest.Raw{Status: 500}, false},
		{"custom", llmtest.Raw{Status: 503, Body: `{"error":{"message":"Loading model"}}`}, false},
	} {
		f := newFolder(t, smallMess...)
		server := llmtest.Start(t, llmtest.Config{Dialect: c.dialect, Tags: &c.tags}, llmtest.InOrder(finish))
		a := f.agent(Options{BaseURL: server.URL, Model: "small"})
		a.Inspect(t.Context())
		if info := a.Info(); info.Remote != c.remote || strings.Contains(info.Destination(), "perhaps") != c.remote {
			t.Errorf("%+v: got %+v", c, info)
		}
		ask(t, a, "tidy").wantStop(t, trace.Finished, "")
		if c.remote {
			ask(t, f.agent(Options{BaseURL: server.URL}), "tidy").wantStop(t, trace.ModelError, "name one with --model (it has small)")
		}
	}
}

func TestChoicesMarkACloudModel(t *testing.T) {
	server := llmtest.Start(t, withCloud, nil)
	a := newFolder(t, smallMess...).agent(Options{Getenv: func(string) string { return "" }, LocalServers: map[string][]string{"ollama": {server.URL}}})
	choices := a.Choices(t.Context())
	if len(choices) != 3 || choices[1].Remote || choices[2] != (Choice{Provider: "ollama", Model: "helper:latest", Host: "ollama.com", Remote: true}) {
		t.Errorf("got %+v", choices)
	}
}

func TestTheDefaultIsAModelThatTakesTools(t *testing.T) {
	for _, dialect := range []string{"ollama", "lmstudio"} {
		config := llmtest.Config{Dialect: dialect, Models: []string{"bge-m3", "gemma", "qwen3"}, Embedding: []string{"bge-m3"}, NoTools: []string{"gemma"}}
		for _, c := range []struct{ provider, want string }{{dialect, "qwen3"}, {"", "qwen3"}, {dialect, "gemma"}} {
			config.Models = config.Models[:slices.Index(config.Models, c.want)+1]
			server := llmtest.Start(t, config, llmtest.InOrder(finish))
			a := newFolder(t, smallMess...).agent(Options{Provider: c.provider, BaseURL: server.URL})
			if ask(t, a, "tidy"); a.Info().Model != c.want {
				t.Errorf("%s as %q chose %s, want %s", dialect, c.provider, a.Info().Model, c.want)
			}
		}
	}
}

func TestAServerElsewhereWithSeveralModelsNeedsOneNamed(t *testing.T) {
	server := llm.Client{URL: "https://models.example/v1"}
	models := []llm.Client{{URL: server.URL, Model: "one"}, {URL: server.URL, Model: "two"}}
	if _, err := server.DefaultModel(models); !strings.Contains(fmt.Sprint(err), "--model (it has one, two)") {
		t.Errorf("of two: %v", err)
	}
	if chosen, err := server.DefaultModel(models[:1]); err != nil || chosen.Model != "one" {
		t.Errorf("of one: %+v, %v", chosen, err)
	}
}

func TestTheFirstRequestIsFittedToTheServersContext(t *testing.T) {
	for _, config := range []llmtest.Config{
		{Dialect: "ollama"}, {Dialect: "llamacpp", Router: true, Models: []string{"org/a b"}}, {Dialect: "lmstudio"}, {Dialect: "vllm"},
	} {
		config.Context = 8000
		server := llmtest.Start(t, config, llmtest.InOrder(finish))
		ask(t, newFolder(t, smallMess...).agent(Options{BaseURL: server.URL}), "tidy").wantStop(t, trace.Finished, "")
		if sent := server.Requests()[0]; sent.MaxTokens < 4096 || sent.MaxTokens > config.Context-1000 {
			t.Errorf("%s: the reply is capped at %d tokens", config.Dialect, sent.MaxTokens)
		}
	}
}
