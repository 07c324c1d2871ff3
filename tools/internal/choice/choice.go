// Package choice reads the selector of a tool call as its writer means it.
package choice

import (
	"iter"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/tools/internal/redact"
)

// Choice is a selector, ready to choose among the items of one snapshot.
//
// A language model writes exceptions such as "videos", "iso" or "f12". As globs those fit no name, and the proposal
// would take just what the person wanted left, so they are read as a kind, an extension or an id.
type Choice struct {
	// Only, unless it is nil, is one more condition.
	Only func(*sandbox.Item) bool

	snapshot *sandbox.Snapshot
	sight    sandbox.Sight
	sel      sandbox.Selector
	matcher  *sandbox.Matcher
	// beneath chooses in subfolders, and is nil unless a glob asks for them.
	beneath *sandbox.Matcher
	items   iter.Seq[*sandbox.Item]
	// named holds the items that were given by id, if any were.
	named map[sandbox.Path]bool
	// These have the words among the selector's kinds, by what they name. A class is one of sensitive names.
	kinds, extensions, classes []string
	// sparedKinds, sparedClasses and sparedPaths are the exceptions that no glob can express.
	sparedKinds, sparedClasses []string
	sparedPaths                map[sandbox.Path]bool
}

// New checks a selector. It takes that of the built-in planner, whose sight is Whole, exactly as it is written.
func New(snapshot *sandbox.Snapshot, sel sandbox.Selector, sight sandbox.Sight) (*Choice, error) {
	c := &Choice{snapshot: snapshot, sight: sight, sel: sel, sparedPaths: map[sandbox.Path]bool{}}
	if sight == sandbox.Masked {
		if err := redact.RefuseStandIns(slices.Concat(sel.Match, sel.Except)...); err != nil {
			return nil, err
		}
		c.sel.Match, c.sel.Except = withDigits(sel.Match), withDigits(sel.Except)
		for _, word := range sel.Except {
			c.readException(word)
		}
	}
	err := c.readKinds()
	if err != nil {
		return nil, err
	}
	c.items, err = snapshot.Selected(c.sel, sight)
	if err != nil {
		return nil, err
	}
	// Selected has checked both the conditions and the folder.
	c.matcher, _ = c.sel.Compile(snapshot.Now())
	if deep, ok := c.sel.Beneath(); ok {
		c.beneath, _ = deep.Compile(snapshot.Now())
	}
	folder, _ := snapshot.FolderNamed(sel.Path, sight)
	c.sel.Path = string(folder.Path)
	if len(sel.IDs) > 0 {
		c.named = map[sandbox.Path]bool{}
		for item := range c.items {
			c.named[item.Path] = true
		}
	}
	return c, nil
}

func (c *Choice) readException(word string) {
	if !isLiteral(word) {
		return
	}
	for _, member := range c.snapshot.FamilyWithID(word) {
		c.sparedPaths[member.Path] = true
	}
	ext, extensions := strings.TrimPrefix(word, "."), extensionsNamed(word)
	item, isID := c.snapshot.ItemMeant(word, c.sight)
	kind, isKind := sandbox.KindNamed(word)
	switch {
	case isID:
		c.sparedPaths[item.Path] = true
	case isExtension(ext):
		c.sel.Except = append(c.sel.Except, "*."+ext)
	case isKind:
		c.sparedKinds = append(c.sparedKinds, kind)
	case extensions != nil:
		for _, ext := range extensions {
			c.sel.Except = append(c.sel.Except, "*."+ext)
		}
		c.sel.Except = append(c.sel.Except, "*"+word+"*") // "slides" may be PDFs too
	case !strings.Contains(ext, "."):
		c.sel.Except, c.sparedClasses = append(c.sel.Except, "*"+word+"*"), append(c.sparedClasses, word)
	}
}

// isLiteral reports a glob that fits one name only.
func isLiteral(glob string) bool { return !strings.ContainsAny(glob, `*?[]{}\#`) }

func isExtension(word string) bool {
	name := "a." + word
	return strings.EqualFold(sandbox.Ext(name), word) && sandbox.KindOf(name) != sandbox.KindUnknown
}

// withDigits lets a family, as a listing writes it, serve as a glob: IMG_####.jpg.
func withDigits(globs []string) []string {
	globs = slices.Clone(globs)
	for i, glob := range globs {
		if !strings.ContainsAny(glob, `[\`) {
			globs[i] = strings.ReplaceAll(glob, "#", "[0-9#]")
		}
	}
	return globs
}

// spares also covers what is inside a folder that was excepted by its id.
func (c *Choice) spares(item *sandbox.Item) bool {
	for path := item.Path; path != "" && len(c.sparedPaths) > 0; path = path.Folder() {
		if c.sparedPaths[path] {
			return true
		}
	}
	return slices.Contains(c.sparedKinds, item.Kind) || inClass(item, c.sparedClasses) || !c.fitsKinds(item) || c.Only != nil && !c.Only(item)
}

// Items yields the items with the selector's ids, or else those that its globs reach, that meet its conditions.
func (c *Choice) Items() iter.Seq[*sandbox.Item] {
	return func(yield func(*sandbox.Item) bool) {
		for item := range c.items {
			if !c.spares(item) && !yield(item) {
				return
			}
		}
	}
}

// Includes reports whether Items yields this item.
func (c *Choice) Includes(item *sandbox.Item) bool {
	matcher := c.beneath
	if string(item.Path.Folder()) == c.sel.Path {
		matcher = c.matcher
	}
	return c.Allows(item) && (c.named != nil || matcher != nil && matcher.Chooses(item, c.sight))
}

// Allows narrows down items that were found some other way, at any depth.
func (c *Choice) Allows(item *sandbox.Item) bool {
	return (c.named == nil || c.named[item.Path]) && item.Path.Within(sandbox.Path(c.sel.Path)) &&
		c.matcher.Matches(item, c.sight) && !c.spares(item)
}

// MatchesEveryMember reports that a chosen item has no member that was not asked for. Beside a class or an extension,
// the kinds of a set's members are not tested, so no set passes.
func (c *Choice) MatchesEveryMember(item *sandbox.Item) bool {
	return (c.hasOnlyKinds() || len(item.Members) == 1) && c.matcher.MatchesEveryMember(item, c.sight)
}

// MatchesMainMember reports that a chosen item was not chosen only for one of its companions.
func (c *Choice) MatchesMainMember(item *sandbox.Item) bool {
	return c.matcher.MatchesMainMember(item, c.sight)
}

// Pattern returns the choice as a selector that a rule can hold, unless it depends on more than a selector without ids can say.
func (c *Choice) Pattern() (sandbox.Selector, bool) {
	return c.sel, c.beneath == nil && c.Only == nil && c.hasOnlyKinds() && len(c.sel.IDs)+len(c.sparedKinds)+len(c.sparedPaths) == 0
}
