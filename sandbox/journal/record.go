package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"runtime"
	"sync"

	"neaten/sandbox"
	"neaten/sandbox/internal/fsop"
	"neaten/sandbox/plan"
)

// format rises when an older neaten could misread a run. Every later release must read this one.
const format = 1

// record is one line of a run's file. docs/safety.md describes each kind.
type record struct {
	// The first line.
	Format int          `json:"format,omitempty"`
	Root   sandbox.Path `json:"root,omitempty"`
	Auto   bool         `json:"auto,omitempty"`
	// Trashes reports that the run has trash rows.
	Trashes bool `json:"trashes,omitempty"`

	// Begin and End enclose one apply, undo or purge, of Total rows.
	Begin Work `json:"begin,omitempty"`
	Total int  `json:"total,omitempty"`
	Alone bool `json:"alone,omitempty"`
	End   bool `json:"end,omitempty"`

	// Intents. A trash row's members go to Bin under Names. Make lists folders that are about to be made,
	// and Try rows that are about to be undone or purged.
	Row   *plan.Row      `json:"row,omitempty"`
	Bin   *fsop.Bin      `json:"bin,omitempty"`
	Names []sandbox.Path `json:"names,omitempty"`
	Make  []sandbox.Path `json:"make,omitempty"`
	Try   []int          `json:"try,omitempty"`

	// Outcomes.
	Rows []int `json:"rows,omitempty"`
	outcome
	Made *made `json:"made,omitempty"`

	// At is in Unix nanoseconds.
	At int64 `json:"at,omitempty"`
}

// outcome is what became of an intent. The zero value is that it was not reached.
type outcome struct {
	Status  plan.Status `json:"status,omitempty"`
	Error   string      `json:"error,omitempty"`
	Differs bool        `json:"differs,omitempty"`
	Half    bool        `json:"half,omitempty"`
	Freed   int64       `json:"freed,omitempty"`
}

// made is a folder that neaten made, and so may remove once it is empty.
type made struct {
	Path sandbox.Path     `json:"path"`
	Is   sandbox.Identity `json:"id"`
}

var errShape = errors.New("not a record")

// validate keeps a damaged line from naming anything outside the root or the bin.
func (r *record) validate() error {
	ok := r.Made == nil || r.Made.Path.Valid()
	for _, path := range r.Make {
		ok = ok && path.Valid()
	}
	if r.Row != nil {
		ok = ok && r.Row.Validate() == nil
		if r.Row.Action == plan.Trash {
			ok = ok && r.Bin != nil && r.Bin.Valid() && len(r.Names) == len(r.Row.Members)
		}
	}
	for _, name := range r.Names {
		ok = ok && name.Valid() && name.Folder() == ""
	}
	switch r.Status {
	case "", plan.Done, plan.Failed, plan.Undone, plan.Purged, plan.Gone:
	default:
		ok = false
	}
	if !ok || r.Begin != "" && r.Begin != Applying && r.Begin != Undoing && r.Begin != Purging {
		return errShape
	}
	return nil
}

func encode(records []*record) []byte {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, r := range records {
		_ = encoder.Encode(r) // a record holds nothing that can fail to encode
	}
	return lines.Bytes()
}

// decode leaves nil for a damaged line. It uses every core, since decoding is most of the cost of reading a large run.
func decode(lines [][]byte) []*record {
	records := make([]*record, len(lines))
	share := max(len(lines)/runtime.GOMAXPROCS(0)+1, 256)
	var workers sync.WaitGroup
	for from := 0; from < len(lines); from += share {
		workers.Go(func() {
			for i := from; i < min(from+share, len(lines)); i++ {
				if r := new(record); json.Unmarshal(lines[i], r) == nil && r.validate() == nil {
					records[i] = r
				}
			}
		})
	}
	workers.Wait()
	return records
}
