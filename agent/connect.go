package agent

import (
	"cmp"
	"net/url"
	"strings"
	"unicode"

	"neaten/agent/internal/llm"
)

// newChat checks a choice of model, without using the network.
func (o Options) newChat(providerName, modelName string) (*chat, error) {
	modelName = strings.TrimSpace(modelName)
	if providerName == builtinName {
		if modelName != "" && modelName != builtinName {
			return nil, badOption("the model %q has no provider; add --provider or --base-url", modelName)
		}
		return &chat{}, nil
	}
	provider, ok := llm.Find(providerName)
	if !ok {
		return nil, badOption("there is no provider called %q; use one of %s", providerName, strings.Join(Providers(), ", "))
	}
	clients, err := o.clients(provider)
	if err != nil {
		return nil, err
	}
	modelName = cmp.Or(modelName, provider.Model)
	if !provider.TakesTools(modelName) {
		return nil, badOption("%s takes no tools on the chat endpoint; use another model, such as %s", modelName, provider.Model)
	}
	if _, known := o.price(provider, modelName); o.MaxCost > 0 && !known {
		return nil, unknownPrice(modelName)
	}
	for i := range clients {
		clients[i].Model = modelName
	}
	c := &chat{client: &clients[0], candidates: clients}
	if providerName == o.Provider {
		c.window.size = o.Context
	}
	return c, nil
}

func unknownPrice(modelName string) error {
	if modelName == "" {
		return badOption("--max-cost needs the model's price; name the model with --model, and set its price in config.toml")
	}
	return badOption("--max-cost needs the price of %s, which is unknown; set input and output, in dollars per million tokens, "+
		"under [prices.%[1]q] in config.toml", modelName)
}

// clients returns a client for each address where the provider may be. The base URL and the headers belong to the
// provider that they were given with.
func (o Options) clients(provider llm.Provider) ([]llm.Client, error) {
	key, err := o.key(provider)
	if err != nil {
		return nil, err
	}
	var clients []llm.Client
	for _, address := range o.addresses(provider) {
		client := llm.Client{Provider: provider, Key: key, Idle: o.IdleTimeout}
		if client.URL, err = baseURL(provider, address); err != nil {
			return nil, err
		}
		if provider.Name == o.Provider {
			client.Headers = o.Headers
		}
		clients = append(clients, client)
	}
	if len(clients) == 0 {
		return nil, badOption("the provider %s has no address; give one with --base-url", provider.Name)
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
		return "", badOption("%s needs a key; set %s", provider.Name, provider.KeyVariable)
	case strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r >= unicode.MaxASCII }):
		return "", badOption("%s holds a character that no key has; copy the key again", provider.KeyVariable)
	}
	return key, nil
}

func (o Options) addresses(provider llm.Provider) []string {
	switch {
	case provider.Name == o.Provider && o.BaseURL != "":
		return []string{o.BaseURL}
	case !provider.Local():
		return provider.URLs
	case o.LocalServers != nil:
		return o.LocalServers[provider.Name]
	}
	if address := o.Getenv("NEATEN_" + strings.ToUpper(provider.Name) + "_URL"); address != "" {
		return []string{address}
	}
	return provider.URLs
}

// baseURL checks an address and mends the usual slips. Its errors never quote it, since it may hold a key.
func baseURL(provider llm.Provider, address string) (string, error) {
	parsed, err := url.Parse(strings.TrimSpace(address))
	switch {
	case err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https":
		return "", badOption("the base URL is not a web address; write it like http://localhost:8080/v1")
	case parsed.User != nil || parsed.RawQuery != "" || parsed.ForceQuery || parsed.Fragment != "":
		return "", badOption("the base URL has a password, a query or a fragment; remove it, and put any key in %s",
			cmp.Or(provider.KeyVariable, "a custom header"))
	}
	base := strings.TrimSuffix(strings.TrimRight(parsed.String(), "/"), "/chat/completions")
	if provider.Local() && strings.Trim(parsed.Path, "/") == "" {
		base += "/v1"
	}
	return base, nil
}
