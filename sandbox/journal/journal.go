// Package journal carries out approved rows, and takes them back. It is the only package that changes a root or a library.
//
// Three invariants give the order of every write:
//
//   - Nothing on the disk changes before its intent is synced to the run's file.
//   - No outcome is written before the folders that it speaks of are synced.
//   - Whatever lies between an intent and its outcome can be worked out from the disk, by identity.
//
// So a crash leaves at most one batch in doubt, and the next Open settles it.
package journal

import (
	"errors"
	"sync"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/internal/fsop"
	"neaten/sandbox/internal/store"
)

var (
	// ErrHeld matches the error of an Open that another neaten is in the way of.
	ErrHeld = store.ErrHeld
	// ErrNothing matches the error of an undo that finds nothing to take back.
	ErrNothing = errors.New("nothing to undo")
	// ErrUnknown matches the error for a run, a row or a pattern that the journal does not know.
	ErrUnknown = errors.New("not in the journal")

	errClosed = errors.New("the journal is closed")
)

// Holder names the neaten that is in the way, without any path, for an error that matches ErrHeld.
func Holder(err error) string {
	if held, ok := errors.AsType[store.HeldError](err); ok {
		return held.Error()
	}
	return "another neaten"
}

// LockName is a short file name that is the same for all who lock the root at this real path.
func LockName(root string) string { return store.Digest(root) }

// Options say where things are kept.
type Options struct {
	// State is neaten's own state folder, and Data is $XDG_DATA_HOME, which holds the home trash.
	State, Data string
	// Holder is the command, as another neaten is told it.
	Holder string
	// Brief promises to close within moments, so that another neaten waits for the lock and does not give up.
	Brief bool

	// hook, now and batch are for tests.
	hook  fsop.Hook
	now   func() time.Time
	batch int
}

// Journal is the right to change one root. Its methods may be called from any goroutine, and wait for each other.
type Journal struct {
	root *sandbox.Root
	opts Options
	dir  string

	mu        sync.Mutex
	lock      *store.Lock
	recovered []Report
	// loaded has the runs that were read or written. Under the lock, nobody else changes them.
	loaded    map[string]*run
	protected []sandbox.Library

	meter meter
}

// Open takes the root's lock, finds or makes its state folder, and settles whatever a crash cut short.
func Open(root *sandbox.Root, opts Options) (*Journal, error) {
	if opts.now == nil {
		opts.now = time.Now
	}
	j := &Journal{root: root, opts: opts, loaded: map[string]*run{}}
	if err := j.lockHome(); errors.Is(err, ErrHeld) {
		return nil, err
	} else if err != nil {
		return nil, cannotWrite(err, 0)
	}
	if err := j.recover(); err != nil {
		j.lock.Release()
		return nil, err
	}
	j.prune()
	j.shareReserve()
	return j, nil
}

func (j *Journal) lockHome() (err error) {
	if j.opts.State == "" {
		return errors.New("there is no state folder")
	}
	take := store.Take
	if j.opts.Brief {
		take = store.TakeBriefly
	}
	j.lock, err = take(j.opts.State, j.root.Path(), j.opts.Holder)
	if err != nil {
		return err
	}
	root := store.RootOf(j.root)
	home, _, err := store.FindHome(j.opts.State, root)
	j.dir = home.Dir
	if err == nil {
		err = store.MakeFolder(home.Dir)
	}
	if err == nil {
		err = j.lock.Extend(home.Dir)
	}
	if err == nil {
		err = home.Claim(root)
	}
	if err != nil {
		j.lock.Release()
	}
	return err
}

// cannotWrite explains why the journal could not be written for work on so many rows.
func cannotWrite(err error, rows int) error {
	const bytesPerRow, least = 1000, 1_000_000
	advice := "set XDG_STATE_HOME to a folder that you may write to"
	if fsop.NoSpace(err) {
		advice = "free " + sandbox.FormatSize(least+int64(rows)*bytesPerRow) + " on that disk, or set XDG_STATE_HOME to a folder on another"
	}
	return hint.Errorf(advice, "cannot write the journal: %w", err)
}

// Dir is the root's state folder.
func (j *Journal) Dir() string { return j.dir }

// Recovered reports the work that Open found cut short, and any that a failed write has cut short since.
func (j *Journal) Recovered() []Report {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.recovered[:len(j.recovered):len(j.recovered)]
}

// Close gives up the lock, once the work under way has ended.
func (j *Journal) Close() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.lock != nil {
		j.lock.Release()
	}
	j.lock = nil
	return nil
}

// Runs lists the root's runs, newest first.
func (j *Journal) Runs() ([]Run, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	runs, err := j.all()
	return views(runs), err
}

// ready comes before every change: the lock is still ours, and nothing is in doubt.
func (j *Journal) ready() error {
	if j.lock == nil {
		return errClosed
	}
	return j.recover()
}

func (j *Journal) load(f file) *run {
	if j.loaded[f.id] == nil {
		j.loaded[f.id] = f.read(j.root.Path())
	}
	return j.loaded[f.id]
}

// loadRecovered also catches an unfinished run whose mark is lost, as in a state folder that was restored from a backup.
func (j *Journal) loadRecovered(f file) *run {
	if !j.load(f).work.open {
		return j.load(f)
	}
	if err := f.mark(busyMark); err == nil {
		_ = j.recover() // the run stays busy, and the next change reports why
	}
	return j.load(f)
}

// all reads every run, newest first.
func (j *Journal) all() (runs []*run, err error) {
	files, err := runFiles(j.dir, logSuffix)
	for _, f := range files {
		runs = append(runs, j.load(f))
	}
	return runs, err
}

func (j *Journal) openDisk() (*fsop.Disk, error) {
	if err := j.root.InPlace(); err != nil {
		return nil, err
	}
	disk, err := fsop.Open(j.root.Path(), j.root.Identity(), j.opts.hook)
	if err != nil {
		return nil, hint.Errorf("start neaten again on the folder that you mean", "cannot use %s: %w", j.root.Path(), err)
	}
	return disk, nil
}
