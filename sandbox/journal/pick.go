package journal

import (
	"maps"
	"slices"

	"neaten/sandbox/internal/fsop"
	"neaten/sandbox/plan"
)

const seeHistory = "`neaten history` lists the runs and their rows"

// Pick chooses what to undo. The zero value is the last run that has something to undo and is not Auto.
type Pick struct {
	Run string
	// Rows are looked for in all runs, unless Run is set.
	Rows []int
	// File is a name, a path from the root, or a glob for either. It takes back all that was done to the files that it
	// matches, the last thing first. With Rows, both are taken back.
	File string
}

// picker chooses among runs, which are newest first.
type picker struct {
	*Journal
	disk   *fsop.Disk
	runs   []*run
	chosen map[*entry]bool
}

// pick returns entries in the order in which to undo them.
func (j *Journal) pick(pick Pick) (entries []*entry, err error) {
	if err := j.ready(); err != nil {
		return nil, err
	}
	p := &picker{Journal: j, chosen: map[*entry]bool{}}
	if p.disk, err = j.openDisk(); err != nil {
		return nil, err
	}
	defer p.disk.Close()
	if len(pick.Rows) == 0 && pick.File == "" {
		return p.wholeRun(pick.Run)
	}
	if p.runs, err = j.scope(pick.Run); err != nil {
		return nil, err
	}
	for _, id := range pick.Rows {
		if err := p.row(id); err != nil {
			return nil, err
		}
	}
	if pick.File != "" {
		if err := p.file(pick.File); err != nil {
			return nil, err
		}
	}
	return slices.SortedFunc(maps.Keys(p.chosen), func(a, b *entry) int { return byTime(b, a) }), nil
}

// scope is the run with this id, or all of them.
func (j *Journal) scope(id string) ([]*run, error) {
	files, err := shelf(j.dir, logSuffix)
	if err != nil {
		return nil, err
	}
	if id == "" {
		for _, f := range files {
			j.settled(f)
		}
		return j.all()
	}
	if i := slices.IndexFunc(files, func(f file) bool { return f.id == id }); i >= 0 {
		return []*run{j.settled(files[i])}, nil
	}
	r, err := j.adopt(id)
	return []*run{r}, err
}

// undoable includes a row that was found gone and has turned up again.
func (p *picker) undoable(e *entry) bool {
	return e.Status == plan.Done || e.Status == plan.Gone && e.isThere(p.disk)
}

// isThere reports that some member is where the run put it.
func (e *entry) isThere(disk *fsop.Disk) bool {
	for i, m := range e.row.Members {
		if now, err := disk.Stat(e.target(i)); err == nil && (m.Identity.SameFile(now) || fsop.Resembles(m.Identity, now)) {
			return true
		}
	}
	return false
}

func (p *picker) wholeRun(id string) ([]*entry, error) {
	if id == "" {
		return p.lastRun()
	}
	runs, err := p.scope(id)
	if err != nil {
		return nil, err
	}
	entries, err := p.restOf(runs[0])
	if err == nil && len(entries) == 0 {
		err = refuse(ErrNothing, "run %s has nothing left to undo; %s", id, seeHistory)
	}
	return entries, err
}

func (p *picker) restOf(r *run) (entries []*entry, err error) {
	for _, e := range slices.Backward(r.entries) {
		if p.undoable(e) {
			entries = append(entries, e)
		}
	}
	if len(entries) == 0 && r.damage != "" {
		return nil, refuse(errShape, "run %s cannot be undone, since %s; the file is kept, and --run names another run", r.id, r.damage)
	}
	return entries, nil
}

// lastRun stops at a damaged run, since the person does not mean the one before it.
func (p *picker) lastRun() ([]*entry, error) {
	files, err := shelf(p.dir, logSuffix)
	if err != nil {
		return nil, err
	}
	auto := ""
	for _, f := range files {
		r := p.settled(f)
		entries, err := p.restOf(r)
		if !r.auto && (len(entries) > 0 || err != nil) {
			return entries, err
		}
		if auto == "" && len(entries) > 0 {
			auto = r.id
		}
	}
	if auto != "" {
		return nil, refuse(ErrNothing, "nothing to undo but what a watch did; its last run goes back with --run %s", auto)
	}
	return nil, refuse(ErrNothing, "nothing to undo in %s; %s", p.root.Path(), seeHistory)
}

func (p *picker) row(id int) error {
	err := refuse(ErrUnknown, "no row %d was applied; %s", id, seeHistory)
	if len(p.runs) == 1 {
		err = refuse(ErrUnknown, "run %s has no row %d; %s", p.runs[0].id, id, seeHistory)
	}
	for _, r := range slices.Backward(p.runs) {
		if e := r.byID[id]; e != nil && e.Status != "" {
			err = refuse(ErrNothing, "row %d is %s, so there is nothing to undo; %s", id, statusWords(e.Status), seeHistory)
		}
	}
	for _, r := range p.runs {
		if e := r.byID[id]; e != nil && p.undoable(e) {
			p.chosen[e] = true
			return nil
		}
	}
	return err
}

func statusWords(status plan.Status) string {
	switch status {
	case plan.Failed:
		return "one that failed"
	case plan.Undone:
		return "already undone"
	}
	return string(status)
}
