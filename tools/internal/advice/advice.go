// Package advice is neaten's judgement: what could go, and where the rest belongs. It reads metadata only.
package advice

import (
	"time"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// Options are those of package tools. A zero field means the default.
type Options struct {
	InstallerAge, ArchiveAge, MediaAge time.Duration
	MediaSize                          int64
	Folders                            map[string]string
}

// Advisor judges one snapshot. It is safe for concurrent use, and remembers what it has worked out.
type Advisor struct{}

// New does no work until it is asked.
func New(snapshot *sandbox.Snapshot, opts Options) *Advisor { _, _ = snapshot, opts; return &Advisor{} }

// Findings returns a trash proposal for each item at or beneath folder that could go: at most one an item, and none
// for an item that is protected or held. It leaves Instead empty. Bytes count each inode once.
func (a *Advisor) Findings(folder sandbox.Folder) []plan.Proposal { _ = folder; return nil }

// Sort says where a loose item belongs by its kind, and why. If it is to stay, to is empty and reason says why,
// in a few words that name no file: "unknown type".
func (a *Advisor) Sort(item *sandbox.Item) (to sandbox.Path, reason string) {
	return sandbox.Path(item.Kind), "kind"
}

// KindFolder is the name of the root's folder for a kind, whether it exists or is yet to be made.
func (a *Advisor) KindFolder(kind string) string { return kind }

// Likely returns groups of files at or beneath folder that have the same size, and the same name but for a copy mark.
func (a *Advisor) Likely(folder sandbox.Folder) [][]sandbox.Path { _ = folder; return nil }

// Arrival is a remark for the trash row of an old item that has only just arrived, or "".
func (a *Advisor) Arrival(item *sandbox.Item) string { _ = item; return "" }
