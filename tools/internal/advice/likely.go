package advice

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"neaten/sandbox"
)

// likeness is what look-alikes share.
type likeness struct {
	name string
	size int64
}

// lookAlikes walks twice, so that a million files cost a hash each and only the few whose hash recurs are kept.
func lookAlikes(top sandbox.Folder) (groups [][]sandbox.Path) {
	hashes := make([]uint32, 0, top.Files())
	eachFile(top, func(_ sandbox.Folder, e sandbox.Entry) { hashes = append(hashes, hashOf(e)) })
	recurs, next := recurring(hashes), 0
	at, inodes := map[likeness]int{}, map[uint64]bool{}
	eachFile(top, func(folder sandbox.Folder, e sandbox.Entry) {
		if next++; !recurs(hashes[next-1]) || mayBeJunk(e) || e.Name[0] == '.' || inodes[e.Identity().Inode] {
			return
		}
		if e.IsLinked() {
			inodes[e.Identity().Inode] = true
		}
		plain := unmark(e.Name)
		key := likeness{strings.ToLower(plain.stem + plain.ext), e.Bytes()}
		if _, ok := at[key]; !ok {
			at[key], groups = len(groups), append(groups, nil)
		}
		groups[at[key]] = append(groups[at[key]], folder.Path.Join(e.Name))
	})
	groups = slices.DeleteFunc(groups, func(group []sandbox.Path) bool { return len(group) < 2 })
	for _, group := range groups {
		slices.Sort(group)
	}
	slices.SortFunc(groups, func(a, b []sandbox.Path) int { return cmp.Compare(a[0], b[0]) })
	return groups
}

// eachFile visits the files that are not empty, outside sealed folders.
func eachFile(top sandbox.Folder, visit func(sandbox.Folder, sandbox.Entry)) {
	top.Walk(func(folder sandbox.Folder) bool {
		if folder.Sealed != "" {
			return false
		}
		for e := range folder.Entries() {
			if e.IsFile() && e.Bytes() > 0 {
				visit(folder, e)
			}
		}
		return true
	})
}

// hashOf is FNV-1a over the size and the plain stem, blind to ASCII case.
func hashOf(e sandbox.Entry) uint32 {
	const prime = 1099511628211
	stem, hash := unmark(e.Name).stem, uint64(e.Bytes())*prime
	for i := range len(stem) {
		hash = (hash ^ uint64(stem[i]|0x20)) * prime
	}
	return uint32(hash * 0x9e3779b97f4a7c15 >> 32)
}

// recurring returns a test that is true of every hash that occurs twice, and of a few others.
func recurring(hashes []uint32) func(uint32) bool {
	words := 1 << bits.Len(uint(len(hashes)/2))
	once, twice := make([]uint64, words), make([]uint64, words)
	place := func(hash uint32) (int, uint64) { return int(hash>>6) & (words - 1), 1 << (hash & 63) }
	for _, hash := range hashes {
		word, bit := place(hash)
		twice[word] |= once[word] & bit
		once[word] |= bit
	}
	return func(hash uint32) bool {
		word, bit := place(hash)
		return twice[word]&bit != 0
	}
}
