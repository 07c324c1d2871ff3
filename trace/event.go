// Package trace records what neaten did, one JSON object per line, and reads it back.
package trace

import (
	"encoding/json"
	"errors"
	"strings"
	"time"

	"neaten/sandbox/hint"
)

// format is the version of the trace file, recorded in its Start event.
const format = 1

// Kind names an event. Readers must accept kinds that they do not know.
type Kind string

// The kinds of event, with the fields that each one fills. A request that a tool sends, and its response, have Tool and Call too.
const (
	Start         Kind = "start"          // Format, Version, Root, Command
	Scanned       Kind = "scanned"        // Count files, Bytes, Millis
	Turn          Kind = "turn"           // Text is the request; Provider, Model, Prompt
	ModelRequest  Kind = "model_request"  // Step, Model, Bytes; Request if asked for
	Text          Kind = "text"           // Text is a streamed fragment; never written to the file
	ModelResponse Kind = "model_response" // Step, Text, Count calls, Usage, Total, Millis, Error, Hint
	Retry         Kind = "retry"          // Step, Error, Count attempts so far, Millis until the next
	Compressed    Kind = "compressed"     // Step, Text says what shrank
	ToolCall      Kind = "tool_call"      // Step, Tool, Call, Args
	ToolResult    Kind = "tool_result"    // Step, Tool, Call, Bytes, Preview, Count rows added, Revision, Millis, Error
	Progress      Kind = "progress"       // Step, Tool, Call, Text says how far a slow tool has got
	Stop          Kind = "stop"           // Stopped, Text holds the notes, NotUnderstood, Error, Hint, Total
	Decision      Kind = "decision"       // Text says which, Rows, Count, Revision
	Applied       Kind = "applied"        // Run, Count, Bytes, Text, Millis, Error
	Undone        Kind = "undone"         // the same as Applied
	Purged        Kind = "purged"         // the same as Applied
	Notice        Kind = "notice"         // Text for the person, such as what a recovery found
	End           Kind = "end"            // Total; the last line of a trace that was closed
)

// Event is one line of a trace, and one message from the agent to whoever watches it.
type Event struct {
	Time time.Time `json:"ts"`
	Kind Kind      `json:"event"`

	Format   int    `json:"format,omitempty"`
	Version  string `json:"version,omitempty"`
	Root     string `json:"root,omitempty"`
	Command  string `json:"command,omitempty"`
	Provider string `json:"provider,omitempty"`
	Model    string `json:"model,omitempty"`
	Prompt   string `json:"prompt_version,omitempty"`

	// Via names the outside agent whose call, result or stop this is.
	Via string `json:"via,omitempty"`

	Step    int             `json:"step,omitempty"`
	Tool    string          `json:"tool,omitempty"`
	Call    string          `json:"call,omitempty"`
	Args    json.RawMessage `json:"args,omitempty"`
	Request json.RawMessage `json:"request,omitempty"`
	Preview string          `json:"preview,omitempty"`
	Text    string          `json:"text,omitempty"`
	Error   string          `json:"error,omitempty"`
	// Hint is the advice for the person that Error ends with, if any. SetErr sets the two together.
	Hint    string `json:"hint,omitempty"`
	Stopped Reason `json:"stopped,omitempty"`
	// NotUnderstood says that the built-in planner could not follow the request.
	NotUnderstood bool `json:"not_understood,omitempty"`

	Run      string  `json:"run,omitempty"`
	Rows     []int   `json:"rows,omitempty"`
	Revision int     `json:"revision,omitempty"`
	Count    int     `json:"count,omitempty"`
	Bytes    int64   `json:"bytes,omitempty"`
	Millis   float64 `json:"duration_ms,omitempty"`

	// Usage is this step's; Total is the whole chat's so far.
	Usage *Usage `json:"usage,omitempty"`
	Total *Usage `json:"total,omitempty"`
}

// SetErr records err, which may be nil, with its hint.
func (e *Event) SetErr(err error) {
	e.Error, e.Hint = "", ""
	if err == nil {
		return
	}
	e.Error, e.Hint = hint.Split(err)
	e.Error += e.hintSuffix()
}

// Err returns the event's error, or nil. hint.Split gives its problem and its hint apart.
func (e Event) Err() error {
	switch {
	case e.Error == "":
		return nil
	case e.Hint == "":
		return errors.New(e.Error)
	}
	return hint.New(strings.TrimSuffix(e.Error, e.hintSuffix()), e.Hint)
}

func (e Event) hintSuffix() string {
	if e.Hint == "" {
		return ""
	}
	return "; " + e.Hint
}

// Reason says why a turn stopped.
type Reason string

// Every turn ends with one of these, and keeps its rows.
const (
	Finished      Reason = "finished"
	MaxSteps      Reason = "max_steps"
	RepeatedCall  Reason = "repeated_call"
	TooManyErrors Reason = "too_many_errors"
	Budget        Reason = "budget"
	Cancelled     Reason = "cancelled"
	ModelError    Reason = "model_error"
)

// Usage counts model requests, their tokens and their price.
type Usage struct {
	Calls  int `json:"calls"`
	Input  int `json:"input_tokens"`
	Cached int `json:"cached_tokens,omitempty"`
	Output int `json:"output_tokens"`
	// Cost is in US dollars, and nil when the price is unknown.
	Cost *float64 `json:"cost_usd"`
	// Estimated is set when a server reported no usage for some request.
	Estimated bool `json:"estimated,omitempty"`
}

// Millis converts a duration for Event.Millis, to the microsecond and never to zero, so that the field is written.
func Millis(d time.Duration) float64 {
	return float64(max(d.Microseconds(), 1)) / 1000
}
