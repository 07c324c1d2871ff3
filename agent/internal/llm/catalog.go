package llm

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
)

// catalog is what a server says about its models.
type catalog struct {
	// listed is the list that every compatible server has, and listErr says why it could not be read.
	listed  []listedModel
	listErr error
	// details is Ollama's or LM Studio's own list.
	details  []listedModel
	software string
	// unsure is as Relay.Unsure.
	unsure bool
}

// owners maps what a server's list gives as a model's owner to the software that writes it.
var owners = map[string]string{"library": Ollama, "llamacpp": LlamaCpp, "organization_owner": LMStudio}

// readCatalog fails only if the server cannot be reached.
func (c Client) readCatalog(ctx context.Context) (catalog, error) {
	list, err := c.get(ctx, c.URL+"/models")
	if dialFailure(err) != nil {
		return catalog{}, c.explain(err)
	}
	l := catalog{listed: list.Data, listErr: err}
	for _, m := range l.listed {
		l.software = cmp.Or(l.software, owners[m.Owner])
	}
	c.detected = l.software
	if l.software == Ollama || l.software == "" && (c.OnThisMachine() || c.Provider.Name == Ollama) {
		c.readOllamaList(ctx, &l)
	}
	if c.Software() == LMStudio && l.details == nil {
		own, _ := c.get(ctx, c.root()+"/api/v1/models") // older versions have none
		l.details = own.Models
	}
	return l, nil
}

func (c Client) readOllamaList(ctx context.Context, l *catalog) {
	tags, err := c.get(ctx, c.root()+"/api/tags")
	l.details = tags.Models
	switch {
	case tags.Models == nil:
		// The names sent to a server elsewhere leave this machine whatever it does with them.
		l.unsure = c.OnThisMachine() && (c.Software() == Ollama || c.Software() == "" && !showsAnotherServer(err))
	case slices.ContainsFunc(tags.Models, func(m listedModel) bool { return m.Digest != "" }):
		l.software = Ollama
	}
}

// informed returns the client for one of the catalog's models.
func (c Client) informed(l catalog, name string) Client {
	c.Model, c.detected, c.Relay = name, l.software, l.relay(name)
	c.Relay.Host, c.statedContext = c.quote(c.Relay.Host), max(find(l.listed, name).MaxLength, 0)
	c.parameters = cmp.Or(find(l.listed, name).parameters(), find(l.details, name).parameters())
	return c
}

// Small reports whether the server has said that the model has under five billion parameters.
func (c Client) Small() bool { return c.parameters > 0 && c.parameters < 5e9 }

// Inspect returns the client with what its server now says about itself and the model. Its error is a *model.Error.
func (c Client) Inspect(ctx context.Context) (Client, error) {
	if !c.mayBeOllama() {
		return c, nil
	}
	l, err := c.readCatalog(ctx)
	if err != nil {
		return c, err
	}
	return c.informed(l, c.Model), nil
}

// Models returns a client for each of the server's chat models, the best default first. Its error is a *model.Error.
func (c Client) Models(ctx context.Context) ([]Client, error) {
	l, err := c.readCatalog(ctx)
	_, refused := errors.AsType[*serverError](l.listErr)
	switch {
	case err != nil:
		return nil, err
	case errors.Is(l.listErr, context.DeadlineExceeded):
		return nil, c.errorf("check that it is a model server, or restart it", "does not answer")
	case c.Provider.Name == Custom && (refused || errors.Is(l.listErr, errNotChat)):
		// A server that has no list often has one model and ignores the name. If not, the chat request says what is wrong.
		return []Client{c.informed(l, "default")}, nil
	case l.listErr != nil:
		return nil, c.explain(l.listErr)
	}
	var clients []Client
	for _, m := range l.listed {
		if m.ID != "" && find(l.details, m.ID).chats() {
			clients = append(clients, c.informed(l, m.ID))
		}
	}
	slices.SortStableFunc(clients, func(a, b Client) int { return l.rank(a) - l.rank(b) })
	return clients, nil
}

// rank is lowest for the best default. A model that does not claim to call tools often can, so it stays in the list.
func (l catalog) rank(c Client) int {
	switch {
	case c.Relayed():
		return 2
	case find(l.details, c.Model).Capabilities.tools:
		return 0
	}
	return 1
}

// DefaultModel picks one of Models. It never picks one that the server would pass on, or one of several on another
// machine, since nobody asked for that and it may cost money.
func (c Client) DefaultModel(models []Client) (Client, error) {
	const maxShown = 3
	var names []string
	for _, m := range models[:min(len(models), maxShown)] {
		names = append(names, m.Model)
	}
	advice := "name one with --model (it has " + c.quote(strings.Join(names, ", ")) + ")"
	switch {
	case len(models) == 0 && c.Provider.Name != Ollama:
		return c, c.errorf("load one, or name it with --model", "lists no chat model")
	case len(models) > 1 && !c.OnThisMachine():
		return c, c.errorf(advice, "has %d models", len(models))
	case len(models) > 0 && models[0].Relay.Unsure:
		return c, c.errorf(advice, "does not say which of its models stay on this machine")
	case len(models) == 0 || models[0].Relayed():
		return c, c.errorf("get one that supports tools, for example with `ollama pull qwen3`", "has no local model")
	}
	return models[0], nil
}
