package chatpane

import (
	"context"
	"errors"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"neaten/sandbox"
	"neaten/sandbox/journal"
	"neaten/sandbox/plan"
	"neaten/trace"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen"
	"neaten/ui/internal/screen/dialog"
	"neaten/ui/internal/screen/rulepane"
	"neaten/ui/internal/screen/theme"
)

const rowsAreKept = "The rows so far are kept."

// report keeps in the chat what the session has to say.
func (m *Model) report(event session.Event) tea.Msg {
	switch e := event.(type) {
	case session.Status:
		m.inUse = e.Model
		m.isLoaded, m.hasLibrary = e.Loaded(), e.Loaded() && len(e.Snapshot.Libraries()) > 0
	case session.Refiled:
		return m.reportRefiled(e.Changed)
	case session.OutsideRowsFound:
		return m.reportOutsideRows(e)
	case session.Traced:
		return m.reportTraced(e.Event)
	case session.TurnEnded:
		m.endTurn(e)
		if m.inUse.Remote && !m.toldRemote { // the turn has found that out, and has sent nothing
			m.disclose(m.inUse)
			m.hasAsked = false
		}
	case session.RequestDropped:
		return m.reportDropped()
	case session.ChatReset:
		m.log, m.enter = transcript{}, askForTidy
		m.log.add(note, "A fresh chat and budget. The plan is as it was.")
	case session.ModelsListed:
		return screen.Open{Dialog: modelMenu(m.frame.Theme, e.Choices)}
	case session.ModelSwitched:
		if m.enter != askForTidy {
			m.enter = doNothing
		}
		m.log.add(note, "The model is now "+format.Model(e.Model)+". It starts a new conversation about the same plan.")
		m.disclose(e.Model)
		m.hasAsked = false
	case session.WatchFailed:
		m.log.add(warning, "neaten will not notice files that come or go: "+e.Err.Error())
	case session.Refreshed:
		m.log.add(note, "The folder has changed: "+format.Count(e.Added, "new row")+".")
	case session.Decided:
		if len(e.Keepers) > 0 {
			m.log.add(warning, passedOverText(e.Keepers))
		}
	case session.Compared:
		m.log.add(note, comparedText(e))
		return screen.Say(comparedText(e))
	case session.RunEnded:
		return m.reportRun(e)
	case session.Failed:
		return m.reportError(e.Err)
	}
	return nil
}

func (m *Model) reportDropped() tea.Msg {
	text := "The request is cancelled."
	if m.frame.Status.Job == session.Scanning {
		text += " The scan goes on; to stop it, quit."
	}
	m.log.add(note, text)
	return screen.Say(text)
}

func (m *Model) reportRefiled(changed int) tea.Msg {
	if changed == 0 {
		return nil
	}
	text := format.Count(changed, "row") + " proposed again, now that the libraries are scanned."
	if !m.hasLibrary {
		text = format.Count(changed, "row") + " proposed again, now that there is no library."
	}
	m.log.add(note, text)
	return screen.Say(text)
}

// overviewOf returns nil unless the turn came with a survey.
func (m *Model) overviewOf(e session.TurnEnded) *overview {
	if e.Survey == nil {
		return nil
	}
	return &overview{survey: e.Survey, tips: m.tips(e), underHeadline: e.Request == session.Tidy && m.frame.Status.Model.Builtin}
}

// tips names the keys that a newcomer would miss.
func (m *Model) tips(e session.TurnEnded) (tips []tip) {
	survey := e.Survey
	if e.NotedRules > 0 {
		tips = append(tips, tip{"R", "shows " + format.Count(e.NotedRules, "rule") + " that may not do what you meant."})
	}
	if !m.hasLibrary && survey.Loose.Count > 0 {
		tips = append(tips, tip{"L", "files things into your own folders, such as ~/Documents."})
	}
	if survey.Deep.Count > 0 {
		tips = append(tips, tip{"D", "looks deeper, where up to " + sandbox.FormatSize(survey.Deep.Bytes) + " more could go."})
	}
	if survey.Loose.Count > 0 {
		tips = append(tips, tip{"A", "shows the folder as it will be."})
	}
	return tips
}

