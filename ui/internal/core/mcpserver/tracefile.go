package mcpserver

import (
	"sync"
	"time"

	"neaten/trace"
)

// traceFile is a connection's one trace. It is made for the first event, since most clients start their servers
// in every chat, and an empty trace must not become "the last trace".
type traceFile struct {
	dir   string
	start trace.Event

	mu   sync.Mutex
	file *trace.Writer
	// err says why the file could not be made at the last try.
	err error
}

func (t *traceFile) write(e trace.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.file == nil {
		t.file, t.err = trace.Create(t.dir, t.start)
	}
	if t.file != nil {
		t.file.Write(e)
	}
}

func (t *traceFile) close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.file == nil {
		return t.err
	}
	defer trace.Prune(t.dir, time.Now())
	return t.file.Close(trace.Usage{Cost: new(0.0)})
}
