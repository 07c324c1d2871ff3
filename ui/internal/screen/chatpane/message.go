package chatpane

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"neaten/ui/internal/format"
	"neaten/ui/internal/screen/markdown"
	"neaten/ui/internal/screen/theme"
)

// role says who a message is from, and so how it is drawn. Only the agent's messages and guides are markdown.
type role int

const (
	fromPerson role = iota
	fromAgent
	// The rest are neaten's own words.
	guide
	note
	outcome
	warning
	failure
)

// drawing is all that a message's lines depend on, besides the message.
type drawing struct {
	theme *theme.Theme
	width int
}

type message struct {
	role role
	text string
	// overview comes with the first answer.
	overview *overview
	// top is the line of the transcript at which it starts.
	top int

	drawn drawing
	lines []string
	// While it streams, done holds the lines of the first doneBytes of the text, which end in a blank line.
	streaming bool
	done      []string
	doneBytes int
}

func (msg *message) draw(as drawing) []string {
	if msg.drawn != as {
		msg.drawn, msg.lines, msg.done, msg.doneBytes = as, nil, nil, 0
	}
	if msg.lines != nil {
		return msg.lines
	}
	switch t := as.theme; msg.role {
	case fromPerson:
		msg.lines = msg.marked("› ", t.Accent)
	case note:
		msg.lines = msg.marked("· ", t.Dim)
	case outcome:
		msg.lines = msg.marked("■ ", t.Good)
	case warning:
		msg.lines = msg.marked("! ", t.Warn)
	case failure:
		msg.lines = msg.marked("✗ ", t.Bad)
	default:
		msg.lines = msg.markdown()
	}
	return msg.lines
}

func (msg *message) marked(mark string, style lipgloss.Style) []string {
	lines := theme.Hang(mark, format.SafeText(msg.text), msg.drawn.width)
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return lines
}

func (msg *message) markdown() []string {
	render := func(text string) []string { return markdown.Render(text, msg.drawn.width, msg.drawn.theme) }
	switch {
	case msg.overview != nil && msg.overview.underHeadline:
		headline, details, _ := strings.Cut(strings.TrimSpace(msg.text), "\n\n")
		return paragraphs(render(headline), msg.overview.lines(msg.drawn), render(details))
	case msg.overview != nil:
		return paragraphs(render(msg.text), msg.overview.lines(msg.drawn))
	case !msg.streaming:
		return render(msg.text)
	}
	// Markdown is slow, so only the open paragraph is drawn again as it grows.
	if end := strings.LastIndex(msg.text, "\n\n"); end > msg.doneBytes && strings.Count(msg.text[:end], "```")%2 == 0 {
		msg.done, msg.doneBytes = paragraphs(msg.done, render(msg.text[msg.doneBytes:end])), end
	}
	return paragraphs(msg.done, render(msg.text[msg.doneBytes:]))
}

// paragraphs joins those that have lines, with a blank line between.
func paragraphs(parts ...[]string) (lines []string) {
	for _, part := range parts {
		if len(lines) > 0 && len(part) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, part...)
	}
	return lines
}
