package redact

import (
	"os"
	"slices"
	"strings"

	"neaten/sandbox"
)

// Names writes the names of one snapshot as a model may see them.
type Names struct {
	*Mask
	snapshot *sandbox.Snapshot
}

// In returns the mask for the names of one snapshot.
func (m *Mask) In(snapshot *sandbox.Snapshot) Names { return Names{Mask: m, snapshot: snapshot} }

// StandIn is written in place of a sensitive name: its class and its extension.
func StandIn(p sandbox.Protection, name string) string {
	if ext := sandbox.KnownExt(name); ext != "" {
		return "[" + p.String() + "]." + ext
	}
	return "[" + p.String() + "]"
}

// Folder writes a folder's path, quoted.
func (n Names) Folder(folder sandbox.Path) string {
	return n.Quote(n.folderText(sandbox.Place{Path: folder}))
}

// Place writes a folder of the root or of a library, quoted.
func (n Names) Place(folder sandbox.Place) string {
	if folder.Library == "" {
		return n.Folder(folder.Path)
	}
	if folder.Path != "" {
		folder.Path = sandbox.Path(n.folderText(folder))
	}
	return n.Quote(folder.String())
}

// Hides reports a folder whose path holds a name that a model may not see.
func (n Names) Hides(folder sandbox.Place) bool {
	return folder.Path != "" && n.folderText(folder) != string(folder.Path)
}

// folderText hides the names beneath a sensitive one too, down to a folder that the person has marked as not sensitive.
func (n Names) folderText(folder sandbox.Place) string {
	if folder.Path == "" {
		return "."
	}
	names := strings.Split(string(folder.Path), "/")
	var above sandbox.Protection
	var path sandbox.Path
	for i, name := range names {
		path = path.Join(name)
		if own := n.snapshot.Root().NameProtection(name, true); own.Sensitive() {
			above = own
		}
		if above.Sensitive() && folder.Library == "" && n.snapshot.IsMarked(path) {
			above = sandbox.Protection{}
		}
		if above.Sensitive() && !n.allowed(name) {
			names[i] = StandIn(above, "")
		}
	}
	return strings.Join(names, "/")
}

// Item writes an item's id and, quoted, its path from the folder within.
func (n Names) Item(item *sandbox.Item, within sandbox.Path) string {
	return n.snapshot.IDOf(item).String() + " " + n.Name(item, within)
}

// Name is Item without the id.
func (n Names) Name(item *sandbox.Item, within sandbox.Path) string {
	name := item.Path.Name()
	switch {
	case item.Named.Sensitive() && item.IsFolder():
		name = StandIn(item.Named, "")
	case item.Named.Sensitive():
		name = StandIn(item.Named, name)
	}
	if folder := item.Path.Folder(); folder != within {
		name = n.folderText(sandbox.Place{Path: folder}) + "/" + name
	}
	if item.IsFolder() {
		name += "/"
	}
	return n.Quote(name)
}

// WithoutPaths removes the absolute paths of the root and the home folder. A library keeps its name.
func (n Names) WithoutPaths(text string) string {
	root := n.snapshot.Root().Path()
	home, _ := os.UserHomeDir() // without one there is no such path to hide
	known := [][2]string{{root, "."}, {home, "~"}}
	if below, ok := strings.CutPrefix(root, home+"/"); ok {
		known = append(known, [2]string{"~/" + below + "/", "./"})
	}
	for _, l := range n.snapshot.Libraries() {
		name := l.Library.Name()
		known = append(known, [2]string{string(l.Library), name}, [2]string{name, name})
	}
	// Of two paths that start alike, the longer one is meant.
	slices.SortStableFunc(known, func(a, b [2]string) int { return len(b[0]) - len(a[0]) })
	var pairs []string
	for _, pair := range known {
		if len(pair[0]) > 1 {
			pairs = append(pairs, pair[:]...)
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// WithLibraryNames restores the user name to a path that starts with a library's name as a model was shown it.
func (n Names) WithLibraryNames(path string) string {
	for _, l := range n.snapshot.Libraries() {
		name := l.Library.Name()
		if rest, ok := strings.CutPrefix(path, n.withoutUser(name)); ok {
			return name + rest
		}
	}
	return path
}
