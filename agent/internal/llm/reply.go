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
	maxReplyBytes = 1 << 20 // bytes of text, arguments and reasoning together
	maxCalls      = 256
)

// maxSmallCallBytes bounds the arguments of a small model's call. Such a model can go on with a list of globs until
// its context is full, which takes a CPU many minutes.
const maxSmallCallBytes = 2000

var errInvalidChunk = errors.New("the reply is garbled")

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
	Content          content         `json:"content"`
	Refusal          string          `json:"refusal"`
	Reasoning        content         `json:"reasoning"`
	ReasoningContent *content        `json:"reasoning_content"`
	Details          []reasoningPart `json:"reasoning_details"`
	Calls            []callDelta     `json:"tool_calls"`
}

// hasOutput reports whether the delta has text, reasoning or arguments other than white space. Servers keep a
// connection alive with deltas that are empty or blank, or that repeat the role or a call's name.
func (d delta) hasOutput() bool {
	return !isBlank(string(d.Content)+d.thinking()+d.Refusal) ||
		slices.ContainsFunc(d.Details, reasoningPart.hasOutput) ||
		slices.ContainsFunc(d.Calls, func(call callDelta) bool { return !isBlank(string(call.Function.Arguments)) })
}

// thinking is the delta's reasoning as text. Some servers send it in both fields.
func (d delta) thinking() string {
	if d.ReasoningContent != nil && len(*d.ReasoningContent) > len(d.Reasoning) {
		return string(*d.ReasoningContent)
	}
	return string(d.Reasoning)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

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

// replyBuilder builds a reply from its chunks.
type replyBuilder struct {
	specs     []tools.Spec
	text      textStream
	calls     callBuilder
	reasoning reasoningBuilder
	usage     *usage
	finish    string
	generated int // bytes
	// small says that the reply is a small model's.
	small bool
	// onOutput is called for each chunk that holds some of the model's output.
	onOutput func()
}

func newReplyBuilder(request model.Request) *replyBuilder {
	return &replyBuilder{specs: request.Tools, text: textStream{show: request.OnText}, onOutput: func() {}}
}

func (b *replyBuilder) add(raw []byte) error {
	var next chunk
	if json.Unmarshal(raw, &next) != nil {
		return errInvalidChunk
	}
	// Gemini's usage is cumulative, so the last one counts.
	if next.Usage != nil && next.Usage.Prompt > 0 {
		b.usage = next.Usage
	}
	if len(next.Choices) == 0 {
		return nil
	}
	choice := next.Choices[0]
	b.merge(*cmp.Or(choice.Message, &choice.Delta))
	if b.finish != string(openai.FinishReasonLength) {
		b.finish = cmp.Or(choice.Finish, b.finish)
	}
	switch {
	case b.generated+b.reasoning.size > maxReplyBytes || len(b.calls.all) > maxCalls || b.small && b.calls.hasLonger(maxSmallCallBytes):
		return errTooLong
	case b.finish == "error" || strings.Contains(b.finish, "MALFORMED_FUNCTION_CALL"):
		return &serverError{status: http.StatusBadGateway, message: "the model stopped in the middle of its reply"}
	case b.finish == string(openai.FinishReasonContentFilter):
		return &serverError{status: http.StatusBadRequest, message: "its content filter stopped the reply"}
	}
	return nil
}

func (b *replyBuilder) merge(d delta) {
	calls := len(b.calls.all)
	b.generated += len(d.Content) + len(d.Refusal) + len(d.thinking())
	b.text.add(string(d.Content) + d.Refusal)
	b.reasoning.add(d.Details)
	b.reasoning.addText(d.ReasoningContent)
	for _, part := range d.Calls {
		b.generated += len(part.Function.Name) + len(part.Function.Arguments)
		b.calls.add(part)
	}
	if d.hasOutput() || len(b.calls.all) > calls {
		b.onOutput()
	}
}

// reply goes by the presence of calls, since the finish reason is often wrong or missing.
func (b *replyBuilder) reply() model.Reply {
	reply := model.Reply{
		Text: b.text.final(), Calls: b.calls.list(),
		Cut: b.finish == string(openai.FinishReasonLength), Usage: b.spent(true),
	}
	if len(reply.Calls) == 0 {
		known := func(name string) bool {
			return slices.ContainsFunc(b.specs, func(spec tools.Spec) bool { return spec.Name == name })
		}
		reply.Calls = callsInText(reply.Text, known)
		if len(reply.Calls) > 0 {
			reply.Text = ""
		}
	}
	if reply.Cut && len(reply.Calls) > 0 {
		reply.Calls[len(reply.Calls)-1].Cut = true
	}
	b.text.flush(reply.Text)
	return reply
}

// spent returns the reported usage; failing that, an estimate if the request was billed.
func (b *replyBuilder) spent(billed bool) *model.Usage {
	u := b.usage
	if u == nil {
		if !billed {
			return nil
		}
		return &model.Usage{Output: (b.generated + 2) / 3, Estimated: true}
	}
	// No figure from a server may lower the spend, or overflow it.
	clamp := func(n, limit int) int { return min(max(n, 0), limit) }
	const maxTokens = 1 << 30
	spent := &model.Usage{Input: clamp(u.Prompt, maxTokens)}
	// Gemini leaves thinking out of completion_tokens, and bills it.
	spent.Output = clamp(max(u.Completion, u.Total-u.Prompt), maxTokens)
	spent.Cached = clamp(u.Details.Cached, spent.Input)
	spent.CacheWritten = clamp(u.Details.Written, spent.Input-spent.Cached)
	if u.Cost != nil && *u.Cost >= 0 {
		spent.Cost = u.Cost
	}
	return spent
}
