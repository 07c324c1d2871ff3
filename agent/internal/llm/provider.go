// Package llm is a language model behind an OpenAI-compatible chat endpoint, in each provider's dialect.
package llm

import (
	"slices"
	"strings"
)

// The providers that the code treats specially. Custom is any other compatible server.
const (
	OpenAI     = "openai"
	Anthropic  = "anthropic"
	Gemini     = "gemini"
	OpenRouter = "openrouter"
	Ollama     = "ollama"
	LlamaCpp   = "llamacpp"
	LMStudio   = "lmstudio"
	Custom     = "custom"
)

// Provider is where a kind of server is found and how one signs in to it.
type Provider struct {
	Name string
	// URLs are the usual base URLs, the likeliest first.
	URLs []string
	// KeyVariable is the environment variable that holds the key.
	KeyVariable string
	// Model is a hosted provider's default. Other servers are asked for theirs.
	Model string
	// Start is how a person starts a local server.
	Start string
}

// Providers lists the hosted providers, then the local servers, then Custom.
var Providers = []Provider{
	{Name: OpenAI, URLs: []string{"https://api.openai.com/v1"}, KeyVariable: "OPENAI_API_KEY", Model: "gpt-6-luna"},
	{Name: Anthropic, URLs: []string{"https://api.anthropic.com/v1"}, KeyVariable: "ANTHROPIC_API_KEY", Model: "claude-haiku-5-5"},
	{
		Name: Gemini, URLs: []string{"https://generativelanguage.googleapis.com/v1beta/openai"},
		KeyVariable: "GEMINI_API_KEY", Model: "gemini-3.5-flash-lite",
	},
	{
		Name: OpenRouter, URLs: []string{"https://openrouter.ai/api/v1"},
		KeyVariable: "OPENROUTER_API_KEY", Model: "anthropic/claude-haiku-5.5",
	},
	{Name: Ollama, URLs: []string{"http://localhost:11434/v1"}, Start: "run `ollama serve`"},
	{
		Name: LlamaCpp, URLs: []string{"http://localhost:8080/v1", "http://localhost:9931/v1"},
		KeyVariable: "LLAMA_API_KEY", Start: "run `llama-server -m MODEL.gguf`",
	},
	{Name: LMStudio, URLs: []string{"http://localhost:1234/v1"}, KeyVariable: "LM_API_TOKEN", Start: "run `lms server start`"},
	{Name: Custom, KeyVariable: "NEATEN_API_KEY"},
}

// Find returns the provider of that name.
func Find(name string) (Provider, bool) {
	i := slices.IndexFunc(Providers, func(p Provider) bool { return p.Name == name })
	if i < 0 {
		return Provider{}, false
	}
	return Providers[i], true
}

// Hosted reports whether the provider is a paid service, which needs a key.
func (p Provider) Hosted() bool { return p.Model != "" }

// Local reports whether the provider is a server that people run themselves, free of charge.
func (p Provider) Local() bool { return p.Start != "" }

// TakesTools is false for the models that refuse tools on the chat endpoint.
func (p Provider) TakesTools(model string) bool {
	return p.Name != OpenAI || !hasPrefix(model, "gpt-6.1-sol", "gpt-6-astra")
}

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func hasSuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

func contains(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}
