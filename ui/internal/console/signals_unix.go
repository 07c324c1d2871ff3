//go:build unix

package console

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// stopPatience is how long Suspend waits to be stopped. Without a shell that has job control, the kernel never does it.
const stopPatience = 250 * time.Millisecond

// OnResize calls resized whenever the terminal's size changes, until ctx ends.
func (c *Console) OnResize(ctx context.Context, resized func(width, height int)) {
	changes := make(chan os.Signal, 1)
	signal.Notify(changes, syscall.SIGWINCH)
	defer signal.Stop(changes)
	for {
		resized(c.Size())
		select {
		case <-changes:
		case <-ctx.Done():
			return
		}
	}
}

// Suspend hands the terminal to the shell, as ctrl-z does, and returns after fg.
func (c *Console) Suspend() error {
	c.release()
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, syscall.SIGCONT)
	defer signal.Stop(resumed)
	_ = syscall.Kill(0, syscall.SIGTSTP)
	select {
	case <-resumed:
	case <-time.After(stopPatience):
	}
	return c.take()
}

// AskBackground asks the terminal for its background colour. An answer, if any, comes among the keys: see Answer.
func (c *Console) AskBackground() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.write(ansi.RequestBackgroundColor)
}
