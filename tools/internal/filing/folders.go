package filing

import (
	"slices"
	"strings"
	"sync"

	"neaten/sandbox"
)

const (
	// maxExamples bounds the memory that a huge library takes, and maxInFolder the part of it that one folder does.
	// Beyond them, an even sample of each folder stands for it.
	maxExamples = 250_000
	maxInFolder = 1000
	minSample   = 4
)

// IsOpen reports a folder that things may be filed in, provided that the one above it is: no project, bundle, bin, cache,
// hidden folder or saved page.
func IsOpen(tree *sandbox.Snapshot, folder sandbox.Folder) bool {
	return !folder.IsSealed() && !sandbox.IsTransient(sandbox.Path(folder.Path.Name())) && !isSavedPage(tree, folder.Path)
}

// isSavedPage looks at the name first, since finding the sets of every folder in a library would take long.
func isSavedPage(tree *sandbox.Snapshot, folder sandbox.Path) bool {
	if !sandbox.IsPageFolder(folder.Name()) {
		return false
	}
	item, ok := tree.Item(folder)
	return ok && !item.IsFolder()
}

func isUnsorted(folder sandbox.Folder) bool {
	return slices.ContainsFunc(unsortedNames(), func(name string) bool { return strings.EqualFold(name, folder.Path.Name()) })
}

// FromFolders learns from these folders of the root, and from all beneath them.
func FromFolders(root *sandbox.Snapshot, folders []sandbox.Folder) *Filed {
	f := newFiled()
	for _, folder := range folders {
		f.addTree("", root, folder, 1)
	}
	return f
}

func fromLibraries(libraries []sandbox.LibraryScan) *Filed {
	f, files := newFiled(), 0
	for _, l := range libraries {
		eachOpen(l.Snapshot, l.Snapshot.Top(), func(folder sandbox.Folder) { files += min(filesIn(folder), maxInFolder) })
	}
	f.examples = make([]example, 0, min(files+files/8, maxExamples))
	for _, l := range libraries {
		f.addTree(l.Library, l.Snapshot, l.Snapshot.Top(), files/maxExamples+1)
	}
	return f
}

func eachOpen(tree *sandbox.Snapshot, top sandbox.Folder, visit func(sandbox.Folder)) {
	top.Walk(func(folder sandbox.Folder) bool {
		if !IsOpen(tree, folder) || isUnsorted(folder) {
			return false
		}
		visit(folder)
		return true
	})
}

// filesIn counts the files directly in a folder.
func filesIn(folder sandbox.Folder) (count int) {
	for e := range folder.Entries() {
		if e.IsFile() {
			count++
		}
	}
	return count
}

// addTree takes one in so many of each folder's files.
func (f *Filed) addTree(library sandbox.Library, tree *sandbox.Snapshot, top sandbox.Folder, oneIn int) {
	eachOpen(tree, top, func(folder sandbox.Folder) {
		number, files := f.addFolder(sandbox.Place{Library: library, Path: folder.Path}), filesIn(folder)
		wanted, due := max(min(files, maxInFolder)/oneIn, minSample), 0
		for e := range folder.Entries() {
			if !e.IsFile() || e.Name[0] == '.' {
				continue
			}
			due += wanted
			if due >= files {
				due -= files
				f.examples = append(f.examples, example{name: e.Name, folder: number})
			}
		}
	})
}

// Libraries is what has been learnt from the scanned libraries. Each part is worked out when it is first asked for.
type Libraries struct {
	scans []sandbox.LibraryScan
	// Filed returns the files of them all.
	Filed  func() *Filed
	photos func() photoLayout
}

// Cache keeps what was learnt for as long as snapshots of the root share their libraries' scans. Its zero value is ready to use.
type Cache struct {
	mu   sync.Mutex
	last *Libraries
}

// Of leaves out the libraries that are missing or not yet scanned.
func (c *Cache) Of(snapshot *sandbox.Snapshot) *Libraries {
	scans := slices.DeleteFunc(slices.Clone(snapshot.Libraries()), func(l sandbox.LibraryScan) bool { return l.Snapshot == nil })
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.last == nil || !slices.EqualFunc(c.last.scans, scans, func(a, b sandbox.LibraryScan) bool { return a.Snapshot == b.Snapshot }) {
		l := &Libraries{scans: scans, Filed: sync.OnceValue(func() *Filed { return fromLibraries(scans) })}
		l.photos = sync.OnceValue(l.findPhotoLayout)
		c.last = l
	}
	return c.last
}
