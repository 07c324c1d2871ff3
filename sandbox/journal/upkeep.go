package journal

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"neaten/sandbox/internal/fsop"
	"neaten/sandbox/plan"
)

const (
	// keptFor is how long a run stays in the history once it has nothing left to undo or purge.
	keptFor = 180 * 24 * time.Hour

	// The reserve is room that is set aside for the journal, since a purge is needed most when the disk is full.
	reserveFile = "reserve"
	reserveSize = 256 << 10
)

func (r *run) any(is func(*entry) bool) bool { return slices.ContainsFunc(r.entries, is) }

// spent reports a sound run with nothing left to undo or purge.
func (r *run) spent() bool {
	return r.damage == "" && !r.work.open && !r.any(func(e *entry) bool { return e.Status == plan.Done })
}

// prune reads only the runs that it is about to remove.
func (j *Journal) prune() {
	marked, _ := shelf(j.dir, spentMark) // recover has just listed the same folder
	for _, f := range marked {
		if info, err := os.Stat(f.with(spentMark)); err != nil || j.opts.now().Sub(info.ModTime()) < keptFor {
			continue
		}
		if r := f.read(j.root.Path()); r.spent() && !j.mayTurnUp(r) && os.Remove(f.path()) != nil {
			continue
		}
		f.unmark(spentMark)
	}
}

// mayTurnUp reports a run with a row that was found gone, and is not certainly so now.
func (j *Journal) mayTurnUp(r *run) bool {
	disk, err := j.openDisk()
	if err != nil {
		return true
	}
	defer disk.Close()
	return r.any(func(e *entry) bool {
		return e.Status == plan.Gone && slices.ContainsFunc(e.moves(), func(move fsop.Move) bool {
			_, err := disk.Stat(move.To)
			return !fsop.Missing(err)
		})
	})
}

func (j *Journal) spendReserve() { _ = os.Remove(filepath.Join(j.dir, reserveFile)) }

// keepReserve takes what room there is.
func (j *Journal) keepReserve() {
	path := filepath.Join(j.dir, reserveFile)
	if info, err := os.Stat(path); err != nil || info.Size() < reserveSize {
		_ = os.WriteFile(path, make([]byte, reserveSize), 0o600)
	}
}
