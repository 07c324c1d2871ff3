package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"neaten/agent/internal/llmtest"
	"neaten/agent/internal/model"
	"neaten/sandbox/hint"
	"neaten/tools"
)

func question(shown *string) model.Request {
	return model.Request{
		System: "Be brief.", Messages: []model.Message{{Role: model.User, Text: "hello"}}, MaxOutput: 100,
		Tools:  []tools.Spec{{Name: "look", Schema: json.RawMessage(`{"type":"object","properties":{}}`)}},
		OnText: func(fragment string) { *shown += fragment },
	}
}

func customClient(url string) Client {
	provider, _ := Find(Custom)
	return Client{Provider: provider, URL: url, Model: "small"}
}

// replyTo serves a body with HTTP 200, and returns the client's reading of it and the text that it showed.
func replyTo(t *testing.T, body string) (reply model.Reply, shown string, err error) {
	server := llmtest.Start(t, llmtest.Config{Dialect: Custom}, llmtest.InOrder(llmtest.Answer{Raw: &llmtest.Raw{Body: body}}))
	reply, err = customClient(server.URL).Reply(t.Context(), question(&shown))
	return reply, shown, err
}

func describeCalls(reply model.Reply) []string {
	var calls []string
	for _, call := range reply.Calls {
		line := strings.TrimSpace(fmt.Sprintf("%s %s %s", call.ID, call.Name, call.Args))
		if call.Cut {
			line += " (cut)"
		}
		calls = append(calls, line)
	}
	return calls
}

const done = "data: [DONE]\n\n"

func deltas(parts ...string) string {
	var body strings.Builder
	for _, part := range parts {
		fmt.Fprintf(&body, "data: {\"choices\":[{\"delta\":%s}]}\n\n", part)
	}
	return body.String()
}

func words(fragments ...string) string {
	var body strings.Builder
	for _, fragment := range fragments {
		quoted, _ := json.Marshal(fragment)
		body.WriteString(deltas(`{"content":` + string(quoted) + `}`))
	}
	return body.String() + done
}

func callParts(parts ...string) string {
	var body strings.Builder
	for _, part := range parts {
		body.WriteString(deltas(`{"tool_calls":[` + part + `]}`))
	}
	return body.String()
}

