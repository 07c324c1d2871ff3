package model

import (
	"strings"
	"time"
)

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

// Cause is the text without its hint, for when neaten tries again by itself.
func (f *Fault) Cause() string {
	if hint := strings.LastIndex(f.Text, "; "); hint >= 0 {
		return f.Text[:hint]
	}
	return f.Text
}
