// Package chatpane is the pane in which the person talks to the agent.
package chatpane

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"neaten/agent"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen"
	"neaten/ui/internal/screen/theme"
)

const (
	// roomyHeight is the height from which the prompt has a rule above it.
	roomyHeight = 12
	// slowTurn is when a turn starts to show how long it has taken.
	slowTurn = 2 * time.Second
)

const stillWorking = "The agent is still working; esc stops it."

// emptyEnter is what enter does when nothing has been typed.
type emptyEnter int

const (
	askForTidy emptyEnter = iota
	continueTurn
	acceptReading
	openRule
	doNothing
)

// Model is the chat.
type Model struct {
	// introduced has the outside agents that the person has been told of.
	introduced []string

	frame  screen.Frame
	log    transcript
	prompt screen.Field
	// sent are the earlier requests, and recalled is how far back ctrl+p has gone among them.
	sent     []string
	recalled int

	// completion is what tab makes of the prompt.
	completion completion

	enter emptyEnter
	// rule opens the editor on the rule that the last answer offered.
	rule tea.Msg
	// isLoaded and hasLibrary follow the events, since the frame lags behind those that come together.
	isLoaded, hasLibrary bool
	// hasAsked is set once a request has gone to the model in use.
	hasAsked bool
	// inUse follows the events too, and toldRemote says that the chat has announced it as remote.
	inUse      agent.Info
	toldRemote bool
	// retryAt is when a request that failed is sent again.
	retryAt time.Time
	// progress says how far a slow tool has got, while it runs.
	progress string
}

// New returns a chat with a model, which starts by saying what that model will be sent.
// first is the request that has already been made, or empty.
func New(model agent.Info, first string) *Model {
	m := &Model{prompt: screen.NewField(), hasAsked: first != ""}
	m.disclose(model)
	if first != "" {
		m.log.add(fromPerson, first)
	} else {
		m.log.invitation = m.log.add(guide, "Nothing has been sent yet. Press `enter` to ask the model to **"+session.Tidy+"**, or type what you want.")
		m.log.anchor = m.log.messages[0]
	}
	return m
}

// Update implements screen.Part.
func (m *Model) Update(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case screen.Frame:
		m.frame = msg
		if msg.Height > 0 {
			m.log.layOut(msg.Theme, msg.Width-theme.BoxMargin, m.logHeight())
		}
	case spinner.TickMsg:
		m.log.showStreamed()
	case screen.Wheel:
		m.log.scrollTo(m.log.view.YOffset + msg.Lines)
	case tea.KeyMsg:
		return m.press(msg)
	case screen.AskInChat:
		return m.askForOtherPane(msg.Text)
	case session.Event:
		return m.report(msg)
	}
	return nil
}

func (m *Model) press(pressed tea.KeyMsg) tea.Msg {
	offered := m.completion
	m.completion = completion{}
	if offered.text != "" && (pressed.Type == tea.KeyTab || pressed.Type == tea.KeyRight) {
		m.prompt.Set(offered.text)
		return nil
	}
	switch pressed.String() {
	case "enter":
		return m.submit()
	case "tab", "shift+tab":
		return screen.SharedKey{Key: pressed}
	case "esc":
		if m.frame.Status.Stoppable() {
			return session.Stop{}
		}
		return screen.Focus{Pane: screen.Plan}
	case "up", "down", "pgup", "pgdown":
		top, _ := screen.Scrolled(pressed, m.log.view.YOffset, m.log.view.Height, m.log.view.TotalLineCount())
		m.log.scrollTo(top)
	case "ctrl+p":
		m.recall(1)
	case "ctrl+n":
		m.recall(-1)
	default:
		if m.prompt.Edit(pressed) && m.prompt.AtEnd() {
			m.completion = complete(m.prompt.Text(), m.frame.Status.Snapshot)
		}
	}
	return nil
}

func (m *Model) recall(step int) {
	m.recalled = max(min(m.recalled+step, len(m.sent)), 0)
	if m.recalled == 0 {
		m.prompt.Set("")
	} else {
		m.prompt.Set(m.sent[len(m.sent)-m.recalled])
	}
}

func (m *Model) submit() (reply tea.Msg) {
	text := strings.TrimSpace(m.prompt.Text())
	m.log.scrolledAway = false
	switch {
	case strings.HasPrefix(text, "/"):
		reply = m.command(strings.Fields(text))
	case m.enter == openRule && (text == "" || isConsent(text)):
		reply, m.enter = m.rule, doNothing
	case m.enter == acceptReading && (text == "" || isConsent(text)):
		reply = m.ask("yes")
	case isConsent(text):
		m.log.add(fromPerson, text)
		m.log.add(guide, howToApply)
	case m.mustWait(text):
		return screen.Warn(stillWorking)
	case text != "" || m.enter == continueTurn:
		reply = m.ask(text)
	case m.enter == askForTidy:
		reply = m.ask(session.Tidy)
	}
	m.prompt.Set("")
	if text != "" {
		m.sent, m.recalled = append(m.sent, text), 0
	}
	return reply
}

