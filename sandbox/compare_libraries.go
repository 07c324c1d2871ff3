package sandbox

import "slices"

// ExactIn returns, for the files directly in the root, a file in the library that has the same bytes, and whether that
// library's contents were compared at all.
func (s *Snapshot) ExactIn(library Library) (copies map[Path]Path, compared bool) {
	tree, err := s.In(library)
	if err != nil || s.exact == nil || !slices.Contains(s.exact.libraries, library) {
		return nil, false
	}
	copies = map[Path]Path{}
	for _, group := range s.exact.groups {
		at := slices.IndexFunc(group, func(file candidate) bool { return file.library == library && file.isUnchangedIn(tree) })
		for _, file := range group {
			if at >= 0 && file.library == "" && file.path.Folder() == "" {
				copies[file.path] = group[at].path
			}
		}
	}
	return copies, true
}

// openLibraries opens those that can be read. The caller closes them.
func (s *Snapshot) openLibraries() map[Library]*Root {
	roots := map[Library]*Root{}
	for _, l := range s.libraries {
		if l.Snapshot == nil {
			continue
		}
		if root, err := l.Snapshot.Reopen(); err == nil {
			roots[l.Library] = root
		}
	}
	return roots
}

// filedCandidates returns, by size, the libraries' files that are as large as one directly in the root.
// A copy in a bin or a cache may vanish, and so is left out.
func (s *Snapshot) filedCandidates(libraries map[Library]*Root) map[int64][]candidate {
	if len(libraries) == 0 {
		return nil
	}
	loose, bySize := map[int64]bool{}, map[int64][]candidate{}
	for e := range s.Top().Entries() {
		if e.IsFile() {
			loose[e.raw.Size] = true
		}
	}
	for _, l := range s.libraries {
		if libraries[l.Library] == nil {
			continue
		}
		l.Snapshot.eachComparable(func(folder Folder, e Entry) {
			if loose[e.raw.Size] && !IsTransient(folder.Path) && !s.NamedProtection(folder, e).Secret() {
				bySize[e.raw.Size] = append(bySize[e.raw.Size], candidate{l.Library, folder.Path.Join(e.Name), e.Identity()})
			}
		})
	}
	return bySize
}
