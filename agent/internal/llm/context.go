package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
)

// OllamaContext is what Ollama gives a model on most machines. It drops what does not fit without a word.
const OllamaContext = 4096

// Context asks the server how many tokens the model has, and returns zero if it does not say. LM Studio knows only
// once the model is loaded.
func (c Client) Context(ctx context.Context) int {
	props := "/props?model=" + url.QueryEscape(c.Model) // a router answers for the model that is named
	switch {
	case c.Relayed():
		return 0
	case c.Software() == Ollama:
		return c.ollamaContext(ctx)
	case c.Software() == LlamaCpp:
		return c.contextAt(ctx, c.root()+props)
	case c.Software() == LMStudio:
		return c.contextAt(ctx, c.root()+"/api/v0/models")
	case c.statedContext == 0 && c.Provider.Name == Custom && c.OnThisMachine():
		// Servers that are built on llama-server often keep this.
		return c.contextAt(ctx, c.root()+props)
	}
	return c.statedContext
}

// ollamaContext has Ollama load the model if need be, since it chooses the context only then.
func (c Client) ollamaContext(ctx context.Context) int {
	if tokens := c.contextAt(ctx, c.root()+"/api/ps"); tokens > 0 {
		return tokens
	}
	c.load(ctx)
	return c.contextAt(ctx, c.root()+"/api/ps")
}

// load sends Ollama a request with no prompt. If that fails, so will the chat request, which says why.
func (c Client) load(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, c.idleTimeout())
	defer cancel()
	body, _ := json.Marshal(map[string]string{"model": c.Model}) // strings cannot fail
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.root()+"/api/generate", bytes.NewReader(body))
	if err != nil {
		return
	}
	request.Header.Set("Content-Type", "application/json")
	if response, err := c.send(request); err == nil {
		_, _ = io.CopyN(io.Discard, response.Body, maxErrorBytes)
		_ = response.Body.Close()
	}
}

func (c Client) contextAt(ctx context.Context, address string) int {
	listed, err := c.get(ctx, address)
	if err != nil {
		return 0
	}
	m := find(slices.Concat(listed.Models, listed.Data), c.Model)
	return max(cmp.Or(m.LoadedContext, m.Context, listed.Settings.Context), 0)
}