var streams = []struct {
	name, body, text string
	calls            []string
}{
	{name: "keep-alives", body: strings.Repeat(": ping\n\n", 1000) + words("Hi"), text: "Hi"},
	{name: "CRLF, a BOM and no space", body: "\ufeffdata:{\"choices\":[{\"delta\":{\"content\":\"Hi\"}}]}\r\n\r\ndata:[DONE]", text: "Hi"},
	{name: "a finish reason alone", body: `data: {"choices":[{"delta":{"content":"Hi"},"finish_reason":"stop"}]}`, text: "Hi"},
	{name: "a null error", body: `data: {"error":null,"choices":[{"delta":{"content":"Hi"}}]}` + "\n\n" + done, text: "Hi"},
	{name: "the word error", body: words(`an "error" word`), text: `an "error" word`},
	{name: "content in parts", body: deltas(`{"content":[{"type":"thinking"},{"type":"text","text":"Hi"}]}`) + done, text: "Hi"},
	{
		name: "not streamed", text: "Hi", calls: []string{"a look {}", `b look {"x":1}`},
		body: "{\n\"choices\":[{\"message\":{\"content\":\"Hi\",\"tool_calls\":[{\"id\":\"a\",\"function\":{\"name\":\"look\"}},\n" +
			`{"id":"b","function":{"name":"look","arguments":{"x":1}}}]}}]}`,
	},
	{name: "thinking", body: words("<thi", "nk>hm", "m</th", "ink>\n\n", "Hi", " there"), text: "Hi there"},
	{name: "thinking that never ends", body: words("<think>hmm")},
	{name: "text that starts like JSON", body: words("[1] is ", "a note"), text: "[1] is a note"},
	{name: "a bare call", body: words(`{"name":"look",`, `"parameters":{"x":1}}`), calls: []string{`look {"x":1}`}},
	{name: "a fenced list", body: words("```json\n[{\"name\":\"look\"},{\"name\":\"look\",\"arguments\":\"{}\"}]\n```"), calls: []string{"look {}", "look {}"}},
	{name: "a tagged call", body: words("<think>a</think><tool_call>\n", `{"name":"look","arguments":{}}`, "</tool_call>"), calls: []string{"look {}"}},
	{name: "a quoted call", body: words(`Try {"name":"look"}`), text: `Try {"name":"look"}`},
	{name: "a call and more", body: words(`{"name":"look"} is how`), text: `{"name":"look"} is how`},
	{name: "JSON that is no call", body: words(`{"name":"Ada"}`), text: `{"name":"Ada"}`},
	{name: "interleaved calls", calls: []string{`a look {"x":1}`, `b look {"y":2}`}, body: callParts(
		`{"index":3,"id":"a","function":{"name":"look","arguments":"{\"x\""}}`, `{"index":9,"id":"b","function":{"name":"look","arguments":"{\"y\""}}`,
		`{"index":3,"function":{"arguments":":1}"}}`, `{"index":9,"function":{"arguments":":2}"}}`) + done},
	{name: "calls with no id at one index", calls: []string{`look {"x":1}`, `look {"x":2}`}, body: callParts(
		`{"index":0,"function":{"name":"look","arguments":"{\"x\":1}"}}`, `{"index":0,"function":{"name":"look","arguments":"{\"x\":2}"}}`) + done},
	{name: "arguments encoded twice", calls: []string{`look {"x":1}`}, body: callParts(`{"function":{"name":"look","arguments":"\"{\\\"x\\\":1}\""}}`) + done},
	{name: "cut before the arguments", calls: []string{"a look {}", "b look {} (cut)"}, body: callParts(
		`{"id":"a","function":{"name":"look"}}`, `{"id":"b","function":{"name":"look"}}`) + `data: {"choices":[{"finish_reason":"length"}]}`},
}

func TestStreams(t *testing.T) {
	for _, c := range streams {
		t.Run(c.name, func(t *testing.T) {
			reply, shown, err := replyTo(t, c.body)
			if err != nil || reply.Text != c.text || shown != c.text || !slices.Equal(describeCalls(reply), c.calls) {
				t.Errorf("got %q (shown as %q), %q, %v; want %q, %q", reply.Text, shown, describeCalls(reply), err, c.text, c.calls)
			}
		})
	}
}

func TestThinkingWithNoOpeningTagIsNotKept(t *testing.T) {
	if reply, _, err := replyTo(t, words("They want a greeting.", "</think>", "Hi")); err != nil || reply.Text != "Hi" {
		t.Errorf("got %q, %v", reply.Text, err)
	}
}

