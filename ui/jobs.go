package ui

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// tickEvery paces all that moves by itself: progress, the spinner and streamed text. Nothing ticks while nothing runs.
const tickEvery = 50 * time.Millisecond

type mailMsg struct{}

// mailbox carries work from any goroutine to Update, in order, and never blocks the sender.
type mailbox struct {
	mu      sync.Mutex
	letters []func()
	bell    chan struct{}
}

func newMailbox() *mailbox { return &mailbox{bell: make(chan struct{}, 1)} }

// leave adds a letter to be read with the next one that is posted.
func (b *mailbox) leave(letter func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.letters = append(b.letters, letter)
}

func (b *mailbox) post(letter func()) {
	b.leave(letter)
	select {
	case b.bell <- struct{}{}:
	default:
	}
}

func (b *mailbox) take() (letters []func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	letters, b.letters = b.letters, nil
	return letters
}

func (b *mailbox) deliver(ctx context.Context, ring func()) {
	for {
		select {
		case <-b.bell:
			ring()
		case <-ctx.Done():
			return
		}
	}
}

func (m *model) readMail() {
	for _, letter := range m.mail.take() {
		letter()
	}
	m.syncPlan()
	m.catchUp()
}

// spawn runs job in a goroutine of its own, and then what it returns in Update. Of the model, job may use only
// the app and the context. Its panic is raised again in Update, so that the terminal is restored first.
func (m *model) spawn(job func() (then func())) {
	if m.closing {
		return
	}
	m.jobs.Go(func() {
		defer func() {
			if fault := recover(); fault != nil {
				stack := debug.Stack()
				m.mail.post(func() { panic(fmt.Sprintf("%v\n\n%s", fault, stack)) })
			}
		}()
		m.mail.post(job())
	})
}

func (m *model) after(delay time.Duration, then func()) {
	time.AfterFunc(delay, func() { m.mail.post(then) })
}

// task is a job that shows its progress and can be cancelled.
type task struct {
	label       string
	started     time.Time
	cancel      context.CancelFunc
	cancelled   bool
	done, total atomic.Int64
}

func (t *task) stop() {
	t.cancelled = true
	t.cancel()
}

func (t *task) progress(done, total int64) {
	t.total.Store(total)
	t.done.Store(done)
}

func (t *task) count(done, total int) { t.progress(int64(done), int64(total)) }

// start keeps a task in slot for as long as it runs.
func (m *model) start(slot **task, label string, job func(context.Context, *task) (then func())) {
	ctx, cancel := context.WithCancel(m.ctx)
	t := &task{label: label, started: time.Now(), cancel: cancel}
	*slot = t
	m.spawn(func() func() {
		defer cancel()
		then := job(ctx, t)
		return func() {
			if *slot == t {
				*slot = nil
			}
			m.syncPlan()
			then()
		}
	})
}

func (m *model) keepTicking() {
	if m.ticking || m.work == nil && m.turn == nil {
		return
	}
	m.ticking = true
	m.after(tickEvery, func() { m.ticking, m.ticks = false, m.ticks+1 })
}

func (m *model) spinner() string { return m.theme.Spinner(m.ticks / 2) }
