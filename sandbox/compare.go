package sandbox

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/conc"
)

// maxComparers bounds the workers, and with them the open files and buffers: each has two of both.
const maxComparers = 8

// comparison holds groups of files with equal bytes.
type comparison struct {
	groups [][]candidate
	// libraries are those whose files took part.
	libraries []Library
}

type candidate struct {
	library  Library
	path     Path
	identity Identity
}

func (c candidate) isUnchangedIn(tree *Snapshot) bool {
	e, ok := tree.Entry(c.path)
	return ok && c.identity.Unchanged(e.Identity())
}

// Compare reads files to find exact duplicates, and returns a snapshot that knows them. It leaves out empty and
// secret files, cloud placeholders, sealed folders, and all but one name of a hard-linked file.
// The files directly in the root are also compared with those of the libraries.
// progress, if not nil, is called from several goroutines with the bytes compared so far.
func (s *Snapshot) Compare(ctx context.Context, progress func(done, total int64)) (*Snapshot, error) {
	reading, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	libraries := s.openLibraries()
	for _, root := range libraries {
		defer root.Close()
	}
	sizes, total := s.sameSizes(s.filedCandidates(libraries))
	found := make([][][]candidate, len(sizes))
	var next, done atomic.Int64
	var workers conc.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxComparers) {
		workers.Go(func() {
			c := s.root.newComparer(reading)
			c.libraries = libraries
			for i := next.Add(1) - 1; i < int64(len(sizes)) && reading.Err() == nil; i = next.Add(1) - 1 {
				found[i] = c.split(sizes[i])
				if c.starved {
					fail(errStarved)
				}
				compared := done.Add(weight(sizes[i]))
				if progress != nil {
					progress(compared, total)
				}
			}
		})
	}
	workers.Wait()
	if err := cmp.Or(ctx.Err(), context.Cause(reading)); err != nil {
		return nil, err
	}
	exact := &comparison{groups: slices.Concat(found...), libraries: slices.Collect(maps.Keys(libraries))}
	return &Snapshot{root: s.root, top: s.top, now: s.now, ignores: s.ignores, marks: s.marks, libraries: s.libraries, exact: exact}, nil
}

// Exact returns the groups of the root's files with equal bytes, biggest first, and whether contents were compared at all.
func (s *Snapshot) Exact() (groups [][]Path, compared bool) {
	if s.exact == nil {
		return nil, false
	}
	for _, group := range s.exact.groups {
		var paths []Path
		for _, file := range group {
			if file.library == "" {
				paths = append(paths, file.path)
			}
		}
		if len(paths) > 1 {
			slices.Sort(paths)
			groups = append(groups, paths)
		}
	}
	return groups, true
}

// stillTrue drops the root's files that have changed or left since they were compared. ExactIn checks a library's.
func (c *comparison) stillTrue(s *Snapshot) *comparison {
	if c == nil {
		return nil
	}
	kept := &comparison{libraries: c.libraries}
	for _, group := range c.groups {
		group = slices.DeleteFunc(slices.Clone(group), func(file candidate) bool {
			return file.library == "" && !file.isUnchangedIn(s)
		})
		if len(group) > 1 {
			kept.groups = append(kept.groups, group)
		}
	}
	return kept
}

func weight(files []candidate) int64 { return files[0].identity.Size * int64(len(files)) }

// sameSizes groups the files that could have a twin, biggest first so that the workers end together.
func (s *Snapshot) sameSizes(filed map[int64][]candidate) (groups [][]candidate, total int64) {
	counts := map[int64]int32{}
	s.eachComparable(func(_ Folder, e Entry) { counts[e.raw.Size]++ })
	bySize, inodes := map[int64][]candidate{}, map[uint64]bool{}
	s.eachComparable(func(folder Folder, e Entry) {
		if int(counts[e.raw.Size])+len(filed[e.raw.Size]) < 2 || inodes[e.raw.Inode] || s.NamedProtection(folder, e).Secret() {
			return
		}
		if e.IsLinked() && e.raw.Inode != 0 {
			inodes[e.raw.Inode] = true
		}
		bySize[e.raw.Size] = append(bySize[e.raw.Size], candidate{"", folder.Path.Join(e.Name), e.Identity()})
	})
	for size, group := range bySize {
		group = append(group, filed[size]...)
		if len(group) > 1 {
			groups, total = append(groups, group), total+weight(group)
		}
	}
	slices.SortFunc(groups, func(a, b []candidate) int { return cmp.Compare(b[0].identity.Size, a[0].identity.Size) })
	return groups, total
}

func (s *Snapshot) eachComparable(visit func(Folder, Entry)) {
	s.Top().Walk(func(folder Folder) bool {
		if folder.Sealed != "" {
			return false
		}
		for e := range folder.Entries() {
			if e.IsFile() && e.raw.Size > 0 && e.holdReason() == "" && Ext(e.Name) != "icloud" {
				visit(folder, e)
			}
		}
		return true
	})
}
