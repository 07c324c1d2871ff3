package ui

import (
	"fmt"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// BenchmarkKey times a key from its message to its frame at 120×40, on a real plan that is saved as it changes.
// ns/frame is until the key's first frame, and ns/op until its work is done.
func BenchmarkKey(b *testing.B) {
	for _, rows := range []int{100, 100_000} {
		m := planned(b, photos(rows))
		if m.plan.list.Rows.Count != rows {
			b.Fatalf("the plan has %d rows", m.plan.list.Rows.Count)
		}
		// The keys of each case are pressed over and over, with a frame after each.
		for _, c := range []struct{ name, first, keys string }{
			{"move", "lj", "jjjkkk"},
			{"ends", "", "Gg"},
			{"decide", "gj", "yknk"},
			{"fold", "g", "hl"},
			{"sort", "", "s"},
			{"approve-all", "", "au"},
			{"approve-group", "g", "yu"},
			{"filter-words", "/", "trip 01\b\b\b\b\b\b\b"},
			{"filter-glob", "/", "*1*.jpg\b\b\b\b\b\b\b"},
			{"filter-size-age", "/", ">9b >1mo\b\b\b\b\b\b\b\b"},
			{"filter-braces", "/*.{jpg,png} ", "1\b"},
			{"filter-class", "/*[0-4]?.jpg ", "1\b"},
			{"filter-inner-class", "/*[0-4]?9*t?ip* ", "1\b"},
		} {
			b.Run(fmt.Sprintf("%s/rows=%d", c.name, rows), func(b *testing.B) {
				m.clearFilter()
				m.keys(c.first)
				var first time.Duration
				for i := 0; b.Loop(); i++ {
					start := time.Now()
					m.frameAfter(c.keys[i%len(c.keys)])
					first += time.Since(start)
					m.waitOutHold()
				}
				b.ReportMetric(float64(first.Nanoseconds())/float64(b.N), "ns/frame")
			})
		}
	}
}

func (m *model) frameAfter(key byte) string {
	if key == '\b' {
		m.Update(tea.KeyMsg{Type: tea.KeyBackspace})
	} else {
		m.keys(string(key))
	}
	return m.View()
}

func (m *model) waitOutHold() {
	for m.holding {
		m.jobs.Wait()
		m.Update(mailMsg{})
		m.View()
	}
}
