package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/sourcegraph/conc/panics"

	"neaten/agent"
	"neaten/ui/internal/console"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/screen"
	"neaten/ui/internal/screen/chatpane"
	"neaten/ui/internal/screen/dialog"
	"neaten/ui/internal/screen/filespane"
	"neaten/ui/internal/screen/historypane"
	"neaten/ui/internal/screen/planpane"
	"neaten/ui/internal/screen/preview"
	"neaten/ui/internal/screen/statusbar"
	"neaten/ui/internal/screen/theme"
	"neaten/ui/internal/screen/tracepane"
)

// model routes messages between the terminal, the parts of the screen and the session, and lays the parts out.
//
//	keys and the mouse ─▶ inputQueue ─▶ the top dialog, or a pane ─▶ its reply ─▶ route
//	a session.Request  ─▶ a tea.Cmd ─▶ session.Live ─▶ its channel of events ─▶ a tea.Cmd ─▶ route ─▶ every part
type model struct {
	root   string
	live   *session.Live
	status session.Status

	header *statusbar.Header
	footer statusbar.Footer
	panes  [screen.PaneCount]screen.Pane
	// files takes the plan's place while it is shown.
	files   *filespane.Model
	preview *preview.Model
	dialogs []screen.Part
	window  window

	theme *theme.Theme
	// autoTheme has the theme go by the terminal's background, which is picked out of the keys by background.
	autoTheme  bool
	background console.Answer
	spinner    spinner.Model
	flash      screen.Flash

	// frame is the screen as it was last drawn.
	frame string

	input inputQueue
	// exit is nil until the screen is to be left.
	exit *screen.Quit
}

// events are those that the session had ready, which one frame shows together.
type events []session.Event

func newModel(root, tracePath string, info agent.Info, firstRequest string, t *theme.Theme) *model {
	m := &model{root: root, theme: t, header: statusbar.NewHeader(root), spinner: spinner.New(spinner.WithSpinner(theme.Spinner))}
	m.status = session.Status{Job: session.Scanning, Model: info}
	m.panes = [...]screen.Pane{screen.Plan: planpane.New(root), screen.Chat: chatpane.New(info, firstRequest), screen.Trace: tracepane.New(tracePath)}
	m.files, m.preview = filespane.New(root), preview.New()
	if !info.Builtin {
		m.window.focus = screen.Chat
	}
	m.layOut() // the first turn may end before the terminal's size is known, and the panes need the status for it
	return m
}

// Init implements tea.Model.
func (m *model) Init() tea.Cmd {
	cmds := []tea.Cmd{nextEvents(m.live.Events()), m.spinner.Tick}
	if m.autoTheme {
		cmds = append(cmds, console.AskBackground)
	}
	return tea.Batch(cmds...)
}

// Update implements tea.Model.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmds := []tea.Cmd{m.route(nil, msg)}
	m.layOut()
	for m.exit == nil && m.input.ready() {
		cmds = append(cmds, m.handleInput(m.input.pop()))
		m.layOut()
	}
	cmds = append(cmds, m.pointPreview())
	m.live.PauseRefresh(len(m.dialogs) > 0 || m.input.waiting()) // a request may open a question, or carry its answer
	if m.exit != nil {
		return m, tea.Quit
	}
	// A key and the quick answer to its request make one frame, so that nothing flickers in between.
	if !m.input.waiting() || m.input.label != "" {
		m.frame = m.draw()
	}
	return m, tea.Batch(cmds...)
}

// route takes a message to where it belongs. from is the part that replied with it, or nil.
func (m *model) route(from screen.Part, msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case nil:
	case screen.Batch:
		return routeAll(m, from, msg)
	case tea.Cmd:
		return catchPanic(msg)
	case session.Request:
		live := m.live
		return m.input.waitFor(catchPanic(func() tea.Msg { live.Do(msg); return nil }))
	case screen.Announce:
		m.input.label = msg.Text
		return m.input.waitFor(func() tea.Msg { return screen.Batch{msg.Then, session.Handled{}} })
	case stillWaiting:
		m.input.explainWait(msg)
	case screen.Flash:
		m.flash = msg
	case screen.Open:
		return m.open(msg)
	case screen.Close:
		m.dialogs = slices.DeleteFunc(m.dialogs, func(d screen.Part) bool { return d == from })
	case screen.Focus:
		m.window.focusOn(msg.Pane)
	case screen.SharedKey:
		return m.route(nil, sharedKeys.Find(msg.Key)(m))
	case screen.PlanKey:
		return m.pressInPlan(msg.Key)
	case screen.Quit:
		m.exit = &msg
	case events:
		return tea.Batch(routeAll(m, nil, msg), nextEvents(m.live.Events()))
	case session.Event:
		return tea.Batch(m.broadcast(msg), m.route(nil, m.react(msg)))
	default:
		return m.routeProgram(msg)
	}
	return nil
}

