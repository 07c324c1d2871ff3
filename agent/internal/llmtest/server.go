// Package llmtest is a chat server for tests. It listens on loopback, speaks each provider's dialect, and fails the
// test on any request that a real server would reject.
package llmtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Key is the key that a hosted dialect wants.
const Key = "sk-test-0123456789abcdef"

// Dialects names the providers that the server can stand in for.
var Dialects = []string{"openai", "anthropic", "gemini", "openrouter", "ollama", "llamacpp", "lmstudio", "custom"}

// Compatibles names the other servers that it can stand in for, which are reached as "custom".
var Compatibles = []string{"azure", "deepseek", "groq", "mistral", "vllm"}

// Config describes a server.
type Config struct {
	Dialect string
	// Context is the model's size in tokens; zero is unlimited.
	Context int
	// Billions is how many parameters llama-server or Ollama says that a model has.
	Billions float64
	// Models are listed at /v1/models; nil means one called "small".
	Models []string
	// Cloud are those of them that Ollama passes on to its cloud, Embedding those that cannot chat, and NoTools those
	// that were not trained to call tools.
	Cloud, Embedding, NoTools []string
	// Tags, if set, answers the request for Ollama's own list.
	Tags *Raw
	// Router makes llama-server one that serves several models.
	Router bool
	// PerMinute is the most tokens that Groq allows for a prompt and its cap together; zero is unlimited.
	PerMinute int
}

// Script decides the answer to each request, in the role of the model.
type Script func(Request) Answer

// Answer is what the server does with one request.
type Answer struct {
	Text  string
	Calls []Call
	// Cut ends the reply with the finish reason "length".
	Cut bool
	// NoUsage leaves the token counts out.
	NoUsage bool
	// KeepAlives are comments sent before the reply.
	KeepAlives int
	// Drop ends the response after the text and calls, with no sign that it is complete. Stall goes silent there.
	Drop, Stall bool
	// Raw, if set, is sent instead of all the above.
	Raw *Raw
}

// Call is a tool call with its arguments as JSON.
type Call struct{ Name, Args string }

// Raw is a whole HTTP response.
type Raw struct {
	Status int
	Header map[string]string
	Body   string
}

// Says is an answer in words.
func Says(text string) Answer { return Answer{Text: text} }

// Calls is an answer with one call.
func Calls(name, args string) Answer { return Answer{Calls: []Call{{name, args}}} }

// InOrder gives each answer once, and then the last one for ever.
func InOrder(answers ...Answer) Script {
	return func(r Request) Answer { return answers[min(r.Number, len(answers))-1] }
}

// Server is a running fake.
type Server struct {
	// URL is the base URL, ending in /v1.
	URL string

	t      testing.TB
	config Config
	script Script

	mu       sync.Mutex
	requests []Request
	contacts int
	// refused holds the errors that have been sent about a parameter.
	refused []string
	// loaded says that Ollama was asked to load a model.
	loaded bool
	// expected holds the opaque data that must come back: reasoning by call id, and signatures by themselves.
	expected map[string]string
	// signedAfter holds, by call id, the messages that the signature of Claude's reasoning covers.
	signedAfter map[string][]Message
}

// Start runs a server until the test ends.
func Start(t testing.TB, config Config, script Script) *Server {
	s := &Server{t: t, config: config, script: script, expected: map[string]string{}, signedAfter: map[string][]Message{}}
	if s.config.Models == nil {
		s.config.Models = []string{"small"}
	}
	listener := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(listener.Close)
	s.URL = listener.URL + "/v1"
	return s
}

// Requests returns the chat requests so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Contacts counts requests of any kind.
func (s *Server) Contacts() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.contacts
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.contacts++
	s.mu.Unlock()
	switch {
	case slices.Contains(Dialects[:4], s.config.Dialect) && r.Header.Get("Authorization") != "Bearer "+Key:
		BadKey(s.config.Dialect, r.Header.Get("Authorization")).Raw.write(w)
	case r.Method == http.MethodPost && r.URL.Path == "/v1/chat/completions":
		s.chat(w, r)
	default:
		s.describe(r).write(w)
	}
}

func (s *Server) chat(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client cancelled
	}
	if s.config.Dialect == "llamacpp" && !r.Close {
		s.t.Error("llama-server may drop this connection while the client uses it again")
	}
	request, err := s.accept(body, r.Header)
	if err != nil {
		s.t.Errorf("%s would reject request %d: %v\n%s", s.config.Dialect, request.Number, err, body)
		rawAnswer(http.StatusBadRequest, fmt.Sprintf(`{"error":{"message":%q}}`, err)).Raw.write(w)
		return
	}
	if refusal := s.refusal(request); refusal.Raw != nil {
		refusal.Raw.write(w)
		return
	}
	if s.config.Context > 0 && request.Tokens() > s.config.Context {
		if s.config.Dialect == "ollama" {
			s.t.Errorf("ollama would silently drop the start of request %d, of %d tokens", request.Number, request.Tokens())
		}
		Overflow(s.config.Dialect, request.Tokens(), s.config.Context).Raw.write(w)
		return
	}
	answer := s.script(request)
	if answer.Raw != nil {
		answer.Raw.write(w)
		return
	}
	s.stream(w, request, answer)
	if answer.Stall {
		<-r.Context().Done()
	}
}

func (s *Server) accept(body []byte, header http.Header) (Request, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	request := Request{Number: len(s.requests) + 1, Body: string(body), Header: header}
	decoder := json.NewDecoder(strings.NewReader(request.Body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&request)
	s.requests = append(s.requests, request)
	if err != nil {
		return request, err
	}
	return request, cmp.Or(request.checkFields(s.config.Dialect), s.config.checkSampling(request), request.checkTools(), request.checkHistory(), s.checkOpaqueData(request))
}

func (r *Raw) write(w http.ResponseWriter) {
	for name, value := range r.Header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(cmp.Or(r.Status, http.StatusOK))
	fmt.Fprint(w, r.Body)
}
