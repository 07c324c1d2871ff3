package journal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/internal/fsop"
	"neaten/sandbox/internal/scan"
	"neaten/sandbox/plan"
)

// applier is what a session needs to carry out rows.
type applier struct {
	*session
	ctx context.Context
	bin *fsop.Bin
	// noBin says why nothing can be trashed.
	noBin error
	// conflicts has the rows that cannot go with the others.
	conflicts map[int]error
	own       []sandbox.Path
	// folders has the destinations that were looked at, and whether each is known to be there.
	folders map[sandbox.Path]bool
}

// Apply carries out the approved rows as one run, and passes over any others. A cancel is no error: the report is
// Interrupted. With an error, the report holds what the journal recorded before it. progress may be nil.
func (j *Journal) Apply(ctx context.Context, rows []*plan.Row, auto bool, progress func(done, total int)) (Report, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	rows, err := inOrder(rows)
	if err == nil {
		err = j.ready()
	}
	if err != nil || len(rows) == 0 {
		return Report{Work: Applying, Interrupted: err != nil, NotReached: rows}, err
	}
	now := j.opts.now()
	f, err := nextFile(j.dir, func() string { return newID(now) })
	if err != nil {
		return Report{Work: Applying, Interrupted: true, NotReached: rows}, err
	}
	r := newRun(f, j.root.Path())
	r.auto = auto
	j.keepReserve() // a root's first run may itself fill the disk, and must then be settled
	defer j.keepReserve()
	if !auto { // a watch may run for months, and reads none of its runs again
		j.loaded[f.id] = r
	}
	return j.perform(r, &record{Begin: Applying, Total: len(rows), At: now.UnixNano()}, rows, func(s *session) error {
		a := &applier{session: s, ctx: ctx, conflicts: conflicts(rows), own: j.ownFolders(), folders: map[sandbox.Path]bool{}}
		return s.carryOut(&meter{ctx: ctx, total: len(rows), progress: progress}, rows, a.intend, a.apply)
	})
}

// inOrder keeps the approved rows, and sorts them so that each finds its item and its keeper where the plan saw them.
func inOrder(all []*plan.Row) ([]*plan.Row, error) {
	rows, seen := make([]*plan.Row, 0, len(all)), make(map[int]bool, len(all))
	for _, row := range all {
		if row.Status() != plan.Approved || seen[row.ID] {
			continue
		}
		if err := row.Validate(); err != nil {
			return nil, fmt.Errorf("row %d cannot be applied: %w; `neaten plan --fresh` starts a new plan", row.ID, err)
		}
		rows, seen[row.ID] = append(rows, row), true
	}
	slices.SortStableFunc(rows, func(a, b *plan.Row) int { return cmp.Compare(phase(a), phase(b)) })
	return rows, nil
}

// phase is lowest for the trash; then come moves of files, then moves of folders, the deepest first.
func phase(row *plan.Row) int {
	switch {
	case row.Action == plan.Trash:
		return 0
	case !slices.ContainsFunc(row.Members, func(m plan.Member) bool { return m.Identity.Type == scan.Folder }):
		return 1
	}
	return math.MaxInt - strings.Count(string(row.Path()), "/")
}

func (a *applier) intend(batch []*plan.Row) {
	for _, row := range batch {
		r := &record{Row: row}
		if row.Action == plan.Move {
			a.intendFolders(row.To)
		} else {
			r.Bin = a.chooseBin()
			for i, m := range row.Members {
				r.Names = append(r.Names, sandbox.Path(fsop.Mark(m.Path.Name(), tag(a.run.id, row.ID, i), fsop.LongestInBin)))
			}
		}
		a.note(r)
	}
}

func (a *applier) chooseBin() *fsop.Bin {
	if a.bin == nil {
		a.bin = new(fsop.Bin)
		*a.bin, a.noBin = a.disk.ChooseBin(a.root.Path(), a.opts.Data)
	}
	return a.bin
}

func (a *applier) apply(e *entry) outcome {
	moves := e.moves()
	err := a.check(e.row, moves)
	if err != nil && a.ctx.Err() != nil {
		return outcome{}
	}
	if err == nil && e.bin != nil {
		err = a.trash(e, moves)
	} else if err == nil {
		err = a.move(e.row.To, moves)
	}
	switch {
	case err == nil:
		return outcome{Status: plan.Done}
	case errors.Is(err, errSplit):
		return outcome{Status: plan.Done, Error: err.Error()}
	}
	return outcome{Status: plan.Failed, Error: err.Error(), Differs: errors.Is(err, errDiffers)}
}

func (a *applier) move(to sandbox.Path, moves []fsop.Move) error {
	if !a.folders[to] {
		if err := a.makeFolder(to); err != nil {
			return fmt.Errorf("the destination cannot be used: %w", err)
		}
	}
	err := a.carry(moves)
	a.folders[to] = err == nil
	return err
}

// trash writes the notes first, as the desktop expects.
func (a *applier) trash(e *entry, moves []fsop.Move) error {
	err := a.noBin
	for i := 0; i < len(moves) && err == nil; i++ {
		err = a.disk.Announce(*e.bin, string(e.names[i]), moves[i].From.Abs(), a.opts.now())
	}
	if err != nil {
		err = fmt.Errorf("the trash cannot be written to: %w", err)
	} else {
		err = a.carry(moves)
	}
	if err != nil {
		a.retract(e)
	}
	return err
}