func routeAll[S ~[]M, M any](m *model, from screen.Part, msgs S) tea.Cmd {
	cmds := make([]tea.Cmd, len(msgs))
	for i, msg := range msgs {
		cmds[i] = m.route(from, msg)
	}
	return tea.Batch(cmds...)
}

// routeProgram takes what comes from bubbletea and the terminal. Anything else is for a part.
func (m *model) routeProgram(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return m.receiveKey(msg)
	case console.Keys:
		return routeAll(m, nil, msg)
	case tea.MouseMsg:
		m.input.push(msg)
	case tea.WindowSizeMsg:
		m.window.resize(msg.Width, msg.Height)
	case console.Resumed:
		return tea.EnableMouseCellMotion
	case spinner.TickMsg:
		if m.status.Busy() {
			var tick tea.Cmd
			m.spinner, tick = m.spinner.Update(msg)
			return tea.Batch(tick, m.broadcast(msg))
		}
	default:
		return m.broadcast(msg)
	}
	return nil
}

// react returns the root's own reply to an event.
func (m *model) react(event session.Event) tea.Msg {
	switch e := event.(type) {
	case session.Status:
		wasBusy := m.status.Busy()
		m.status = e
		if e.Busy() && !wasBusy {
			return tea.Cmd(m.spinner.Tick)
		}
	case session.Handled:
		m.input.resume()
	case session.LoadFailed:
		return screen.Quit{Err: e.Err}
	case session.Panicked:
		panic(e.Err)
	case session.RunStarted:
		return screen.Open{Dialog: &dialog.Progress{}}
	case session.RunEnded:
		if e.HasReport() {
			return screen.Open{Dialog: dialog.NewReport(e.Report, e.Err)}
		}
	case session.RunsListed:
		return screen.Open{Dialog: historypane.New(m.root, e.Runs)}
	case session.TrashedListed:
		return dialog.OpenPurge(e.Entries)
	}
	return nil
}

// broadcast gives a message to every part, and routes their replies.
func (m *model) broadcast(msg tea.Msg) tea.Cmd {
	cmds := []tea.Cmd{m.route(nil, m.header.Update(msg))}
	for _, pane := range m.panes {
		cmds = append(cmds, m.send(pane, msg))
	}
	for _, part := range slices.Concat([]screen.Part{m.files, m.preview}, m.dialogs) {
		cmds = append(cmds, m.send(part, msg))
	}
	return tea.Batch(cmds...)
}

func (m *model) send(to screen.Part, msg tea.Msg) tea.Cmd { return m.route(to, to.Update(msg)) }

func (m *model) open(msg screen.Open) tea.Cmd {
	if msg.DropKeys {
		m.input.drop()
	}
	m.dialogs = append(m.dialogs, msg.Dialog)
	return m.send(msg.Dialog, screen.Opened{})
}

// nextEvents waits for an event, and takes with it those that are ready.
func nextEvents(channel <-chan session.Event) tea.Cmd {
	return func() tea.Msg {
		batch := events{<-channel}
		for range len(channel) {
			batch = append(batch, <-channel)
		}
		return batch
	}
}

// catchPanic carries a command's panic to Update. bubbletea would print it on the screen that it is about to wipe.
func catchPanic(cmd tea.Cmd) tea.Cmd {
	return func() (msg tea.Msg) {
		if recovered := panics.Try(func() { msg = cmd() }); recovered != nil {
			return session.Panicked{Err: recovered.AsError()}
		}
		return msg
	}
}