// mustWait reports whether the agent is too busy for a request. The built-in planner is quick, so its next one can queue.
func (m *Model) mustWait(text string) bool {
	return m.frame.Status.Turn != session.NoTurn && (text == "" || !m.frame.Status.Model.Builtin)
}

// askForOtherPane makes a request that a key stands for. A key alone never sends the first request to a language model,
// since the chat has promised to wait for enter: it is put in the prompt instead.
func (m *Model) askForOtherPane(text string) tea.Msg {
	switch {
	case m.mustWait(text):
		return screen.Warn(stillWorking)
	case !m.frame.Status.Model.Builtin && !m.hasAsked:
		m.prompt.Set(text)
		return screen.Focus{Pane: screen.Chat}
	}
	m.log.scrolledAway = false
	return m.ask(text)
}

func (m *Model) ask(text string) tea.Msg {
	m.log.add(fromPerson, cmp.Or(text, "go on"))
	m.hasAsked = true
	if m.enter == acceptReading || m.enter == openRule {
		m.enter = doNothing
	}
	return session.Ask{Text: text}
}

// isConsent reports a message that only says yes.
func isConsent(text string) bool {
	agreement := strings.Fields("y yes yeah yep yup ok okay sure apply approve approved confirm confirmed proceed ahead do good lgtm ja oui si sí")
	filler := strings.Fields("please it them that this all everything go and now the plan rows changes looks sounds thanks i")
	agrees := false
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" ,.!", r) }) {
		if slices.Contains(agreement, word) {
			agrees = true
		} else if !slices.Contains(filler, word) {
			return false
		}
	}
	return agrees
}

// Typing implements screen.Part.
func (m *Model) Typing() bool { return true }

// Hints implements screen.Pane.
func (m *Model) Hints() []key.Binding {
	tab := "next pane"
	if m.completion.text != "" {
		tab = "complete"
	}
	return m.frame.WithStop(screen.Hint("enter", "send"), screen.Hint("tab", tab), screen.Hint("↑↓", "scroll"), screen.Hint("/help", "commands"))
}

// logHeight is what the prompt leaves. In a low pane the prompt does without its rule, or moves to the border.
func (m *Model) logHeight() int {
	switch {
	case m.frame.Height >= roomyHeight:
		return m.frame.Height - 4
	case m.frame.Active:
		return m.frame.Height - 3
	}
	return m.frame.Height - 2
}

// View implements screen.Part.
func (m *Model) View() string {
	t, prompt := m.frame.Theme, m.promptLine()
	box := theme.Box{Title: "Chat", Note: m.activity(), Body: append(strings.Split(m.log.view.View(), "\n"), prompt)}
	if m.frame.Height >= roomyHeight {
		box.Below = []string{prompt}
	} else if !m.frame.Active {
		box.Foot = prompt
	}
	if below := m.log.view.TotalLineCount() - m.log.view.YOffset - m.log.view.Height; below > 0 {
		box.Count = t.Dim.Render("↓ " + strconv.Itoa(below) + " more")
	}
	return m.frame.Draw(box, m.frame.Width, m.frame.Height, m.Hints())
}

func (m *Model) promptLine() string {
	if !m.frame.Active {
		return m.frame.Theme.Dim.Render("› " + cmp.Or(format.Safe(m.prompt.Text()), "tab to type"))
	}
	t, width, placeholder := m.frame.Theme, m.frame.Width-theme.BoxMargin, ""
	if m.frame.Status.Turn == session.NoTurn {
		placeholder = [...]string{
			askForTidy: session.Tidy, continueTurn: "press enter to go on", acceptReading: "press enter to accept, or say it another way",
			openRule: "press enter to see the rule", doNothing: "ask for a change, such as: " + examples[len(m.sent)%len(examples)],
		}[m.enter]
	}
	if m.completion.text != "" {
		return m.prompt.ViewWith(t, "›", format.Safe(m.completion.rest), width)
	}
	line := m.prompt.View(t, "›", placeholder, width)
	if example := exampleFor(m.prompt.Text()); example != "" {
		line += t.Dim.Render("  such as: " + example)
	}
	return theme.Cut(line, width)
}

// activity says what the agent is doing.
func (m *Model) activity() string {
	t, status := m.frame.Theme, m.frame.Status
	switch wait, taken := time.Until(m.retryAt), time.Since(status.TurnStarted); {
	case status.Turn == session.NoTurn || status.Turn == session.TurnQueued:
		return ""
	case status.Turn == session.TurnStopping:
		return m.frame.Spinner + t.Dim.Render(" stopping")
	case wait > 0:
		return m.frame.Spinner + t.Warn.Render(" trying again in "+strconv.Itoa(int(wait.Seconds())+1)+" s")
	case m.progress != "":
		const besideNote = 14 // the corners, the title, the spinner and their spaces
		return m.frame.Spinner + t.Dim.Render(" "+theme.Cut(m.progress, m.frame.Width-besideNote))
	case taken >= slowTurn:
		return m.frame.Spinner + t.Dim.Render(" working, "+strconv.Itoa(int(taken.Seconds()))+" s")
	}
	return m.frame.Spinner + t.Dim.Render(" working")
}
