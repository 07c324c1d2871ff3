package model

import "time"

// Fault is a failed step. Its text is one line with a hint, and holds no key.
type Fault struct {
	Text string

	// Transient says that the same request may succeed later; After is the server's own wait, or nil.
	Transient bool
	After     *time.Duration

	// Overflow says that the request did not fit. Window and Prompt are the server's figures in tokens, or zero.
	Overflow       bool
	Window, Prompt int
}

func (f *Fault) Error() string { return f.Text }
