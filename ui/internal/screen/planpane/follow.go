package planpane

import (
	"neaten/trace"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/screen/planpane/rowlist"
)

// follower brings the rows of a turn into view when it ends.
type follower struct {
	list   *rowlist.List
	filter *filterBar
	// before is the id of the newest row when the turn began.
	before int
	// waiting is set during a turn until the person acts in the pane. The cursor must not move under their keys.
	waiting bool
}

func (f *follower) traced(e trace.Event) {
	if e.Kind == trace.Turn {
		f.before, f.waiting = f.list.NewestID(), true
	}
}

// turnEnded leaves the view as it is after the built-in planner's tidy, which is about the whole plan and also runs unasked.
func (f *follower) turnEnded(e session.TurnEnded, builtin bool) {
	follows := f.waiting && (e.Request != session.Tidy || !builtin)
	f.waiting = false
	if !follows || f.list.ShowNewerThan(f.before) || f.list.NewestID() == f.before {
		return
	}
	f.filter.clear()
	f.list.ShowNewerThan(f.before)
}
