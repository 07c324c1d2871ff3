package llmtest

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
)

// refusal answers a parameter that a client cannot know to be wrong until it is told. Telling it twice fails the test.
func (s *Server) refusal(r Request) Answer {
	name, answer := s.config.objection(r)
	if name == "" {
		return Answer{}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.Contains(s.refused, name) {
		s.t.Errorf("%s has refused %s before request %d", s.config.Dialect, name, r.Number)
	}
	s.refused = append(s.refused, name)
	return answer
}

var needsNoEffort = regexp.MustCompile(`^(gpt-6-luna|gpt-6-sol|gpt-5\.6)`)

// objection returns the name of a parameter that the server does not take as it is, and the error that says so.
func (c Config) objection(r Request) (name string, answer Answer) {
	invalid := func(name, message string) (string, Answer) {
		return name, errorAnswer(c.Dialect, http.StatusBadRequest, message, fmt.Sprintf(`,"param":%q`, name))
	}
	fromOpenAI := c.Dialect == "openai" || c.Dialect == "azure"
	switch {
	case c.Dialect == "azure" && r.MaxTokens != 0:
		return invalid("max_tokens", "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
	case fromOpenAI && needsNoEffort.MatchString(r.Model) && r.Effort != "none" && len(r.Tools) > 0:
		return invalid("reasoning_effort", "Function tools with reasoning_effort are not supported for this model in /v1/chat/completions. "+
			"To use function tools, use /v1/responses or set reasoning_effort to 'none'.")
	case fromOpenAI && !needsNoEffort.MatchString(r.Model) && r.Effort != "":
		return invalid("reasoning_effort", "Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
	case fromOpenAI && r.Model == "gpt-4-turbo" && r.MaxCompletionTokens > 4096:
		return invalid("max_completion_tokens", "max_tokens is too large: 8192. This model supports at most 4096 completion tokens.")
	case c.Dialect == "mistral" && r.StreamOptions != nil:
		return "stream_options", rawAnswer(http.StatusUnprocessableEntity, extraField("stream_options"))
	case c.Dialect == "groq" && slices.ContainsFunc(r.Messages, func(m Message) bool { return m.Thinking != nil }):
		return invalid("messages", "for 'role:assistant' the following must be satisfied[('messages.2' : property 'reasoning_content' is unsupported)]")
	case c.PerMinute > 0 && r.Tokens()+r.MaxTokens > c.PerMinute:
		return "the cap", TooManyAMinute(r.Tokens()+r.MaxTokens, c.PerMinute)
	}
	return "", Answer{}
}

// extraField is Mistral's error for a field that it does not know.
func extraField(name string) string {
	const detail = `{"type":"extra_forbidden","loc":["body",%q],"msg":"Extra inputs are not permitted","input":{"max_tokens":1}}`
	return `{"object":"error","message":{"detail":[` + fmt.Sprintf(detail, name) + `]},"type":"invalid_request_error"}`
}

// TooManyAMinute is Groq's refusal of a prompt and a cap that come to more than a minute's allowance.
func TooManyAMinute(requested, limit int) Answer {
	message := fmt.Sprintf("Request too large for model `small` on tokens per minute (TPM): Limit %d, Requested %d.", limit, requested)
	return errorAnswer("groq", http.StatusRequestEntityTooLarge, message, `,"type":"tokens","code":"rate_limit_exceeded"`)
}
