package session

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"slices"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/journal"
	"neaten/sandbox/plan"
	"neaten/trace"
	"neaten/ui/internal/format"
)

// Progress is told how many rows of a run are done. It may be nil.
type Progress = func(done, total int)

// Apply checks the plan against the disk once more, and carries out those of the rows that are approved.
// An approved row that is blocked, or whose item has changed, is in the report as skipped, with the reason.
func (d *Disk) Apply(ctx context.Context, ids []int, progress Progress) (journal.Report, error) {
	d.work.Lock()
	defer d.work.Unlock()
	if d.current.plan().Snapshot() == nil {
		return journal.Report{}, errNotLoaded
	}
	snapshot, err := d.current.plan().Snapshot().RefreshAt(ctx, d.foldersOf(ids))
	if err != nil {
		return journal.Report{}, err
	}
	d.current.plan().RebaseToApply(snapshot)
	return d.carryOut(ctx, ids, false, progress)
}

// ApplyAuto approves and carries out the pending rows of move rules marked auto, if settled accepts them. No other row is touched.
func (d *Disk) ApplyAuto(ctx context.Context, settled func(*plan.Row) bool) (journal.Report, error) {
	d.work.Lock()
	defer d.work.Unlock()
	var ids []int
	for row := range d.current.plan().All() {
		if row.Status() == plan.Pending && d.current.kit().Automatic(row) && settled(row) {
			ids = append(ids, row.ID)
		}
	}
	report, err := d.carryOut(ctx, d.edit.Decide(ids, plan.Approved), true, nil)
	d.withdrawApproval(ids) // the standing approval is for watch, not for the next apply
	return report, err
}

// withdrawApproval makes those of the rows that still wait to be applied pending again, and counts them.
func (d *Disk) withdrawApproval(ids []int) int {
	waiting := slices.DeleteFunc(ids, func(id int) bool {
		row, ok := d.current.plan().Row(id)
		return !ok || !row.Open() || row.Decision != plan.Approved
	})
	return len(d.edit.Decide(waiting, plan.Pending))
}

// foldersOf lists the folders whose contents the rows depend on.
func (d *Disk) foldersOf(ids []int) []sandbox.Place {
	folders := folderSet{}
	for _, id := range ids {
		if row, ok := d.current.plan().Row(id); ok {
			folders.addFor(row)
		}
	}
	return slices.Collect(maps.Keys(folders))
}

type folderSet map[sandbox.Place]bool

// addFor adds the folders whose contents a row depends on.
func (folders folderSet) addFor(row *plan.Row) {
	folders[sandbox.Place{Path: row.Path().Folder()}], folders[row.Place()], folders[row.KeeperPlace()] = true, true, true
}

func (d *Disk) carryOut(ctx context.Context, ids []int, auto bool, progress Progress) (journal.Report, error) {
	frozen, skipped := d.current.plan().Frozen(ids), d.skipped(ids)
	if len(frozen) == 0 {
		return journal.Report{Work: journal.Applying, Entries: skipped}, nil
	}
	report, err := d.change(ctx, trace.Applied, func() (journal.Report, error) {
		d.journal.Protect(allowedLibraries(d.current.plan().Snapshot()))
		return d.journal.Apply(ctx, frozen, auto, progress)
	})
	report.Entries = append(report.Entries, skipped...)
	return report, err
}

func allowedLibraries(snapshot *sandbox.Snapshot) (libraries []sandbox.Library) {
	for _, l := range snapshot.Libraries() {
		libraries = append(libraries, l.Library)
	}
	return libraries
}

// skipped reports, from the plan, the approved rows that will not reach the journal.
func (d *Disk) skipped(ids []int) (entries []journal.Entry) {
	for _, id := range ids {
		row, ok := d.current.plan().Row(id)
		if ok && row.Decision == plan.Approved && slices.Contains([]plan.Status{plan.Blocked, plan.Failed, plan.Gone}, row.Status()) {
			entries = append(entries, journal.Entry{Root: d.root.Path(), Row: row, Status: row.Status(), Error: cmp.Or(row.Error, explainProblem(d.current.plan().Snapshot(), row))})
		}
	}
	return entries
}

// change has the journal do some work, and then brings the plan and the snapshot up to date. The caller holds d.work.
func (d *Disk) change(ctx context.Context, kind trace.Kind, work func() (journal.Report, error)) (journal.Report, error) {
	if d.journal == nil {
		return journal.Report{}, errors.New("this plan is not saved, so it cannot be carried out")
	}
	began, p := time.Now(), d.current.plan()
	report, err := d.record(p, work)
	d.reportRecoveries()
	if report.Note != "" {
		d.events.notice(report.Note)
	}
	if len(report.Entries) > 0 || report.Interrupted {
		d.events.emit(reportEvent(kind, report, err, time.Since(began)))
	}
	// A command that has no row left to show exits next, and has no use for a snapshot.
	if snapshot := p.Snapshot(); snapshot != nil && len(report.Folders) > 0 && (!d.exitsNext || hasLiveRows(p)) {
		fresh, unread := snapshot.RefreshAt(context.WithoutCancel(ctx), changedFolders(report))
		if unread != nil {
			return report, errors.Join(err, unread)
		}
		p.Rebase(fresh)
	}
	return report, err
}

func changedFolders(report journal.Report) []sandbox.Place {
	folders := slices.Clone(report.LibraryFolders)
	for _, path := range report.Folders {
		folders = append(folders, sandbox.Place{Path: path})
	}
	return folders
}

// record has the journal do the work, and tells the plan its outcomes.
func (d *Disk) record(p *plan.Plan, work func() (journal.Report, error)) (journal.Report, error) {
	if d.guard != nil {
		release := d.guard()
		defer release()
	}
	p.Unsettle()
	report, err := work()
	p.SettleAll(outcomes(report.Entries))
	if err != nil && report.Interrupted {
		p.Unsettle() // some rows may still be in doubt
	}
	return report, err
}

func hasLiveRows(p *plan.Plan) bool {
	for row := range p.All() {
		if row.Live() {
			return true
		}
	}
	return false
}

// outcomes leaves out the rows that can be tried again as they are, which so stay approved.
func outcomes(entries []journal.Entry) iter.Seq[plan.Outcome] {
	return func(yield func(plan.Outcome) bool) {
		for _, e := range entries {
			if !e.Retry && !yield(e.Outcome()) {
				return
			}
		}
	}
}

func reportEvent(kind trace.Kind, report journal.Report, err error, took time.Duration) trace.Event {
	t := format.Total(report)
	e := trace.Event{Kind: kind, Run: report.Run, Count: t.Done(), Bytes: t.Trash.Bytes, Text: format.Report(report), Millis: trace.Millis(took)}
	e.SetErr(err)
	return e
}
