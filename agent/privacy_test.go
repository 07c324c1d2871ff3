package agent

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"neaten/agent/internal/llmtest"
	"neaten/trace"
)

func TestPromise7NothingPrivateReachesAModel(t *testing.T) {
	home := filepath.Join(t.TempDir(), "zelda")
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	sensitive := []string{"Okafor tax return 2024.pdf", "BankStatement-Lindqvist.pdf", "id_rsa", "Old/passport-Marchetti.jpg", "zelda at the beach.png"}
	f := newFolder(t, append(sensitive, smallMess...)...)
	everything := `"match":["*"],"reason":"all"`
	a, server := f.scripted(Options{TraceRequests: true, Guidance: "Papers go to " + filepath.Join(home, "Study")},
		together(list, llmtest.Calls("list_directory", `{"path":"Old"}`), llmtest.Calls("analyze_directory", `{}`), llmtest.Calls("list_directory", `{"path":"Gone"}`)),
		together(llmtest.Calls("find_old_files", `{"days":1}`), llmtest.Calls("suggest_deletions", `{}`)),
		together(llmtest.Calls("delete_files", `{`+everything+`}`), llmtest.Calls("delete_files", `{"path":"Old",`+everything+`}`)),
		together(llmtest.Calls("move_files", `{"folder":"Papers",`+everything+`}`), finish),
		together(llmtest.Calls("review_plan", `{}`), llmtest.Calls("review_plan", `{"match":["*"]}`), llmtest.Calls("list_directory", `{"view":"names","match":["**/*"]}`)),
		llmtest.Says("Your key is "+llmtest.Key),
	)
	turns := ask(t, a, "tidy "+f.path+", above all "+sensitive[0]+"; my key is "+llmtest.Key).wantStop(t, trace.Finished, "")
	f.rejectAll()
	turns = append(turns, ask(t, a, "and now?").wantStop(t, trace.Finished, "")...)

	private := []string{"Okafor", "Lindqvist", "id_rsa", "Marchetti", "CONTENTS", filepath.Dir(f.path), "zelda", llmtest.Key}
	traced := turns.of(trace.ModelRequest)
	for i, request := range server.Requests() {
		for _, word := range private {
			if strings.Contains(request.Body, word) {
				t.Errorf("request %d holds %q", request.Number, word)
			}
		}
		if string(traced[i].Request) != request.Body || traced[i].Bytes != int64(len(request.Body)) {
			t.Errorf("the trace of request %d is not what was sent", request.Number)
		}
	}
	if last := server.Requests()[5].Body; !strings.Contains(last, "holiday.jpg") || !strings.Contains(last, "Study") {
		t.Errorf("ordinary names and the guidance did not get through:\n%s", last)
	}
	if written, _ := json.Marshal(turns); strings.Contains(string(written), llmtest.Key) {
		t.Error("the key is in the trace")
	}
}

func TestRequestsAreTracedOnlyWhenAsked(t *testing.T) {
	a, _ := newFolder(t, smallMess...).scripted(Options{}, finish)
	if event := ask(t, a, "tidy").of(trace.ModelRequest)[0]; event.Request != nil || event.Bytes == 0 {
		t.Errorf("got %+v", event)
	}
}

func TestDecisionsReachTheModelOnce(t *testing.T) {
	f := newFolder(t, smallMess...)
	a, server := f.scripted(Options{}, together(moveImages, finish), llmtest.Says("Noted."))
	ask(t, a, "sort the pictures")
	f.rejectAll()
	ask(t, a, "anything else?")
	ask(t, a, "thanks")
	sent := server.Requests()
	if told := strings.ToLower(sent[1].Last()); !strings.Contains(told, "[neaten]") || !strings.Contains(told, "rejected") || sent[2].Last() != "thanks" {
		t.Errorf("the model was told %q, then %q", sent[1].Last(), sent[2].Last())
	}
	if sent[0].Messages[0].Content != sent[2].Messages[0].Content {
		t.Error("the system prompt changed, which defeats caching")
	}
}
