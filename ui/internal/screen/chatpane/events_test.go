package chatpane

import (
	"strings"
	"testing"

	"neaten/agent"
	"neaten/tools"
	"neaten/trace"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/dev/screentest"
)

func TestTheBarsNeverSplitAnAnswer(t *testing.T) {
	for _, c := range []struct {
		request string
		builtin bool
		order   []string
	}{
		{session.Tidy, false, []string{"First.", "Second.", "Space by kind"}},
		{"delete the zips", true, []string{"First.", "Second.", "Space by kind"}},
		{session.Tidy, true, []string{"First.", "Space by kind", "Second."}},
	} {
		d := chat(t)
		d.Frame.Status.Model.Builtin = c.builtin
		d.Send(d.Frame, session.TurnEnded{Request: c.request, Turn: session.Turn{Stopped: trace.Finished, Notes: "First.\n\nSecond."},
			Survey: &tools.Survey{Bytes: 9, Kinds: []tools.Share{{Label: "images", Count: 1, Bytes: 9}}}})
		view := d.Shows(c.order...)
		if at := func(i int) int { return strings.Index(view, c.order[i]) }; at(0) > at(1) || at(1) > at(2) {
			t.Errorf("%+v: the order is wrong:\n%s", c, view)
		}
	}
}

func TestThatNothingWasSentIsSaidUntilSomethingIs(t *testing.T) {
	d := screentest.Drive(t, New(agent.Info{Provider: "ollama"}, ""))
	d.Press("hello", "enter")
	d.Shows("Nothing has been sent yet")
	d.Send(traced(trace.ModelRequest, ""))
	d.Shows("not Nothing has been sent yet", "Requests go to", "hello")
}

func TestAToolsProgressShowsEvenInANarrowPane(t *testing.T) {
	d := chat(t)
	d.Frame.Status.Turn, d.Frame.Spinner, d.Frame.Width = session.TurnRunning, "*", 36
	d.Send(traced(trace.Progress, "sorted 1,200 of 1,238 names"))
	d.Shows("* sorted 1,200 of 1,238")
}
