package advice

import (
	"cmp"
	"iter"
	"maps"
	"math/bits"
	"slices"

	"neaten/sandbox"
)

// likeness is what look-alikes share.
type likeness struct {
	name string
	size int64
}

// original takes off the bare numbers that Finder and Safari give a copy, as in "a 2.pdf" and a-1.pdf. Such a number
// counts only if there is a file of the same size without it.
func (l likeness) original(all map[likeness][]sandbox.Path) likeness {
	for {
		plain, ok := cutBareNumber(l.name)
		if !ok || all[likeness{plain, l.size}] == nil {
			return l
		}
		l.name = plain
	}
}

// lookAlikes keeps four bytes for each of a million files, and goes back only to those whose hash recurs.
func lookAlikes(top sandbox.Folder) (groups [][]sandbox.Path) {
	alike, inodes := map[likeness][]sandbox.Path{}, map[uint64]bool{}
	for folder, e := range candidates(top) {
		if mayBeJunk(e) || e.Name[0] == '.' || inodes[e.Identity().Inode] {
			continue
		}
		if inode, linked := linkedInode(e); linked {
			inodes[inode] = true
		}
		key := likenessOf(e.Name, e.Bytes())
		alike[key] = append(alike[key], folder.Join(e.Name))
	}
	for key, paths := range alike {
		if original := key.original(alike); original != key {
			alike[original], alike[key] = append(alike[original], paths...), paths[:0] // it stays, as a step for its own copies
		}
	}
	groups = slices.Collect(maps.Values(alike))
	groups = slices.DeleteFunc(groups, func(group []sandbox.Path) bool { return len(group) < 2 })
	for _, group := range groups {
		slices.Sort(group)
	}
	slices.SortFunc(groups, func(a, b []sandbox.Path) int { return cmp.Compare(a[0], b[0]) })
	return groups
}

// hashed is a folder with a hash for each of its files that has content.
type hashed struct {
	folder sandbox.Folder
	hashes []uint32
}

func hasContent(e sandbox.Entry) bool { return e.IsFile() && e.Bytes() > 0 }

// candidates yields the files whose hash recurs, each with its folder.
func candidates(top sandbox.Folder) iter.Seq2[sandbox.Path, sandbox.Entry] {
	folders, all := hashTree(top)
	recurs := recurring(all)
	return func(yield func(sandbox.Path, sandbox.Entry) bool) {
		for _, f := range folders {
			if !slices.ContainsFunc(f.hashes, recurs) {
				continue
			}
			next := 0
			for e := range f.folder.Entries() {
				if !hasContent(e) {
					continue
				}
				next++
				if recurs(f.hashes[next-1]) && !yield(f.folder.Path, e) {
					return
				}
			}
		}
	}
}

func hashTree(top sandbox.Folder) (folders []hashed, all []uint32) {
	all = make([]uint32, 0, top.Files())
	top.Walk(func(folder sandbox.Folder) bool {
		if folder.IsSealed() {
			return false
		}
		start := len(all)
		for e := range folder.Entries() {
			if hasContent(e) {
				all = append(all, hashOf(e.Name, e.Bytes()))
			}
		}
		folders = append(folders, hashed{folder, all[start:]})
		return true
	})
	return folders, all
}

// hashOf is FNV-1a over the size and the plain stem, blind to ASCII case and to bare numbers.
func hashOf(name string, size int64) uint32 {
	const prime = 1099511628211
	stem, hash := unmark(name).stem, uint64(size)*prime
	for bare := trimBareNumber(stem); bare != stem; bare = trimBareNumber(stem) {
		stem = bare
	}
	for i := range len(stem) {
		hash = (hash ^ uint64(stem[i]|0x20)) * prime
	}
	return uint32(hash * 0x9e3779b97f4a7c15 >> 32)
}

// recurring returns a test for the hashes that occur more than once.
// A bitmap first rules out nine in ten, for a fraction of what a map or a sort of them all would cost.
func recurring(hashes []uint32) func(uint32) bool {
	bitmap := make([]struct{ once, twice uint64 }, 1<<bits.Len(uint(len(hashes)/8)))
	mask := uint32(len(bitmap) - 1)
	for _, hash := range hashes {
		word := &bitmap[hash>>6&mask]
		word.twice |= word.once & (1 << (hash & 63))
		word.once |= 1 << (hash & 63)
	}
	var maybe []uint32
	for _, hash := range hashes {
		if bitmap[hash>>6&mask].twice&(1<<(hash&63)) != 0 {
			maybe = append(maybe, hash)
		}
	}
	slices.Sort(maybe)
	twice := map[uint32]bool{}
	for i := 1; i < len(maybe); i++ {
		if maybe[i] == maybe[i-1] {
			twice[maybe[i]] = true
		}
	}
	return func(hash uint32) bool { return twice[hash] }
}
