package conversation

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"neaten/agent/internal/model"
	"neaten/tools"
)

// exchangeOf adds a reply with one call for each result size.
func exchangeOf(h *History, sizes ...int) {
	var reply model.Reply
	var results []tools.Result
	for _, size := range sizes {
		reply.Calls = append(reply.Calls, model.Call{Name: "list_directory", Args: "{}"})
		results = append(results, tools.Result{Text: strings.Repeat("café.pdf\n", size/10)})
	}
	h.Identify(reply.Calls)
	h.Add(reply, results)
}

// shortened has an s for each result within the limit of an old one, and a W for each that is longer.
func shortened(h *History) string {
	var marks strings.Builder
	for _, r := range h.results() {
		marks.WriteString(map[bool]string{true: "s", false: "W"}[len(r.Text) <= maxOldResultBytes])
	}
	return marks.String()
}

func TestOldResultsShrinkInFewLargeSteps(t *testing.T) {
	var h History
	h.Ask("tidy")
	for step, want := range []string{"W", "WW", "WWW", "ssWW", "ssWWW", "ssssWW"} {
		exchangeOf(&h, 2400)
		h.Fit(1 << 20)
		if got := shortened(&h); got != want {
			t.Errorf("after %d results: %s, want %s", step+1, got, want)
		}
	}
}

func TestUnreadResultsStayWhole(t *testing.T) {
	var h History
	h.Ask("tidy")
	exchangeOf(&h, 2400, 2400)
	exchangeOf(&h, 2400, 2400, 2400, 2400)
	h.Fit(1 << 20)
	if shortened(&h) != "ssWWWW" {
		t.Errorf("got %s", shortened(&h))
	}
}

func TestOldTurnsGoBeforeTheCurrentOneIsTouched(t *testing.T) {
	var h History
	for _, request := range []string{"first", "second", "third"} {
		h.Ask(request)
		exchangeOf(&h, 800, 800)
	}
	h.Fit(h.Tokens() / 2)
	if messages := h.Messages(); len(messages) != 4 || messages[0].Text != "third" || !h.Whole(messages[2].CallID) {
		t.Errorf("got %+v", messages)
	}
}

func TestDroppedStepsLeaveAReminder(t *testing.T) {
	var h History
	h.Ask("tidy")
	h.Annotate("Rejected: f3.")
	for range 6 {
		exchangeOf(&h, 800)
	}
	h.Fit(h.Tokens() / 2)
	if note := h.Messages()[0].Note; !strings.Contains(note, "Rejected: f3.") || strings.Count(note, "list_directory") != 1 {
		t.Errorf("the note is %q", note)
	}
}

func TestAnyConversationFitsAndStaysWellFormed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var h History
		request, room := "", rapid.IntRange(100, 5000).Draw(t, "room")
		for step := range rapid.IntRange(1, 25).Draw(t, "steps") {
			if step == 0 || rapid.IntRange(0, 4).Draw(t, "kind") == 0 {
				request = fmt.Sprint("request ", step)
				h.Ask(request)
			}
			exchangeOf(&h, rapid.SliceOfN(rapid.IntRange(10, 3000), 0, 5).Draw(t, "results")...)
			h.Fit(room)
			messages := h.Messages()
			kept := slices.ContainsFunc(messages, func(m model.Message) bool { return m.Text == request })
			if h.Tokens() > room || messages[0].Role != model.User || !kept {
				t.Fatalf("%d tokens for a room of %d: %+v", h.Tokens(), room, messages)
			}
			checkPairs(t, messages)
		}
	})
}

func checkPairs(t *rapid.T, messages []model.Message) {
	var called, answered []string
	for _, m := range messages {
		if m.Role == model.Tool {
			answered = append(answered, m.CallID)
		} else if !slices.Equal(called, answered) {
			t.Fatalf("calls %q, answers %q", called, answered)
		}
		if !utf8.ValidString(m.Text) || m.Text == "" && len(m.Calls) == 0 {
			t.Fatalf("a bad message: %+v", m)
		}
		for _, call := range m.Calls {
			called = append(called, call.ID)
		}
	}
	if !slices.Equal(called, answered) || len(slices.Compact(slices.Sorted(slices.Values(called)))) != len(called) {
		t.Fatalf("calls %q, answers %q", called, answered)
	}
}

func TestShorteningKeepsNamesWithoutRowsAndTheNextPage(t *testing.T) {
	const next = "+9 more: offset=300"
	waiting := strings.Repeat("waiting.pdf\n", 100) + next
	h := History{Progress: func() string { return "7 loose files have no row." }}
	h.Ask("sort")
	reply := model.Reply{Calls: []model.Call{{Name: "list_directory", Args: "{}"}}}
	h.Identify(reply.Calls)
	h.Add(reply, []tools.Result{{Text: strings.Repeat("done.pdf\n", 300) + waiting, Next: next, Outstanding: func() string { return waiting }}})
	exchangeOf(&h, 10, 10)
	if h.Fit(1 << 20); h.Messages()[2].Text != waiting {
		t.Errorf("with room, the list became %q", h.Messages()[2].Text)
	}
	if h.Fit(h.Tokens() - 1); !strings.HasSuffix(h.results()[0].Text, namesCutMark+"\n"+next) && !strings.Contains(h.Messages()[0].Note, next) {
		t.Errorf("with less room, the next page is lost: %+v", h.Messages())
	}
	h.Fit(200)
	if note := h.Messages()[0].Note; !strings.Contains(note, next) || !strings.Contains(note, "7 loose files") {
		t.Errorf("with no room, the note is %q", note)
	}
}
