package tools

import (
	"path/filepath"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/redact"
)

// Rebind turns the tools to another opening of the same root's plan. They keep what they know of the model:
// the names that it wrote, and those that it has seen. No call may be running.
func (k *Kit) Rebind(proposer plan.Proposer, opts Options) {
	k.views.mu.Lock()
	defer k.views.mu.Unlock()
	k.views.plan, k.views.opts, k.views.last = proposer, opts, nil
}

// RootName writes the root's own name as a model may see it, quoted.
func RootName(root *sandbox.Root) string {
	name := filepath.Base(root.Path())
	if protection := root.NameProtection(name, true); protection.Sensitive() {
		name = redact.StandIn(protection, "")
	}
	return redact.NewMask().Quote(name)
}

// awaitsLibrary reports an outside agent's row for a library that its server was given, and this neaten was not.
// It stays, blocked, until the person allows the library or rejects the row.
func (v *view) awaitsLibrary(row *plan.Row) bool {
	_, err := v.snapshot.In(row.Library)
	return row.Via != "" && err != nil
}
