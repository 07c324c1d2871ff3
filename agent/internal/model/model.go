// Package model holds the messages that pass between the agent's loop and a model.
package model

import (
	"encoding/json"

	"neaten/tools"
)

// Request is the conversation so far.
type Request struct {
	Messages []Message

	System string
	Tools  []tools.Spec
	// MaxOutput caps the reply, in tokens.
	MaxOutput int
	// OnText, if set, gets the reply's text as it arrives.
	OnText func(fragment string)
}

// Role says who wrote a message.
type Role string

// The roles in a conversation.
const (
	User      Role = "user"
	Assistant Role = "assistant"
	Tool      Role = "tool"
)

// Message is a request from the person, a reply from the model, or the result of one call.
type Message struct {
	Role Role
	Text string
	// Note is what neaten adds to a user message for a language model, such as the person's decisions.
	Note string
	// Calls and Reasoning are an assistant message's.
	Calls     []Call
	Reasoning Reasoning

	// CallID is a tool message's.
	CallID string
}

// Call is a model's request to run a tool. The loop invents an ID that is missing.
type Call struct {
	ID   string
	Name string
	Args string
	// Signature is opaque, and goes back to the provider with this call.
	Signature json.RawMessage
	// Cut marks a call that the output limit ended early. It must not run.
	Cut bool
}

// Reasoning is a reply's thinking, as far as the server wants it back. Only the client reads it.
type Reasoning struct {
	// Details is OpenRouter's form. SignedAfter, if not empty, is the digest of the messages that its signature covers.
	Details     json.RawMessage
	SignedAfter string
	// Text is DeepSeek's form. It is nil if the server sent none, which is not the same as an empty one.
	Text *string
}

// Reply is a model's answer to one step.
type Reply struct {
	Text      string
	Calls     []Call
	Reasoning Reasoning
	// Cut says that the output limit ended the reply.
	Cut bool
	// Usage is nil when nothing was generated. It may come with an error, since a broken reply is billed too.
	Usage *Usage
}

// Usage is what one step consumed, in tokens. Cached and CacheWritten are parts of Input.
type Usage struct {
	Input, Cached, CacheWritten, Output int
	// Cost is the provider's own charge in dollars, if it states one.
	Cost *float64
	// Estimated says that the server reported nothing: Output is a guess, and Input is left for the caller to fill.
	Estimated bool
}
