package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"
	"time"

	"neaten/agent/internal/model"
	"neaten/sandbox"
	"neaten/tools"
	"neaten/trace"
)

const (
	// MaxArgsBytes bounds one call's arguments.
	MaxArgsBytes = 64 << 10
	// maxPreviewBytes is how much of a result the trace keeps.
	maxPreviewBytes = 300
)

// outcome sums up the calls of one reply.
type outcome struct {
	allFailed, repeated bool
	finished            bool
	notes               string
}

// runCalls runs a reply's calls in order and answers every one, also after a cancel: a server refuses a history
// with a call left open.
func (t *turn) runCalls(ctx context.Context, reply model.Reply) outcome {
	t.chat.history.Identify(reply.Calls)
	sum, sized := outcome{allFailed: true}, tools.Call{}
	if t.chat.client != nil {
		// A list of names has about two bytes a token, so it takes at most a quarter of the room.
		sized.Limit, sized.NamesLimit = t.chat.window.resultLimit(t.fixed, len(reply.Calls)), t.chat.window.room(t.fixed)/max(len(reply.Calls), 2)
	}
	anyFailed := false
	results := make([]tools.Result, len(reply.Calls))
	for i, call := range reply.Calls {
		t.emit(trace.Event{Kind: trace.ToolCall, Step: t.step, Tool: call.Name, Call: call.ID, Args: ArgsForTrace(call.Args)})
		started := time.Now()
		result, repeated := t.call(ctx, call, sized, anyFailed)
		t.emit(t.resultEvent(call, result, started))

		results[i] = result
		anyFailed = anyFailed || result.Failed
		sum.allFailed, sum.repeated = sum.allFailed && result.Failed, sum.repeated || repeated
		if result.Finished {
			sum.finished, sum.notes = true, result.Notes
		}
	}
	t.chat.history.Add(reply, results)
	if t.chat.planner != nil {
		*t.chat.planner.results = results
	}
	return sum
}

// call refuses to finish after a failure in the same reply, since the notes were written as if all had gone well.
// sized holds the limits of the result.
func (t *turn) call(ctx context.Context, call model.Call, sized tools.Call, afterFailure bool) (result tools.Result, repeated bool) {
	kit := t.agent.kit
	refuse := func(why string) tools.Result { return tools.Result{Text: "Not run: " + why, Failed: true} }
	switch {
	case ctx.Err() != nil:
		return refuse("the person cancelled the turn."), false
	case t.chat.planner != nil:
		// The built-in planner's calls are whole, and it cannot get stuck repeating one.
		return kit.Call(ctx, tools.Call{Name: call.Name, Args: call.Args, Local: true}), false
	case call.Cut:
		return refuse("the output limit cut this call off. Send a shorter one; a pattern is shorter than ids."), false
	case len(call.Args) > MaxArgsBytes:
		return refuse("the arguments are too long. Select by pattern rather than by id."), false
	case t.guards.repeats(call, t.step, kit.Revision(), &t.chat.history):
		return refuse("you already made this call, and nothing has changed since. Do something else, or finish."), true
	}
	sized.Name, sized.Args, sized.Model = call.Name, call.Args, aside{t, call}
	result = kit.Call(ctx, sized)
	if result.Finished && afterFailure {
		return refuse("a call before this one failed. Fix that one, or finish with notes that say so."), false
	}
	t.guards.ran(call, t.step, kit.Revision())
	return result, false
}

func (t *turn) resultEvent(call model.Call, result tools.Result, started time.Time) trace.Event {
	event := ResultEvent(result, started)
	event.Step, event.Tool, event.Call, event.Revision = t.step, call.Name, call.ID, t.agent.kit.Revision()
	return event
}

// ResultEvent is what the trace keeps of a tool's result. The caller says which call it answers.
func ResultEvent(result tools.Result, started time.Time) trace.Event {
	event := trace.Event{
		Kind: trace.ToolResult, Bytes: int64(len(result.Text)), Preview: preview(result.Text), Count: result.Added,
		Millis: trace.Millis(time.Since(started)),
	}
	if result.Failed {
		event.Error, _, _ = strings.Cut(event.Preview, "\n")
	}
	return event
}

// ArgsForTrace returns arguments as one line of JSON; those that are no JSON become a string.
func ArgsForTrace(args string) json.RawMessage {
	var line bytes.Buffer
	if len(args) <= MaxArgsBytes && json.Compact(&line, []byte(strings.ToValidUTF8(args, "\ufffd"))) == nil {
		return line.Bytes()
	}
	quoted, _ := json.Marshal(preview(args)) // a string always encodes
	return quoted
}

func preview(text string) string {
	if len(text) <= maxPreviewBytes {
		return text
	}
	return sandbox.CutText(text, maxPreviewBytes) + "…"
}
