package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"neaten/agent/internal/model"
	"neaten/sandbox/hint"
)

// request is the library's, with messages that can carry what it would drop.
type request struct {
	openai.ChatCompletionRequest
	Messages []message `json:"messages"`
}

type message struct {
	Role      string          `json:"role"`
	Content   string          `json:"content,omitempty"`
	Calls     []toolCall      `json:"tool_calls,omitempty"`
	CallID    string          `json:"tool_call_id,omitempty"`
	Reasoning json.RawMessage `json:"reasoning_details,omitempty"`
	Thinking  *string         `json:"reasoning_content,omitempty"`
}

type toolCall struct {
	openai.ToolCall
	Signature json.RawMessage `json:"extra_content,omitempty"`
}

// Encode returns the exact body that Reply sends for a request.
func (c Client) Encode(from model.Request) ([]byte, error) {
	body := request{Messages: withThinkingThroughout(c.messages(from))}
	body.Model, body.Stream = c.Model, true
	c.setParameters(&body.ChatCompletionRequest, from.MaxOutput)
	for _, spec := range from.Tools {
		body.Tools = append(body.Tools, openai.Tool{
			Type:     openai.ToolTypeFunction,
			Function: &openai.FunctionDefinition{Name: spec.Name, Description: spec.Description, Parameters: spec.Schema},
		})
	}

	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(body); err != nil {
		return nil, &model.Error{Err: hint.Errorf("start a fresh chat with /new", "the request cannot be written as JSON (%w)", err)}
	}
	return bytes.TrimSpace(out.Bytes()), nil
}

// acknowledgement stands between a tool's result and the next request, which Mistral's templates do not allow in a row.
const acknowledgement = "OK."

func (c Client) messages(from model.Request) []message {
	messages := []message{{Role: openai.ChatMessageRoleSystem, Content: from.System}}
	for _, m := range from.Messages {
		next, last := c.message(m), &messages[len(messages)-1]
		switch {
		case m.Role == model.User && last.Role == next.Role:
			// A turn that failed leaves a request with no reply, and some chat templates insist that roles alternate.
			last.Content += "\n\n" + next.Content
			continue
		case m.Role == model.User && last.Role == openai.ChatMessageRoleTool:
			messages = append(messages, message{Role: openai.ChatMessageRoleAssistant, Content: acknowledgement})
		case m.Reasoning.SignedAfter != "" && m.Reasoning.SignedAfter != digest(messages):
			next.Reasoning = nil
		}
		messages = append(messages, next)
	}
	return messages
}

// withThinkingThroughout gives every reply a reasoning_content if any has one, since DeepSeek then refuses one without.
func withThinkingThroughout(messages []message) []message {
	if !slices.ContainsFunc(messages, func(m message) bool { return m.Thinking != nil }) {
		return messages
	}
	for i, m := range messages {
		if m.Role == openai.ChatMessageRoleAssistant && m.Thinking == nil {
			messages[i].Thinking = new("")
		}
	}
	return messages
}

func (c Client) message(from model.Message) message {
	to := message{Role: string(from.Role), Content: from.Text, CallID: from.CallID, Reasoning: from.Reasoning.Details}
	if !c.isAdjusted(model.ReasoningText) {
		to.Thinking = from.Reasoning.Text
	}
	if from.Note != "" {
		to.Content += "\n\n[neaten] " + from.Note
	}
	if from.Role == model.Tool {
		to.Content = cmp.Or(strings.TrimSpace(to.Content), "(nothing)")
	}
	for _, call := range from.Calls {
		to.Calls = append(to.Calls, toolCall{
			ToolCall: openai.ToolCall{
				ID: call.ID, Type: openai.ToolTypeFunction,
				Function: openai.FunctionCall{Name: call.Name, Arguments: call.Args},
			},
			Signature: call.Signature,
		})
	}
	return to
}
