package agent

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"neaten/agent/internal/llm"
	"neaten/sandbox/hint"
)

// newChat checks a choice of model, without using the network.
func (o Options) newChat(providerName, modelName string) (*chat, error) {
	modelName = strings.TrimSpace(modelName)
	if providerName == builtinName {
		if modelName != "" && modelName != builtinName {
			return nil, hint.Errorf("add --provider or --base-url", "no provider was given for the model %q", modelName)
		}
		return &chat{}, nil
	}
	provider, ok := llm.Find(providerName)
	if !ok {
		return nil, hint.Errorf("use one of "+strings.Join(Providers(), ", "), "there is no provider called %q", providerName)
	}
	clients, err := o.clients(provider)
	if err != nil {
		return nil, err
	}
	modelName = cmp.Or(modelName, provider.Model)
	if !provider.TakesTools(modelName) {
		return nil, hint.Errorf("use another model, such as "+provider.Model, "%s cannot call tools through the chat API", modelName)
	}
	for i := range clients {
		clients[i].Model = modelName
	}
	if err := o.checkPrice(clients[0]); err != nil {
		return nil, err
	}
	c := &chat{client: &clients[0], candidates: clients}
	if providerName == o.Provider {
		c.window.size = o.Context
	}
	return c, nil
}

// checkPrice refuses a budget in dollars that could not be kept.
func (o Options) checkPrice(client llm.Client) error {
	if _, known := o.price(client); known || o.MaxCost == 0 {
		return nil
	}
	modelName := client.Model
	if modelName == "" {
		return hint.New("--max-cost needs the model's price", "name the model with --model, and set its price in config.toml")
	}
	advice := fmt.Sprintf("set input and output, in dollars per million tokens, under [prices.%q] in config.toml", modelName)
	return hint.Errorf(advice, "--max-cost needs the price of %s, which is unknown", modelName)
}

// clients returns a client for each address where the provider may be. The base URL and the headers belong to the
// provider that they were given with.
func (o Options) clients(provider llm.Provider) ([]llm.Client, error) {
	key, err := o.key(provider)
	if err != nil {
		return nil, err
	}
	bases, err := o.baseURLs(provider)
	if err != nil {
		return nil, err
	}
	var clients []llm.Client
	for _, base := range bases {
		client := llm.Client{Provider: provider, URL: base, Key: key, IdleTimeout: o.IdleTimeout}
		if provider.Name == o.Provider {
			client.Headers = o.Headers
		}
		clients = append(clients, client)
	}
	if len(clients) == 0 {
		return nil, hint.Errorf("give one with --base-url", "the provider %s has no address", provider.Name)
	}
	return clients, nil
}

func (o Options) key(provider llm.Provider) (string, error) {
	if provider.KeyVariable == "" {
		return "", nil
	}
	key := strings.TrimSpace(o.Getenv(provider.KeyVariable))
	switch {
	case key == "" && provider.Hosted():
		return "", hint.Errorf("set "+provider.KeyVariable, "%s needs an API key", provider.Name)
	case strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r >= unicode.MaxASCII }):
		return "", hint.Errorf("copy the key again", "%s contains a character that cannot be part of an API key", provider.KeyVariable)
	}
	return key, nil
}
