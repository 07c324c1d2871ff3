package sandbox

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// familyPrefix starts the id of several items. Its number is no item's, so a model that mistakes the letter selects nothing.
const familyPrefix = "g"

// FamilyID returns the id, such as "g12", by which a model can select just these items. The same items always get the
// same id, and an id never gains a member: a file that arrives later is not selected by it, whatever its name.
func (s *Snapshot) FamilyID(items iter.Seq[*Item]) string {
	var keys []idKey
	digest := sha256.New()
	for item := range items {
		key := keyOf(item)
		keys = append(keys, key)
		fmt.Fprint(digest, key.path, "\x00", key.inode, key.born, "\x00")
	}
	return familyPrefix + strconv.Itoa(int(s.root.ids.assignFamily(string(digest.Sum(nil)), keys)))
}

// FamilyWithID returns those members of a family that are still where they were. It is empty if text is no family's id.
func (s *Snapshot) FamilyWithID(text string) (members []*Item) {
	digits, ok := strings.CutPrefix(strings.TrimSpace(text), familyPrefix)
	number, err := strconv.Atoi(digits)
	if !ok || err != nil {
		return nil
	}
	for _, key := range s.root.ids.family(ItemID(number)) {
		if item, ok := s.itemWithKey(key); ok {
			members = append(members, item)
		}
	}
	return members
}

func (table *IDs) assignFamily(digest string, keys []idKey) ItemID {
	table.mu.Lock()
	defer table.mu.Unlock()
	if id, ok := table.byDigest[digest]; ok {
		return id
	}
	if table.byDigest == nil {
		table.byDigest, table.families = map[string]ItemID{}, map[ItemID][]idKey{}
	}
	table.last++
	table.byDigest[digest], table.families[table.last] = table.last, keys
	return table.last
}

func (table *IDs) family(id ItemID) []idKey {
	table.mu.Lock()
	defer table.mu.Unlock()
	return table.families[id]
}
