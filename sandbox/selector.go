package sandbox

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"time"

	"neaten/sandbox/hint"
)

// AnyDepth starts a glob in Match for which Snapshot.Selected looks in subfolders too.
const AnyDepth = "**/"

// Selector chooses items, for tools, rules and the screen's filter. Its conditions are joined by "and".
type Selector struct {
	// IDs are those of items and of families.
	IDs []string `json:"ids,omitempty"`
	// Match and Except are case-insensitive globs for names, with {a,b}. One of Match must fit, and none of Except.
	Match  []string `json:"match,omitempty"`
	Except []string `json:"except,omitempty" order:"last"`
	// Kind is one kind, or several with commas between.
	Kind string `json:"kind,omitempty"`
	// Path is the folder whose loose items are meant. A model may give its id.
	Path       string `json:"path,omitempty"`
	LargerThan string `json:"larger_than,omitempty"`
	// OlderThan and NewerThan are ages or dates.
	OlderThan string `json:"older_than,omitempty"`
	NewerThan string `json:"newer_than,omitempty"`
}

// Empty reports a selector that sets no condition, and so must propose nothing.
func (sel Selector) Empty() bool {
	path := strings.Trim(sel.Path, "./ ")
	return len(sel.IDs)+len(sel.Match)+len(sel.Except) == 0 &&
		cmp.Or(sel.Kind, path, sel.LargerThan, sel.OlderThan, sel.NewerThan) == ""
}

// Beneath returns the selector for the items in subfolders, if it has a glob for them.
func (sel Selector) Beneath() (Selector, bool) {
	sel.Match = slices.DeleteFunc(slices.Clone(sel.Match), func(glob string) bool { return !strings.HasPrefix(glob, AnyDepth) })
	return sel, len(sel.Match) > 0
}

// Matcher is a selector's conditions on names, kind, size and age, ready to test.
type Matcher struct {
	match, except []Glob
	kinds         []string
	larger        int64
	before, since time.Time
	now           time.Time
}

