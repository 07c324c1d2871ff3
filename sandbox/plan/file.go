package plan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/internal/store"
)

const (
	format   = 1
	fileName = "plan.jsonl"
	// The log is rewritten on opening once it has this many times the lines that it needs, and at least compactFrom.
	compactRatio = 4
	compactFrom  = 1000
	// writeEvery bounds the bytes of a change that are held in memory.
	writeEvery = 256 << 10
)

// record is one line of a saved plan. The first has Format; each of the others is a new row, a row's new state,
// or the end of a change.
type record struct {
	Format int  `json:"format,omitempty"`
	Row    *Row `json:"row,omitempty"`
	// Set lists the rows that State is for.
	Set   []int  `json:"set,omitempty"`
	State *State `json:"state,omitempty"`
	End   *end   `json:"end,omitempty"`
}

// end closes a change. Lines after the last one belong to a change that a crash cut short, and do not count.
type end struct {
	Revision  int  `json:"revision"`
	NextID    int  `json:"next_id"`
	Unsettled bool `json:"unsettled,omitempty"`
}

// file is where a plan is saved.
type file struct {
	path string
	log  *store.Log
	// err is the first failure to write. Nothing is appended after one; Close tries to save the plan whole.
	err error
}

// Saved reports whether dir holds a plan.
func Saved(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, fileName))
	return err == nil
}

// Open loads the plan in dir, a root's state folder, or starts one there. The caller must hold the root's lock,
// and Rebase before it proposes. With fresh, all rows and decisions are forgotten, and a damaged file is set aside.
func Open(dir string, fresh bool) (*Plan, error) {
	path := filepath.Join(dir, fileName)
	lines, err := store.ReadLog(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the saved plan: %w", err)
	}
	p, used, err := load(lines)
	if err != nil && !fresh {
		return nil, fmt.Errorf("%s: %w; `neaten plan --fresh` sets it aside and starts a new plan", path, err)
	}
	if err != nil {
		if err := os.Rename(path, path+".damaged"); err != nil {
			return nil, err
		}
	}
	p.trim(fresh)
	p.file = &file{path: path}
	behind := p.doubt()
	if fresh || behind || used == 0 || used < len(lines) || len(lines) > max(compactFrom, compactRatio*len(p.rows)) {
		p.file.err = p.file.replace(p.whole())
	}
	if p.file.err == nil {
		p.file.log, p.file.err = store.OpenLog(path)
	}
	return p, p.Err()
}

// kept reports whether a row is still of use after a restart. The journal has those that were carried out.
func (r *Row) kept() bool { return r.Live() || r.remembered() }

// trim drops the rows that are of no more use, and indexes the others.
func (p *Plan) trim(all bool) {
	undone := map[sandbox.Identity]bool{}
	p.rows = slices.DeleteFunc(p.rows, func(row *Row) bool {
		if all || row.Outcome != Undone || row.Decision == Rejected {
			return all || !row.kept()
		}
		key := memoryKey(row.Members[0].Identity) // one row is enough to remember that a file was undone
		again := undone[key]
		undone[key] = true
		return again
	})
	if all {
		p.revision++
	}
	p.index, p.change = newIndex(len(p.rows)), change{firstNew: p.nextID}
	for _, row := range p.rows {
		if row.Open() && len(p.rivals(row)) > 0 { // only an edit by hand gives an item two open rows
			row.Decision = Withdrawn
		}
		p.index.add(row)
		if row.Live() && row.Decision != "" {
			p.untold[row.ID] = true
		}
	}
}

func (p *Plan) whole() []byte {
	var lines bytes.Buffer
	encode(&lines, record{Format: format})
	for _, row := range p.rows {
		if row.kept() {
			encode(&lines, record{Row: row})
		}
	}
	encode(&lines, p.end())
	return lines.Bytes()
}

func (p *Plan) end() record {
	return record{End: &end{Revision: p.revision, NextID: p.nextID, Unsettled: p.unsettled}}
}

func encode(lines *bytes.Buffer, r record) {
	_ = json.NewEncoder(lines).Encode(r) // a record holds nothing that can fail to encode
}

// save appends a change. Neighbouring rows with one new state share a line, so a bulk decision is short.
func (p *Plan) save(c change) {
	if p.file == nil {
		return
	}
	var lines bytes.Buffer
	var sets []record
	for _, e := range c.before {
		row := p.row(e.id)
		switch n := len(sets); {
		case e.id >= c.firstNew:
			if encode(&lines, record{Row: row}); lines.Len() > writeEvery {
				p.file.append(&lines)
			}
		case n > 0 && *sets[n-1].State == row.State:
			sets[n-1].Set = append(sets[n-1].Set, e.id)
		default:
			sets = append(sets, record{Set: []int{e.id}, State: &row.State})
		}
	}
	for _, r := range append(sets, p.end()) {
		encode(&lines, r)
	}
	p.file.append(&lines)
	if p.file.err != nil && slices.ContainsFunc(c.before, p.endsApproval) {
		p.file.markBehind()
	}
}

func (f *file) append(lines *bytes.Buffer) {
	if f.err == nil {
		f.err = f.log.Append(lines.Bytes())
	}
	lines.Reset()
}

func (p *Plan) mark(unsettled bool) {
	if p.unsettled != unsettled {
		p.unsettled = unsettled
		p.save(change{})
	}
}

// Err reports that changes are no longer being saved. The plan in memory is whole all the same.
func (p *Plan) Err() error {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.file.fault()
}

func (f *file) fault() error {
	if f == nil || f.err == nil {
		return nil
	}
	return fmt.Errorf("cannot save the plan: %w; make room on that disk, or set XDG_STATE_HOME", f.err)
}

// Close ends saving. Changes were written as they came, so a kill loses none.
func (p *Plan) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	f := p.file
	if p.file = nil; f == nil || f.log == nil {
		return nil
	}
	if err := errors.Join(f.err, f.log.Close()); err != nil {
		f.err = f.replace(p.whole())
	}
	return f.fault()
}