func TestOversizedRepliesAreRefused(t *testing.T) {
	for name, body := range map[string]string{
		"a line": "data: " + strings.Repeat("x", maxLineBytes),
		"text":   words(slices.Repeat([]string{strings.Repeat("x", maxReplyBytes/4)}, 5)...),
		"calls":  callParts(slices.Repeat([]string{`{"function":{"name":"look","arguments":"{}"}}`}, maxCalls+1)...) + done,
	} {
		_, _, err := replyTo(t, body)
		if failure, ok := errors.AsType[*model.Error](err); !ok || failure.Transient || !strings.Contains(err.Error(), "does not end") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestUsageCannotBeNegative(t *testing.T) {
	reply, _, err := replyTo(t, `data: {"usage":{"prompt_tokens":10,"completion_tokens":-5,"cost":-1,"prompt_tokens_details":{"cached_tokens":99}}}`+"\n"+words("Hi"))
	if got := describeUsage(reply.Usage); err != nil || got != "10/10/0" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	elsewhere := llmtest.Start(t, llmtest.Config{Dialect: Custom}, llmtest.InOrder(llmtest.Says("Hi")))
	moved := httptest.NewServer(http.RedirectHandler(elsewhere.URL+"/chat/completions", http.StatusTemporaryRedirect))
	defer moved.Close()
	if _, err := customClient(moved.URL).Reply(t.Context(), question(new(string))); err == nil || elsewhere.Contacts() > 0 {
		t.Errorf("got %v, and %d requests went elsewhere", err, elsewhere.Contacts())
	}
}

func TestACustomServerNeedNotListItsModels(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	if models, err := customClient(server.URL).Models(t.Context()); err != nil || len(models) != 1 {
		t.Errorf("got %+v, %v", models, err)
	}
}

func TestADeadProxyIsNamed(t *testing.T) {
	server, proxy := llmtest.Start(t, llmtest.Config{Dialect: Custom}, nil), httptest.NewServer(nil)
	proxy.Close()
	through := http.Client{Transport: &http.Transport{Proxy: func(*http.Request) (*url.URL, error) { return url.Parse(proxy.URL) }}}
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL, nil)
	response, err := through.Do(request)
	if err == nil {
		t.Fatal("the proxy answered", response.Body.Close())
	}
	if failure := customClient(server.URL).explain(err); failure.Transient || !strings.Contains(failure.Error(), "HTTPS_PROXY") {
		t.Errorf("got %v", failure)
	}
}

func TestARequestWithoutToolsSuitsEveryServer(t *testing.T) {
	for _, dialect := range slices.Concat(llmtest.Dialects, []string{"deepseek", "groq", "vllm"}) {
		provider, _ := Find(dialect)
		server := llmtest.Start(t, llmtest.Config{Dialect: dialect}, llmtest.InOrder(llmtest.Says(`{"name":"look"}`)))
		client := Client{Provider: provider, URL: server.URL, Model: cmp.Or(provider.Model, "small"), Key: llmtest.Key}
		request := question(new(string))
		request.Tools, request.OnText = []tools.Spec{}, nil
		if reply, err := client.Reply(t.Context(), request); err != nil || reply.Text != `{"name":"look"}` {
			t.Errorf("%s: got %+v, %v", dialect, reply, err)
		}
	}
}

func TestRetryAfter(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"2": 2 * time.Second, "0.5": time.Second / 2, "1e99": 1e9 * time.Second, "Mon, 01 Jan 2001 00:00:00 GMT": 0, "soon": -1, "-3": -1, "NaN": -1,
	} {
		got := retryAfter(http.Header{"Retry-After": {value}}, nil)
		if (got == nil) != (want < 0) || got != nil && *got != want {
			t.Errorf("Retry-After %q gave %v, want %v", value, got, want)
		}
	}
}

// FuzzStream holds any body to a reply that can be sent back, or to an error on one line.
func FuzzStream(f *testing.F) {
	for _, c := range streams[1:] {
		f.Add(c.body)
	}
	f.Add(deltas(`{"reasoning_details":[{"index":0,"text":"a\n"},null]}`, `{"reasoning_details":[{"index":0,"text":"b"}]}`) + done)
	f.Add(`data: {"error":{"code":429,"message":"a\nb"}}`)
	client := customClient("http://localhost/v1")
	f.Fuzz(func(t *testing.T, body string) {
		passed, err := io.ReadAll(newSSEReader(io.NopCloser(strings.NewReader(body))))
		builder := newReplyBuilder(question(new(string)))
		for line := range strings.Lines(string(passed)) {
			err = errors.Join(err, builder.add([]byte(strings.TrimPrefix(line, "data: "))))
		}
		if err != nil {
			if problem, advice := hint.Split(client.explain(err)); strings.ContainsAny(problem+advice, "\n\r\x1b") || advice == "" {
				t.Errorf("the error %q, with the hint %q, is not one line with a hint", problem, advice)
			}
			return
		}
		reply := builder.reply()
		reply.Reasoning = client.keptReasoning(&builder.reasoning, question(new(string)))
		sentBack(t, reply)
	})
}
