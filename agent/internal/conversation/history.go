// Package conversation keeps a conversation in a shape that every server accepts, and small enough to send.
//
// It always starts with a request from the person. Every call is answered directly after its message, ids are
// unique, stored arguments are a JSON object, and no assistant message is empty.
package conversation

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"neaten/agent/internal/model"
	"neaten/tools"
)

// History is one conversation. The zero value is an empty one.
type History struct {
	// Progress, if set, sums up the work so far. It takes the place of exchanges that are dropped.
	Progress func() string

	turns []*turn
	ids   map[string]bool
}

// turn is a request and all that answered it.
type turn struct {
	request   model.Message
	exchanges []*exchange
	// droppedTools names the tools called in exchanges that were dropped, in order.
	droppedTools []string
	// progress is as it was when the last of them was dropped, and nextPage goes on from the last page among them.
	progress, nextPage string
}

// exchange is a reply and the results of its calls, which stay or go together.
type exchange struct {
	reply   model.Message
	results []*result
}

type result struct {
	model.Message
	shortened bool
	// next and outstanding are those of tools.Result.
	next        string
	outstanding func() string
}

// portable matches the ids and tool names that every provider takes.
var portable = regexp.MustCompile(`^[A-Za-z0-9_-]{1,40}$`)

// Ask starts a turn.
func (h *History) Ask(request string) {
	for _, r := range h.results() {
		r.outstanding = nil // the names were listed for a request that is over
	}
	h.turns = append(h.turns, &turn{request: model.Message{Role: model.User, Text: request}})
}

// Annotate adds neaten's own words to the current request.
func (h *History) Annotate(note string) {
	request := &h.current().request
	request.Note = strings.TrimSpace(request.Note + "\n" + note)
}

// Open reports whether the model has yet to answer the last message.
func (h *History) Open() bool {
	if len(h.turns) == 0 {
		return false
	}
	exchanges := h.current().exchanges
	return len(exchanges) == 0 || len(exchanges[len(exchanges)-1].results) > 0
}

// Reserve takes the ids of calls that are sent with the conversation, so that Identify gives them to no other.
func (h *History) Reserve(calls ...model.Call) {
	if h.ids == nil {
		h.ids = map[string]bool{}
	}
	for _, call := range calls {
		h.ids[call.ID] = true
	}
}

// Identify replaces, in place, each id that is missing, taken or not portable.
func (h *History) Identify(calls []model.Call) {
	for i := range calls {
		// Nine letters and digits is the one form that Mistral's templates accept.
		for n := len(h.ids) + 1; !portable.MatchString(calls[i].ID) || h.ids[calls[i].ID]; n++ {
			calls[i].ID = fmt.Sprintf("call%05d", n)
		}
		h.Reserve(calls[i])
	}
}

// Add stores a reply whose calls were identified, with each one's result. An empty reply is left out.
func (h *History) Add(reply model.Reply, results []tools.Result) {
	if strings.TrimSpace(reply.Text) == "" && len(reply.Calls) == 0 {
		return
	}
	added := &exchange{reply: model.Message{
		Role: model.Assistant, Text: reply.Text, Calls: slices.Clone(reply.Calls), Reasoning: reply.Reasoning,
	}}
	for i, call := range reply.Calls {
		added.reply.Calls[i] = sanitize(call)
		answer := model.Message{Role: model.Tool, CallID: call.ID, Text: results[i].Text}
		added.results = append(added.results, &result{Message: answer, next: results[i].Next, outstanding: results[i].Outstanding})
	}
	h.current().exchanges = append(h.current().exchanges, added)
}

// sanitize fixes what would make a server refuse every later request.
func sanitize(call model.Call) model.Call {
	if call.Cut || !strings.HasPrefix(strings.TrimSpace(call.Args), "{") || !json.Valid([]byte(call.Args)) {
		call.Args = "{}"
	}
	if !portable.MatchString(call.Name) {
		call.Name = "unknown_tool"
	}
	return call
}

// Messages returns the conversation, oldest first.
func (h *History) Messages() []model.Message {
	var messages []model.Message
	for _, t := range h.turns {
		request := t.request
		request.Note = strings.TrimSpace(request.Note + "\n" + t.reminder())
		messages = append(messages, request)
		for _, e := range t.exchanges {
			messages = append(messages, e.reply)
			for _, r := range e.results {
				messages = append(messages, r.Message)
			}
		}
	}
	return messages
}

// Whole reports whether the result of a call is still there as the tool gave it.
func (h *History) Whole(callID string) bool {
	return slices.ContainsFunc(h.results(), func(r *result) bool { return r.CallID == callID && !r.shortened })
}

// Tokens estimates the conversation's size.
func (h *History) Tokens() int {
	n := 0
	for _, message := range h.Messages() {
		n += message.Tokens()
	}
	return n
}

func (h *History) current() *turn { return h.turns[len(h.turns)-1] }

func (h *History) results() []*result {
	var all []*result
	for _, t := range h.turns {
		for _, e := range t.exchanges {
			all = append(all, e.results...)
		}
	}
	return all
}
