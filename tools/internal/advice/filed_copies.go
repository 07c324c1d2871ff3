package advice

import (
	"path/filepath"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/filing"
)

// findFiledCopies finds the loose files that a library has already. Once a library's contents have been compared, that
// decides; until then, the same size and name do. A library that is named as a bin or a cache keeps nothing for long enough to count.
func (s *search) findFiledCopies() {
	for _, library := range s.snapshot.Libraries() {
		if library.Snapshot == nil || sandbox.IsTransient(sandbox.Path(filepath.Base(string(library.Library)))) {
			continue
		}
		copies, compared := s.snapshot.ExactIn(library.Library)
		compared = compared && s.top.Path == ""
		if !compared {
			copies = lookAlikesIn(library.Snapshot, s.top)
		}
		if len(copies) == 0 {
			continue
		}
		for e := range s.top.Entries() {
			path := s.top.Path.Join(e.Name)
			if keeper, ok := copies[path]; ok {
				s.addFiledCopy(path, sandbox.Place{Library: library.Library, Path: keeper}, compared)
			}
		}
	}
}

// addFiledCopy asks for a look if the copy is on another volume, which may be a backup, or be taken away.
func (s *search) addFiledCopy(path sandbox.Path, keeper sandbox.Place, compared bool) {
	item, ok := s.snapshot.Item(path)
	if !ok || len(item.Members) > 1 || mayBeJunk(item.Members[0]) || path.Name()[0] == '.' {
		return
	}
	confidence, reason := duplicateEvidence(twin{item: item, entry: item.Members[0]}, keeper.Path.Name(), keeper.String(), compared)
	if !s.snapshot.SameVolume(keeper.Library) {
		confidence, reason = plan.Check, reason+"; that copy is on another volume"
	}
	s.add(plan.Proposal{
		Item: item, Category: plan.Duplicates, Confidence: confidence, Reason: reason, Keeper: keeper.Path, KeeperLibrary: keeper.Library, Equal: true,
	})
}

// lookAlikesIn returns, for the files directly in a folder, a file in the library with the same size and the same name
// but for a copy mark.
func lookAlikesIn(library *sandbox.Snapshot, loose sandbox.Folder) map[sandbox.Path]sandbox.Path {
	sizes := map[int64]bool{}
	for e := range loose.Entries() {
		sizes[e.Bytes()] = sizes[e.Bytes()] || hasContent(e)
	}
	filed := map[likeness]sandbox.Path{}
	library.Top().Walk(func(folder sandbox.Folder) bool {
		if !filing.IsOpen(library, folder) {
			return false
		}
		for e := range folder.Entries() {
			if e.IsFile() && sizes[e.Bytes()] {
				filed[likenessOf(e.Name, e.Bytes())] = folder.Path.Join(e.Name)
			}
		}
		return true
	})
	copies := map[sandbox.Path]sandbox.Path{}
	for e := range loose.Entries() {
		if keeper, ok := filed[likenessOf(e.Name, e.Bytes())]; ok && e.IsFile() && canBeKeeper(library, keeper) {
			copies[loose.Path.Join(e.Name)] = keeper
		}
	}
	return copies
}

func likenessOf(name string, size int64) likeness {
	plain := unmark(name)
	return likeness{strings.ToLower(plain.stem + plain.ext), size}
}

// hasSameName reports names that differ only in their case and their copy marks.
func hasSameName(a, b string) bool { return likenessOf(a, 0) == likenessOf(b, 0) }

func canBeKeeper(library *sandbox.Snapshot, path sandbox.Path) bool {
	item, ok := library.Item(path)
	return ok && !item.IsHeld() && !item.Named.Secret()
}
