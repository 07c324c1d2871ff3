package tools

import (
	"fmt"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/tools/internal/rules"
)

// writeHints tells a language model where its globs did not do what it will have meant.
func (r request) writeHints(p *page, sel sandbox.Selector, matched int) {
	if r.sight == sandbox.Whole {
		return
	}
	if i := slices.IndexFunc(sel.Match, isLiteral); i >= 0 && matched == 0 {
		p.line(fmt.Sprintf("a glob must fit the whole name; for part of one write %q", "*"+clip(sel.Match[i], longestShown)+"*"))
	}
	unseen := r.hiddenLike(sel)
	p.series("globs cannot see these hidden names; to match or except them give their ids", 35, len(unseen), func(i int) string {
		if i > 0 && unseen[i].Named == unseen[i-1].Named {
			return unseen[i].ID()
		}
		return hidden(unseen[i].Named, "") + " " + unseen[i].ID()
	})
}

// hiddenLike finds the sensitive items whose class a glob names, as "*invoice*" does. It never looks at their names.
func (r request) hiddenLike(sel sandbox.Selector) []*sandbox.Item {
	words := rules.Words(strings.ReplaceAll(strings.Join(slices.Concat(sel.Match, sel.Except), " "), ".", " "))
	if len(words) == 0 {
		return nil
	}
	sel.Match, sel.Except = nil, nil
	items, _ := r.snapshot.Select(sel, r.sight) // the whole selector has passed already
	items = slices.DeleteFunc(items, func(item *sandbox.Item) bool {
		if !item.Named.Sensitive() {
			return true
		}
		_, class, _ := strings.Cut(item.Named.String(), ": ")
		return class == "" || !slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(class, word) || strings.HasPrefix(word, class) })
	})
	slices.SortStableFunc(items, func(a, b *sandbox.Item) int { return strings.Compare(a.Named.String(), b.Named.String()) })
	return items
}
