// Package page builds the text of a tool's result within a limit, so that it does not grow with the folder.
package page

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/tools/internal/survey"
)

// pagingRoom is kept free for the line that says how to get the next page.
const pagingRoom = 48

// Page is a result's text.
type Page struct {
	strings.Builder
	limit int
	next  string
}

// New returns a page with room for limit bytes.
func New(limit int) *Page { return &Page{limit: limit} }

// Line writes one line, whether it fits or not.
func (p *Page) Line(text string) { p.WriteString(text + "\n") }

func (p *Page) room() int { return p.limit - p.Len() }

// Series writes as many of count parts on one line as fit in the given percentage of the limit, and counts the others.
// Parts are made only as needed, since naming an item gives it an id.
func (p *Page) Series(label string, percent, count int, part func(i int) string) {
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
		p.Line(text)
	}
}

// Shares is Series for the shares that are not empty.
func (p *Page) Shares(label string, percent int, shares []survey.Share) {
	shares = slices.DeleteFunc(slices.Clone(shares), func(s survey.Share) bool { return s.Count == 0 })
	p.Series(label, percent, len(shares), func(i int) string { return shares[i].Label + " " + Amount(shares[i]) })
}

// Lines is Paged for count things whose positions are their indexes.
func (p *Page) Lines(offset, count int, line func(i int) string) {
	p.Paged(offset, count-offset, func(yield func(int, string) bool) {
		for i := offset; i < count; i++ {
			if !yield(i, line(i)) {
				return
			}
		}
	})
}

// Paged writes as many of the count lines that remain from offset on as fit, and then how to go on. Each line comes with
// its position, which is the offset of a page that starts with it. It returns the number of lines written.
func (p *Page) Paged(offset, count int, lines iter.Seq2[int, string]) (written int) {
	if count <= 0 && offset > 0 {
		p.Line("there is nothing from that offset on; use a lower one")
	}
	for position, line := range lines {
		if written > 0 && len(line) >= p.room()-pagingRoom {
			p.next = fmt.Sprintf("+%d more: offset=%d", count-written, position)
			p.Line(p.next)
			break
		}
		p.Line(line)
		written++
	}
	return written
}

// Next is the line that says how to get the next page, or empty.
func (p *Page) Next() string { return p.next }

// Amount writes a share's count and size: "×3 1.2 MB".
func Amount(s survey.Share) string {
	return fmt.Sprintf("×%d %s", s.Count, sandbox.FormatSize(s.Bytes))
}
