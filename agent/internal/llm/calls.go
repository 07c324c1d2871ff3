package llm

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"neaten/agent/internal/model"
)

type callDelta struct {
	Index    *int   `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string    `json:"name"`
		Arguments arguments `json:"arguments"`
	} `json:"function"`
	Signature json.RawMessage `json:"extra_content"`
}

// arguments is JSON in a string, as the protocol has it, or the bare object that some servers send.
type arguments string

func (a *arguments) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || string(data) == "null" {
		return json.Unmarshal(data, (*string)(a))
	}
	*a = arguments(data)
	return nil
}

// callBuilder joins the fragments of a reply's calls.
type callBuilder struct {
	all     []*partialCall
	byIndex map[int]*partialCall
}

type partialCall struct {
	id, name  string
	args      []byte
	signature json.RawMessage
}

func (c *callBuilder) add(part callDelta) {
	call := c.continued(part)
	if call == nil {
		call = &partialCall{}
		c.all = append(c.all, call)
	}
	if part.Index != nil {
		if c.byIndex == nil {
			c.byIndex = map[int]*partialCall{}
		}
		c.byIndex[*part.Index] = call
	}
	call.id, call.name = cmp.Or(call.id, part.ID), cmp.Or(call.name, part.Function.Name)
	call.args = append(call.args, part.Function.Arguments...)
	if len(part.Signature) > 0 && string(part.Signature) != "null" {
		call.signature = part.Signature
	}
}

// continued returns the call that a fragment belongs to, or nil if it starts one.
func (c *callBuilder) continued(part callDelta) *partialCall {
	var call *partialCall
	sameID := slices.IndexFunc(c.all, func(p *partialCall) bool { return part.ID != "" && p.id == part.ID })
	switch {
	case part.Index != nil:
		call = c.byIndex[*part.Index]
	case sameID >= 0:
		call = c.all[sameID]
	case len(c.all) > 0:
		call = c.all[len(c.all)-1]
	}
	if call == nil || part.ID != "" && call.id != "" && part.ID != call.id {
		return nil
	}
	// With no id or index to tell calls apart, a second one shows by its name, or by arguments that start anew.
	name, opens := part.Function.Name, strings.HasPrefix(string(part.Function.Arguments), "{")
	if name != "" && call.name != "" && (name != call.name || opens && json.Valid(call.args)) {
		return nil
	}
	return call
}

func (c *callBuilder) hasLonger(bytes int) bool {
	return slices.ContainsFunc(c.all, func(call *partialCall) bool { return len(call.args) > bytes })
}

func (c *callBuilder) list() []model.Call {
	var list []model.Call
	for _, call := range c.all {
		if call.name != "" || len(call.args) > 0 {
			list = append(list, model.Call{ID: call.id, Name: call.name, Args: plainArgs(string(call.args)), Signature: call.signature})
		}
	}
	return list
}

// plainArgs reads no arguments as none, and unwraps those that a model encoded twice.
func plainArgs(args string) string {
	args = strings.TrimSpace(args)
	var inner string
	if json.Unmarshal([]byte(args), &inner) == nil {
		args = inner
	}
	return cmp.Or(args, "{}")
}

// callsInText recovers calls that a small model wrote as text: bare, fenced or in <tool_call> tags. Unless they
// are the whole reply and all name known tools, it returns none, so that a quoted example is never run.
func callsInText(text string, known func(name string) bool) []model.Call {
	var found []model.Call
	for text = skipMarkup(text); text != ""; text = skipMarkup(text) {
		var written struct {
			Name                  string
			Arguments, Parameters arguments
		}
		decoder := json.NewDecoder(strings.NewReader(text))
		if decoder.Decode(&written) != nil || !known(written.Name) || len(found) == maxCalls {
			return nil
		}
		found = append(found, model.Call{Name: written.Name, Args: plainArgs(string(cmp.Or(written.Arguments, written.Parameters)))})
		text = text[decoder.InputOffset():]
	}
	return found
}

func skipMarkup(text string) string {
	for before := ""; before != text; {
		before = text
		for _, mark := range []string{"<tool_call>", "</tool_call>", "[TOOL_CALLS]", "```json", "```", "[", "]", ","} {
			if rest, found := strings.CutPrefix(strings.TrimSpace(text), mark); found {
				text = rest
				break
			}
		}
	}
	return strings.TrimSpace(text)
}
