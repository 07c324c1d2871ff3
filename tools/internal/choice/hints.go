package choice

import (
	"fmt"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/tools/internal/page"
	"neaten/tools/internal/redact"
	"neaten/tools/internal/rules"
)

// WriteHints tells a language model where its globs did not do what it will have meant.
func (c *Choice) WriteHints(p *page.Page, matched int) {
	if c.sight == sandbox.Whole {
		return
	}
	if i := slices.IndexFunc(c.sel.Match, isLiteral); i >= 0 && matched == 0 {
		p.Line(fmt.Sprintf("a glob must fit the whole name; for part of one write %q", "*"+sandbox.Shorten(c.sel.Match[i], redact.MaxName)+"*"))
	}
	unseen := c.hiddenLike()
	p.Series("globs cannot see these hidden names; select them by kind, or give their ids", 35, len(unseen), func(i int) string {
		id := c.snapshot.IDOf(unseen[i]).String()
		if i > 0 && unseen[i].Named == unseen[i-1].Named {
			return id
		}
		return redact.StandIn(unseen[i].Named, "") + " " + id
	})
}

// hiddenLike finds the sensitive items whose class a glob names, as "*invoice*" does. It never looks at their names.
func (c *Choice) hiddenLike() (found []*sandbox.Item) {
	words := rules.Words(strings.ReplaceAll(strings.Join(slices.Concat(c.sel.Match, c.sel.Except), " "), ".", " "))
	if len(words) == 0 {
		return nil
	}
	sel := c.sel
	sel.Match, sel.Except = nil, nil
	items, _ := c.snapshot.Selected(sel, c.sight) // the whole selector has passed already
	for item := range items {
		class := item.Named.Class()
		if class != "" && slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(class, word) || strings.HasPrefix(word, class) }) {
			found = append(found, item)
		}
	}
	slices.SortStableFunc(found, func(a, b *sandbox.Item) int { return strings.Compare(a.Named.String(), b.Named.String()) })
	return found
}

// WriteElsewhere tells a language model what else its conditions would choose, in subfolders and among folders.
func (c *Choice) WriteElsewhere(p *page.Page) {
	if c.sight == sandbox.Whole || c.named != nil {
		return
	}
	deep, folders := c.sel, c.sel
	deep.Match, folders.Kind = []string{sandbox.AnyDepth + "*"}, sandbox.KindFolder
	if len(c.sel.Match) > 0 {
		deep.Match = nil
	}
	for _, glob := range c.sel.Match {
		deep.Match = append(deep.Match, sandbox.AnyDepth+strings.TrimPrefix(glob, sandbox.AnyDepth))
	}
	if count := c.countOthers(deep); count > 0 {
		p.Line(fmt.Sprintf("%d more match in subfolders; to include them write match %q", count, sandbox.Shorten(deep.Match[0], redact.MaxName)))
	}
	if c.sel.Kind != "" || len(c.sel.Match) == 0 {
		return
	}
	if count := c.countOthers(folders); count > 0 {
		p.Line(fmt.Sprintf(`%d more match among folders; to select them write kind "folders"`, count))
	}
}

// countOthers counts the items that a wider selector chooses, and this one does not.
func (c *Choice) countOthers(wider sandbox.Selector) (count int) {
	items, _ := c.snapshot.Selected(wider, c.sight) // its parts have passed already
	for item := range items {
		if !c.spares(item) && !c.Includes(item) {
			count++
		}
	}
	return count
}
