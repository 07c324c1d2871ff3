package sandbox

import (
	"strconv"
	"strings"
	"sync"
)

// ItemID is the short name by which a model refers to an item. It is written like "f12", survives refreshes, and lasts
// as long as the root's IDs. Text from a person, a rule or the built-in planner is never read as one.
type ItemID int

// ParseItemID reads an id as String writes it.
func ParseItemID(text string) (ItemID, bool) {
	digits, ok := strings.CutPrefix(strings.TrimSpace(text), "f")
	number, err := strconv.ParseUint(digits, 10, 31)
	return ItemID(number), ok && err == nil && number > 0
}

func (id ItemID) String() string { return "f" + strconv.Itoa(int(id)) }

// IDOf returns an item's id. A new id is never the name of something in the root, which would take precedence over it.
func (s *Snapshot) IDOf(item *Item) ItemID { return s.root.ids.assign(keyOf(item), s.isNameInRoot) }

// ID is the text of the item's id.
func (it *Item) ID() string {
	return it.snapshot.root.ids.assign(keyOf(it), func(ItemID) bool { return false }).String()
}

// ItemByID finds the item that was given this id, if it is still where it was.
func (s *Snapshot) ItemByID(id ItemID) (*Item, bool) {
	key, ok := s.root.ids.key(id)
	if !ok {
		return nil, false
	}
	return s.itemWithKey(key)
}

func (s *Snapshot) itemWithKey(key idKey) (*Item, bool) {
	item, ok := s.Item(key.path)
	return item, ok && keyOf(item) == key
}

// ItemWithID is ItemByID for the text of an id.
func (s *Snapshot) ItemWithID(text string) (*Item, bool) {
	id, ok := ParseItemID(text)
	if !ok {
		return nil, false
	}
	return s.ItemByID(id)
}

// ItemMeant reads text that could be either a name or an id. It is an id only if a model wrote it, whose sight is
// Masked, and nothing in the root has that name.
func (s *Snapshot) ItemMeant(text string, sight Sight) (*Item, bool) {
	id, ok := ParseItemID(text)
	if !ok || sight != Masked || s.isNameInRoot(id) {
		return nil, false
	}
	return s.ItemByID(id)
}

func (s *Snapshot) isNameInRoot(id ItemID) bool {
	_, lower := s.top.Find(id.String())
	_, upper := s.top.Find(strings.ToUpper(id.String()))
	return lower || upper
}

// IDs hands out ids to items as they are first shown. The zero value is ready to use.
type IDs struct {
	mu    sync.Mutex
	byKey map[idKey]ItemID
	keys  map[ItemID]idKey
	// byDigest and families are the same for the ids of several items.
	byDigest map[string]ItemID
	families map[ItemID][]idKey
	last     ItemID
}

// idKey has the inode too, so that an id never passes to another file that takes the name.
type idKey struct {
	path  Path
	inode uint64
	born  int64
}

func keyOf(item *Item) idKey {
	main := item.Members[0].Identity()
	return idKey{path: item.Path, inode: main.Inode, born: main.Born}
}

func (table *IDs) assign(key idKey, skip func(ItemID) bool) ItemID {
	table.mu.Lock()
	defer table.mu.Unlock()
	if id, ok := table.byKey[key]; ok {
		return id
	}
	if table.byKey == nil {
		table.byKey, table.keys = map[idKey]ItemID{}, map[ItemID]idKey{}
	}
	table.last++
	for skip(table.last) {
		table.last++
	}
	table.byKey[key], table.keys[table.last] = table.last, key
	return table.last
}

func (table *IDs) key(id ItemID) (idKey, bool) {
	table.mu.Lock()
	defer table.mu.Unlock()
	key, ok := table.keys[id]
	return key, ok
}

// Last is the highest number that has been handed out or skipped.
func (table *IDs) Last() int {
	table.mu.Lock()
	defer table.mu.Unlock()
	return int(table.last)
}

// SkipPast makes every new id higher than a number, since the lower ones may mean something else to their reader.
func (table *IDs) SkipPast(number int) {
	table.mu.Lock()
	defer table.mu.Unlock()
	table.last = max(table.last, ItemID(number))
}
