package tools

import "encoding/json"

// Spec describes one tool to a model.
type Spec struct {
	Name        string
	Description string
	// Schema is a flat JSON Schema for the tool's arguments.
	Schema json.RawMessage
	// ReadOnly marks a tool that only looks: it changes no row, and does not end the turn.
	ReadOnly bool
	// NeedsModel marks a tool that sends requests of its own to a language model, and fails where there is none.
	NeedsModel bool
}

// Call asks for one tool to be run.
type Call struct {
	Name string
	// Args is the model's JSON, as it came.
	Args string
	// Limit caps Result.Text, in bytes; zero means the default.
	Limit int
	// NamesLimit lets a list of names be longer than Limit, where the context has room. Zero means Limit, or if that
	// is zero too, the most.
	NamesLimit int
	// Local marks a call of the built-in planner: its globs see whole names, and it gets Facts.
	Local bool
	// Model answers the questions of a tool that needs one. It may be nil.
	Model Model
}

// Result is what a tool says. A model's mistake is a result, never a Go error.
type Result struct {
	// Text is all that a language model may see. It holds no sensitive name and no absolute path.
	Text   string
	Failed bool
	// Next is the last line of Text, if that says how to get the next page.
	Next string
	// Outstanding is set for a list of names. It returns Text without the lines whose items have all got rows since.
	Outstanding func() string
	// Added counts the rows that the call added.
	Added int
	// Finished ends the turn, with Notes as the explanation.
	Finished bool
	Notes    string
	// Facts are for the built-in planner alone, and never leave the machine.
	Facts Facts

	// limit is set if Text may be longer than Call.Limit.
	limit int
}