func (m *Model) reportTraced(e trace.Event) tea.Msg {
	if e.Via != "" {
		m.reportOutside(e)
		return nil
	}
	switch e.Kind {
	case trace.ModelRequest:
		m.log.dropInvitation()
	case trace.Text:
		m.log.stream(e.Text)
	case trace.Progress, trace.ToolResult:
		m.progress = e.Text
	case trace.ModelResponse:
		if e.Error != "" || e.Tool != "" { // the reply to a tool's question is not for the person
			e.Text = ""
		}
		m.log.finishAnswer(e.Text)
	case trace.Retry:
		m.retryAt = time.Now().Add(time.Duration(e.Millis * float64(time.Millisecond)))
		m.log.add(warning, "Trying again: "+e.Error)
	case trace.Notice:
		text := format.Sentence(e.Text)
		m.log.add(note, text)
		if !m.isLoaded { // what the start has found must not scroll away under the first answer
			return screen.Open{Dialog: dialog.NewText("Notice", dialog.Width, func(_ *theme.Theme, width int) []string { return theme.Wrap(text, width) })}
		}
	}
	return nil
}

func (m *Model) endTurn(e session.TurnEnded) {
	notes := strings.TrimSpace(e.Turn.Notes)
	m.retryAt, m.enter = time.Time{}, doNothing
	if offer := e.Turn.Offer; offer.Reading {
		m.enter, notes = acceptReading, notes+" Press `enter` to accept."
	} else if offer.Rule != nil {
		m.enter, m.rule, notes = openRule, rulepane.OpenNew(*offer.Rule, e.Turn.RuleSlot), notes+" Press `enter` to see it."
	}
	m.log.endTurn(notes, m.overviewOf(e))
	if e.Request == session.Tidy && e.Turn.Stopped != trace.Finished {
		m.enter = askForTidy
	}
	switch e.Turn.Stopped {
	case trace.Finished:
	case trace.Cancelled:
		m.log.add(note, "Stopped. "+rowsAreKept)
	case trace.MaxSteps:
		m.enter = continueTurn
		m.log.add(warning, "The agent has used all its steps for one request. "+rowsAreKept+" Press enter in the chat to let it go on.")
	case trace.ModelError:
		m.log.add(failure, stopText(e.Turn))
	default:
		m.log.add(warning, "Stopped: "+stopText(e.Turn)+". "+rowsAreKept)
	}
}

func stopText(turn session.Turn) string {
	if turn.Err != nil {
		return turn.Err.Error()
	}
	return "the agent did not finish; ask again, or try /model"
}

func (m *Model) reportRun(e session.RunEnded) tea.Msg {
	if e.HasReport() {
		m.log.add(outcome, format.Report(e.Report))
	}
	if e.Report.Work == journal.Undoing && m.enter == doNothing {
		m.enter = askForTidy
	}
	if e.Err == nil {
		return nil
	}
	if errors.Is(e.Err, context.Canceled) {
		return screen.Say("Stopped.")
	}
	return m.reportError(e.Err)
}

func (m *Model) reportError(err error) tea.Msg {
	m.log.add(failure, err.Error())
	return screen.Flash{Tone: screen.Bad, Text: err.Error()}
}

func passedOverText(keepers []*plan.Row) string {
	what := string(keepers[0].Path())
	if len(keepers) > 1 {
		what += " and " + format.Count(len(keepers)-1, "other file")
	}
	return "Not approved for the trash: " + what + ". Other rows are only in the plan because such a file stays. To trash it too, approve its row by itself."
}

func comparedText(e session.Compared) string {
	switch {
	case e.Stopped:
		return "Stopped comparing."
	case e.Added == 0:
		return "Compared the files, and found no more exact duplicates."
	}
	return "Compared the files: " + format.Count(e.Added, "exact duplicate") + " proposed for the trash."
}
