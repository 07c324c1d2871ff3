package tools

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"neaten/sandbox"
	"neaten/tools/internal/rules"
)

// A pattern is worth a model's attention from this many items on.
const (
	leastFamily = 3
	leastWord   = 2
	leastDay    = 8
)

// cluster is the items that share a name's shape, a word or a day.
type cluster struct {
	label       string
	count       int
	first, last time.Time
}

type clusters map[string]*cluster

func (all clusters) add(label string, modified time.Time) {
	c := all[label]
	if c == nil {
		c = &cluster{label: label, first: modified, last: modified}
		all[label] = c
	}
	c.count++
	if modified.Before(c.first) {
		c.first = modified
	}
	if modified.After(c.last) {
		c.last = modified
	}
}

func (all clusters) commonest(least int) []*cluster {
	maps.DeleteFunc(all, func(_ string, c *cluster) bool { return c.count < least })
	return slices.SortedFunc(maps.Values(all), func(a, b *cluster) int { return cmp.Or(b.count-a.count, strings.Compare(a.label, b.label)) })
}

// writePatterns sums up many names in a few lines, from which a model can write globs. Sensitive names add nothing to them.
func (r request) writePatterns(p *page, items []*sandbox.Item) {
	shapes, words, days, classes := clusters{}, clusters{}, clusters{}, tally{}
	for _, item := range items {
		if item.Named.Sensitive() {
			classes.add(item.Named.String(), item.Bytes)
			continue
		}
		shapes.add(shape(item.Path.Name()), item.Modified)
		days.add(date(item.Modified), item.Modified)
		for _, word := range rules.Words(r.kit.mask.replaceUser(item.Path.Name(), " ")) {
			words.add(word, item.Modified)
		}
	}
	frequent, families, busy := words.commonest(leastWord), shapes.commonest(leastFamily), days.commonest(leastDay)
	p.series("words", 25, len(frequent), func(i int) string {
		return fmt.Sprintf("%s×%d", frequent[i].label, frequent[i].count)
	})
	p.series("families", 20, len(families), func(i int) string {
		f := families[i]
		return fmt.Sprintf("%s ×%d %s..%s", r.kit.mask.quote(f.label), f.count, date(f.first), date(f.last))
	})
	p.series("busiest days", 6, len(busy), func(i int) string { return fmt.Sprintf("%s×%d", busy[i].label, busy[i].count) })
	p.shares("hidden names", 8, classes.biggestFirst())
}

// shape puts # for each digit before the extension: IMG_####.jpg.
func shape(name string) string {
	masked := []byte(name)
	for i := range max(len(name)-len(sandbox.Ext(name)), 0) {
		if '0' <= masked[i] && masked[i] <= '9' {
			masked[i] = '#'
		}
	}
	return string(masked)
}
