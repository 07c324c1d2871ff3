package tools

import (
	"cmp"
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/tools/internal/filing"
	"neaten/tools/internal/page"
)

// writeLibraries names the libraries, and then the folders at their tops.
func (r request) writeLibraries(p *page.Page) {
	libraries := r.snapshot.Libraries()
	p.Series("libraries", 8, len(libraries), func(i int) string {
		name := r.names.Place(sandbox.Place{Library: libraries[i].Library})
		if _, err := r.snapshot.In(libraries[i].Library); err != nil {
			return name + " (" + err.Error() + ")"
		}
		return name
	})
	for _, l := range libraries {
		if l.Snapshot != nil {
			folders := openFolders(l.Snapshot, l.Snapshot.Top())
			label := "folders in " + r.names.Place(sandbox.Place{Library: l.Library})
			p.Series(label, 15/len(libraries)+5, len(folders), func(i int) string { return r.names.Folder(folders[i].Path) })
		}
	}
}

// inLibrary returns the place that a path names, if that is in a library.
func (r request) inLibrary(path string) (sandbox.Place, bool) {
	target, err := r.resolveTarget(r.names.WithLibraryNames(path))
	if err != nil || target.Destination.Library() == "" || target.Destination.HasTemplates() {
		return sandbox.Place{}, false
	}
	place, err := target.Destination.Expand(sandbox.TemplateValues{})
	return place, err == nil
}

// listLibrary shows the folders in a library's folder, and never its files.
func (r request) listLibrary(place sandbox.Place, offset int) (Result, error) {
	tree, err := r.snapshot.In(place.Library)
	if err != nil {
		return Result{}, err
	}
	folder, err := tree.FindFolder(string(place.Path))
	if err != nil || !filing.IsOpen(tree, folder) {
		return Result{}, hint.Wrap(sandbox.ErrNoFolder, "list the library itself to see its folders")
	}
	folders, p := openFolders(tree, folder), page.New(r.limit)
	place.Path = folder.Path
	p.Line(r.names.Place(place) + ": " + sandbox.FormatCount(len(folders), "folder") + "; a library's files are never shown")
	p.Lines(offset, len(folders), func(i int) string {
		line := r.names.Place(sandbox.Place{Library: place.Library, Path: folders[i].Path})
		if inner := len(openFolders(tree, folders[i])); inner > 0 {
			line += " (" + sandbox.FormatCount(inner, "folder") + ")"
		}
		return line
	})
	return Result{Text: p.String(), Next: p.Next()}, nil
}

// openFolders lists the subfolders that things may be filed in, fullest first.
func openFolders(tree *sandbox.Snapshot, parent sandbox.Folder) []sandbox.Folder {
	folders := slices.DeleteFunc(slices.Collect(parent.Folders()), func(folder sandbox.Folder) bool { return !filing.IsOpen(tree, folder) })
	slices.SortStableFunc(folders, func(a, b sandbox.Folder) int { return cmp.Compare(b.Files(), a.Files()) })
	return folders
}
