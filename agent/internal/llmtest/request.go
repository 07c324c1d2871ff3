package llmtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Request is a chat request. A field that is not named here is refused, as Gemini does.
type Request struct {
	// Number counts from 1.
	Number int         `json:"-"`
	Body   string      `json:"-"`
	Header http.Header `json:"-"`

	Model    string
	Messages []Message
	Tools    []struct {
		Type     string
		Function struct {
			Name, Description string
			Parameters        json.RawMessage
		}
	}
	Stream        bool
	StreamOptions *struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	MaxTokens           int    `json:"max_tokens"`
	MaxCompletionTokens int    `json:"max_completion_tokens"`
	Effort              string `json:"reasoning_effort"`
	Temperature         float64
	TopP                float64 `json:"top_p"`
}

// Message is one message of a request.
type Message struct {
	Role, Content string
	CallID        string `json:"tool_call_id"`
	Calls         []struct {
		ID, Type string
		Function struct{ Name, Arguments string }
		Extra    struct {
			Google struct {
				Signature string `json:"thought_signature"`
			}
		} `json:"extra_content"`
	} `json:"tool_calls"`
	Reasoning []struct {
		Type, Text, Signature, Format string
		Index                         int
	} `json:"reasoning_details"`
	Thinking *string `json:"reasoning_content"`
}

// Tokens is the server's count: a token for every three and a half bytes of the body.
func (r Request) Tokens() int { return len(r.Body) * 2 / 7 }

// Last returns the content of the last message.
func (r Request) Last() string { return r.Messages[len(r.Messages)-1].Content }

func (r Request) checkFields(dialect string) error {
	switch {
	case r.Model == "" || !r.Stream:
		return errors.New("no model, or no stream")
	case dialect != "ollama" && r.Temperature+r.TopP != 0:
		return errors.New("many models refuse a temperature")
	case dialect == "openai" && r.MaxTokens != 0:
		return errors.New("max_tokens is not supported")
	case dialect != "openai" && dialect != "azure" && (r.MaxCompletionTokens != 0 || r.Effort != ""):
		return errors.New("max_completion_tokens or reasoning_effort would be ignored or refused")
	case r.Tools != nil && len(r.Tools) == 0:
		return errors.New("the list of tools is empty")
	}
	if r.MaxTokens+r.MaxCompletionTokens <= 0 {
		return errors.New("the reply has no cap")
	}
	return nil
}

// checkSampling passes over a model that may be a cloud model, whose settings are its host's.
func (c Config) checkSampling(r Request) error {
	isLocal := c.Tags == nil && slices.Contains(c.Models, r.Model) && !slices.Contains(c.Cloud, r.Model)
	if c.Dialect == "ollama" && isLocal && (r.Temperature == 0 || r.TopP == 0) {
		return errors.New("a missing temperature or top_p becomes 1, whatever the model's own settings")
	}
	return nil
}

func (r Request) checkTools() error {
	for _, tool := range r.Tools {
		var schema struct {
			Type       string
			Properties map[string]struct {
				Type  string // a list of types fails to decode
				Items *struct{ Type string }
			}
		}
		name, raw := tool.Function.Name, tool.Function.Parameters
		if json.Unmarshal(raw, &schema) != nil || tool.Type != "function" || schema.Type != "object" || schema.Properties == nil {
			return fmt.Errorf("%s needs an object with properties of one type each", name)
		}
		if word := regexp.MustCompile(`"(\$ref|\$schema|const|anyOf|oneOf)":`).Find(raw); word != nil {
			return fmt.Errorf("%s uses %s", name, word)
		}
		for property, value := range schema.Properties {
			if value.Type == "" || value.Type == "array" && value.Items == nil {
				return fmt.Errorf("%s.%s has no type, or no items", name, property)
			}
		}
	}
	return nil
}

var portable = regexp.MustCompile(`^[A-Za-z0-9_-]{1,40}$`)

func (r Request) checkHistory() error {
	if len(r.Messages) < 2 || r.Messages[0].Role != "system" || r.Messages[1].Role != "user" {
		return errors.New("a chat starts with the system message and a user message")
	}
	var open []string
	seen := map[string]bool{}
	for i, m := range r.Messages {
		switch {
		case strings.TrimSpace(m.Content) == "" && len(m.Calls) == 0:
			return fmt.Errorf("message %d is empty", i)
		case m.Role == "tool" && (len(open) == 0 || open[0] != m.CallID):
			return fmt.Errorf("message %d answers no open call", i)
		case m.Role == "tool":
			open = open[1:]
		case len(open) > 0:
			return fmt.Errorf("call %s is not answered", open[0])
		case m.Role == "user" && r.Messages[i-1].Role == "tool":
			return fmt.Errorf("message %d: a Mistral template, which any server may use, takes no user message after a result", i)
		case i > 0 && (m.Role == "system" || m.Role == r.Messages[i-1].Role):
			return fmt.Errorf("message %d: the role %s is out of turn", i, m.Role)
		}
		for _, call := range m.Calls {
			var args map[string]json.RawMessage
			if json.Unmarshal([]byte(call.Function.Arguments), &args) != nil || args == nil {
				return fmt.Errorf("the arguments of %s are no JSON object", call.ID)
			}
			if seen[call.ID] || !portable.MatchString(call.ID) || !portable.MatchString(call.Function.Name) || call.Type != "function" {
				return fmt.Errorf("call %q has a bad id, name or type", call.ID)
			}
			seen[call.ID], open = true, append(open, call.ID)
		}
	}
	if r.Messages[len(r.Messages)-1].Role == "assistant" || len(open) > 0 {
		return errors.New("the chat ends with an assistant message or an open call")
	}
	return nil
}

// checkOpaqueData holds a client to Gemini's signatures, and to OpenRouter's and DeepSeek's reasoning.
func (s *Server) checkOpaqueData(r Request) error {
	dialect := s.config.Dialect
	for i, m := range r.Messages {
		if m.Role == "assistant" && (dialect == "deepseek") != (m.Thinking != nil) && dialect != "groq" {
			return fmt.Errorf("message %d: reasoning_content must go back to DeepSeek, and to no server that did not send it", i)
		}
		if len(m.Calls) == 0 {
			continue
		}
		id, signature := m.Calls[0].ID, m.Calls[0].Extra.Google.Signature
		switch {
		case dialect == "gemini" && s.expected[signature] == "":
			return fmt.Errorf("message %d lacks its thought_signature", i)
		case dialect == "openrouter" && m.reasoning() != s.wantedReasoning(id, r.Messages[:i]):
			return fmt.Errorf("message %d has the reasoning %q, want %q", i, m.reasoning(), s.wantedReasoning(id, r.Messages[:i]))
		case dialect == "deepseek" && *m.Thinking != s.expected[id]:
			return fmt.Errorf("message %d has the reasoning_content %q", i, *m.Thinking)
		case dialect != "gemini" && signature != "", dialect != "openrouter" && m.reasoning() != "":
			return fmt.Errorf("message %d has another provider's fields", i)
		}
	}
	return nil
}

func (m Message) reasoning() (all string) {
	for _, entry := range m.Reasoning {
		all += fmt.Sprintf("[%s|%s]", entry.Text, entry.Signature)
	}
	return all
}

// wantedReasoning is what the reply with this call was sent with. Claude's is void once an earlier message has changed.
func (s *Server) wantedReasoning(id string, before []Message) string {
	if signed, ok := s.signedAfter[id]; ok && !reflect.DeepEqual(signed, before) {
		return ""
	}
	return s.expected[id]
}
