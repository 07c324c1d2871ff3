// Package journal carries out approved rows, and takes them back.
package journal

import (
	"context"
	"errors"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// ErrHeld matches the error of an Open that another neaten is in the way of.
var ErrHeld = errors.New("another neaten is using the folder")

// ErrNothing matches the error of an undo that finds nothing to take back.
var ErrNothing = errors.New("nothing to undo")

// ErrUnknown matches the error for a run, a row or a pattern that the journal does not know.
var ErrUnknown = errors.New("not in the journal")

// Options say where things are kept.
type Options struct {
	// State is neaten's own state folder, and Data is $XDG_DATA_HOME, which holds the home trash.
	State, Data string
	// Holder is the command, as another neaten is told it.
	Holder string
}

// Journal is the right to change one root. Its methods may be called from any goroutine, and wait for each other.
type Journal struct{}

// Pick chooses what to undo. The zero value is the last run that has something to undo and is not Auto.
type Pick struct {
	Run string
	// Rows are looked for in all runs, unless Run is set.
	Rows []int
	// File is a glob. It takes back all that was done to the files that it matches, the last thing first.
	File string
}

// PurgePick chooses among what is in the trash. The zero value is everything.
type PurgePick struct {
	Run string
	// OlderThan counts from the time of trashing.
	OlderThan time.Duration
}

// Open takes the root's lock, finds or makes its state folder, and settles whatever a crash cut short.
func Open(root *sandbox.Root, opts Options) (*Journal, error) { return nil, errors.ErrUnsupported }

// Dir is the root's state folder.
func (j *Journal) Dir() string { return "" }

// Recovered reports the work that Open found cut short.
func (j *Journal) Recovered() []Report { return nil }

// Close gives up the lock.
func (j *Journal) Close() error { return nil }

// Runs lists the root's runs, newest first.
func (j *Journal) Runs() ([]Run, error) { return nil, nil }

// Apply carries out the approved rows as one run. A cancel is no error: the report is Interrupted.
// An error means that the journal could not be written, and the report then holds what was done before.
func (j *Journal) Apply(ctx context.Context, rows []*plan.Row, auto bool, progress func(done, total int)) (Report, error) {
	return Report{}, errors.ErrUnsupported
}

// Undoable lists what Undo would take back.
func (j *Journal) Undoable(pick Pick) ([]Entry, error) { return nil, errors.ErrUnsupported }

// Undo takes rows back.
func (j *Journal) Undo(ctx context.Context, pick Pick, progress func(done, total int)) (Report, error) {
	return Report{}, errors.ErrUnsupported
}

// Trashed lists what is really still in the trash.
func (j *Journal) Trashed(pick PurgePick) ([]Entry, error) { return nil, errors.ErrUnsupported }

// Purge removes the confirmed entries for good.
func (j *Journal) Purge(ctx context.Context, confirmed []Entry, progress func(done, total int)) (Report, error) {
	return Report{}, errors.ErrUnsupported
}

// InTrash counts the root's items that are still in the trash, and their bytes. It reads only runs that trashed something.
func (j *Journal) InTrash() (items int, bytes int64) { return 0, 0 }

// StateDir finds the root's state folder without the lock, and writes nothing. It is empty if there is none.
func StateDir(state string, root *sandbox.Root) string { return "" }

// History lists the runs of a root, or of every root if it is nil, newest first. It takes no lock and writes nothing.
func History(state string, root *sandbox.Root) ([]Run, error) { return nil, nil }

// Find lists the entries that match words or a glob, newest first, each saying where its file is now.
func Find(runs []Run, text string) []Entry { return nil }
