package agent

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"neaten/agent/internal/llm"
)

// Choice is a model that Switch would accept.
type Choice struct {
	Provider, Model, Host string
	// Remote and Unsure are as in Info. Current says that this is the model in use.
	Remote, Unsure, Current bool
}

// Destination is as Info.Destination.
func (c Choice) Destination() string { return Info{Host: c.Host, Unsure: c.Unsure}.Destination() }

// Choices lists the built-in planner, the providers whose key is present, and the models of the local servers that
// answer. It contacts those servers, but no hosted provider, so call it only when the person asks.
func (a *Agent) Choices(ctx context.Context) []Choice {
	ctx, cancel := context.WithTimeout(ctx, localTimeout)
	defer cancel()
	found := make([][]Choice, len(llm.Providers))
	var probes sync.WaitGroup
	for i, provider := range llm.Providers {
		probes.Go(func() { found[i] = a.providerChoices(ctx, provider) })
	}
	probes.Wait()

	choices, current := append([]Choice{choice(describe(nil))}, slices.Concat(found...)...), a.Info()
	// A model that is not known yet will be its server's first, if that stays at the server.
	at := slices.IndexFunc(choices, func(c Choice) bool {
		return c.Provider == current.Provider && c.Model == cmp.Or(current.Model, c.Model) && c.Remote == current.Remote
	})
	if at < 0 {
		at, choices = len(choices), append(choices, choice(current))
	}
	choices[at].Current = true
	return choices
}

func choice(info Info) Choice {
	return Choice{Provider: info.Provider, Model: info.Model, Host: info.Host, Remote: info.Remote, Unsure: info.Unsure}
}

func (a *Agent) providerChoices(ctx context.Context, provider llm.Provider) []Choice {
	clients, err := a.opts.clients(provider)
	if err != nil {
		return nil
	}
	if !provider.Local() {
		return []Choice{a.hostedChoice(ctx, clients[0])}
	}
	_, models, _ := locate(ctx, clients) // a server that does not answer offers nothing
	var choices []Choice
	for _, client := range models {
		choices = append(choices, choice(describe(&client)))
	}
	return choices
}

// hostedChoice is the one model that is offered for a provider whose list is not read.
func (a *Agent) hostedChoice(ctx context.Context, client llm.Client) Choice {
	client.Model = client.Provider.Model
	if client.Provider.Name == a.opts.Provider {
		client.Model = cmp.Or(a.opts.Model, client.Model)
	}
	if client.Model != "" && client.OnThisMachine() {
		client, _ = client.Inspect(ctx) // an error leaves it as it was
	}
	return choice(describe(&client))
}
