package chatpane

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/viewport"

	"neaten/ui/internal/screen/theme"
)

// tightHeight is the height below which blank lines are left out.
const tightHeight = 8

// transcript is the messages, and the part of them that is in sight. The zero value is ready to use.
type transcript struct {
	messages []*message
	// draft is the answer that is streaming in, and answer this turn's last whole one. Either may be nil.
	draft, answer *message
	// invitation says that nothing has been sent, for as long as that is true.
	invitation *message
	// streamed is what has come for the draft since it was last drawn.
	streamed []byte

	view viewport.Model
	// drawn is how the view's content was drawn. It is zero when a message has come or changed since.
	drawn drawing
	tight bool
	// anchor is the message that the view starts at if all from there on does not fit. With nil it shows the end.
	anchor *message
	// scrolledAway is set while the person reads something other than what is newest.
	scrolledAway bool
}

func (t *transcript) add(role role, text string) *message {
	msg := &message{role: role, text: text}
	t.messages, t.drawn, t.anchor = append(t.messages, msg), drawing{}, msg
	return msg
}

func (t *transcript) dropInvitation() {
	if t.invitation == nil {
		return
	}
	t.messages = slices.DeleteFunc(t.messages, func(msg *message) bool { return msg == t.invitation })
	if t.anchor == t.invitation {
		t.anchor = nil
	}
	t.invitation, t.drawn = nil, drawing{}
}

// stream keeps a piece of an answer until showStreamed, so that many small pieces are drawn at once.
func (t *transcript) stream(text string) { t.streamed = append(t.streamed, text...) }

func (t *transcript) showStreamed() {
	if len(t.streamed) == 0 {
		return
	}
	if t.draft == nil {
		t.draft = t.add(fromAgent, "")
		t.draft.streaming = true
	}
	t.draft.text += string(t.streamed)
	t.draft.lines, t.streamed, t.drawn, t.anchor = nil, nil, drawing{}, nil
}

// finishAnswer replaces the draft with the final text, which may be blank.
func (t *transcript) finishAnswer(text string) {
	wasStreamed := t.draft != nil || len(t.streamed) > 0
	t.messages = slices.DeleteFunc(t.messages, func(msg *message) bool { return msg == t.draft })
	if strings.TrimSpace(text) != "" {
		t.answer = t.add(fromAgent, text)
	}
	if wasStreamed {
		t.draft, t.streamed, t.drawn, t.anchor = nil, nil, drawing{}, nil
	}
}

// endTurn shows the turn's notes, unless its last answer said the same, and with them any overview.
func (t *transcript) endTurn(notes string, overview *overview) {
	t.finishAnswer("")
	last := t.answer
	t.answer = nil
	if notes == "" && overview == nil {
		return
	}
	if last == nil || notes != "" && strings.TrimSpace(last.text) != notes {
		last = t.add(fromAgent, notes)
		if n := len(t.messages); n > 1 && t.messages[n-2].role == fromPerson {
			t.anchor = t.messages[n-2]
		}
	}
	if overview != nil {
		last.overview, last.lines, t.drawn, t.anchor = overview, nil, drawing{}, last
	}
}

func (t *transcript) scrollTo(top int) {
	t.view.SetYOffset(top)
	t.scrolledAway = !t.view.AtBottom()
	if !t.scrolledAway {
		t.anchor = nil
	}
}

// layOut draws the messages that need it, and decides which lines are in sight.
func (t *transcript) layOut(colours *theme.Theme, width, height int) {
	t.view.Width, t.view.Height = width, height
	if as, tight := (drawing{colours, width}), height < tightHeight; t.drawn != as || t.tight != tight {
		t.drawn, t.tight = as, tight
		t.view.SetContent(strings.Join(t.lines(), "\n"))
	}
	switch {
	case t.scrolledAway:
		t.view.SetYOffset(t.view.YOffset)
	case t.anchor != nil:
		t.view.SetYOffset(t.anchor.top)
	default:
		t.view.GotoBottom()
	}
}

func (t *transcript) lines() (lines []string) {
	for _, msg := range t.messages {
		if len(lines) > 0 && !t.tight {
			lines = append(lines, "")
		}
		msg.top = len(lines)
		for _, line := range msg.draw(t.drawn) {
			if line != "" || !t.tight {
				lines = append(lines, line)
			}
		}
	}
	return lines
}
