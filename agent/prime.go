package agent

import (
	"neaten/agent/internal/examples"
	"neaten/agent/internal/model"
)

// minPrimedContext leaves a conversation more room beside the examples than the smallest context does without them.
const minPrimedContext = 6000

// prime shows a small model how the tools are used, unless the turn has examples of its own.
func (t *turn) prime() {
	if t.base.Messages == nil && t.chat.client.Small() && t.chat.window.size >= minPrimedContext {
		t.setExamples(examples.Messages())
	}
}

// setExamples puts messages before the conversation in every request of the turn.
func (t *turn) setExamples(messages []model.Message) {
	t.base.Messages = messages
	for _, message := range messages {
		t.fixed += message.Tokens()
		t.chat.history.Reserve(message.Calls...) // a model that imitates the examples may copy an id too
	}
}
