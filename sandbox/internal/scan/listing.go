package scan

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"
)

// countEvery is how many entries a worker lists between looks at the limit and at cancellation.
const countEvery = 2048

var errSwapped = errors.New("it was replaced during the scan")

// listing is a worker's scratch space, reused from folder to folder.
type listing struct {
	scanner   *scanner
	names     []byte
	entries   []Entry
	found     []task
	keys      []uint64
	uncounted int64
}

func (s *scanner) newListing() *listing { return &listing{scanner: s} }

// add returns an error once the scan is to stop.
func (l *listing) add(name []byte, e Entry) error {
	e.offset, e.length = uint32(len(l.names)), uint16(len(name))
	if len(l.entries) == cap(l.entries) { // append would grow by a quarter, and copy a long listing many times
		l.entries, l.names = slices.Grow(l.entries, len(l.entries)), slices.Grow(l.names, len(l.names))
	}
	l.names = append(l.names, name...)
	l.entries = append(l.entries, e)
	if l.uncounted++; l.uncounted < countEvery {
		return nil
	}
	l.count()
	return context.Cause(l.scanner.ctx)
}

func (l *listing) count() {
	s := l.scanner
	if s.Seen.Add(l.uncounted) > s.mostEntries {
		s.fail(fmt.Errorf("the folder holds more than %s entries; choose a smaller one, or list parts of it in .neatenignore",
			humanize.Comma(s.mostEntries)))
	}
	l.uncounted = 0
}
