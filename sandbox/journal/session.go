package journal

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"neaten/sandbox"
	"neaten/sandbox/internal/fsop"
	"neaten/sandbox/internal/store"
	"neaten/sandbox/plan"
)

// batchSize rows share their syncs. Each is still checked just before it moves, so a larger batch risks nothing more.
const batchSize = 2048

// session is one work on one run's file.
type session struct {
	*Journal
	run  *run
	disk *fsop.Disk
	log  *store.Log
	// queue holds the records that the next commit writes.
	queue []*record
	// others is the whole history, read only when a file is not where this run left it.
	others *timeline
}

// meter counts rows through a call, which may span runs.
type meter struct {
	ctx         context.Context
	done, total int
	progress    func(done, total int)
}

func (m *meter) tick() {
	if m.done++; m.progress != nil {
		m.progress(m.done, m.total)
	}
}

// start marks the run as busy for good before anything is written to it.
func (j *Journal) start(r *run) (*session, error) {
	disk, err := j.openDisk()
	if err != nil {
		return nil, err
	}
	s := &session{Journal: j, run: r, disk: disk}
	if err := s.openLog(); err != nil {
		s.close()
		return nil, cannotWrite(err)
	}
	return s, nil
}

func (s *session) openLog() (err error) {
	if err := s.opts.hook.Ask("open journal", ""); err != nil {
		return err
	}
	if err := store.MakeFolder(s.run.dir); err != nil {
		return err
	}
	if err := s.run.mark(busyMark); err != nil {
		return err
	}
	if s.log, err = store.OpenLog(s.run.path()); err != nil {
		return err
	}
	return store.SyncFolder(s.run.dir)
}

func (s *session) close() {
	s.disk.Close()
	if s.log != nil {
		_ = s.log.Close() // all that counts was synced
	}
}

func (s *session) note(r *record) { s.queue = append(s.queue, r) }

// conclude queues an outcome. Neighbours with the same one share a line.
func (s *session) conclude(e *entry, o outcome) {
	if n := len(s.queue); n > 0 && s.queue[n-1].Rows != nil && s.queue[n-1].outcome == o && o.Freed == 0 {
		s.queue[n-1].Rows = append(s.queue[n-1].Rows, e.row.ID)
		return
	}
	s.note(&record{Rows: []int{e.row.ID}, outcome: o, At: s.opts.now().UnixNano()})
}

// commit makes the changes so far durable, then the queue. After an error the session must end.
func (s *session) commit() error {
	if err := s.disk.Sync(); err != nil {
		return fmt.Errorf("cannot sync the changed folders: %w; check that disk, then run neaten again", err)
	}
	if err := s.write(encode(s.queue)); err != nil {
		return cannotWrite(err)
	}
	for _, r := range s.queue {
		s.run.replay(r)
	}
	s.queue = s.queue[:0]
	return nil
}

func (s *session) write(lines []byte) error {
	if err := s.opts.hook.Ask("append", ""); err != nil {
		return err
	}
	if err := s.log.Append(lines); err != nil {
		return err
	}
	if err := s.opts.hook.Ask("sync journal", ""); err != nil {
		return err
	}
	return s.log.Sync()
}

// carryOut takes rows a batch at a time: the intents, with the outcomes of the batch before; a sync; then the changes.
func (s *session) carryOut(m *meter, rows []*plan.Row, intend func([]*plan.Row), do func(*entry) outcome) error {
	for len(rows) > 0 && m.ctx.Err() == nil {
		batch := rows[:batchOf(rows, cmp.Or(s.opts.batch, batchSize))]
		rows = rows[len(batch):]
		intend(batch)
		if err := s.commit(); err != nil {
			return err
		}
		for _, row := range batch {
			var o outcome
			e := s.run.byID[row.ID]
			if m.ctx.Err() == nil {
				o = do(e)
			}
			if s.conclude(e, o); o.Status != "" {
				m.tick()
			}
		}
	}
	return nil
}

// batchOf ends a batch where the phase changes, so that no row in doubt has had its folder moved by another.
func batchOf(rows []*plan.Row, most int) int {
	n, first := 1, phase(rows[0])
	for n < min(len(rows), most) && phase(rows[n]) == first {
		n++
	}
	return n
}

// intendAgain is the intent for rows that the run already holds.
func (s *session) intendAgain(batch []*plan.Row) {
	r := &record{}
	for _, row := range batch {
		r.Try = append(r.Try, row.ID)
	}
	s.note(r)
}

// finish records the last outcomes, removes the folders that are no longer needed, and only then ends the work.
func (s *session) finish() error {
	if err := s.commit(); err != nil {
		return err
	}
	s.clearFolders()
	s.note(&record{End: true, At: s.opts.now().UnixNano()})
	if err := s.commit(); err != nil {
		return err
	}
	_ = s.log.Close() // Windows cannot remove an open file
	s.log = nil
	s.shelve(s.run)
	return nil
}

// shelve brings a run's marks up to date. One that reached no row leaves no trace.
func (j *Journal) shelve(r *run) {
	switch {
	case r.damage == "" && !r.any(func(e *entry) bool { return e.Status != "" }):
		delete(j.loaded, r.id)
		_ = os.Remove(r.path()) // if it stays, it is not listed
	case r.spent():
		_ = r.mark(spentMark) // without it the run is merely kept
	}
	r.unmark(busyMark)
}

// perform does one whole work on a run. If the journal fails on the way, it tries at once to settle what was in doubt.
func (j *Journal) perform(r *run, begin *record, rows []*plan.Row, do func(*session) error) (Report, error) {
	report := Report{Work: begin.Begin, Interrupted: true, NotReached: rows}
	s, err := j.start(r)
	if err != nil {
		return report, err
	}
	if r.started == 0 && len(r.entries) == 0 {
		s.note(&record{Format: format, Root: sandbox.Path(r.root), Auto: r.auto, Trashes: rows[0].Action == plan.Trash, At: begin.At})
	}
	s.note(begin)
	works := r.works
	if err = do(s); err == nil {
		err = s.finish()
	}
	s.close()
	if err != nil {
		delete(j.loaded, r.id)
		r = j.load(r.file)
		_, _ = j.settle(r) // if this fails too, the run stays busy and the next call tries again
	}
	if r.works > works {
		report = r.report(rows)
	}
	return report, err
}
