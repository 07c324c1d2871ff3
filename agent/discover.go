package agent

import (
	"cmp"
	"context"
	"time"

	"neaten/agent/internal/llm"
	"neaten/sandbox/hint"
	"neaten/trace"
)

// localTimeout is how long a person is kept waiting for a server on this machine to describe itself.
const localTimeout = 1500 * time.Millisecond

// Inspect asks a server on this machine whether it passes the model's requests on, so that Info can say where they
// will go. Call it before telling the person that. It sends nothing about the folder, and contacts no other machine.
//
// Every turn asks again. One that finds that requests would leave this machine, when Info said that they would not,
// stops before it has sent anything.
func (a *Agent) Inspect(ctx context.Context) {
	a.mu.Lock()
	chat, client := a.chat, a.chat.client
	a.mu.Unlock()
	// A model that is not named yet will be one that stays at the server.
	if client == nil || client.Model == "" || !client.OnThisMachine() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, localTimeout)
	defer cancel()
	inspected, err := client.Inspect(ctx)
	a.mu.Lock()
	defer a.mu.Unlock()
	if err == nil && a.isIdle() && chat.client == client {
		chat.client = &inspected
	}
}

// discover asks a server what only it knows: its address among the usual ones, its model, where that runs, and its context.
func (t *turn) discover(ctx context.Context) error {
	chat := t.chat
	if t.discoveredAt == 0 {
		if err := t.connect(ctx); err != nil {
			return err
		}
	}
	// A model that was not loaded for the first step is for the second.
	if chat.window.size == 0 && t.discoveredAt < t.step && t.step <= 2 {
		chat.window.size = chat.client.Context(ctx)
		if chat.client.Software() == llm.Ollama && chat.window.guess == 0 && !chat.client.Relayed() {
			chat.window.guess = llm.OllamaContext
		}
	}
	t.discoveredAt = t.step
	return nil
}

// connect brings the chat's client up to date, and fails if the person has yet to agree to what it now is.
func (t *turn) connect(ctx context.Context) error {
	before := describe(t.chat.client)
	client, err := t.chat.findClient(ctx)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	t.setClient(client)
	t.chat.candidates = nil
	if err := t.agent.opts.checkPrice(client); err != nil {
		return err
	}
	switch now := describe(&client); {
	case now.Remote && !before.Remote:
		return hint.Errorf("ask again if names, sizes and dates may go there, or choose another model",
			"nothing was sent, because requests for %s go to %s", client.Model, now.Destination())
	case now.Remote && now.Host != before.Host:
		t.emit(trace.Event{Kind: trace.Notice, Text: "requests for " + client.Model + " go to " + now.Destination()})
	}
	return nil
}

func (t *turn) setClient(client llm.Client) {
	t.agent.mu.Lock()
	defer t.agent.mu.Unlock()
	t.chat.client = &client
}

func (c *chat) findClient(ctx context.Context) (llm.Client, error) {
	if c.client.Model != "" && len(c.candidates) <= 1 {
		return c.client.Inspect(ctx)
	}
	server, models, err := locate(ctx, c.candidates)
	switch {
	case err != nil:
		return server, err
	case server.Model == "":
		return server.DefaultModel(models)
	}
	return server.Inspect(ctx)
}

// locate returns the first of the candidates that answers, with its models, or else the first one's error.
func locate(ctx context.Context, candidates []llm.Client) (llm.Client, []llm.Client, error) {
	var first error
	for _, client := range candidates {
		models, err := client.Models(ctx)
		if err == nil {
			return client, models, nil
		}
		first = cmp.Or(first, err)
	}
	return llm.Client{}, nil, first
}
