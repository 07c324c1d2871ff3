package agent

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strings"

	"neaten/agent/internal/llm"
	"neaten/sandbox/hint"
)

// baseURLs returns the addresses at which the provider may be, from the strongest source that gives any.
func (o Options) baseURLs(provider llm.Provider) ([]string, error) {
	addresses := provider.URLs
	switch variable, address := o.addressVariable(provider); {
	case provider.Name == o.Provider && o.BaseURL != "":
		addresses = []string{o.BaseURL}
	case provider.Local() && o.LocalServers != nil:
		addresses = o.LocalServers[provider.Name]
	case address != "":
		base, err := baseURL(provider, address)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", variable, err)
		}
		return []string{base}, nil
	}
	var bases []string
	for _, address := range addresses {
		base, err := baseURL(provider, address)
		if err != nil {
			return nil, err
		}
		bases = append(bases, base)
	}
	return bases, nil
}

// addressVariable reads neaten's own variable for a local server, or else the one that the provider's own tools read.
func (o Options) addressVariable(provider llm.Provider) (variable, address string) {
	if own := "NEATEN_" + strings.ToUpper(provider.Name) + "_URL"; provider.Local() && o.Getenv(own) != "" {
		return own, o.Getenv(own)
	}
	switch provider.Name {
	case llm.Ollama:
		return "OLLAMA_HOST", ollamaURL(o.Getenv("OLLAMA_HOST"))
	case llm.OpenAI:
		return "OPENAI_BASE_URL", strings.TrimSpace(o.Getenv("OPENAI_BASE_URL"))
	}
	return "", ""
}

// ollamaURL reads OLLAMA_HOST as Ollama does. The scheme, the host and the port may each be missing, and the port is
// Ollama's own only if the scheme is too. The same variable tells the server where to listen, so 0.0.0.0 means this machine.
func ollamaURL(value string) string {
	value = strings.Trim(value, "\"' \t\r\n")
	if value == "" {
		return ""
	}
	scheme, rest, hasScheme := strings.Cut(value, "://")
	defaultPort := "11434"
	switch {
	case !hasScheme:
		scheme, rest = "http", value
	case scheme == "https":
		defaultPort = "443"
	default:
		defaultPort = "80"
	}
	address, path, _ := strings.Cut(rest, "/")
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.Trim(address, "[]")
	}
	switch ip := net.ParseIP(host); {
	case host == "" || ip.Equal(net.IPv4zero):
		host = "127.0.0.1"
	case ip.IsUnspecified():
		host = "::1"
	}
	base := scheme + "://" + net.JoinHostPort(host, cmp.Or(port, defaultPort)) + "/" + path
	return strings.TrimSuffix(strings.TrimRight(base, "/"), "/v1") + "/v1"
}

// CheckBaseURL says why address cannot be Options.BaseURL, or returns nil. It never quotes the address, which may hold a key.
func CheckBaseURL(address string) error {
	custom, _ := llm.Find(llm.Custom)
	_, err := baseURL(custom, address)
	return err
}

// baseURL checks an address, drops a final /chat/completions, and adds the /v1 that a local server needs.
func baseURL(provider llm.Provider, address string) (string, error) {
	parsed, err := url.Parse(strings.TrimSpace(address))
	switch {
	case err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https":
		return "", hint.New("the base URL is not a web address", "write it like http://localhost:8080/v1")
	case parsed.User != nil || strings.ContainsAny(address, "?#"):
		return "", hint.New("the base URL has a password, a query or a fragment",
			"remove it, and put any key in "+cmp.Or(provider.KeyVariable, "a custom header"))
	}
	base := strings.TrimSuffix(strings.TrimRight(parsed.String(), "/"), "/chat/completions")
	if provider.Local() && strings.Trim(parsed.Path, "/") == "" {
		base += "/v1"
	}
	return base, nil
}
