package model

import "time"

// Error is a failed request to a model. Its text is one line, and holds no key.
type Error struct {
	// Err carries a hint.
	Err error

	// Transient says that the same request may succeed later; RetryAfter is the wait that the server asks for, or nil.
	Transient  bool
	RetryAfter *time.Duration

	// Overflow says that the request did not fit. Window and Prompt are the server's figures in tokens, or zero.
	Overflow       bool
	Window, Prompt int

	// MaxOutput, if not zero, is a cap on the reply that the server would accept. Window is then the most that it allows
	// for the prompt and the cap together, or zero.
	MaxOutput int
	// Refused is the parameter that the server does not take as it was sent, or zero.
	Refused Parameter
}

// Parameter is a part of a request on which servers disagree.
type Parameter int

// The parameters that can be sent in another form, or left out.
const (
	OutputCap Parameter = iota + 1
	Effort
	StreamOptions
	Sampling
	ReasoningText
)

func (e *Error) Error() string { return e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }
