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
	items    iter.Seq[*sandbox.Item]
	// named holds the items that were given by id, if any were.
	named map[sandbox.Path]bool
	// sparedKinds and sparedPaths are the exceptions that no glob can express.
	sparedKinds []string
	sparedPaths []sandbox.Path
}

// New checks a selector. It takes that of the built-in planner, whose sight is Whole, exactly as it is written.
func New(snapshot *sandbox.Snapshot, sel sandbox.Selector, sight sandbox.Sight) (*Choice, error) {
	c := &Choice{snapshot: snapshot, sight: sight, sel: sel}
	if sight == sandbox.Masked {
		if err := redact.RefuseStandIns(slices.Concat(sel.Match, sel.Except)...); err != nil {
			return nil, err
		}
		c.sel.Match, c.sel.Except = withDigits(sel.Match), withDigits(sel.Except)
		for _, word := range sel.Except {
			c.readException(word)
		}
	}
	var err error
	c.items, err = snapshot.Selected(c.sel, sight)
	if err != nil {
		return nil, err
	}
	// Selected has checked both the conditions and the folder.
	c.matcher, _ = c.sel.Compile(snapshot.Now())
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
	ext := strings.TrimPrefix(word, ".")
	item, isID := c.snapshot.ItemMeant(word, c.sight)
	kind, isKind := sandbox.KindNamed(word)
	switch {
	case isID:
		c.sparedPaths = append(c.sparedPaths, item.Path)
	case isExtension(ext):
		c.sel.Except = append(c.sel.Except, "*."+ext)
	case isKind:
		c.sparedKinds = append(c.sparedKinds, kind)
	case isExtension(strings.TrimSuffix(ext, "s")):
		c.sel.Except = append(c.sel.Except, "*."+strings.TrimSuffix(ext, "s"))
	case !strings.Contains(ext, "."):
		c.sel.Except = append(c.sel.Except, "*"+word+"*")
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
	return slices.Contains(c.sparedKinds, item.Kind) || slices.ContainsFunc(c.sparedPaths, item.Path.Within) || c.Only != nil && !c.Only(item)
}

// Items yields the items with the selector's ids, or else the loose ones, that meet its conditions.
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
	return c.Allows(item) && (c.named != nil || string(item.Path.Folder()) == c.sel.Path && c.matcher.Chooses(item, c.sight))
}

// Allows narrows down items that were found some other way, at any depth.
func (c *Choice) Allows(item *sandbox.Item) bool {
	return (c.named == nil || c.named[item.Path]) && item.Path.Within(sandbox.Path(c.sel.Path)) &&
		c.matcher.Matches(item, c.sight) && !c.spares(item)
}

// MatchesEveryMember reports that a chosen item has no member that was not asked for.
func (c *Choice) MatchesEveryMember(item *sandbox.Item) bool {
	return c.matcher.MatchesEveryMember(item, c.sight)
}

// MatchesMainMember reports that a chosen item was not chosen only for one of its companions.
func (c *Choice) MatchesMainMember(item *sandbox.Item) bool {
	return c.matcher.MatchesMainMember(item, c.sight)
}

// Pattern returns the choice as a selector that a rule can hold, unless it depends on more than a selector without ids can say.
func (c *Choice) Pattern() (sandbox.Selector, bool) {
	return c.sel, len(c.sel.IDs)+len(c.sparedKinds)+len(c.sparedPaths) == 0 && c.Only == nil
}
