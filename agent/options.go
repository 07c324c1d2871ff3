package agent

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"strings"
	"time"
	"unicode"

	"neaten/agent/internal/llm"
	"neaten/sandbox/hint"
)

const builtinName = "builtin"

// The limits that apply when Options gives none.
const (
	DefaultMaxSteps  = 20
	DefaultMaxTokens = 500_000
)

// ErrOptions matches every error that comes from the options, rather than from a model or a server.
var ErrOptions = errors.New("bad model options")

// Options choose a model and bound its work. A zero value means the default.
type Options struct {
	// Provider is one of Providers. Without it, BaseURL names any OpenAI-compatible server, and without both the
	// built-in planner works. With both, the provider's dialect is spoken at BaseURL.
	Provider, Model, BaseURL string
	// Context is the model's context in tokens. MaxSteps bounds a turn, and MaxTokens the whole chat.
	Context, MaxSteps, MaxTokens int
	// MaxCost bounds the whole chat, in US dollars.
	MaxCost float64
	// Prices, by model name, add to and override the built-in table.
	Prices map[string]Price
	// Headers go with every request to the provider chosen here, and to no other.
	Headers map[string]string
	// Guidance is the person's standing preferences, added to the system prompt.
	Guidance string
	// TraceRequests puts each request's body in its event.
	TraceRequests bool
	// IdleTimeout is how long a server may go without sending any of the model's output. Keep-alives do not count.
	IdleTimeout time.Duration
	// Getenv reads keys, and these addresses: NEATEN_OLLAMA_URL, NEATEN_LLAMACPP_URL, NEATEN_LMSTUDIO_URL, OLLAMA_HOST
	// and OPENAI_BASE_URL. Nil means os.Getenv.
	Getenv func(string) string
	// LocalServers maps a local provider to the base URLs to try. Nil means the usual ones; otherwise a provider
	// that is left out has none.
	LocalServers map[string][]string
}

// Providers returns the values that Options.Provider takes.
func Providers() []string {
	names := []string{builtinName}
	for _, provider := range llm.Providers {
		names = append(names, provider.Name)
	}
	return names
}

func (o Options) withDefaults() Options {
	o.Provider = ProviderName(o.Provider)
	if o.Provider == builtinName && o.BaseURL != "" {
		o.Provider = llm.Custom
	}
	o.MaxSteps = cmp.Or(o.MaxSteps, DefaultMaxSteps)
	o.MaxTokens = cmp.Or(o.MaxTokens, DefaultMaxTokens)
	if o.Getenv == nil {
		o.Getenv = os.Getenv
	}
	return o
}

// ProviderName spells a provider as Providers does, given any usual way to write it, such as "LM Studio" or "llama.cpp".
// It does not check that the provider exists.
func ProviderName(typed string) string {
	name := strings.NewReplacer(" ", "", "-", "", ".", "").Replace(strings.ToLower(typed))
	if name == "llamaserver" {
		return llm.LlamaCpp
	}
	return cmp.Or(name, builtinName)
}

var headerName = regexp.MustCompile(`^[A-Za-z0-9_.-]+$`)

func (o Options) check() error {
	switch {
	case o.Context < 0:
		return hint.New("--context is negative", "give the model's context in tokens, such as 8192")
	case o.MaxSteps < 0:
		return hint.New("--max-steps is negative", fmt.Sprint("give a number of steps, such as ", DefaultMaxSteps))
	case o.MaxTokens < 0:
		return hint.New("--max-tokens is negative", fmt.Sprint("give a number of tokens, such as ", DefaultMaxTokens))
	case !isAmount(o.MaxCost):
		return hint.New("--max-cost is not an amount of money", "give it in dollars, such as 0.05")
	}
	for name, price := range o.Prices {
		if !isAmount(price.Input) || !isAmount(price.Cached) || !isAmount(price.Output) {
			return hint.Errorf("give dollars per million tokens, such as 0.10", "the price of %q is not an amount of money", name)
		}
	}
	for name, value := range o.Headers {
		if !headerName.MatchString(name) || strings.ContainsFunc(value, unicode.IsControl) {
			return hint.New("a custom header cannot be sent", "give each header a plain name, and a value on one line")
		}
	}
	return nil
}

func isAmount(dollars float64) bool { return dollars >= 0 && !math.IsInf(dollars, 0) }
