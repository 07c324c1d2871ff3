// Package advice is neaten's judgement: what could go, and where the rest belongs. It reads metadata only.
package advice

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/filing"
	"neaten/tools/internal/filing/groups"
)

const day = 24 * time.Hour

// The defaults of Options.
const (
	DefaultInstallerAge       = 90 * day
	DefaultArchiveAge         = 180 * day
	DefaultMediaAge           = 180 * day
	DefaultMediaSize    int64 = 100e6
)

// Options are those of package tools. A zero field means the default.
type Options struct {
	InstallerAge, ArchiveAge, MediaAge time.Duration
	MediaSize                          int64
	Folders                            map[string]string
	// ByKind turns off groups, and learning from the root's own folders.
	ByKind      bool
	LeaveRecent time.Duration
	// Ruled reports an item that a rule decides on.
	Ruled func(*sandbox.Item) bool
	// Cache carries what was learnt from the libraries on to the next advisor.
	Cache *filing.Cache
}

// Advisor judges one snapshot. It is safe for concurrent use, and remembers what it has worked out.
type Advisor struct {
	snapshot *sandbox.Snapshot
	opts     Options

	findings memo[[]plan.Proposal]
	copies   memo[map[sandbox.Path]plan.Proposal]
	likely   memo[[][]sandbox.Path]
	layouts  memo[*layout]
	groups   memo[*groups.Groups]
	hasDLLs  memo[bool]

	firstTwins  func() map[sandbox.Path]sandbox.Path
	libraries   *filing.Libraries
	lessons     func() map[sandbox.Path]lesson
	corrections atomic.Pointer[filing.Filed]
}

// New does no work until it is asked.
func New(snapshot *sandbox.Snapshot, opts Options) *Advisor {
	opts.InstallerAge = cmp.Or(opts.InstallerAge, DefaultInstallerAge)
	opts.ArchiveAge = cmp.Or(opts.ArchiveAge, DefaultArchiveAge)
	opts.MediaAge = cmp.Or(opts.MediaAge, DefaultMediaAge)
	opts.MediaSize = cmp.Or(opts.MediaSize, DefaultMediaSize)
	if opts.Ruled == nil {
		opts.Ruled = func(*sandbox.Item) bool { return false }
	}
	a := &Advisor{snapshot: snapshot, opts: opts, libraries: cmp.Or(opts.Cache, &filing.Cache{}).Of(snapshot)}
	a.lessons, a.firstTwins = sync.OnceValue(a.learnFromDisk), sync.OnceValue(a.findFirstTwins)
	return a
}

// Findings returns a trash proposal for each item at or beneath folder that could go: at most one an item, and none
// for an item that is protected or held. It leaves Instead empty. Bytes count each inode once.
// Callers must not change the slice.
func (a *Advisor) Findings(folder sandbox.Folder) []plan.Proposal {
	return a.findings.of(folder.Path, func() []plan.Proposal { return slices.Clip(a.search(folder)) })
}

// Copies returns the findings of duplicate files, by their paths. Callers must not change the map.
func (a *Advisor) Copies(folder sandbox.Folder) map[sandbox.Path]plan.Proposal {
	return a.copies.of(folder.Path, func() map[sandbox.Path]plan.Proposal {
		copies := map[sandbox.Path]plan.Proposal{}
		for _, finding := range a.Findings(folder) {
			if finding.Equal {
				copies[finding.Item.Path] = finding
			}
		}
		return copies
	})
}

// Likely returns groups of files at or beneath folder that have the same size, and the same name but for a copy mark.
// Callers must not change the slices.
func (a *Advisor) Likely(folder sandbox.Folder) [][]sandbox.Path {
	return a.likely.of(folder.Path, func() [][]sandbox.Path { return lookAlikes(folder) })
}

// memo holds one result for each folder. A second caller waits for the first.
type memo[T any] struct {
	mu      sync.Mutex
	results map[sandbox.Path]T
}

func (m *memo[T]) of(folder sandbox.Path, work func() T) T {
	m.mu.Lock()
	defer m.mu.Unlock()
	result, ok := m.results[folder]
	if !ok {
		if m.results == nil {
			m.results = map[sandbox.Path]T{}
		}
		result = work()
		m.results[folder] = result
	}
	return result
}
