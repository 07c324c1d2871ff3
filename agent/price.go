package agent

import (
	"cmp"
	"regexp"
	"strings"

	"neaten/agent/internal/llm"
	"neaten/agent/internal/model"
)

// Price is in US dollars per million tokens. A zero Cached means that cached input costs the same as Input.
type Price struct{ Input, Cached, Output float64 }

// pricing is a price with its provider's surcharges.
type pricing struct {
	Price
	// cacheWrite multiplies the price of input that is written to the cache.
	cacheWrite float64
	// long multiplies the whole price of a request of more than longPromptTokens tokens.
	long float64
}

const longPromptTokens = 100_000

// listPrices are those of December 2026.
var listPrices = map[string]pricing{
	"gpt-6-luna":            {Price: Price{0.10, 0.01, 0.50}, cacheWrite: 1.25},
	"gpt-5.4-mini":          {Price: Price{0.75, 0.075, 4.50}, cacheWrite: 1.25},
	"claude-haiku-5-5":      {Price: Price{0.10, 0, 0.50}, long: 5},
	"claude-haiku-4-5":      {Price: Price{1, 0, 5}},
	"gemini-3.5-flash-lite": {Price: Price{0.30, 0.03, 2.50}},
}

var dateSuffix = regexp.MustCompile(`-\d{4}-?\d{2}-?\d{2}$`)

// price reports false for a model whose price is unknown, which is never the same as free.
func (o Options) price(client llm.Client) (pricing, bool) {
	provider, name := client.Provider, client.Model
	if price, ok := o.Prices[name]; ok {
		if provider.Name == llm.OpenAI {
			return pricing{Price: price, cacheWrite: 1.25}, true
		}
		return pricing{Price: price}, true
	}
	if provider.Local() {
		return pricing{}, !client.Relayed()
	}
	if provider.Name == llm.OpenRouter {
		// It passes on the maker's price, under a name such as anthropic/claude-haiku-5.5.
		_, name, _ = strings.Cut(name, "/")
		if strings.HasPrefix(name, "claude") {
			name = strings.ReplaceAll(name, ".", "-")
		}
	}
	listed, ok := listPrices[dateSuffix.ReplaceAllString(name, "")]
	return listed, ok
}

func (p pricing) cost(used model.Usage) float64 {
	fresh := float64(used.Input-used.Cached-used.CacheWritten) + float64(used.CacheWritten)*cmp.Or(p.cacheWrite, 1)
	dollars := fresh*p.Input + float64(used.Cached)*cmp.Or(p.Cached, p.Input) + float64(used.Output)*p.Output
	if used.Input > longPromptTokens {
		dollars *= cmp.Or(p.long, 1)
	}
	return dollars / 1e6
}
