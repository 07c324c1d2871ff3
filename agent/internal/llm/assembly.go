package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"neaten/agent/internal/model"
	"neaten/tools"
)

// Limits on one reply, far above what the output cap lets a model write.
const (
	longestReply = 1 << 20 // bytes of text, arguments and reasoning together
	mostCalls    = 256
)

var errGarbled = errors.New("the reply is garbled")

type chunk struct {
	Choices []struct {
		Delta delta `json:"delta"`
		// Message stands for Delta in a completion that was not streamed.
		Message *delta `json:"message"`
		Finish  string `json:"finish_reason"`
	} `json:"choices"`
	Usage *usage `json:"usage"`
}

type delta struct {
	Content          content     `json:"content"`
	Refusal          string      `json:"refusal"`
	Reasoning        content     `json:"reasoning"`
	ReasoningContent content     `json:"reasoning_content"`
	Details          []detail    `json:"reasoning_details"`
	Calls            []callDelta `json:"tool_calls"`
}

// content is a string, or a list of parts whose texts are joined.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Text string }
	if data[0] != '[' || json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	for _, part := range parts {
		*c += content(part.Text)
	}
	return nil
}

type usage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
	Total      int `json:"total_tokens"`
	Details    struct {
		Cached  int `json:"cached_tokens"`
		Written int `json:"cache_write_tokens"`
	} `json:"prompt_tokens_details"`
	Cost *float64 `json:"cost"`
}

// assembly builds a reply from its chunks.
type assembly struct {
	specs     []tools.Spec
	text      speech
	calls     calls
	details   details
	usage     *usage
	finish    string
	generated int // bytes
}

func newAssembly(request model.Request) *assembly {
	return &assembly{specs: request.Tools, text: speech{show: request.OnText}}
}

func (a *assembly) add(raw []byte) error {
	var next chunk
	if json.Unmarshal(raw, &next) != nil {
		return errGarbled
	}
	// Gemini's usage is cumulative, so the last one counts.
	if next.Usage != nil && next.Usage.Prompt > 0 {
		a.usage = next.Usage
	}
	if len(next.Choices) == 0 {
		return nil
	}
	choice := next.Choices[0]
	a.merge(*cmp.Or(choice.Message, &choice.Delta))
	if a.finish != string(openai.FinishReasonLength) {
		a.finish = cmp.Or(choice.Finish, a.finish)
	}
	switch {
	case a.generated+a.details.size > longestReply || len(a.calls.all) > mostCalls:
		return errTooLong
	case a.finish == "error" || strings.Contains(a.finish, "MALFORMED_FUNCTION_CALL"):
		return &refusal{status: http.StatusBadGateway, message: "the model broke off its reply"}
	case a.finish == string(openai.FinishReasonContentFilter):
		return &refusal{status: http.StatusBadRequest, message: "its content filter stopped the reply"}
	}
	return nil
}

func (a *assembly) merge(d delta) {
	a.generated += len(d.Content) + len(d.Refusal) + max(len(d.Reasoning), len(d.ReasoningContent))
	a.text.add(string(d.Content) + d.Refusal)
	a.details.add(d.Details)
	for _, part := range d.Calls {
		a.generated += len(part.Function.Name) + len(part.Function.Arguments)
		a.calls.add(part)
	}
}

// reply goes by the presence of calls, since the finish reason is often wrong or missing.
func (a *assembly) reply() model.Reply {
	reply := model.Reply{
		Text: a.text.whole(), Calls: a.calls.list(), Reasoning: a.details.joined(),
		Cut: a.finish == string(openai.FinishReasonLength), Usage: a.spent(true),
	}
	if len(reply.Calls) == 0 {
		known := func(name string) bool {
			return slices.ContainsFunc(a.specs, func(spec tools.Spec) bool { return spec.Name == name })
		}
		if reply.Calls = callsInText(reply.Text, known); len(reply.Calls) > 0 {
			reply.Text = ""
		}
	}
	if reply.Cut && len(reply.Calls) > 0 {
		reply.Calls[len(reply.Calls)-1].Cut = true
	}
	a.text.flush(reply.Text)
	return reply
}

// spent returns the reported usage; failing that, an estimate if the request was billed.
func (a *assembly) spent(billed bool) *model.Usage {
	u := a.usage
	if u == nil {
		if !billed {
			return nil
		}
		return &model.Usage{Output: (a.generated + 2) / 3, Estimated: true}
	}
	// No figure from a server may lower the spend, or overflow it.
	within := func(n, most int) int { return min(max(n, 0), most) }
	const mostTokens = 1 << 30
	spent := &model.Usage{Input: within(u.Prompt, mostTokens)}
	// Gemini leaves thinking out of completion_tokens, and bills it.
	spent.Output = within(max(u.Completion, u.Total-u.Prompt), mostTokens)
	spent.Cached = within(u.Details.Cached, spent.Input)
	spent.CacheWritten = within(u.Details.Written, spent.Input-spent.Cached)
	if u.Cost != nil && *u.Cost >= 0 {
		spent.Cost = u.Cost
	}
	return spent
}