// Compile checks the selector. Ages count back from now.
func (sel Selector) Compile(now time.Time) (*Matcher, error) {
	m := &Matcher{larger: -1, now: now}
	var errs [6]error
	m.match, errs[0] = compileGlobs(sel.Match)
	m.except, errs[1] = compileGlobs(sel.Except)
	m.kinds, errs[2] = compileKinds(sel.Kind)
	if sel.LargerThan != "" {
		m.larger, errs[3] = ParseSize(sel.LargerThan)
	}
	if sel.OlderThan != "" {
		m.before, errs[4] = ParseMoment(sel.OlderThan, now)
	}
	if sel.NewerThan != "" {
		m.since, errs[5] = ParseMoment(sel.NewerThan, now)
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	return m, nil
}

func compileGlobs(patterns []string) ([]Glob, error) {
	var globs []Glob
	for _, pattern := range patterns {
		name := strings.TrimPrefix(pattern, AnyDepth)
		glob, err := CompileGlob(name)
		if err != nil {
			return nil, err
		}
		if strings.Contains(name, "/") {
			return nil, hint.Errorf("name the folder separately", "the glob %q has a /, but globs match names inside the root", pattern)
		}
		globs = append(globs, glob)
	}
	return globs, nil
}

func compileKinds(list string) ([]string, error) {
	var kinds []string
	for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '|' }) {
		kind, ok := KindNamed(strings.TrimSpace(word))
		if !ok {
			return nil, hint.Errorf("use "+strings.Join(Kinds(), ", ")+", "+KindFolder+" or "+KindUnknown, "%q is not a kind", word)
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}

// Fits tests the conditions on kind, size and age. A date that cannot be right meets no condition on age.
func (m *Matcher) Fits(kind string, bytes int64, modified time.Time) bool {
	return m.fitsKindAndSize(kind, bytes) && m.fitsAge(modified)
}

func (m *Matcher) fitsKindAndSize(kind string, bytes int64) bool {
	return (m.kinds == nil || slices.Contains(m.kinds, kind)) && bytes > m.larger
}

func (m *Matcher) fitsAge(modified time.Time) bool {
	if m.before.IsZero() && m.since.IsZero() {
		return true
	}
	return PlausibleDate(modified, m.now) && (m.before.IsZero() || modified.Before(m.before)) && !modified.Before(m.since)
}

// FitsNames tests the globs against an item's names: any one of them can match, and any one can be excepted.
func (m *Matcher) FitsNames(names ...string) bool {
	matched := m.match == nil
	if matched && m.except == nil {
		return true
	}
	for _, name := range names {
		name = Fold(name)
		if anyGlob(m.except, name) {
			return false
		}
		matched = matched || anyGlob(m.match, name)
	}
	return matched
}

func anyGlob(globs []Glob, name string) bool {
	return slices.ContainsFunc(globs, func(glob Glob) bool { return glob.MatchFolded(name) })
}

// unspellable stands for the hidden part of a name: only a wildcard matches it.
const unspellable = "\x00"

// Sight says how much of a sensitive name a glob may see.
type Sight bool

// A model's globs are Masked: if they saw names, it could learn them by guessing.
const (
	Masked Sight = true
	Whole  Sight = false
)

// Matches tests an item. Under Masked, Match sees only the extension of a sensitive name. Except does too, so
// a model cannot except such a file by name. A folder that could not be read in full is not older than anything.
func (m *Matcher) Matches(item *Item, sight Sight) bool {
	return m.Fits(item.Kind, item.Bytes, item.Modified) && m.fitsMemberNames(item, item.Members, sight) &&
		(m.before.IsZero() || !hasUnreadFolder(item))
}

// MayMatch is Matches for a selector that protects: an item whose age is not known meets its conditions on age.
func (m *Matcher) MayMatch(item *Item) bool {
	return m.fitsKindAndSize(item.Kind, item.Bytes) && m.fitsMemberNames(item, item.Members, Whole) &&
		(m.fitsAge(item.Modified) || !PlausibleDate(item.Modified, m.now) || hasUnreadFolder(item))
}

// matchesMember tests one member of a set as if it stood alone. A set can match though only some of its members do.
func (m *Matcher) matchesMember(item *Item, member Entry, sight Sight) bool {
	return m.Fits(member.Kind(), member.Bytes(), member.Modified()) && m.fitsMemberNames(item, []Entry{member}, sight)
}

// MatchesMainMember reports that an item which matches does not do so only for one of its companions.
func (m *Matcher) MatchesMainMember(item *Item, sight Sight) bool {
	return len(item.Members) == 1 || m.matchesMember(item, item.Members[0], sight)
}

// MatchesEveryMember reports that an item which matches has no member that was not asked for.
func (m *Matcher) MatchesEveryMember(item *Item, sight Sight) bool {
	return len(item.Members) == 1 || !slices.ContainsFunc(item.Members, func(e Entry) bool { return !m.matchesMember(item, e, sight) })
}

func (m *Matcher) fitsMemberNames(item *Item, members []Entry, sight Sight) bool {
	names := make([]string, 0, 4)
	for _, member := range members {
		if sight == Masked && item.Named.Sensitive() {
			names = append(names, unspellable+"."+KnownExt(member.Name))
		} else {
			names = append(names, member.Name)
		}
	}
	return m.FitsNames(names...)
}

func hasUnreadFolder(item *Item) bool {
	return slices.ContainsFunc(item.Members, func(e Entry) bool { return e.dir != nil && len(Folder{dir: e.dir}.Unread()) > 0 })
}

// Chooses is Matches for an item that nobody named by its id. Folders and hidden files are chosen only when asked for:
// by the kind "folders", or by a glob that starts with a dot.
func (m *Matcher) Chooses(item *Item, sight Sight) bool {
	asked := true
	if item.IsFolder() {
		asked = slices.Contains(m.kinds, KindFolder)
	} else if item.Members[0].Name[0] == '.' {
		asked = slices.ContainsFunc(m.match, func(glob Glob) bool { return strings.HasPrefix(glob.String(), ".") })
	}
	return asked && m.Matches(item, sight)
}

// Select returns the items with the selector's ids that meet its conditions, or else the loose items that it chooses,
// and those in subfolders that a glob with AnyDepth chooses.
func (s *Snapshot) Select(sel Selector, sight Sight) ([]*Item, error) {
	items, err := s.Selected(sel, sight)
	if err != nil {
		return nil, err
	}
	return slices.Collect(items), nil
}

// Selected is Select without the memory for all the items at once.
func (s *Snapshot) Selected(sel Selector, sight Sight) (iter.Seq[*Item], error) {
	m, err := sel.Compile(s.now)
	if err != nil {
		return nil, err
	}
	folder, err := s.FolderNamed(sel.Path, sight)
	if err != nil {
		return nil, err
	}
	candidates, test := s.AllItems(folder), m.Chooses
	if deep, ok := sel.Beneath(); ok {
		beneath, _ := deep.Compile(s.now) // it has passed as part of the whole
		candidates, test = s.AllItemsBeneath(folder), func(item *Item, sight Sight) bool {
			return m.Chooses(item, sight) && (item.Path.Folder() == folder.Path || beneath.Matches(item, sight))
		}
	}
	if len(sel.IDs) > 0 {
		items, err := s.itemsWithIDs(sel.IDs)
		if err != nil {
			return nil, err
		}
		candidates, test = slices.Values(items), m.Matches
	}
	return func(yield func(*Item) bool) {
		for item := range candidates {
			if item.Path.Within(folder.Path) && test(item, sight) && !yield(item) {
				return
			}
		}
	}, nil
}

// AllItemsBeneath yields a folder's items at any depth. It enters no folder that is sealed, held or part of a set.
func (s *Snapshot) AllItemsBeneath(folder Folder) iter.Seq[*Item] {
	return func(yield func(*Item) bool) { s.yieldBeneath(folder, yield) }
}

func (s *Snapshot) yieldBeneath(folder Folder, yield func(*Item) bool) bool {
	for item := range s.AllItems(folder) {
		if !yield(item) {
			return false
		}
		if !item.IsFolder() || len(item.Members) > 1 || item.Sealed != "" || item.IsHeld() {
			continue
		}
		if inner, ok := s.Folder(item.Path); ok && !s.yieldBeneath(inner, yield) {
			return false
		}
	}
	return true
}

func (s *Snapshot) itemsWithIDs(ids []string) (items []*Item, err error) {
	seen := map[Path]bool{}
	for _, id := range ids {
		named := s.FamilyWithID(id)
		if item, ok := s.ItemWithID(id); ok {
			named = append(named, item)
		}
		if len(named) == 0 {
			return nil, hint.Errorf("ids look like f12 or g12; list the folder to get them, and do not make them up", "no item inside the root has the id %.40q", id)
		}
		for _, item := range named {
			if !seen[item.Path] {
				seen[item.Path], items = true, append(items, item)
			}
		}
	}
	return items, nil
}
