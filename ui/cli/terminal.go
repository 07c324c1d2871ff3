package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// progressInterval is the least time between two progress lines, and the time before the first.
const progressInterval = 150 * time.Millisecond

var errDeclined = errors.New("nothing was changed")

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// mayAsk refuses early, before anything is decided, where there is no --yes and no person to ask.
func mayAsk(command string, yes bool) error {
	if yes || isTerminal(os.Stdin) && isTerminal(os.Stderr) {
		return nil
	}
	return usagef("%s asks before it changes anything, and there is no terminal to ask at; add --yes to go ahead", command)
}

// confirm asks on standard error, which keeps standard output clean for --json. Anything but a yes is errDeclined.
func confirm(ctx context.Context, question string) error {
	fmt.Fprint(os.Stderr, question+" [y/N] ")
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // the end of input is a no
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
		fmt.Fprintln(os.Stderr)
		return ctx.Err()
	case word := <-answer:
		if word == "y" || word == "yes" {
			return nil
		}
		return errDeclined
	}
}

// meter draws one line of progress on a terminal, and nothing elsewhere or for quick work.
type meter struct {
	mu    sync.Mutex
	label string
	next  time.Time
	off   bool
	drawn bool
}

func newMeter(label string) *meter {
	return &meter{label: label, next: time.Now().Add(progressInterval), off: !isTerminal(os.Stderr)}
}

func (m *meter) rows(done, total int) { m.bytes(int64(done), int64(total)) }

func (m *meter) bytes(done, total int64) {
	if m.off {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if now := time.Now(); now.After(m.next) && total > 0 {
		m.next, m.drawn = now.Add(progressInterval), true
		fmt.Fprintf(os.Stderr, "\r%s %3d%%", m.label, done*100/total)
	}
}

func (m *meter) clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.drawn {
		fmt.Fprint(os.Stderr, "\r"+strings.Repeat(" ", len(m.label)+5)+"\r")
	}
}
