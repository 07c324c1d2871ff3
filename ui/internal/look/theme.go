// Package look holds the screen's colours, and the measuring, cutting and framing of text. Widths are in cells.
package look

import (
	"cmp"
	"strings"

	"github.com/muesli/termenv"
)

const (
	reset = "\x1b[0m"
	// plainText ends a Style but keeps the background, so that a highlighted line stays whole.
	plainText = "\x1b[22;39m"
)

// Style is the parameters of an escape sequence that sets a colour or a weight. The empty one changes nothing.
type Style string

// On returns text in the style.
func (s Style) On(text string) string {
	if s == "" || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + plainText
}

// Bold adds weight to the style.
func (s Style) Bold() Style { return Style(strings.TrimSuffix("1;"+string(s), ";")) }

// Theme gives each meaning its style. No meaning rests on a style alone.
type Theme struct {
	Accent, Good, Bad, Warn, Trash, Move Style
	// Dim is for text that matters less, and Faint for lines and tracks.
	Dim, Faint, Strong Style

	Profile termenv.Profile
	Light   bool
	ascii   bool
	// cursor, marked and badge are backgrounds, and empty where there are too few colours for a gentle one.
	cursor, marked, badge string
	// ink is the colour of text on the first two.
	ink string
}

// palette lists the colours of accent, good, bad, warn, trash, move, dim, faint, cursor, marked, a badge's text and ink.
type palette [12]string

var (
	dark    = palette{"#8aa9ff", "#8fd47a", "#ff7a8e", "#f0c063", "#ff9f6e", "#66cfe0", "#8d94ab", "#4a5068", "#2e3552", "#262a3b", "#14161f", "#eef0f8"}
	light   = palette{"#3357c9", "#1f7a33", "#c62843", "#8f6200", "#bf4d0a", "#08778f", "#636b7e", "#bcc2d1", "#dae3fc", "#edf0f8", "#ffffff", "#161a26"}
	dark16  = palette{"12", "2", "9", "3", "5", "6"}
	light16 = palette{"4", "2", "1", "5", "1", "4"}
)

// New returns the theme for a terminal's colours and background. With ascii, Finish leaves none of our own symbols.
func New(profile termenv.Profile, isLight, ascii bool) *Theme {
	t := &Theme{Profile: profile, Light: isLight, ascii: ascii, Strong: "1"}
	p := t.palette()
	code := func(i int, background bool) string {
		if p[i] == "" {
			return ""
		}
		return profile.Color(p[i]).Sequence(background)
	}
	for i, style := range []*Style{&t.Accent, &t.Good, &t.Bad, &t.Warn, &t.Trash, &t.Move, &t.Dim, &t.Faint} {
		*style = Style(code(i, false))
	}
	t.Dim, t.Faint = cmp.Or(t.Dim, "2"), cmp.Or(t.Faint, "2")
	if t.cursor, t.marked = code(8, true), code(9, true); t.cursor != "" {
		t.badge, t.ink = code(0, true)+";"+code(10, false), code(11, false)
	}
	return t
}

func (t *Theme) palette() palette {
	switch {
	case t.Profile == termenv.Ascii:
		return palette{}
	case t.Profile == termenv.ANSI && t.Light:
		return light16
	case t.Profile == termenv.ANSI:
		return dark16
	}
	p, greys := dark, []string{"246", "240", "237", "235"}
	if t.Light {
		p, greys = light, []string{"242", "250", "253", "255"}
	}
	if t.Profile == termenv.ANSI256 {
		copy(p[6:], greys) // the nearest of the 256 to a tinted grey is a loud blue
	}
	return p
}

// WithBackground returns the same theme for a light or a dark terminal.
func (t *Theme) WithBackground(isLight bool) *Theme { return New(t.Profile, isLight, t.ascii) }

// AccentColour is the accent as termenv names colours, or empty.
func (t *Theme) AccentColour() string { return t.palette()[0] }

// Cursor highlights the line that the cursor is on.
func (t *Theme) Cursor(line string) string {
	if t.cursor == "" {
		return Reverse(Plain(line))
	}
	return t.highlight(t.cursor, line)
}

// highlight sets the text's colour too, so that the line can be read even if the background was guessed wrong.
func (t *Theme) highlight(background, line string) string {
	return "\x1b[" + background + ";" + t.ink + "m" + strings.ReplaceAll(line, plainText, "\x1b[22;"+t.ink+"m") + reset
}

// Marked highlights a line less than Cursor does.
func (t *Theme) Marked(line string) string {
	if t.marked == "" {
		return line
	}
	return t.highlight(t.marked, line)
}

// Badge sets a word on a patch of the accent.
func (t *Theme) Badge(word string) string {
	return "\x1b[1;" + cmp.Or(t.badge, "7") + "m " + word + " " + reset
}

// Reverse swaps the colours of text and background.
func Reverse(text string) string { return "\x1b[7m" + text + "\x1b[27m" }

// Every symbol becomes one character, so columns stay as they were.
var toASCII = strings.NewReplacer(
	"╭", "+", "╮", "+", "╰", "+", "╯", "+", "├", "+", "┤", "+", "┼", "+", "─", "-", "│", "|",
	"┏", "#", "┓", "#", "┗", "#", "┛", "#", "┠", "#", "┨", "#", "━", "=", "┃", "#",
	"✓", "+", "✗", "x", "·", ".", "•", "*", "±", "~", "…", "~", "→", ">", "←", "<", "↑", "^", "↓", "v", "›", ">", "▸", ">", "▾", "v",
	"█", "#", "▉", "#", "▊", "#", "▋", "#", "▌", "|", "▍", "|", "▎", "|", "▏", "|", "■", "#", "–", "-", "—", "-", "×", "x", "≈", "~",
	"“", `"`, "”", `"`, "’", "'", "◜", "|", "◝", "/", "◞", "-", "◟", `\`,
)

// Finish makes a frame fit for the terminal, in place.
func (t *Theme) Finish(lines []string) []string {
	if t.ascii {
		for i, line := range lines {
			lines[i] = toASCII.Replace(line)
		}
	}
	return lines
}

// Spinner is the picture for a tick of work.
func (t *Theme) Spinner(tick int) string {
	return t.Accent.On([]string{"◜", "◝", "◞", "◟"}[tick%4])
}
