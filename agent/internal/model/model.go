// Package model is what the agent's loop asks of a model, whether it is a language model or the built-in planner.
package model

import (
	"context"

	"neaten/tools"
)

// Model answers one step. It keeps no state between steps: all that it knows is in the request.
type Model interface {
	Reply(ctx context.Context, request Request) (Reply, error)
}

// Request is the conversation so far, without the system prompt.
type Request struct {
	Messages []Message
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
	// Calls are an assistant message's.
	Calls []Call

	// CallID, Failed and Facts are a tool message's. Facts are never sent anywhere.
	CallID string
	Failed bool
	Facts  tools.Facts
}

// Call is a model's request to run a tool. The loop invents an ID that is missing.
type Call struct {
	ID   string
	Name string
	Args string
}

// Reply is a model's answer to one step.
type Reply struct {
	Text  string
	Calls []Call
}
