package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"neaten/sandbox"
)

const (
	ellipsis = "…"
	// pagingRoom is kept free for the line that says how to get the next page.
	pagingRoom = 48
	// mostListed bounds Facts.Items.
	mostListed = 20
)

// page builds a result's text within a limit, so that it does not grow with the folder.
type page struct {
	strings.Builder
	limit int
}

func (r request) page() *page { return &page{limit: r.limit} }

func (p *page) line(text string) { p.WriteString(text + "\n") }

func (p *page) room() int { return p.limit - p.Len() }

// series writes as many of count parts on one line as fit in the given percentage of the limit, and counts the others.
// Parts are made only as needed, since naming an item gives it an id.
func (p *page) series(label string, percent, count int, part func(i int) string) {
	budget, text, shown := min(p.limit*percent/100, p.room()-pagingRoom), label+": ", 0
	for ; shown < count; shown++ {
		next := part(shown)
		if shown > 0 {
			next = ", " + next
		}
		if len(text)+len(next) > budget {
			break
		}
		text += next
	}
	if shown > 0 && shown < count {
		text += fmt.Sprintf(" +%d more", count-shown)
	}
	if shown > 0 {
		p.line(text)
	}
}

func (p *page) shares(label string, percent int, shares []Share) {
	shares = slices.DeleteFunc(slices.Clone(shares), func(s Share) bool { return s.Count == 0 })
	p.series(label, percent, len(shares), func(i int) string { return shares[i].Label + " " + shares[i].text() })
}

// lines writes one line for each of count things from offset on, as far as they fit, and then how to go on.
func (p *page) lines(offset, count int, line func(i int) string) {
	if offset >= count && offset > 0 {
		p.line(fmt.Sprintf("there are only %d; use a lower offset", count))
	}
	for i := offset; i < count; i++ {
		next := line(i)
		if i > offset && len(next) >= p.room()-pagingRoom {
			p.line(fmt.Sprintf("+%d more: offset=%d", count-i, i))
			return
		}
		p.line(next)
	}
}

func (s Share) text() string { return fmt.Sprintf("×%d %s", s.Count, sandbox.FormatSize(s.Bytes)) }

func (s *Share) add(bytes int64) {
	s.Count++
	s.Bytes += bytes
}

// tally sums things by label.
type tally map[string]*Share

func (t tally) add(label string, bytes int64) {
	share := t[label]
	if share == nil {
		share = &Share{Label: label}
		t[label] = share
	}
	share.add(bytes)
}

func (t tally) biggestFirst() []Share {
	shares := make([]Share, 0, len(t))
	for _, share := range t {
		shares = append(shares, *share)
	}
	slices.SortFunc(shares, bigger)
	return shares
}

func bigger(a, b Share) int {
	return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), b.Count-a.Count, strings.Compare(a.Label, b.Label))
}

// clip shortens text to at most size bytes, between characters.
func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	size -= len(ellipsis)
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size] + ellipsis
}

// clipMiddle keeps the end of a name, where its extension is.
func clipMiddle(text string, size int) string {
	if len(text) <= size {
		return text
	}
	tail := len(text) - size/3
	for tail < len(text) && !utf8.RuneStart(text[tail]) {
		tail++
	}
	return clip(text, size-size/3) + text[tail:]
}
