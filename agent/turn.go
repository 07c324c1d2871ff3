package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"neaten/agent/internal/conversation"
	"neaten/agent/internal/model"
	"neaten/agent/internal/planner"
	"neaten/sandbox/hint"
	"neaten/trace"
)

// defaultRequest stands for an empty request when there is nothing to go on with.
const defaultRequest = "tidy this folder"

// turn is the work on one request.
type turn struct {
	agent  *Agent
	chat   *chat
	ledger *ledger
	events chan<- trace.Event

	step   int
	guards guards
	// discoveredAt is the last step before which the server was asked about itself, or zero.
	discoveredAt int
	// base is the part of a language model's request that every step repeats, and fixed is its estimate.
	base  model.Request
	fixed int
	// serves is the tool call that this turn asks a question for, if it is an aside's.
	serves model.Call
}

// limitError ends a turn at one of its limits, and says which.
type limitError struct {
	error
	reason trace.Reason
}

func (e limitError) Unwrap() error { return e.error }

// run returns the Stop event.
func (t *turn) run(ctx context.Context, request string) (stop trace.Event) {
	defer func() {
		// A panic in this goroutine would take the program down with the terminal still raw.
		if value := recover(); value != nil {
			stop = t.stop(ctx, "", hint.Errorf("please report this (your plan is kept)", "neaten ran into a bug (%q)", fmt.Sprint(value)))
		}
	}()
	t.begin(request)
	notes, err := t.loop(ctx)
	return t.stop(ctx, notes, err)
}

// begin adds the request to the conversation. A language model gets it scrubbed, with the person's decisions.
func (t *turn) begin(request string) {
	chat, kit := t.chat, t.agent.kit
	request, resumed := chat.resume(t.redact(strings.TrimSpace(request)))
	info := describe(chat.client)
	event := trace.Event{Kind: trace.Turn, Text: request, Provider: info.Provider, Model: info.Model}
	if info.Builtin {
		t.emit(event)
		if !resumed {
			chat.stopPlanner()
			chat.builtin = cmp.Or(chat.builtin, new(planner.Planner))
			chat.planner = startPlanner(chat.builtin, kit, request)
			chat.history = conversation.History{} // the planner reads none of it
			chat.history.Ask(request)
		}
		return
	}
	event.Prompt, t.base.System = systemPrompt(t.redact(kit.Scrub(t.agent.opts.Guidance)))
	t.emit(event)
	t.base.Tools, chat.history.Progress = kit.Specs(), kit.Progress
	t.fixed = model.FixedTokens(t.base.System, t.base.Tools)
	if !resumed {
		if chat.stopped == trace.Cancelled {
			chat.history.Annotate("The person cancelled this request; do not go on with it unless they ask.")
		}
		chat.history.Ask(kit.Scrub(request))
	}
	chat.history.Annotate(kit.Decisions())
}

// resume decides what an empty request means: to go on where the last turn stopped, or else to ask anew.
func (c *chat) resume(request string) (text string, resumed bool) {
	switch {
	case request != "":
		c.request = request
	case c.stopped == trace.Finished || !c.history.Open():
		c.request = defaultRequest
	case c.client != nil || c.stopped == trace.MaxSteps:
		return "", true
	}
	// Otherwise the built-in planner starts over, since its last calls may not have run.
	return c.request, false
}

// loop returns the model's closing notes, or the error that ended the turn first.
func (t *turn) loop(ctx context.Context) (string, error) {
	for t.step < t.agent.opts.MaxSteps {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		t.step++
		reply, err := t.ask(ctx)
		if err != nil {
			return "", err
		}
		if len(reply.Calls) == 0 {
			return reply.Text, t.conclude(reply)
		}
		outcome := t.runCalls(ctx, reply)
		if outcome.finished {
			return cmp.Or(outcome.notes, reply.Text), nil
		}
		if err := cmp.Or(ctx.Err(), t.guards.check(outcome)); err != nil {
			return "", err
		}
	}
	return "", limitError{hint.Errorf("press enter to go on, or raise --max-steps",
		"the request was not finished after step %d, which is the limit", t.agent.opts.MaxSteps), trace.MaxSteps}
}

// conclude handles a reply with no call. Models often end with an empty one, but that is no answer to a request.
func (t *turn) conclude(reply model.Reply) error {
	switch {
	case reply.Text == "" && reply.Cut:
		return hint.New("the model used up its output limit before it answered", "use a model that thinks less, or give it more context or budget")
	case reply.Text == "" && t.step == 1:
		return hint.New("the model sent an empty reply", "ask again, or use another model")
	case reply.Cut:
		t.emit(trace.Event{Kind: trace.Notice, Text: "The reply was cut off at the model's output limit."})
	}
	t.chat.history.Add(reply, nil)
	return nil
}

func (t *turn) stop(ctx context.Context, notes string, err error) trace.Event {
	event := trace.Event{Kind: trace.Stop, Step: t.step, Stopped: trace.Finished, Text: notes, Total: t.total()}
	limit, atLimit := errors.AsType[limitError](err)
	switch {
	case err == nil:
	case atLimit:
		event.Stopped = limit.reason
	case ctx.Err() != nil:
		event.Stopped, err = trace.Cancelled, hint.New("the request was cancelled", "what was proposed so far is kept, and you can ask again")
	default:
		event.Stopped = trace.ModelError
	}
	event.NotUnderstood = t.keepOutcome(err == nil)
	event.SetErr(err)
	event.Error, event.Hint = t.redact(event.Error), t.redact(event.Hint)
	t.chat.stopped = event.Stopped
	if event.Stopped != trace.MaxSteps {
		t.chat.stopPlanner()
	}
	return event
}

func (t *turn) total() *trace.Usage {
	_, known := t.agent.pricing(t.chat.client)
	return new(t.ledger.total(known))
}

// redact keeps a key that was pasted into the chat, or echoed by a server, out of requests and events.
func (t *turn) redact(text string) string {
	if t.chat.client == nil {
		return text
	}
	return t.chat.client.Redact(text)
}

// emit marks the events of an aside with their call, and drops its text, which is not for the person.
func (t *turn) emit(event trace.Event) {
	if t.serves.Name != "" {
		if event.Kind == trace.Text {
			return
		}
		event.Tool, event.Call = t.serves.Name, t.serves.ID
	}
	event.Time = time.Now()
	t.events <- event
}
