package tools

import "context"

// Model is a language model that a tool can put questions to, apart from the conversation.
type Model interface {
	// Ask sends one fresh request with no tools. Instructions come first, and should be the same from one to the next.
	Ask(ctx context.Context, instructions, question string) (Answer, error)
	// Progress tells the person, in a few words, how far the tool has got.
	Progress(text string)
}

// Answer is a model's reply to one question.
type Answer struct {
	Text string
	// Cut says that the output limit ended it early.
	Cut bool
}
