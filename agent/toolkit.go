package agent

import (
	"context"

	"neaten/agent/internal/model"
	"neaten/tools"
)

// toolkit is what the loop uses of *tools.Kit.
type toolkit interface {
	Specs() []tools.Spec
	Call(ctx context.Context, call tools.Call) tools.Result
	Revision() int
	Decisions() string
	Scrub(text string) string
}

func newPlanner() model.Model { return nil }
