package choice

import (
	"regexp"
	"slices"

	"neaten/sandbox"
)

// partOfName finds a star that is followed by more than an extension, as in *art*, which fits "party" too.
var partOfName = regexp.MustCompile(`\*[^*.,}/]`)

// ByPartOfName returns a test for whether a language model chose an item only through a glob for a part of its name.
func (c *Choice) ByPartOfName() func(*sandbox.Item) bool {
	firm := slices.DeleteFunc(slices.Clone(c.sel.Match), partOfName.MatchString)
	if c.sight == sandbox.Whole || c.named != nil || len(firm) == len(c.sel.Match) {
		return func(*sandbox.Item) bool { return false }
	}
	matcher, _ := sandbox.Selector{Match: firm}.Compile(c.snapshot.Now()) // these globs have passed already
	return func(item *sandbox.Item) bool { return len(firm) == 0 || !matcher.Matches(item, c.sight) }
}
