// Package planner is the built-in planner. It follows plain requests by fixed rules, through the same tools as a
// language model.
//
//	request ─lex─▶ words ─parse─▶ clauses ─merge, read─▶ intents ─settle─▶ a doubt, or the calls of tools
//
// The words that it knows are in lists/phrases.txt.
package planner

import (
	"encoding/json"

	"neaten/agent/internal/model"
	"neaten/tools"
)

// Step runs tool calls as one step of a turn, and returns a result for each. An error ends the turn.
type Step func(calls []model.Call) ([]tools.Result, error)

// Outcome is what a program may want to know of a turn, beside its rows and its notes.
type Outcome struct {
	// NotUnderstood says that all or part of the request could not be followed.
	NotUnderstood bool
	// Offers says that the notes end in the nearest reading, which the request "yes" accepts.
	Offers bool
	// Rule is the one that the request asked for with "always", or nil.
	Rule *tools.Rule
}

// Planner answers the requests of one chat, one at a time. The zero Planner is ready to use.
type Planner struct {
	// Outcome is the last request's. It is set before the last step, since a caller need not come back from that one.
	Outcome Outcome

	// offer is the reading that awaits a yes, and subject is what "them" means in the next request.
	offer       *reading
	subject     clause
	needsFolder bool
}

// Run works through a request, one step after another. It only looks at the kit, whose tools the steps call. The last step calls
// finish, with the answer as its notes. If a step returns an error, Run takes no further step and returns that error.
func (p *Planner) Run(request string, kit *tools.Kit, step Step) error {
	t := &turn{step: step, cache: map[string]tools.Facts{}, names: &names{snapshot: kit.Snapshot()}, keeps: kit.Keeps()}
	_, err := t.runOne(call{tool: "finish", arguments: arguments{Notes: p.answer(t, request)}})
	return err
}

// turn is the work on one request.
type turn struct {
	step  Step
	names *names
	keeps []tools.Keep
	// stopped is the error with which a step ended the turn.
	stopped error
	// cache holds the results of query, by tool and arguments.
	cache       map[string]tools.Facts
	hasProposed bool
}

type call struct {
	tool string
	arguments
	// optional marks a call that the person did not ask for, so that its failure is not reported to them.
	optional bool
}

type arguments struct {
	Folder string `json:"folder,omitempty"`
	tools.Things
	Keep      tools.Keep `json:"keep,omitzero"`
	Unplanned bool       `json:"unplanned,omitempty"`
	Deep      bool       `json:"deep,omitempty"`
	Reason    string     `json:"reason,omitempty"`
	Notes     string     `json:"notes,omitempty"`
}

func inFolder(path string) (args arguments) {
	args.Path = path
	return args
}

func (c call) encode() model.Call {
	args, _ := json.Marshal(c.arguments) // strings and numbers always encode
	return model.Call{Name: c.tool, Args: string(args)}
}

// run makes the calls in one step, and returns their facts, or the error of the first that failed.
func (t *turn) run(calls ...call) ([]tools.Facts, error) {
	if t.stopped != nil || len(calls) == 0 {
		return nil, t.stopped
	}
	encoded := make([]model.Call, len(calls))
	for i, c := range calls {
		encoded[i] = c.encode()
	}
	results, err := t.step(encoded)
	if err != nil {
		t.stopped = err
		return nil, err
	}
	facts := make([]tools.Facts, len(calls))
	for i, result := range results {
		if result.Facts.Err != nil && !calls[i].optional {
			return nil, result.Facts.Err
		}
		facts[i] = result.Facts
	}
	return facts, nil
}

func (t *turn) runOne(c call) (tools.Facts, error) {
	facts, err := t.run(c)
	if err != nil {
		return tools.Facts{}, err
	}
	return facts[0], nil
}

// query makes a call whose result does not depend on the plan, at most once a turn.
func (t *turn) query(tool string, args arguments) (tools.Facts, error) {
	c := call{tool: tool, arguments: args}
	key := tool + c.encode().Args
	if facts, ok := t.cache[key]; ok {
		return facts, nil
	}
	facts, err := t.runOne(c)
	if err == nil {
		t.cache[key] = facts
	}
	return facts, err
}

// suggestions has the deep categories only if asked.
func (t *turn) suggestions(path string, deep bool) (tools.Facts, error) {
	args := inFolder(path)
	args.Deep = deep
	return t.query("suggest_deletions", args)
}

func (t *turn) analyze(path string) (tools.Facts, error) {
	return t.query("analyze_directory", inFolder(path))
}
