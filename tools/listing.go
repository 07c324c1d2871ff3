package tools

import (
	"fmt"
	"iter"
	"strings"

	"neaten/sandbox"
	"neaten/tools/internal/page"
)

// entry is one line of a listing, with the items that it stands for.
type entry struct {
	// position is the offset of a page that starts with this line. It does not depend on the plan.
	position int
	text     string
	paths    []sandbox.Path
}

// listing is one page of names, kept so that it can be shortened to those that are still of use.
type listing struct {
	head    string
	entries []entry
	next    string
}

// writeListing ends a page with as many of count entries as fit, and notes that the model has read them.
func (r request) writeListing(p *page.Page, offset, count int, entries iter.Seq[entry]) Result {
	l := listing{head: p.String()}
	written := p.Paged(offset, count, func(yield func(int, string) bool) {
		for e := range entries {
			l.entries = append(l.entries, e)
			if !yield(e.position, e.text) {
				return
			}
		}
	})
	l.entries, l.next = l.entries[:written], p.Next()
	if r.sight == sandbox.Masked {
		r.known.addNames(l.entries)
	}
	latest := r.latest
	return Result{Text: p.String(), Next: l.next, Outstanding: func() string { return l.outstanding(latest()) }}
}

func (l listing) outstanding(v *view) string {
	var text strings.Builder
	text.WriteString(l.head)
	settled := 0
	for _, e := range l.entries {
		if v.anyAwaitsRow(e.paths) {
			text.WriteString(e.text + "\n")
		} else {
			settled++
		}
	}
	if settled > 0 {
		fmt.Fprintf(&text, "[%s left out: these have rows now]\n", sandbox.FormatCount(settled, "line"))
	}
	return strings.TrimSpace(v.names.WithoutPaths(text.String() + l.next))
}

func (v *view) anyAwaitsRow(paths []sandbox.Path) bool {
	for item := range v.itemsAt(paths) {
		if !v.isSpokenFor(item) {
			return true
		}
	}
	return false
}
