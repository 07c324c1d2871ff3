package journal

import (
	"maps"
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/internal/fsop"
	"neaten/sandbox/plan"
)

func (s *session) place(path sandbox.Path) fsop.Place {
	return fsop.Place{Base: s.run.root, Path: path}
}

// intendFolders records the folders that a destination lacks, since they are changes too.
func (a *applier) intendFolders(to sandbox.Path) {
	var missing []sandbox.Path
	for ; to != ""; to = to.Folder() {
		if _, seen := a.folders[to]; seen {
			break
		}
		a.folders[to] = false
		if _, err := a.disk.Stat(a.place(to)); err == nil {
			break
		} else if fsop.Missing(err) {
			missing = append(missing, to)
		}
	}
	if missing != nil {
		a.note(&record{Make: missing})
	}
}

func (s *session) makeFolder(path sandbox.Path) error {
	return s.disk.MakeFolder(s.place(path), 0o777, func(p fsop.Place, is sandbox.Identity) {
		s.note(&record{Made: &made{Path: p.Path, Is: is}})
	})
}

// clearFolders removes the folders that neaten made and the work leaves empty. It only ever uses rmdir.
func (s *session) clearFolders() {
	idle := map[sandbox.Path]bool{}
	for _, e := range s.run.work.tried {
		if e.bin != nil || e.Status == plan.Done {
			continue
		}
		for folder := e.row.To; folder != "" && !idle[folder]; folder = folder.Folder() {
			idle[folder] = true
		}
	}
	for _, folder := range slices.Backward(slices.Sorted(maps.Keys(idle))) {
		if s.disk.IsEmpty(s.place(folder)) && s.isOurs(folder) {
			_ = s.disk.RemoveEmpty(s.place(folder)) // an empty folder that stays harms nothing
		}
	}
	s.disk.ClearHolding(s.run.root)
}

// isOurs looks at other runs in an undo, since the last one to leave a folder need not be the one that made it.
func (s *session) isOurs(folder sandbox.Path) bool {
	now, err := s.disk.Stat(s.place(folder))
	madeIt := func(r *run) bool {
		is, ok := r.made[folder]
		return ok && err == nil && is.SameFile(now)
	}
	if madeIt(s.run) || s.run.work.kind != Undoing {
		return madeIt(s.run)
	}
	runs, _ := s.all() // a run that cannot be listed made nothing
	return slices.ContainsFunc(runs, madeIt)
}
