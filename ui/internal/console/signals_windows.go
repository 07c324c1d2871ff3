package console

import "context"

// OnResize does nothing: on Windows a new size comes among the keys.
func (c *Console) OnResize(context.Context, func(width, height int)) {}

// Suspend does nothing: Windows has no job control.
func (c *Console) Suspend() error { return nil }

// AskBackground does nothing: a Windows console would hand the answer over as typing.
func (c *Console) AskBackground() {}
