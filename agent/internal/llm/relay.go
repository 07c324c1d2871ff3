package llm

import (
	"cmp"
	"errors"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// ollamaCloud is where Ollama's cloud models run.
const ollamaCloud = "ollama.com"

// Relay is what a server has said about passing a model's requests on. Ollama does that for its cloud models, which
// can have any name. The zero value says that the requests stay at the server.
type Relay struct {
	Host string
	// Unsure says that the server may be Ollama, and that its list of models could not be read.
	Unsure bool
}

// Host is the server's host and port.
func (c Client) Host() string {
	parsed, err := url.Parse(c.URL)
	if err != nil {
		return ""
	}
	return parsed.Host
}

func (c Client) hostname() string { return strings.ToLower((&url.URL{Host: c.Host()}).Hostname()) }

// OnThisMachine reports whether the server is. It may still pass requests on.
func (c Client) OnThisMachine() bool {
	ip := net.ParseIP(c.hostname())
	return c.hostname() == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

// Destination is the host at which requests are known to end up.
func (c Client) Destination() string { return cmp.Or(c.cloudHost(), c.Host()) }

// Relayed reports whether the model runs in a cloud behind the server, or may.
func (c Client) Relayed() bool { return c.Relay.Unsure || c.cloudHost() != "" }

// Remote reports whether requests leave this machine, or may.
func (c Client) Remote() bool { return !c.OnThisMachine() || c.Relayed() }

// cloudHost also goes by the model's tag, since Ollama serves NAME:cloud without listing it.
func (c Client) cloudHost() string {
	_, tag, _ := strings.Cut(path.Base(strings.ToLower(c.Model)), ":")
	tagged := tag == "cloud" || hasSuffix(tag, "-cloud", ":cloud")
	if c.hostname() == ollamaCloud || tagged && c.mayBeOllama() {
		return cmp.Or(c.Relay.Host, ollamaCloud)
	}
	return c.Relay.Host
}

// mayBeOllama holds for any provider on this machine, since OPENAI_BASE_URL is often pointed at Ollama.
func (c Client) mayBeOllama() bool {
	return c.Provider.Name == Ollama || c.Provider.Name == Custom || c.OnThisMachine()
}

// relay looks a model up. A name that is not listed may be a longer way to write one that is, with its registry.
func (l catalog) relay(name string) Relay {
	at := slices.IndexFunc(l.details, func(m listedModel) bool { return sameModel(m.name(), name) })
	if at < 0 {
		at = slices.IndexFunc(l.details, func(m listedModel) bool {
			return m.RemoteHost != "" && sameModel(path.Base(m.name()), path.Base(name))
		})
	}
	if at < 0 || l.details[at].RemoteHost == "" {
		return Relay{Unsure: l.unsure}
	}
	parsed, err := url.Parse(l.details[at].RemoteHost)
	if err != nil || parsed.Hostname() == "" {
		return Relay{Unsure: true}
	}
	return Relay{Host: parsed.Hostname()}
}

// showsAnotherServer reports whether the answer to a request for Ollama's own list is one that Ollama would not give.
func showsAnotherServer(err error) bool {
	refused, ok := errors.AsType[*serverError](err)
	if !ok {
		return err == nil || errors.Is(err, errNotChat)
	}
	absent := []int{http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented}
	return slices.Contains(absent, refused.status) || contains(refused.body, "loading model") // llama-server, at any path
}
