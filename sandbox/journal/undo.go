package journal

import (
	"context"
	"errors"
	"fmt"

	"neaten/sandbox"
	"neaten/sandbox/internal/fsop"
	"neaten/sandbox/internal/scan"
	"neaten/sandbox/plan"
)

// Undoable lists what Undo would take back, in the order in which it would.
func (j *Journal) Undoable(pick Pick) ([]Entry, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	entries, err := j.pick(pick)
	return viewAll(entries), err
}

// Undo takes rows back, the last one first. A row that cannot go back is skipped, and can be tried again.
// Cancels and errors are as in Apply.
func (j *Journal) Undo(ctx context.Context, pick Pick, progress func(done, total int)) (Report, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	entries, err := j.pick(pick)
	if err != nil {
		return Report{Work: Undoing}, err
	}
	begin := record{Begin: Undoing, Alone: len(pick.Rows) > 0 || pick.File != ""}
	return j.revisit(&meter{ctx: ctx, total: len(entries), progress: progress}, begin, entries, (*session).undo)
}

// undo brings back every member that is still where the run left it, edited or not.
func (s *session) undo(e *entry) outcome {
	moves, missing, err := s.wayBack(e)
	if err == nil && len(moves) > 0 {
		err = s.carryBack(e, moves)
	}
	if err != nil {
		return outcome{Status: plan.Done, Error: err.Error()}
	}
	s.retract(e)
	switch {
	case missing == len(e.row.Members):
		return e.gone()
	case e.Half:
		return outcome{Status: plan.Undone, Error: "what a purge had left of it is back"}
	case missing > 0:
		return outcome{Status: plan.Undone, Error: fmt.Sprintf("%d of its files were no longer there; the others are back", missing)}
	}
	return outcome{Status: plan.Undone}
}

func (e *entry) gone() outcome {
	if e.bin != nil {
		return outcome{Status: plan.Gone, Error: "it is no longer in the trash, which was emptied or restored from"}
	}
	return outcome{Status: plan.Gone, Error: "it is no longer where neaten put it"}
}

// wayBack lists the moves that are left to make, and counts the members that are neither there nor back already.
func (s *session) wayBack(e *entry) (moves []fsop.Move, missing int, err error) {
	for _, move := range e.moves() {
		now, err := s.disk.Stat(move.To)
		if fsop.Missing(err) {
			if err = s.disk.Mend(move); err == nil {
				now, err = s.disk.Stat(move.To)
			}
		}
		there := err == nil && now.Type == move.Is.Type && (now.Type != scan.Folder || fsop.Resembles(move.Is, now))
		if err != nil && !fsop.Missing(err) {
			return nil, 0, err
		}
		if !there || !move.Is.SameFile(now) {
			by := s.displacer(e, move.To)
			if by != nil && by.took(move.To.Path) { // even if that brought it home: undoing it later would take it away again
				return nil, 0, by.comesFirst("it")
			}
			if s.isBack(move) {
				continue
			}
			// An editor's save gives a file a new identity, but so does another file that took the name.
			there = there && by == nil
		}
		if move.Is = now; there {
			moves = append(moves, move.Back())
		} else {
			missing++
		}
	}
	return moves, missing, nil
}

// isBack reports that the person, or the desktop's trash, got there first.
func (s *session) isBack(move fsop.Move) bool {
	now, err := s.disk.Stat(move.From)
	if err != nil {
		return false
	}
	_, err = s.disk.Stat(move.To)
	return move.Is.Unchanged(now) || fsop.Missing(err) && (move.Is.SameFile(now) || fsop.Resembles(move.Is, now))
}

// displacer finds the later row that stands between an entry and what it left at a place in the root.
func (s *session) displacer(e *entry, at fsop.Place) *entry {
	if e.bin != nil {
		return nil
	}
	return s.history().next(e, at.Path)
}

func (s *session) history() *timeline {
	if s.others == nil {
		runs, _ := s.all() // a run that cannot be listed explains nothing
		s.others = newTimeline(runs)
	}
	return s.others
}

// took reports that the row still stands, and has moved or trashed what was at this path.
func (e *entry) took(path sandbox.Path) bool {
	_, ok := e.memberOver(path)
	return ok && e.Status == plan.Done
}

func (e *entry) comesFirst(what string) error {
	verb := "moved"
	if e.bin != nil {
		verb = "trashed"
	}
	return fmt.Errorf("row %d of run %s has %s %s since; undo that first", e.row.ID, e.run.id, verb, what)
}

// carryBack makes the old folder again if the person has removed it.
func (s *session) carryBack(e *entry, moves []fsop.Move) error {
	for _, move := range moves {
		// Later rows know a moved folder by its new path, and would lose their way if it went back before them.
		if e.bin == nil && move.Is.Type == scan.Folder {
			if by := s.history().lastInside(e, move.From.Path); by != nil {
				return by.comesFirst("some of its contents")
			}
		}
	}
	if home := e.row.Path().Folder(); home != "" {
		_, err := s.disk.Stat(s.place(home))
		if fsop.Missing(err) {
			if by := s.history().next(e, home); by != nil && by.took(home) {
				return by.comesFirst("its old folder")
			}
			err = s.makeFolder(home)
		}
		if err != nil {
			return fmt.Errorf("its old folder cannot be used: %w", err)
		}
	}
	err := s.carry(moves)
	if errors.Is(err, errSplit) {
		return errors.New("only part of it is back; undo again for the rest")
	}
	return err
}
