package agent

import (
	"errors"
	"iter"
	"runtime"
	"time"

	"neaten/agent/internal/model"
	"neaten/agent/internal/planner"
	"neaten/tools"
	"neaten/trace"
)

var errAbandoned = errors.New("the request was abandoned")

// plannerRun is the built-in planner at work on one request. The planner pauses at each step while the turn's loop runs
// the calls. So it is traced, limited and cancelled like a language model, and a later turn can resume it.
type plannerRun struct {
	next func() ([]model.Call, bool)
	stop func()
	// results are those of the calls that next returned last.
	results *[]tools.Result
}

func startPlanner(builtin *planner.Planner, kit *tools.Kit, request string) *plannerRun {
	results := new([]tools.Result)
	next, stop := iter.Pull(func(yield func([]model.Call) bool) {
		// The loop has seen every step, so the error tells it nothing new.
		_ = builtin.Run(request, kit, func(calls []model.Call) ([]tools.Result, error) {
			if !yield(calls) {
				return nil, errAbandoned
			}
			return *results, nil
		})
	})
	run := &plannerRun{next: next, stop: stop, results: results}
	// A chat can be dropped while its planner is paused at the step limit, and an Agent has no Close.
	runtime.AddCleanup(run, func(stop func()) { stop() }, stop)
	return run
}

// Offer is what the built-in planner's last answer leaves for the person to accept. The zero Offer is nothing.
type Offer struct {
	// Reading says that the answer ends in the nearest reading of the request, which the request "yes" accepts.
	Reading bool
	// Rule is the one that the request asked for with "always", or nil. It is not saved yet.
	Rule *tools.Rule
}

// Offer returns that of the turn that ended last.
func (a *Agent) Offer() Offer {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.chat.offer
}

// keepOutcome records what the built-in planner made of a request, and reports whether it could not follow.
func (t *turn) keepOutcome(finished bool) (notUnderstood bool) {
	var outcome planner.Outcome
	if finished && t.chat.planner != nil {
		outcome = t.chat.builtin.Outcome
	}
	t.agent.mu.Lock()
	defer t.agent.mu.Unlock()
	t.chat.offer = Offer{Reading: outcome.Offers, Rule: outcome.Rule}
	return outcome.NotUnderstood
}

// stopPlanner ends the built-in planner's work on the last request, if there is any.
func (c *chat) stopPlanner() {
	if c.planner != nil {
		c.planner.stop()
		c.planner = nil
	}
}

// askPlanner costs nothing and sends nothing, but counts as a call.
func (t *turn) askPlanner() model.Reply {
	t.emit(trace.Event{Kind: trace.ModelRequest, Step: t.step, Model: builtinName})
	started := time.Now()
	calls, _ := t.chat.planner.next() // the loop ends at finish, which is the planner's last call
	reply := model.Reply{Calls: calls, Usage: &model.Usage{}}
	t.emitResponse(reply, nil, started)
	return reply
}
