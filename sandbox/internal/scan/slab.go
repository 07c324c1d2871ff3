package scan

import (
	"sync"
	"unsafe"
)

// Slabs start small, since most folders are, and double up to largestSlab bytes.
const (
	firstSlab   = 16 << 10
	largestSlab = 16 << 20
)

// slab hands out parts of a few large allocations. A million entries then take few page faults to write, and lie
// together for the passes that read them.
type slab[T Entry | byte] struct {
	mu   sync.Mutex
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n > len(s.free) {
		each := int(unsafe.Sizeof(s.free[0]))
		s.size = min(max(2*s.size, firstSlab), largestSlab)
		s.free = make([]T, max(n, s.size/each))
		preferHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&s.free[0])), len(s.free)*each))
	}
	part := s.free[:n:n]
	s.free = s.free[n:]
	return part
}

// packedNames copies the listing's names to where nothing will write to them again.
func (l *listing) packedNames() string {
	packed := l.scanner.names.take(len(l.names))
	copy(packed, l.names)
	return unsafe.String(unsafe.SliceData(packed), len(packed))
}
