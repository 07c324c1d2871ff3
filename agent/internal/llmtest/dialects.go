package llmtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// Figures that every reply reports.
const (
	// Output is the count of output tokens. Gemini reports only a part of it as completion_tokens.
	Output = 30
	// Charge is OpenRouter's cost, in dollars.
	Charge = 0.00125
)

type object = map[string]any

// replyWriter writes one reply in one dialect.
type replyWriter struct {
	w       http.ResponseWriter
	server  *Server
	dialect string
	number  int
}

func (s *Server) stream(w http.ResponseWriter, request Request, answer Answer) {
	w.Header().Set("Content-Type", "text/event-stream")
	out := replyWriter{w: w, server: s, dialect: s.config.Dialect, number: request.Number}
	fmt.Fprint(w, strings.Repeat(": still here\n\n", answer.KeepAlives))
	out.delta(object{"role": "assistant", "content": nil})
	out.think(request, answer)
	for word := range strings.SplitAfterSeq(answer.Text, " ") {
		out.delta(object{"content": word})
	}
	for i, call := range answer.Calls {
		out.call(i, call)
	}
	if answer.Drop || answer.Stall {
		return
	}
	out.finish(answer)
	if request.StreamOptions != nil && request.StreamOptions.IncludeUsage && !answer.NoUsage {
		out.usage(request.Tokens())
	}
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func (s replyWriter) think(request Request, answer Answer) {
	switch s.dialect {
	case "ollama":
		s.delta(object{"reasoning": "Let me think."})
	case "llamacpp", "groq": // Groq does so behind a gateway, which renames its field
		s.delta(object{"reasoning_content": "Let me think."})
	case "deepseek":
		thought := strings.Repeat("Hm.", s.number%2*2)
		s.delta(object{"reasoning_content": thought[:len(thought)/2]})
		s.delta(object{"reasoning_content": thought[len(thought)/2:]})
		s.expect(s.id(0), thought)
	case "gemini":
		s.usage(1) // a running count, which the last one replaces
	case "openrouter":
		fmt.Fprint(s.w, ": OPENROUTER PROCESSING\n\n")
		format := "google-gemini-v1"
		if strings.HasPrefix(request.Model, "anthropic/") {
			format = "anthropic-claude-v1"
			s.sign(request.Messages)
		}
		for _, part := range []object{{"text": "Let \"me\" "}, {"text": "think."}, {"signature": "sealed"}} {
			part["type"], part["index"], part["format"] = "reasoning.text", 0, format
			s.delta(object{"reasoning_details": []object{part}})
		}
		if len(answer.Calls) > 0 {
			s.expect(s.id(0), `[Let "me" think.|sealed]`)
		}
	}
}

func (s replyWriter) call(i int, call Call) {
	send := func(part object) { s.delta(object{"tool_calls": []object{part}}) }
	whole := object{"id": s.id(i), "type": "function", "function": object{"name": call.Name, "arguments": call.Args}}
	switch s.dialect {
	case "gemini": // whole, with no index, and an id only now and then
		if i == 0 {
			signature := "signed-" + s.id(i)
			s.expect(signature, signature)
			whole["extra_content"] = object{"google": object{"thought_signature": signature}}
		}
		if s.number%2 == 0 {
			delete(whole, "id")
		}
		send(whole)
		return
	case "ollama": // whole, and all at index 0
		whole["index"] = 0
		send(whole)
		return
	}
	index := i
	if s.dialect == "anthropic" {
		index++ // the text took index 0
	}
	send(object{"index": index, "id": s.id(i), "type": "function", "function": object{"name": call.Name, "arguments": ""}})
	for args := []rune(call.Args); len(args) > 0; args = args[min(7, len(args)):] {
		function := object{"arguments": string(args[:min(7, len(args))])}
		part := object{"index": index, "function": function}
		if s.dialect == "openrouter" {
			part["id"], function["name"] = s.id(i), call.Name
		}
		send(part)
	}
}

// id is unique, except that LM Studio starts again with each reply, and a custom server's would suit no other.
func (s replyWriter) id(i int) string {
	switch s.dialect {
	case "lmstudio":
		return fmt.Sprint(i)
	case "custom":
		return fmt.Sprintf("functions.tool:%d", i)
	}
	return fmt.Sprintf("call_%d_%d", s.number, i)
}

func (s replyWriter) finish(answer Answer) {
	reason, times := "stop", 1
	switch {
	case answer.Cut:
		reason = "length"
	case s.dialect == "openrouter" && s.number%2 == 0:
		return
	case len(answer.Calls) > 0 && s.dialect != "gemini":
		reason = "tool_calls"
	}
	if s.dialect == "openrouter" {
		times = 2
	}
	for range times {
		s.send(object{"choices": []object{{"index": 0, "delta": object{}, "finish_reason": reason}}})
	}
}

func (s replyWriter) usage(prompt int) {
	usage := object{"prompt_tokens": prompt, "completion_tokens": Output, "total_tokens": prompt + Output}
	switch s.dialect {
	case "gemini":
		usage["completion_tokens"] = Output / 3
	case "openrouter":
		usage["cost"] = Charge
	}
	s.send(object{"choices": []object{}, "usage": usage})
}

func (s replyWriter) expect(key, value string) {
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	s.server.expected[key] = value
}

func (s replyWriter) sign(messages []Message) {
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	s.server.signedAfter[s.id(0)] = messages
}

func (s replyWriter) delta(delta object) {
	s.send(object{"choices": []object{{"index": 0, "delta": delta, "finish_reason": nil}}})
}

func (s replyWriter) send(chunk object) {
	data, _ := json.Marshal(chunk) // maps of strings and numbers
	fmt.Fprintf(s.w, "data: %s\n\n", data)
	_ = http.NewResponseController(s.w).Flush() // the client may have gone
}
