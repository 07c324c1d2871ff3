package screen

import "neaten/sandbox"

// MarkHint says what the key for marking does at a path. It is empty for an entry that is not protected by its path.
// The snapshot may be nil.
func MarkHint(snapshot *sandbox.Snapshot, path sandbox.Path) string {
	switch {
	case snapshot == nil:
		return ""
	case snapshot.IsMarked(path):
		return "protect again"
	case snapshot.ProtectionOf(path).Sensitive():
		return "not sensitive"
	}
	return ""
}
