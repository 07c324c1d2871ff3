package session

import (
	"cmp"
	"context"

	"neaten/agent"
	"neaten/sandbox"
	"neaten/sandbox/journal"
	"neaten/sandbox/plan"
	"neaten/tools"
	"neaten/trace"
	"neaten/ui/internal/core/config"
)

// Tidy is the request that is made when the person makes none.
const Tidy = "tidy this folder"

// Turn is how the agent's work on one request ended.
type Turn struct {
	Stopped trace.Reason
	Notes   string
	// NotUnderstood says that the built-in planner could not follow the request.
	NotUnderstood bool
	// Offer is what its answer leaves for the person to accept. RuleSlot is where an offered rule would go.
	Offer    agent.Offer
	RuleSlot Slot
	// Err explains every reason but trace.Finished, with a hint.
	Err error
}

// Ask runs one turn, and returns when it has stopped. An empty request goes on with a turn that stopped early.
// The first turn is followed by the notes on the rules.
func (s *Session) Ask(ctx context.Context, request string) (turn Turn, err error) {
	if s.Plan().Snapshot() == nil {
		return turn, errNotLoaded
	}
	kept := s.current.kit().Keeps()
	for e := range s.Agent().Turn(ctx, request) {
		s.events.emit(e)
		if e.Kind == trace.Stop {
			turn = Turn{Stopped: e.Stopped, Notes: e.Text, NotUnderstood: e.NotUnderstood, Err: e.Err()}
		}
	}
	turn.Offer, turn.RuleSlot = s.Agent().Offer(), Slot{Index: len(s.current.kit().Rules())}
	if !s.noted.Swap(true) {
		s.Rules().reportNotes()
	}
	if request == Tidy && turn.Stopped == trace.Finished && s.Info().Builtin {
		s.tidied.Store(true)
	}
	return turn, cmp.Or(s.saveKeeps(kept), s.Plan().Err())
}

// Survey says where the root's space is. It is empty before Load.
func (s *Session) Survey() tools.Survey {
	if s.Plan().Snapshot() == nil {
		return tools.Survey{}
	}
	return s.current.kit().Survey()
}

// LeftAlone lists what no row is about, with the reasons.
func (s *Session) LeftAlone() []tools.Left {
	if s.Plan().Snapshot() == nil {
		return nil
	}
	return s.current.kit().LeftAlone()
}

// Scan surveys a folder, and returns its real path. It takes no lock and saves nothing, not even a trace.
func Scan(ctx context.Context, dir string, s config.Settings, compare bool, progress func(done, total int64)) (string, tools.Survey, error) {
	root, err := sandbox.Open(s.Places.Expand(dir), s.Sandbox)
	if err != nil {
		return "", tools.Survey{}, err
	}
	defer root.Close()
	_ = journal.LoadMarks(root, s.Places.State) // a survey changes nothing, and plan reports a damaged file
	snapshot, err := root.Scan(ctx)
	if err == nil && compare {
		snapshot, err = snapshot.Compare(ctx, progress)
	}
	if err != nil {
		return "", tools.Survey{}, err
	}
	s.Tools.Rules = nil // they have no say in where the space is
	return root.Path(), tools.New(plan.New(snapshot).Proposer(), s.Tools).Survey(), nil
}
