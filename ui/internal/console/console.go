// Package console takes over the terminal and paints frames on it. It stands in for bubbletea's renderer, which
// wakes sixty times a second for as long as it runs, and holds each frame back until the next of those.
package console

import (
	"errors"
	"os"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"golang.org/x/term"
)

// Wrapping is off, so that a character which the terminal draws wider than we measured spoils one line at most.
const (
	takeOver = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap + ansi.SetModeBracketedPaste +
		ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr
	giveBack = ansi.ResetModeMouseExtSgr + ansi.ResetModeMouseButtonEvent + ansi.ResetModeBracketedPaste + ansi.SetModeAutoWrap +
		ansi.ResetStyle + ansi.ShowCursor + ansi.ResetModeAltScreenSaveCursor
)

// Console is a terminal in raw mode, on its alternate screen.
type Console struct {
	in, out *os.File
	// frames holds the latest frame that is not yet painted, so a slow terminal skips frames and delays no key.
	frames chan []string
	done   chan struct{}

	mu sync.Mutex
	// restore is nil while the terminal is the shell's.
	restore func()
	painted []string
}

// Open takes over the terminal. The caller must Close it, also in a panic.
func Open(in, out *os.File) (*Console, error) {
	c := &Console{in: in, out: out, frames: make(chan []string, 1), done: make(chan struct{})}
	if err := c.take(); err != nil {
		return nil, errors.New("the screen needs a terminal; without one, use neaten plan")
	}
	go func() {
		defer close(c.done)
		for frame := range c.frames {
			c.paint(frame)
		}
	}()
	return c, nil
}

func (c *Console) take() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	cooked, err := term.MakeRaw(int(c.in.Fd()))
	if err != nil {
		return err
	}
	undoEscapes, err := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(c.out))
	if err != nil {
		return errors.Join(err, term.Restore(int(c.in.Fd()), cooked))
	}
	c.painted = nil
	c.write(takeOver)
	c.restore = func() {
		c.write(giveBack)
		_ = undoEscapes()
		_ = term.Restore(int(c.in.Fd()), cooked)
	}
	return nil
}

func (c *Console) release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.restore != nil {
		c.restore()
		c.restore = nil
	}
}

// write ignores errors: a terminal that has gone ends the program through its input.
func (c *Console) write(text string) { _, _ = c.out.WriteString(text) }

// Close gives the terminal back as it was. No call to Show may follow.
func (c *Console) Close() {
	close(c.frames)
	<-c.done
	c.release()
}

// Size is the terminal's, in cells, or the classic one if it does not say.
func (c *Console) Size() (width, height int) {
	width, height, err := term.GetSize(int(c.out.Fd()))
	if err != nil || width == 0 || height == 0 {
		return 80, 24
	}
	return width, height
}

// Show has a frame painted soon, without waiting. Only one goroutine may call it.
func (c *Console) Show(lines []string) {
	select {
	case <-c.frames:
	default:
	}
	c.frames <- lines
}

// Forget makes the next frame a whole one, for when something else has drawn on the screen.
func (c *Console) Forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.painted = nil
}

// paint writes the lines that differ from the last frame's.
func (c *Console) paint(lines []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var out strings.Builder
	if len(lines) != len(c.painted) {
		out.WriteString(ansi.EraseEntireScreen)
		c.painted = make([]string, len(lines))
	}
	for y, line := range lines {
		if line != c.painted[y] {
			out.WriteString(ansi.CursorPosition(1, y+1) + ansi.EraseEntireLine + line + ansi.ResetStyle)
		}
	}
	if c.painted = lines; out.Len() > 0 && c.restore != nil {
		c.write(ansi.SetModeSynchronizedOutput + out.String() + ansi.ResetModeSynchronizedOutput)
	}
}
