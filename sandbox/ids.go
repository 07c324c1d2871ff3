package sandbox

import (
	"strconv"
	"strings"
	"sync"
)

// ids hands out short names for items as they are first shown. They last as long as the root is open.
type ids struct {
	mu      sync.Mutex
	numbers map[idKey]int
	keys    []idKey
}

// idKey has the inode too, so that an id never passes to another file that takes the name.
type idKey struct {
	path  Path
	inode uint64
	born  int64
}

func keyOf(item *Item) idKey {
	main := item.Members[0].raw
	return idKey{path: item.Path, inode: main.Inode, born: main.Born}
}

// ID is the item's short name, such as "f12". It survives refreshes.
func (it *Item) ID() string {
	table, key := &it.root.ids, keyOf(it)
	table.mu.Lock()
	defer table.mu.Unlock()
	if table.numbers == nil {
		table.numbers = map[idKey]int{}
	}
	if table.numbers[key] == 0 {
		table.keys = append(table.keys, key)
		table.numbers[key] = len(table.keys)
	}
	return "f" + strconv.Itoa(table.numbers[key])
}

// ItemWithID finds the item that was given this id, if it is still where it was.
func (s *Snapshot) ItemWithID(id string) (*Item, bool) {
	key, ok := s.root.ids.key(id)
	if !ok {
		return nil, false
	}
	item, ok := s.Item(key.path)
	return item, ok && keyOf(item) == key
}

func (table *ids) key(id string) (idKey, bool) {
	digits, ok := strings.CutPrefix(strings.TrimSpace(id), "f")
	number, err := strconv.Atoi(digits)
	table.mu.Lock()
	defer table.mu.Unlock()
	if !ok || err != nil || number < 1 || number > len(table.keys) {
		return idKey{}, false
	}
	return table.keys[number-1], true
}
