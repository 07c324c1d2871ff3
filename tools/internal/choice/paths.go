package choice

import (
	"path"
	"slices"

	"neaten/sandbox"
)

// WithPaths reads a selector in which a language model has given files by their paths, in place of ids or globs.
func WithPaths(sel sandbox.Selector) sandbox.Selector { return withFolderAsPath(withNamesAsGlobs(sel)) }

// withNamesAsGlobs takes ids that are all names of files, such as "plan.txt", as the globs that fit just those.
func withNamesAsGlobs(sel sandbox.Selector) sandbox.Selector {
	isNoName := func(id string) bool { return !isLiteral(id) || sandbox.Ext(id) == "" }
	if len(sel.Match) == 0 && !slices.ContainsFunc(sel.IDs, isNoName) {
		sel.Match, sel.IDs = sel.IDs, nil
	}
	return sel
}

// withFolderAsPath takes the folder that all the globs begin with, as in "Work/*.txt", as the selector's path.
func withFolderAsPath(sel sandbox.Selector) sandbox.Selector {
	if sel.Path != "" || len(sel.Match) == 0 {
		return sel
	}
	shared, _ := path.Split(sel.Match[0])
	var names []string
	for _, glob := range sel.Match {
		folder, name := path.Split(glob)
		if folder != shared || name == "" || !isLiteral(folder) {
			return sel
		}
		names = append(names, name)
	}
	sel.Path, sel.Match = shared, names
	return sel
}
