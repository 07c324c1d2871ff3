package session

import (
	"time"

	"neaten/agent"
	"neaten/sandbox"
	"neaten/sandbox/journal"
	"neaten/sandbox/plan"
	"neaten/tools"
	"neaten/trace"
)

// Event is something that a Live session reports. This file lists those that can come at any time, and requests.go
// has the answers beside their requests. An event never overtakes the PlanChanged and the Status that lead up to it.
type Event interface{ isEvent() }

type event struct{}

func (event) isEvent() {}

// Job is long work on the disk. One runs at a time.
type Job int

// The jobs.
const (
	NoJob Job = iota
	Scanning
	Comparing
	Applying
	Undoing
	Purging
)

// ChangesDisk reports whether the job is a run of the journal.
func (j Job) ChangesDisk() bool { return j == Applying || j == Undoing || j == Purging }

// TurnState says what the agent is doing.
type TurnState int

// A turn is queued while the scan or an earlier turn has yet to end.
const (
	NoTurn TurnState = iota
	TurnQueued
	TurnRunning
	TurnStopping
)

// Status is the state of the session. Each one replaces the last.
type Status struct {
	event
	// Snapshot is nil until the first scan has ended.
	Snapshot *sandbox.Snapshot
	// SaveErr says why changes to the plan are no longer being saved.
	SaveErr error

	Job         Job
	JobStopping bool
	// Done and Total count rows for a run, and bytes for a comparison. A scan counts entries, and has no total.
	Done, Total int64
	// Activity is set during a run that copies to another volume, or waits for another neaten.
	Activity journal.Activity

	Turn        TurnState
	TurnStarted time.Time
	// Tidied is set once a request for the usual tidy has been finished, until the next undo.
	Tidied bool

	Model agent.Info
	// Usage is what this chat has spent, and TotalUsage adds the chats before it.
	Usage, TotalUsage trace.Usage
}

// Loaded reports whether the first scan has ended.
func (s Status) Loaded() bool { return s.Snapshot != nil }

// Busy reports whether a job or a turn is under way.
func (s Status) Busy() bool { return s.Job != NoJob || s.Turn != NoTurn }

// Stoppable reports whether a Stop request has something to stop.
func (s Status) Stoppable() bool { return s.Turn != NoTurn || s.Job == Comparing }

// Now is the moment that ages count from.
func (s Status) Now() time.Time {
	if s.Loaded() {
		return s.Snapshot.Now()
	}
	return time.Now()
}

type (
	// PlanChanged holds the rows that are new or have changed since the last one, withdrawn rows too.
	PlanChanged struct {
		event
		Rows []*plan.Row
	}
	// LeftAloneChanged lists all the items that no row is about.
	LeftAloneChanged struct {
		event
		Items []tools.Left
	}
	// TrashChanged counts what neaten has in the trash from this root.
	TrashChanged struct {
		event
		Items int
		Bytes int64
	}
	// Traced is an event of the trace, or a piece of an answer that is streaming in.
	Traced struct {
		event
		Event trace.Event
	}
	// LoadFailed says that the root or its plan could not be read. Nothing more can be done with the session.
	LoadFailed struct {
		event
		Err error
	}
	// WatchFailed says that files which come and go will not be noticed.
	WatchFailed struct {
		event
		Err error
	}
	// Refreshed follows a change in the folder that added rows to the plan.
	Refreshed struct {
		event
		Added int
	}
	// OutsideRowsFound says that the saved plan has undecided rows from outside agents.
	OutsideRowsFound struct {
		event
		Agents []string
		Rows   int
	}
	// TurnEnded says how the agent's work on a request ended.
	TurnEnded struct {
		event
		Request string
		Turn    Turn
		// Survey comes with the first turn that is finished.
		Survey *tools.Survey
		// NotedRules comes with it, and counts the rules that have a note.
		NotedRules int
	}
	// Compared ends a comparison. Added counts the duplicates that it proposed.
	Compared struct {
		event
		Added   int
		Stopped bool
	}
	// RunStarted says that an apply, an undo or a purge has begun.
	RunStarted struct{ event }
	// RunEnded holds what the journal recorded. With an error, that is what it recorded before the error.
	RunEnded struct {
		event
		Report journal.Report
		Err    error
	}
	// Failed is an error that the person should see.
	Failed struct {
		event
		Err error
	}
	// Panicked carries a panic and its stack to the reader, who can restore the terminal before the program ends.
	Panicked struct {
		event
		Err error
	}
	// Handled is the last event of every call to Live.Do.
	Handled struct{ event }
)

// HasReport reports whether the run got far enough to say what it did.
func (e RunEnded) HasReport() bool { return len(e.Report.Entries) > 0 || e.Err == nil }
