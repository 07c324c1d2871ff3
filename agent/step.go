package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"

	"neaten/agent/internal/model"
	"neaten/sandbox/hint"
	"neaten/trace"
)

const (
	maxAttempts = 5
	// maxRetryWait is the longest Retry-After that neaten waits for; beyond it the person is told instead.
	maxRetryWait = time.Minute
)

// ask gets one step's reply. It retries a transient error with backoff, and an overflow once, after compressing.
// A request that can be put as the server wants it is sent again at once.
func (t *turn) ask(ctx context.Context) (model.Reply, error) {
	if t.chat.client == nil {
		return t.askPlanner(), nil
	}
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval, waits.Multiplier, waits.RandomizationFactor = t.agent.firstRetryWait, 2, 0.2
	overflowed := false
	for attempt := 1; ; attempt++ {
		reply, err := t.attempt(ctx)
		failure, ok := errors.AsType[*model.Error](err)
		if !ok || ctx.Err() != nil {
			return reply, err
		}
		if t.adapt(failure) {
			attempt--
			continue
		}
		wait := waits.NextBackOff()
		if failure.RetryAfter != nil {
			wait = *failure.RetryAfter
		}
		switch {
		case failure.Overflow && !overflowed:
			overflowed, wait = true, 0
			t.shrinkAfterOverflow(failure)
		case !failure.Transient || attempt >= maxAttempts:
			return reply, err
		case wait > maxRetryWait:
			return reply, fmt.Errorf("%w (it asks you to wait %s)", err, wait.Round(time.Second))
		}
		problem, _ := hint.Split(failure) // the hint would tell the person to do what neaten is about to do
		t.emit(trace.Event{Kind: trace.Retry, Step: t.step, Error: problem, Count: attempt, Millis: trace.Millis(wait)})
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return reply, ctx.Err()
		}
	}
}

// adapt changes the rest of the chat's requests to suit a refusal. It reports false if there is nothing new to try.
func (t *turn) adapt(failure *model.Error) bool {
	if failure.MaxOutput > 0 {
		return t.chat.window.lowerOutput(failure)
	}
	adjusted, changed := t.chat.client.Adjust(failure.Refused)
	t.setClient(adjusted)
	return changed
}

// attempt sends one request, if it fits the context and the budgets.
func (t *turn) attempt(ctx context.Context) (model.Reply, error) {
	if err := t.discover(ctx); err != nil {
		return model.Reply{}, err
	}
	t.prime()
	client, window := t.chat.client, &t.chat.window
	t.compress(window.room(t.fixed))
	estimate := t.fixed + t.chat.history.Tokens()
	request, err := t.request(window.tokens(estimate))
	if err != nil {
		return model.Reply{}, err
	}
	body, err := client.Encode(request)
	if err != nil {
		return model.Reply{}, err
	}
	event := trace.Event{Kind: trace.ModelRequest, Step: t.step, Model: client.Model, Bytes: int64(len(body))}
	if t.agent.opts.TraceRequests {
		event.Request = body
	}
	t.emit(event)

	started := time.Now()
	reply, err := client.Reply(ctx, request)
	if used := reply.Usage; used != nil && used.Estimated {
		used.Input = window.tokens(estimate)
	} else if used != nil {
		window.learn(estimate, used.Input)
	}
	reply.Text = t.redact(reply.Text)
	for i, call := range reply.Calls {
		reply.Calls[i].Name, reply.Calls[i].Args = t.redact(call.Name), t.redact(call.Args)
	}
	t.emitResponse(reply, err, started)
	return reply, err
}

// request caps the reply at what the context and the budgets leave after this many input tokens.
func (t *turn) request(input int) (model.Request, error) {
	if err := t.chat.window.check(t.fixed, input); err != nil {
		return model.Request{}, err
	}
	price, _ := t.agent.pricing(t.chat.client)
	output, err := t.ledger.maxOutput(t.agent.opts, price, input, t.chat.window.output(input))
	request := t.base
	request.Messages, request.MaxOutput, request.OnText = slices.Concat(t.base.Messages, t.chat.history.Messages()), output, t.emitText
	return request, err
}

func (t *turn) emitText(fragment string) {
	t.emit(trace.Event{Kind: trace.Text, Step: t.step, Text: t.redact(fragment)})
}

// emitResponse also charges the step to the budget.
func (t *turn) emitResponse(reply model.Reply, err error, started time.Time) {
	event := trace.Event{
		Kind: trace.ModelResponse, Step: t.step, Text: reply.Text, Count: len(reply.Calls), Millis: trace.Millis(time.Since(started)),
	}
	if reply.Usage != nil {
		price, known := t.agent.pricing(t.chat.client)
		event.Usage = t.ledger.charge(*reply.Usage, price, known)
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New(string(trace.Cancelled))
	}
	event.SetErr(err)
	event.Total = t.total()
	t.emit(event)
}

// shrinkAfterOverflow makes sure that the one retry after an overflow is clearly smaller, whatever figures the server gave.
func (t *turn) shrinkAfterOverflow(overflow *model.Error) {
	size := t.chat.history.Tokens()
	t.chat.window.overflowed(overflow, t.fixed+size)
	t.compress(min(t.chat.window.room(t.fixed), size*2/3))
}

func (t *turn) compress(room int) {
	if did := t.chat.history.Fit(room); did != "" {
		t.emit(trace.Event{Kind: trace.Compressed, Step: t.step, Text: did})
	}
}
