package ui

import (
	"context"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// slowHold is how long input may be held without a word.
const slowHold = 150 * time.Millisecond

// manyRows is the length of plan from which a pass over it delays a frame.
const manyRows = 10_000

// keyPress is one key, or one whole paste.
type keyPress = tea.KeyMsg

// typed takes apart what arrived as one message: fast typing comes merged, and so does esc with the key after it.
func (m *model) typed(msg keyPress) {
	if taken, background := m.answer.Take(msg.String()); taken {
		if background != "" {
			m.theme = m.theme.WithBackground(background == "light")
		}
		return
	}
	editsAWord := slices.Contains([]string{"alt+b", "alt+f", "alt+d", "alt+left", "alt+right", "alt+backspace", "alt+delete"}, msg.String())
	if msg.Alt && (!editsAWord || !m.typing()) {
		m.input(keyPress{Type: tea.KeyEsc})
		msg.Alt = false
	}
	switch {
	case msg.Type == tea.KeyCtrlC:
		m.quit(context.Canceled)
	case msg.Type == tea.KeyCtrlZ && m.console != nil:
		if err := m.console.Suspend(); err != nil {
			m.quit(err)
		}
		m.resize(m.console.Size())
	case msg.Type == tea.KeyCtrlL && m.console != nil:
		m.console.Forget()
	case msg.Type == tea.KeyRunes && !msg.Paste && !msg.Alt:
		for _, r := range msg.Runes {
			m.input(keyPress{Type: tea.KeyRunes, Runes: []rune{r}})
		}
	default:
		m.input(msg)
	}
}

// typing reports whether keys go to a field of text.
func (m *model) typing() bool {
	if top := m.topDialog(); top != nil {
		return top.typing()
	}
	return m.focus == chatPane || m.focus == planPane && m.plan.filtering || m.focus == tracePane && m.trace.filtering
}

func (m *model) input(msg tea.Msg) {
	if m.holding {
		m.held = append(m.held, msg)
		return
	}
	if m.quitting || m.closing {
		return
	}
	switch msg := msg.(type) {
	case keyPress:
		m.press(msg)
	case tea.MouseMsg:
		m.mouse(msg)
	}
	m.arrange()
	m.catchUp()
}

// hold runs a job on whose outcome the next key depends. Input waits until it has ended, and so keeps its order.
func (m *model) hold(job func() (then func())) {
	ended := false
	m.holding = true
	m.after(slowHold, func() {
		if !ended && m.flash == "" {
			m.flash = m.theme.Dim.On("one moment…")
		}
	})
	m.spawn(func() func() {
		then := job()
		return func() {
			ended, m.holding, m.flash = true, false, ""
			if then(); m.holding {
				return
			}
			held := m.held
			m.held = nil
			for _, msg := range held {
				m.input(msg)
			}
		}
	})
}

// announced makes an act that passes over the whole plan say so first, in a frame of its own, if the plan is long.
func announced(doing string, act func(*model)) func(*model) {
	return func(m *model) {
		if m.plan.list.Rows.Count < manyRows {
			act(m)
			return
		}
		word := m.theme.Dim.On(doing + "…")
		m.flash = word
		m.hold(func() func() {
			return func() {
				if act(m); m.holding {
					m.flash = word
				}
			}
		})
	}
}

func (m *model) press(pressed keyPress) {
	m.flash = ""
	switch top := m.topDialog(); {
	case m.tooSmall():
		// Nothing is decided unseen.
		if pressed.String() == "q" {
			m.quit(nil)
		}
	case top != nil:
		top.press(m, pressed)
	case pressed.Paste && !m.typing():
		m.warn("a paste is not taken as keys; tab goes to the chat")
	case m.focus == chatPane:
		m.chatKey(pressed)
	case m.focus == tracePane:
		m.traceKey(pressed)
	case m.plan.filtering:
		m.filterKey(pressed)
	case !m.dispatch(pressed, m.plan.shared):
		m.plan.list.Hold()
		m.dispatch(pressed, m.plan.keys...)
	}
}

func (m *model) focusOn(p pane) {
	if m.focus == tracePane && p != tracePane {
		m.trace.large, m.trace.filtering = false, false
		m.trace.refilter()
	}
	m.focus = p
}

// cancel ends the nearest thing that can be ended. It never quits.
func (m *model) cancel() {
	list := m.plan.list
	switch {
	case m.focus == planPane && list.Marking():
		list.Mark(false)
	case m.turn != nil:
		m.turn.stop()
	case m.chat.waiting != nil:
		m.chat.waiting = nil
		m.chat.add(aside, "Cancelled.")
	case m.work != nil && m.work.label == comparing:
		m.work.stop()
	case m.focus == planPane:
		m.clearFilter()
	case m.focus == tracePane && m.trace.filter.text() != "":
		m.trace.clearFilter()
	default:
		m.focusOn(planPane)
	}
}

// scrolled returns where a key takes a position in total lines, of which page are in sight, and whether it is such a key.
func scrolled(pressed keyPress, at, page, total int) (int, bool) {
	switch pressed.String() {
	case "j", "down":
		at++
	case "k", "up":
		at--
	case "pgdown", "ctrl+f", "ctrl+d":
		at += max(page-1, 1)
	case "pgup", "ctrl+b", "ctrl+u":
		at -= max(page-1, 1)
	case "g", "home":
		at = 0
	case "G", "end":
		at = total
	default:
		return at, false
	}
	return max(min(at, total-1), 0), true
}

// picker is a cursor in a list that scrolls.
type picker struct{ cursor, top, room int }

// fit keeps the cursor within total lines, and in sight of room of them.
func (p *picker) fit(room, total int) {
	p.room, p.cursor = room, max(min(p.cursor, total-1), 0)
	p.top = max(min(p.top, p.cursor, total-room), p.cursor-room+1, 0)
}

func (p *picker) move(pressed keyPress, total int) (moved bool) {
	p.cursor, moved = scrolled(pressed, p.cursor, p.room, total)
	return moved
}
