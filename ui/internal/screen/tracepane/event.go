package tracepane

import (
	"strconv"
	"strings"

	"neaten/sandbox"
	"neaten/trace"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen/dialog"
	"neaten/ui/internal/screen/theme"
)

// maxDetail is more of an event's text than any line has room for.
const maxDetail = 1000

// event is a trace event with the parts of its line.
type event struct {
	trace.Event
	name, detail, figures string
	// searched is what the filter looks in.
	searched string
}

func newEvent(e trace.Event) *event {
	text := format.EventParts(e)
	name, detail := text.Verb, text.Detail
	switch e.Kind {
	case trace.ToolCall:
		name = "→ " + text.Subject
	case trace.ToolResult:
		name, detail = "← "+text.Subject, oneLine(e.Preview)
	case trace.ModelResponse:
		detail = format.Dotted(detail, oneLine(e.Text))
	case trace.Stop:
		name, detail = name+": "+text.Subject, ""
	}
	searched := strings.ToLower(strings.Join([]string{string(e.Kind), e.Via, name, detail, e.Text, e.Error}, " "))
	if e.Error != "" {
		name, detail = "✗ "+name, oneLine(e.Error)
	}
	return &event{e, name, sandbox.CutText(detail, maxDetail), text.Figures, searched}
}

func oneLine(text string) string { return format.Safe(strings.Join(strings.Fields(text), " ")) }

// routine reports what the small pane leaves out: the person's own decisions, and the built-in planner's
// requests and replies, which have no size or tokens to show.
func (e *event) routine() bool {
	exchange := e.Kind == trace.ModelRequest || e.Kind == trace.ModelResponse
	return e.Kind == trace.Decision || exchange && e.Bytes == 0 && e.Error == "" && (e.Usage == nil || e.Usage.Input == 0)
}

// matches reports whether the event has every word of a filter. Any that failed has the word "error".
func (e *event) matches(filter string) bool {
	for word := range strings.FieldsSeq(filter) {
		if !strings.Contains(e.searched, word) && (word != "error" || e.Error == "") {
			return false
		}
	}
	return true
}

// line sets the step, what happened, and on the right its figures, which are the last to be cut.
func (e *event) line(t *theme.Theme, width int) string {
	lead, tag := "   ", ""
	if e.Step > 0 {
		lead = theme.Right(strconv.Itoa(e.Step), 2) + " "
	}
	if width >= 100 {
		lead = e.Time.Local().Format("15:04:05.000 ") + lead
	}
	style := t.Dim
	switch {
	case e.Error != "":
		style = t.Bad
	case e.Kind == trace.ToolCall:
		style = t.Move
	case e.Kind == trace.ToolResult || e.Kind == trace.Stop:
		style = t.Normal
	}
	if e.Via != "" && width < 60 { // an outside agent has no steps, and a narrow line no room for its name
		lead, tag = "", t.Accent.Render("mcp")+" "
	} else if e.Via != "" {
		tag = t.Accent.Render(format.Via(e.Event)) + " "
	}
	text := t.Dim.Render(lead) + tag + style.Render(e.name)
	narrowResult := e.Kind == trace.ToolResult && e.Error == "" && width < 60
	if e.detail != "" && !narrowResult {
		text += " " + t.Dim.Render(theme.Cut(e.detail, width))
	}
	return theme.Spread(text, t.Dim.Render(e.figures), width)
}

// inFull lists every field that the trace file has for the event.
func (e *event) inFull() *dialog.Text {
	return dialog.NewText("Event: "+format.Safe(string(e.Kind)), 120, func(t *theme.Theme, width int) (lines []string) {
		for _, field := range format.EventFields(e.Event) {
			lines = append(lines, t.Labelled(field.Name, 15, field.Value, width)...)
		}
		return lines
	})
}
