package plan

import (
	"iter"
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/internal/scan"
)

// index lets one row be checked against all the others at a cost that does not grow with the plan.
// All but memory cover the open rows only.
type index struct {
	sources map[sandbox.Path]int
	// targets are folded, and list their rows in the order of their ids.
	targets map[string][]int
	keepers map[sandbox.Path][]int
	// holding counts the sources and keepers beneath each folder, and receiving the moves into or beneath it.
	holding, receiving map[sandbox.Path]int
	// spellings gives each folder in receiving by its folded path.
	spellings map[string]sandbox.Path
	// memory lists rejected and undone rows by their file, wherever that is now.
	memory map[sandbox.Identity][]int
}

func newIndex(size int) index {
	return index{
		sources: make(map[sandbox.Path]int, size), targets: make(map[string][]int, size), keepers: map[sandbox.Path][]int{},
		holding: map[sandbox.Path]int{}, receiving: map[sandbox.Path]int{}, spellings: map[string]sandbox.Path{},
		memory: map[sandbox.Identity][]int{},
	}
}

func (s State) remembered() bool {
	return s.Decision == Rejected || s.Outcome == Undone && s.Decision != Withdrawn
}

// memoryKey changes when a file does, so that a rejection holds only while the file is as it was.
func memoryKey(id sandbox.Identity) sandbox.Identity {
	if id.Type == scan.Folder {
		id.Modified, id.Digest = 0, ""
	}
	return id
}

// above yields folder and the folders above it, without the root.
func above(folder sandbox.Path) iter.Seq[sandbox.Path] {
	return func(yield func(sandbox.Path) bool) {
		for folder != "" && yield(folder) {
			folder = folder.Folder()
		}
	}
}

func (x *index) add(row *Row) {
	if row.remembered() {
		insert(x.memory, memoryKey(row.Members[0].Identity), row.ID)
	}
	if !row.Open() {
		return
	}
	for _, m := range row.Members {
		x.sources[m.Path] = row.ID
		if row.Action == Move {
			insert(x.targets, sandbox.Fold(string(row.Target(m))), row.ID)
		}
	}
	if row.Keeper != nil {
		insert(x.keepers, row.KeeperPath(), row.ID)
	}
	x.count(row, 1)
}

func (x *index) remove(row *Row) {
	if row.remembered() {
		erase(x.memory, memoryKey(row.Members[0].Identity), row.ID)
	}
	if !row.Open() {
		return
	}
	for _, m := range row.Members {
		delete(x.sources, m.Path)
		if row.Action == Move {
			erase(x.targets, sandbox.Fold(string(row.Target(m))), row.ID)
		}
	}
	if row.Keeper != nil {
		erase(x.keepers, row.KeeperPath(), row.ID)
	}
	x.count(row, -1)
}

func (x *index) count(row *Row, by int) {
	for folder := range above(row.Path().Folder()) {
		x.holding[folder] += by
	}
	for folder := range above(row.KeeperPath().Folder()) {
		x.holding[folder] += by
	}
	for folder := range above(row.To) {
		x.receiving[folder] += by
		switch x.receiving[folder] {
		case 0:
			delete(x.spellings, sandbox.Fold(string(folder)))
		case by:
			x.spellings[sandbox.Fold(string(folder))] = folder
		}
	}
}

func insert[K comparable](lists map[K][]int, key K, id int) {
	list := lists[key]
	at, _ := slices.BinarySearch(list, id)
	lists[key] = slices.Insert(list, at, id)
}

func erase[K comparable](lists map[K][]int, key K, id int) {
	list := lists[key]
	if at, ok := slices.BinarySearch(list, id); ok && len(list) > 1 {
		lists[key] = slices.Delete(list, at, at+1)
	} else if ok {
		delete(lists, key)
	}
}

// suspect notes row, and every open row that depends on it, for commit to check.
func (p *Plan) suspect(row *Row) {
	x, suspects := &p.index, p.change.suspects
	suspects = append(suspects, row.ID)
	for _, m := range row.Members {
		if row.Action == Trash {
			suspects = append(suspects, x.keepers[m.Path]...)
		} else {
			suspects = append(suspects, x.contenders(sandbox.Fold(string(row.Target(m))))...)
		}
	}
	for _, start := range [...]sandbox.Path{row.Path().Folder(), row.KeeperPath().Folder(), row.To} {
		for folder := range above(start) {
			if id, ok := x.sources[folder]; ok {
				suspects = append(suspects, id)
			}
		}
	}
	for folder := range above(row.To) {
		if x.receiving[folder] <= 1 {
			suspects = append(suspects, x.targets[sandbox.Fold(string(folder))]...)
		}
	}
	p.change.suspects = suspects
}

// contenders are the rows whose claim to a target can have changed: the first has it, and the second may just have lost it.
func (x *index) contenders(target string) []int {
	ids := x.targets[target]
	return ids[:min(len(ids), 2)]
}
