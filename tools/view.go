package tools

import (
	"iter"
	"sync"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/advice"
	"neaten/tools/internal/filing"
	"neaten/tools/internal/redact"
	"neaten/tools/internal/rules"
	"neaten/tools/internal/survey"
)

// view is the plan and one snapshot, with what has been worked out about it.
type view struct {
	// number counts the snapshots and sets of rules seen so far.
	number   int
	plan     plan.Proposer
	snapshot *sandbox.Snapshot
	advisor  *advice.Advisor
	rules    *rules.Set
	surveys  *survey.Surveyor
	names    redact.Names
	// isKept reports that the person has asked that an item get no row with this action.
	isKept func(*sandbox.Item, plan.Action) bool
}

// views keeps a view for as long as the plan's snapshot and the rules stay the same.
type views struct {
	plan   plan.Proposer
	mask   *redact.Mask
	learnt filing.Cache

	mu    sync.Mutex
	opts  Options
	keeps []Keep
	last  *view
	count int
}

func (vs *views) current() *view {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	snapshot := vs.plan.Snapshot()
	if vs.last != nil && vs.last.snapshot == snapshot {
		return vs.last
	}
	v := &view{plan: vs.plan, snapshot: snapshot, names: vs.mask.In(snapshot)}
	v.advisor = advice.New(snapshot, advice.Options{
		InstallerAge: vs.opts.InstallerAge, ArchiveAge: vs.opts.ArchiveAge, MediaAge: vs.opts.MediaAge, MediaSize: vs.opts.MediaSize,
		Folders: vs.opts.Folders, ByKind: vs.opts.Grouping == GroupByKind, LeaveRecent: vs.opts.LeaveRecent, Cache: &vs.learnt,
		Ruled: func(item *sandbox.Item) bool { return v.rules.For(item).Rule != nil },
	})
	v.rules = rules.NewSet(snapshot, v.advisor, convert(vs.opts.Rules, importRule))
	v.surveys = survey.NewSurveyor(snapshot, v.advisor.Likely)
	v.isKept = v.keptTest(vs.keeps)
	vs.count++
	v.number, vs.last = vs.count, v
	return v
}

// itemsAt yields the items that are still at these paths.
func (v *view) itemsAt(paths []sandbox.Path) iter.Seq[*sandbox.Item] {
	return func(yield func(*sandbox.Item) bool) {
		for _, path := range paths {
			if item, ok := v.snapshot.Item(path); ok && item.Path == path && !yield(item) {
				return
			}
		}
	}
}

// isSpokenFor reports an item that a rule decides on, or that has a row other than the undecided move of a tidy.
func (v *view) isSpokenFor(item *sandbox.Item) bool {
	row := v.plan.Standing(item).Open
	return row != nil && (!row.Usual || row.Decision != "") || v.rules.For(item).Rule != nil
}
