package screen

import (
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"neaten/ui/internal/format"
	"neaten/ui/internal/screen/theme"
)

// MaxInput is the most characters that a field takes.
const MaxInput = 8000

// Field is a line of text being typed. textinput does the editing but not the drawing, since it miscounts wide
// characters, escapes nothing, and has no cursor under NO_COLOR.
type Field struct{ input textinput.Model }

// NewField returns an empty field.
func NewField() Field {
	input := textinput.New()
	input.CharLimit = MaxInput
	input.Cursor.SetMode(cursor.CursorStatic)
	input.KeyMap.Paste.SetEnabled(false)
	input.Focus()
	return Field{input}
}

// Text is what has been typed.
func (f *Field) Text() string { return f.input.Value() }

// Set replaces the text, and puts the cursor at its end.
func (f *Field) Set(text string) {
	f.input.SetValue(text)
	f.input.CursorEnd()
}

// Edit reports whether the key changed the text.
func (f *Field) Edit(pressed tea.KeyMsg) bool {
	before := f.Text()
	f.input, _ = f.input.Update(pressed)
	return f.Text() != before
}

// AtEnd reports that the cursor is after the text.
func (f *Field) AtEnd() bool { return f.input.Position() == utf8.RuneCountInString(f.Text()) }

// ViewWith is View for a cursor at the end, with the rest that is suggested from there on.
func (f *Field) ViewWith(t *theme.Theme, prompt, rest string, width int) string {
	prompt = t.Key.Render(prompt) + " "
	_, size := utf8.DecodeRuneInString(rest)
	before := theme.Tail(format.Safe(f.Text()), width-theme.Width(prompt)-min(theme.Width(rest), width/2))
	return theme.Cut(prompt+before+t.Reverse.Render(rest[:size])+t.Dim.Render(rest[size:]), width)
}

// View shows the part of the text that is around the cursor, or the placeholder if there is none.
func (f *Field) View(t *theme.Theme, prompt, placeholder string, width int) string {
	prompt = t.Key.Render(prompt) + " "
	if f.Text() == "" {
		return prompt + t.Reverse.Render(" ") + t.Dim.Render(placeholder)
	}
	runes, at := []rune(f.Text()+" "), f.input.Position()
	before := theme.Tail(format.Safe(string(runes[:at])), width-theme.Width(prompt)-3)
	return theme.Cut(prompt+before+t.Reverse.Render(format.Safe(string(runes[at])))+format.Safe(string(runes[at+1:])), width)
}
