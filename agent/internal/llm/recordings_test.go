package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"neaten/agent/internal/model"
)

type recorded struct {
	text       string
	calls      []string
	usage      string // input/cached/output, and the cost if there is one
	errorParts []string
	// check looks at what only this recording has.
	check func(t *testing.T, reply model.Reply)
}

var expected = map[string]recorded{
	"openai-parallel": {usage: "190/0/379", calls: []string{
		`call_8ElDxJj6u7IUDEwQIrwFbveM add {"a": 2, "b": 3}`, `call_HEZOX3JzspqFubADMNdWn12E multiply {"a": 2, "b": 3}`,
	}},
	"gemini-parallel-no-index": {usage: "74/0/36", check: checkSignature, calls: []string{
		`call_108766 get_weather {"city":"Taipei"}`, `call_108772 get_weather {"city":"Kaohsiung"}`,
	}},
	"gemini-followup-text":     {usage: "149/0/20", text: "The weather is currently sunny and 28°C in both Taipei and Kaohsiung."},
	"claude-index-starts-at-1": {usage: "estimated", text: "Reading it.", calls: []string{`toolu_sanitized read_file {"path": "a.txt"}`}},
	"openrouter-gemini-parallel": {usage: "157/0/32 $8.725e-05", check: checkReasoning("reasoning.encrypted", 0, 0), calls: []string{
		`tool_add_kZJN6iFNozVOBiXBMA2Y add {"a":2,"b":3}`, `tool_multiply_7Pq02EcannPbKks8kXlA multiply {"a":2,"b":3}`,
	}},
	"openrouter-claude-signed-reasoning": {usage: "626/0/106 $0.001156", check: checkReasoning("reasoning.text", 211, 512), calls: []string{
		`toolu_bdrk_01L9pX1Wp4FAEq9TT2Z6UAe7 reasoning_weather {"city": "Berlin"}`,
	}},
	"openrouter-repeated-name-no-finish": {usage: "57/0/17 $7.159e-05", calls: []string{`0 llm_version {}`}},
	"openrouter-midstream-error":         {usage: "none", errorParts: []string{"HTTP 400", "Provider returned error"}},
	// The reasoning that came before the error is billed, though the server reports nothing.
	"groq-event-error":           {usage: "estimated", errorParts: []string{"tool_use_failed", "Tool call validation failed"}},
	"ollama-qwen3-reasoning":     {usage: "195/0/140", calls: []string{`call_blqyt530 weather {"latitude":"52.5200","longitude":"13.4050"}`}},
	"llamacpp-gptoss-reasoning":  {usage: "139/0/41", calls: []string{`g2KOIWzn722hzEaZQmNVP4roUPEiYafL weather {"location":"Florence, Italy"}`}},
	"llamacpp-cut-mid-arguments": {usage: "165/164/20", calls: []string{`call_REDACTED_1 record {"note": "The (cut)`}},
}

// The recordings are other projects' test data, so they stay outside the repository.
func TestRecordings(t *testing.T) {
	folder := os.Getenv("NEATEN_TEST_STREAMS")
	if folder == "" {
		t.Skip("set NEATEN_TEST_STREAMS to the folder of recorded streams")
	}
	entries, err := os.ReadDir(folder)
	played := 0
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".sse"); ok {
			played++
			t.Run(name, func(t *testing.T) { play(t, folder, name) })
		}
	}
	if played != len(expected) {
		t.Errorf("played %d recordings, and expected %d: %v", played, len(expected), err)
	}
}

func play(t *testing.T, folder, name string) {
	body, err := os.ReadFile(filepath.Join(folder, name+".sse"))
	if err != nil {
		t.Fatal(err)
	}
	want := expected[name]
	reply, shown, err := replyTo(t, string(body))
	if (err != nil) != (want.errorParts != nil) {
		t.Fatalf("error %v, want one with %q", err, want.errorParts)
	}
	for _, part := range want.errorParts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("error %q lacks %q", err, part)
		}
	}
	if reply.Text != want.text || shown != want.text {
		t.Errorf("text %q, shown as %q, want %q", reply.Text, shown, want.text)
	}
	if got := describeCalls(reply); !slices.Equal(got, want.calls) {
		t.Errorf("calls %q, want %q", got, want.calls)
	}
	if got := describeUsage(reply.Usage); got != want.usage {
		t.Errorf("usage %s, want %s", got, want.usage)
	}
	if want.check != nil {
		want.check(t, reply)
	}
}

func describeUsage(used *model.Usage) string {
	switch {
	case used == nil:
		return "none"
	case used.Estimated:
		return "estimated"
	case used.Cost != nil:
		return fmt.Sprintf("%d/%d/%d $%v", used.Input, used.Cached, used.Output, *used.Cost)
	}
	return fmt.Sprintf("%d/%d/%d", used.Input, used.Cached, used.Output)
}

// sentBack returns the reply as the next request carries it.
func sentBack(t *testing.T, reply model.Reply) message {
	request := question(new(string))
	request.Messages = append(request.Messages, model.Message{Role: model.Assistant, Calls: reply.Calls, Reasoning: reply.Reasoning})
	body, err := Client{}.Encode(request)
	var sent struct{ Messages []message }
	if err := errors.Join(err, json.Unmarshal(body, &sent)); err != nil {
		t.Fatal(err)
	}
	return sent.Messages[2]
}

func checkSignature(t *testing.T, reply model.Reply) {
	calls := sentBack(t, reply).Calls
	var extra struct{ Google map[string]string }
	if err := json.Unmarshal(calls[0].Signature, &extra); err != nil || len(extra.Google["thought_signature"]) != 156 || calls[1].Signature != nil {
		t.Errorf("signatures %s and %s, want one of 156 characters on the first call alone", calls[0].Signature, calls[1].Signature)
	}
}

func checkReasoning(kind string, text, signature int) func(*testing.T, model.Reply) {
	return func(t *testing.T, reply model.Reply) {
		var entries []struct{ Type, Text, Signature string }
		err := json.Unmarshal(sentBack(t, reply).Reasoning, &entries)
		if err != nil || len(entries) != 1 || entries[0].Type != kind || len([]rune(entries[0].Text)) != text || len(entries[0].Signature) != signature {
			t.Errorf("reasoning %+v (%v), want one %s of %d and %d characters", entries, err, kind, text, signature)
		}
	}
}
