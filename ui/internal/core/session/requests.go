package session

import (
	"cmp"
	"context"
	"errors"

	"neaten/agent"
	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// Request is something that Live.Do can be asked for. Each is declared with the event that answers it, here or in
// the file for its subject. Any of them may be answered by Failed instead.
type Request interface{ run(*Live) Event }

// Ask queues a request for the agent, which ends in TurnEnded. An empty one goes on with a turn that stopped early.
type Ask struct{ Text string }

func (r Ask) run(l *Live) Event {
	l.turns.add(r.Text)
	return nil
}

type (
	// Stop stops the agent, or else a comparison.
	Stop struct{}
	// RequestDropped answers a Stop that came before the turn had started.
	RequestDropped struct{ event }
)

func (Stop) run(l *Live) Event {
	status := l.feed.current()
	if status.Turn == NoTurn && status.Job == Comparing {
		l.jobs.stop()
		return nil
	}
	return l.turns.stop()
}

type (
	// NewChat starts a fresh chat and budget, and keeps the plan.
	NewChat struct{}
	// ChatReset answers NewChat.
	ChatReset struct{ event }
)

func (NewChat) run(l *Live) Event { //nolint:unparam // Request needs the result
	l.feed.resetChat()
	return ChatReset{}
}

type (
	// ListModels asks the local servers what they offer.
	ListModels struct{}
	// ModelsListed answers ListModels.
	ModelsListed struct {
		event
		Choices []agent.Choice
	}
)

func (ListModels) run(l *Live) Event {
	return ModelsListed{Choices: l.session.Agent().Choices(l.feed.ctx)}
}

type (
	// SwitchModel goes on with another model. An empty Model is the provider's default.
	SwitchModel struct{ Provider, Model string }
	// ModelSwitched answers SwitchModel.
	ModelSwitched struct {
		event
		Model agent.Info
	}
)

func (r SwitchModel) run(l *Live) Event {
	if err := l.session.Agent().Switch(l.feed.ctx, r.Provider, r.Model); err != nil {
		return failure(err)
	}
	l.session.Agent().Inspect(l.feed.ctx)
	return ModelSwitched{Model: l.session.Info()}
}

type (
	// Decide rejects rows, or makes them pending again.
	Decide struct {
		IDs      []int
		Decision plan.Status
	}
	// ApproveRows approves rows in bulk, and passes over the keepers among them.
	ApproveRows struct{ IDs []int }
	// ApproveRow approves one row. If that is a keeper, nothing changes, and KeeperFound answers.
	ApproveRow struct{ Row *plan.Row }
	// ApproveKeeper approves a keeper together with the rows that rely on it.
	ApproveKeeper struct{ ID int }

	// Decided answers each of them with the number of rows that changed, and the keepers that were passed over.
	Decided struct {
		event
		Changed int
		Keepers []*plan.Row
	}
	// KeeperFound names the rows that are only needless because the keeper's item stays.
	KeeperFound struct {
		event
		Keeper     *plan.Row
		Dependents []*plan.Row
	}
)

func (r Decide) run(l *Live) Event {
	return Decided{Changed: len(l.session.Edit.Decide(r.IDs, r.Decision))}
}

func (r ApproveRows) run(l *Live) Event {
	approval := l.session.Edit.Approve(r.IDs)
	return Decided{Changed: len(approval.Changed), Keepers: approval.Keepers}
}

func (r ApproveRow) run(l *Live) Event {
	ids := []int{r.Row.ID}
	if dependents := l.session.Plan().Dependents(ids); len(dependents) > 0 {
		return KeeperFound{Keeper: r.Row, Dependents: dependents}
	}
	return Decide{IDs: ids, Decision: plan.Approved}.run(l)
}

func (r ApproveKeeper) run(l *Live) Event {
	return Decided{Changed: len(l.session.Edit.ApproveWithDependents([]int{r.ID}))}
}

type (
	// TakeBack undoes the last decision.
	TakeBack struct{}
	// TakenBack answers TakeBack with the rows that changed.
	TakenBack struct {
		event
		IDs []int
	}
)

func (TakeBack) run(l *Live) Event { return TakenBack{IDs: l.session.Edit.TakeBack()} }

type (
	// KeepBoth gives a numbered name to rows that are blocked by a name clash.
	KeepBoth struct{ IDs []int }
	// Renamed answers KeepBoth with the new rows.
	Renamed struct {
		event
		Rows []*plan.Row
	}
)

func (r KeepBoth) run(l *Live) Event { return Renamed{Rows: l.session.Edit.KeepBoth(r.IDs)} }

type (
	// ProposeMove makes the person's own rows that move items to a folder.
	ProposeMove struct {
		Paths  []sandbox.Path
		Folder string
	}
	// ProposePlace is ProposeMove for a folder that was chosen and not typed.
	ProposePlace struct {
		Paths []sandbox.Path
		Place sandbox.Place
	}
	// ProposeTrash makes the person's own rows that trash items.
	ProposeTrash struct{ Paths []sandbox.Path }
	// Proposed answers each of them with a verdict for each path.
	Proposed struct {
		event
		Verdicts []plan.Verdict
	}
	// FolderRefused answers a ProposeMove whose folder cannot be a destination.
	FolderRefused struct {
		event
		Err error
	}
)

func (r ProposeMove) run(l *Live) Event {
	verdicts, err := l.session.Edit.Move(r.Paths, r.Folder)
	if err != nil {
		return FolderRefused{Err: err}
	}
	return Proposed{Verdicts: verdicts}
}

func (r ProposePlace) run(l *Live) Event {
	verdicts, err := l.session.Edit.MoveTo(r.Paths, r.Place)
	return cmp.Or[Event](failure(err), Proposed{Verdicts: verdicts})
}

func (r ProposeTrash) run(l *Live) Event { return Proposed{Verdicts: l.session.Edit.Trash(r.Paths)} }

// Compare starts a search for exact duplicates, which ends in Compared.
type Compare struct{}

func (Compare) run(l *Live) Event {
	return l.jobs.start(Comparing, func(ctx context.Context) Event {
		added, err := l.session.Compare(ctx, l.jobs.progress)
		return cmp.Or[Event](failure(err), Compared{Added: added, Stopped: errors.Is(err, context.Canceled)})
	})
}
