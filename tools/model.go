package tools

import "context"

// Model is a language model that a tool can put questions to, apart from the conversation.
type Model interface {
	// Ask sends one fresh request with no tools.
	Ask(ctx context.Context, question Question) (Answer, error)
	// Progress tells the person, in a few words, how far the tool has got.
	Progress(text string)
}

// Question is what a tool asks a model.
type Question struct {
	// Instructions come first, and then the example, as an earlier exchange: a small model imitates that more surely
	// than it follows instructions. All three should be the same from one question to the next.
	Instructions, Example, ExampleAnswer string
	Text                                 string
}

// Answer is a model's reply to one question.
type Answer struct {
	Text string
	// Cut says that the output limit ended it early.
	Cut bool
}
