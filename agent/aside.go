package agent

import (
	"context"

	"neaten/agent/internal/conversation"
	"neaten/agent/internal/model"
	"neaten/tools"
	"neaten/trace"
)

// aside lets one tool call put questions to the turn's model.
type aside struct {
	turn *turn
	call model.Call
}

// Ask runs one step of a conversation of its own, so the request is retried, traced and charged like any other.
func (a aside) Ask(ctx context.Context, question tools.Question) (tools.Answer, error) {
	t, fresh := a.turn, *a.turn.chat
	fresh.history = conversation.History{}
	fresh.history.Ask(t.redact(question.Text))
	side := &turn{agent: t.agent, chat: &fresh, ledger: t.ledger, events: t.events, step: t.step, serves: a.call}
	side.discoveredAt = t.discoveredAt
	side.base.System = t.redact(question.Instructions)
	side.fixed = model.FixedTokens(side.base.System, nil)
	side.setExamples([]model.Message{{Role: model.User, Text: question.Example}, {Role: model.Assistant, Text: question.ExampleAnswer}})
	if err := ctx.Err(); err != nil {
		return tools.Answer{}, err
	}
	reply, err := side.ask(ctx)
	// What the server has refused, it would refuse in the rest of the chat.
	t.setClient(*fresh.client)
	t.chat.window.outputCap = fresh.window.outputCap
	return tools.Answer{Text: reply.Text, Cut: reply.Cut}, err
}

// Progress implements tools.Model.
func (a aside) Progress(text string) {
	a.turn.emit(trace.Event{Kind: trace.Progress, Step: a.turn.step, Tool: a.call.Name, Call: a.call.ID, Text: text})
}
