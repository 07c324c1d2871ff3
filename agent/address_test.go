package agent

import (
	"errors"
	"strings"
	"testing"
)

// addressWith returns the base URL that these options and variables lead to, or "" for the built-in planner.
func addressWith(t *testing.T, opts Options, env map[string]string) (string, error) {
	opts.Getenv = func(name string) string {
		if value, ok := env[name]; ok {
			return value
		}
		return everyKey(name)
	}
	a, err := New(t.Context(), nil, opts)
	if err != nil || a.Info().Builtin {
		return "", err
	}
	return a.chat.client.URL, nil
}

func TestOllamaHostIsReadAsOllamaReadsIt(t *testing.T) {
	for value, want := range map[string]string{
		" ":                          "http://localhost:11434/v1",
		"nas.example":                "http://nas.example:11434/v1",
		`"nas.example:7/" `:          "http://nas.example:7/v1",
		"http://nas.example":         "http://nas.example:80/v1",
		"https://nas.example/ollama": "https://nas.example:443/ollama/v1",
		"http://nas.example:7/v1/":   "http://nas.example:7/v1",
		"0.0.0.0":                    "http://127.0.0.1:11434/v1",
		"http://0.0.0.0:7":           "http://127.0.0.1:7/v1",
		":7":                         "http://127.0.0.1:7/v1",
		"::":                         "http://[::1]:11434/v1",
		"[::1]":                      "http://[::1]:11434/v1",
	} {
		if got, err := addressWith(t, Options{Provider: "ollama"}, map[string]string{"OLLAMA_HOST": value}); got != want {
			t.Errorf("%q gave %q (%v), want %q", value, got, err, want)
		}
	}
}

func TestAProvidersOwnVariableServesOnlyItAndComesLast(t *testing.T) {
	env := map[string]string{"OLLAMA_HOST": "nas.example", "OPENAI_BASE_URL": "https://gateway.example/v1/"}
	for want, opts := range map[string]Options{
		"":                             {},
		"https://gateway.example/v1":   {Provider: "openai"},
		"https://api.anthropic.com/v1": {Provider: "anthropic"},
		"http://localhost:1234/v1":     {Provider: "lmstudio"},
		"https://a.example/v1":         {Provider: "openai", BaseURL: "https://a.example/v1"},
		"https://b.example/v1":         {Provider: "ollama", BaseURL: "https://b.example"},
	} {
		if got, err := addressWith(t, opts, env); got != want || err != nil {
			t.Errorf("%s gave %q (%v), want %q", opts.Provider, got, err, want)
		}
	}
	env["NEATEN_OLLAMA_URL"] = "http://own.example:7"
	if got, _ := addressWith(t, Options{Provider: "ollama"}, env); got != "http://own.example:7/v1" {
		t.Errorf("NEATEN_OLLAMA_URL lost to %q", got)
	}
}

func TestABadAddressNamesItsVariable(t *testing.T) {
	for _, c := range []struct{ provider, variable, value string }{
		{"openai", "OPENAI_BASE_URL", "gateway.example/hunter2"}, {"ollama", "OLLAMA_HOST", "nas.example:hunter2"},
		{"ollama", "OLLAMA_HOST", "me:hunter2@nas.example"}, {"ollama", "OLLAMA_HOST", "ftp://hunter2.example"},
	} {
		env := map[string]string{c.variable: c.value}
		_, err := addressWith(t, Options{Provider: c.provider}, env)
		if !errors.Is(err, ErrOptions) || !strings.HasPrefix(err.Error(), c.variable+": ") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s=%s gave %v", c.variable, c.value, err)
		}
		if _, err := addressWith(t, Options{Provider: "gemini"}, env); err != nil {
			t.Errorf("%s stops another provider: %v", c.variable, err)
		}
	}
}
