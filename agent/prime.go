package agent

import (
	"neaten/agent/internal/examples"
	"neaten/agent/internal/model"
)

// Examples are shown only in a stated context of minPrimedContext tokens, and while they leave the conversation minPrimedRoom.
const (
	minPrimedContext = 8000
	minPrimedRoom    = 1500
)

// prime shows a small model how the tools are used. It decides anew for each request, since the server's counts may show
// that the examples do not fit. An aside has examples of its own.
func (t *turn) prime() {
	if t.serves.Name != "" {
		return
	}
	t.setExamples(nil)
	if window := t.chat.window; t.chat.client.Small() && window.size >= minPrimedContext {
		t.setExamples(examples.Messages())
		if window.room(t.fixed) < minPrimedRoom {
			t.setExamples(nil)
		}
	}
}

// setExamples puts messages before the conversation in the turn's requests, in place of any that were there.
func (t *turn) setExamples(messages []model.Message) {
	for _, message := range t.base.Messages {
		t.fixed -= message.Tokens()
	}
	t.base.Messages = messages
	for _, message := range messages {
		t.fixed += message.Tokens()
		t.chat.history.Reserve(message.Calls...) // a model that imitates the examples may copy an id too
	}
}
