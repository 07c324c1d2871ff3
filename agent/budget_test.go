package agent

import (
	"math"
	"testing"

	"neaten/agent/internal/llm"
	"neaten/agent/internal/llmtest"
	"neaten/agent/internal/model"
	"neaten/trace"
)

func TestPrices(t *testing.T) {
	const unknown = -1
	opts := Options{Prices: map[string]Price{"mine": {Input: 2, Output: 10}, "gpt-5.4-mini": {Input: 1, Cached: 0.5, Output: 1}}}
	usual := model.Usage{Input: 10_000, Cached: 4000, Output: 1000}
	for _, c := range []struct {
		provider, model string
		used            model.Usage
		want            float64
	}{
		{"openai", "gpt-6-luna", usual, 0.0006 + 0.00004 + 0.0005},
		{"openai", "gpt-6-luna-2026-10-01", model.Usage{Input: 10_000, CacheWritten: 10_000}, 0.00125},
		{"openai", "gpt-5.4-mini", usual, 0.006 + 0.002 + 0.001},
		{"anthropic", "claude-haiku-5-5", usual, 0.001 + 0.0005},
		{"anthropic", "claude-haiku-5-5", model.Usage{Input: 200_000, Output: 1000}, 5 * (0.02 + 0.0005)},
		{"gemini", "gemini-3.5-flash-lite", usual, 0.0018 + 0.00012 + 0.0025},
		{"openrouter", "anthropic/claude-haiku-5.5", usual, 0.0015},
		{"custom", "mine", usual, 0.02 + 0.01},
		{"ollama", "qwen3", usual, 0},
		{"ollama", "big:cloud", usual, unknown},
		{"openai", "gpt-6-luna-pro", usual, unknown},
		{"custom", "theirs", usual, unknown},
	} {
		provider, _ := llm.Find(c.provider)
		price, known := opts.price(llm.Client{Provider: provider, Model: c.model})
		if got := price.cost(c.used); known != (c.want != unknown) || known && math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%s %s: $%v (known: %v), want $%v", c.provider, c.model, got, known, c.want)
		}
	}
}

func TestCostIsRealEstimatedOrUnknown(t *testing.T) {
	f := newFolder(t, smallMess...)
	a, _ := f.scripted(Options{Provider: "openrouter", Model: "some/model"}, list, finish)
	if total := ask(t, a, "tidy").stop().Total; *total.Cost != 2*llmtest.Charge {
		t.Errorf("OpenRouter's own charge came to $%v", *total.Cost)
	}
	a, _ = f.scripted(Options{}, finish)
	if before, after := a.Usage(), ask(t, a, "tidy").stop().Total; before.Cost != nil || after.Cost != nil {
		t.Errorf("an unknown price became a number: %+v, %+v", before, after)
	}
	a, server := f.scripted(Options{Provider: "anthropic"}, llmtest.Answer{Text: "Nothing to do here.", NoUsage: true})
	total, counted := ask(t, a, "tidy").stop().Total, server.Requests()[0].Tokens()
	if !total.Estimated || total.Input < counted*4/5 || total.Input > counted*3/2 || total.Output == 0 || *total.Cost == 0 {
		t.Errorf("estimated %+v for %d tokens", total, counted)
	}
}

func TestBudgetsStopBeforeTheRequestThatWouldPassThem(t *testing.T) {
	for flag, opts := range map[string]Options{
		"--max-tokens": {Provider: "gemini", MaxTokens: 12_000},
		"--max-cost":   {Provider: "gemini", MaxCost: 0.004},
	} {
		t.Run(flag, func(t *testing.T) {
			a, server := newFolder(t, smallMess...).served(opts, 0, endless)
			ask(t, a, "look").wantStop(t, trace.Budget, flag)
			sent, input, output := server.Requests(), 0, 0
			for _, request := range sent {
				// Even a reply that used its whole cap would have stayed within the budget.
				input += request.Tokens()
				most := output + request.MaxTokens
				if input+most > a.Info().MaxTokens || opts.MaxCost > 0 && (float64(input)*0.30+float64(most)*2.50)/1e6 > opts.MaxCost {
					t.Errorf("request %d could have spent %d tokens in and %d out", request.Number, input, most)
				}
				output += llmtest.Output
			}
			if share := a.Info().BudgetUsed; share < 0.6 || share > 1 {
				t.Errorf("stopped at %v of the budget", share)
			}
			ask(t, a, "more").wantStop(t, trace.Budget, flag)
			if len(server.Requests()) != len(sent) {
				t.Error("the next turn got a new budget")
			}
			a.Reset()
			if a.Usage().Calls != 0 || a.Info().BudgetUsed != 0 {
				t.Errorf("a fresh chat starts with %+v", a.Usage())
			}
			ask(t, a, "afresh")
			if len(server.Requests()[len(sent)].Messages) != 2 {
				t.Error("a fresh chat remembers the old one")
			}
		})
	}
}
