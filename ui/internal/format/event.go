package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"neaten/agent"
	"neaten/sandbox"
	"neaten/trace"
)

// Model names the planner in use.
func Model(info agent.Info) string {
	if info.Builtin {
		return "built-in"
	}
	return Safe(cmp.Or(info.Model, info.Provider))
}

// Usage writes "5 calls · 9.1k in 412 out · $0.0011".
func Usage(u trace.Usage) string {
	return Dotted(Count(u.Calls, "call"), estimateMark(u)+tokens(u.Input)+" in "+tokens(u.Output)+" out", Cost(u))
}

// Cost writes "$0.0011". An unknown price is never shown as zero.
func Cost(u trace.Usage) string {
	switch {
	case u.Cost == nil:
		return "cost unknown"
	case *u.Cost == 0 || *u.Cost >= 1:
		return fmt.Sprintf("$%.2f", *u.Cost)
	case *u.Cost < 0.0001:
		return "<$0.0001"
	}
	return fmt.Sprintf("%s$%.4f", estimateMark(u), *u.Cost)
}

func estimateMark(u trace.Usage) string {
	if u.Estimated {
		return "~"
	}
	return ""
}

func tokens(n int) string {
	switch {
	case n < 1000:
		return strconv.Itoa(n)
	case n < 999_950:
		return fmt.Sprintf("%.1fk", float64(n)/1e3)
	}
	return fmt.Sprintf("%.2fM", float64(n)/1e6)
}

// EventText is a trace event in words. All of it is safe for a terminal.
type EventText struct {
	// Verb says what happened, such as "call" or "stop", and Subject to which tool, or why.
	Verb, Subject string
	// Detail can be long, and is the first thing to cut.
	Detail string
	// Figures are sizes, counts and times.
	Figures string
}

// EventParts words an event, without its time, step, error and preview.
func EventParts(e trace.Event) EventText {
	t := eventText(e)
	if e.Millis > 0 {
		t.Figures = Dotted(t.Figures, duration(e.Millis))
	}
	return EventText{Verb: Safe(t.Verb), Subject: Safe(t.Subject), Detail: Safe(t.Detail), Figures: t.Figures}
}

// Event writes a trace event on one line, without its time.
func Event(e trace.Event) string {
	var step, failure string
	if e.Step > 0 {
		step = strconv.Itoa(e.Step)
	}
	if e.Error != "" {
		failure = "! " + Safe(e.Error)
	}
	t := EventParts(e)
	return join(" ", step, Via(e), t.Verb, t.Subject, t.Detail, t.Figures, failure)
}

// Via marks the event of an outside agent with its name. It is empty for any other.
func Via(e trace.Event) string {
	if e.Via == "" {
		return ""
	}
	return "[" + Safe(e.Via) + "]"
}

func eventText(e trace.Event) EventText {
	switch e.Kind {
	case trace.Start:
		return EventText{Verb: "start", Detail: join(" ", e.Command, Path(e.Root))}
	case trace.Scanned:
		return EventText{Verb: "scanned", Detail: Dotted(Count(e.Count, "file"), sandbox.FormatSize(e.Bytes))}
	case trace.Turn:
		return EventText{Verb: "turn", Detail: join(" ", strconv.Quote(e.Text), cmp.Or(e.Model, e.Provider))}
	case trace.ModelRequest:
		return EventText{Verb: "request", Detail: e.Model, Figures: sizeIfAny(e.Bytes)}
	case trace.ModelResponse:
		return EventText{Verb: "response", Detail: Count(e.Count, "call"), Figures: stepTokens(e.Usage)}
	case trace.ToolCall:
		return EventText{Verb: "call", Subject: e.Tool, Detail: arguments(e.Args)}
	case trace.ToolResult:
		return EventText{Verb: "result", Subject: e.Tool, Figures: Dotted(added(e.Count), sizeIfAny(e.Bytes))}
	case trace.Stop:
		return EventText{Verb: "stop", Subject: string(e.Stopped), Detail: total(e.Total)}
	case trace.Decision:
		if e.Count == 0 {
			return EventText{Verb: "decision", Detail: e.Text}
		}
		return EventText{Verb: "decision", Detail: Dotted(e.Text, Count(e.Count, "row"))}
	}
	return EventText{Verb: string(e.Kind), Detail: join(" ", e.Text, e.Run, total(e.Total))}
}

// arguments writes those of a tool call as "category=junk reason=…", with the long ones last.
func arguments(args json.RawMessage) string {
	var values map[string]json.RawMessage
	if json.Unmarshal(args, &values) != nil {
		return string(args)
	}
	var parts []string
	for name, value := range values {
		parts = append(parts, name+"="+strings.Join(strings.Fields(unquoted(value)), " "))
	}
	slices.SortFunc(parts, func(a, b string) int { return cmp.Or(cmp.Compare(len(a)/32, len(b)/32), cmp.Compare(a, b)) })
	return strings.Join(parts, " ")
}

// unquoted is the text of a JSON string, and any other value as it is written.
func unquoted(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// Field is one field of an event. Its value may have several lines.
type Field struct{ Name, Value string }

// EventFields lists every field that the trace file has for an event, in the file's order.
func EventFields(e trace.Event) (fields []Field) {
	encoded, err := json.Marshal(e)
	if err != nil {
		return []Field{{"event", Event(e)}}
	}
	// What was just encoded decodes, so the errors below are always nil.
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	_, _ = decoder.Token()
	for decoder.More() {
		name, _ := decoder.Token()
		var value json.RawMessage
		_ = decoder.Decode(&value)
		if value[0] == '{' {
			value, _ = json.MarshalIndent(value, "", "  ")
		}
		fields = append(fields, Field{fmt.Sprint(name), SafeText(unquoted(value))})
	}
	return fields
}

func sizeIfAny(bytes int64) string {
	if bytes == 0 {
		return ""
	}
	return sandbox.FormatSize(bytes)
}

func added(rows int) string {
	if rows == 0 {
		return ""
	}
	return "+" + Count(rows, "row")
}

func stepTokens(u *trace.Usage) string {
	if u == nil || u.Input+u.Output == 0 {
		return ""
	}
	return tokens(u.Input) + " in " + tokens(u.Output) + " out"
}

func total(u *trace.Usage) string {
	if u == nil {
		return ""
	}
	return Usage(*u)
}

func duration(millis float64) string {
	switch {
	case millis < 1:
		return "<1 ms"
	case millis < 1000:
		return fmt.Sprintf("%.0f ms", millis)
	}
	return fmt.Sprintf("%.1f s", millis/1000)
}
