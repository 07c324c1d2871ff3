package planner

import (
	"slices"
	"strings"
	"unicode"

	"neaten/sandbox"
	"neaten/tools"
)

// maxNames bounds the names that a request is read against, the shallowest first.
const maxNames = 50_000

// names tells a word that is part of a name in the root from one that is not understood.
type names struct {
	snapshot *sandbox.Snapshot
	// paths are listed on first use, since most requests name nothing.
	paths []sandbox.Path
}

func (n *names) all() []sandbox.Path {
	if n.paths != nil {
		return n.paths
	}
	for queue := []sandbox.Folder{n.snapshot.Top()}; len(queue) > 0; queue = queue[1:] {
		if queue[0].IsSealed() {
			continue
		}
		for e := range queue[0].Entries() {
			if len(n.paths) == maxNames {
				return n.paths
			}
			n.paths = append(n.paths, queue[0].Path.Join(e.Name))
		}
		queue = slices.AppendSeq(queue, queue[0].Folders())
	}
	return n.paths
}

// withWords lists the paths whose names have all the words.
func (n *names) withWords(words ...string) []sandbox.Path {
	return slices.DeleteFunc(slices.Clone(n.all()), func(path sandbox.Path) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !tools.HasWord(path.Name(), word) })
	})
}

// among lists those of the paths that a thing may mean.
func (n *names) among(paths []sandbox.Path, t thing) (meant []sandbox.Path) {
	matcher, err := t.chosen().Compile(n.snapshot.Now())
	for _, path := range paths {
		if item, ok := n.snapshot.Item(path); ok && err == nil && matcher.MayMatch(item) {
			meant = append(meant, path)
		}
	}
	return meant
}

// word returns the form in which names have a word, the singular if that will do, or else "".
func (n *names) word(text string) string {
	for _, form := range []string{singular(text), text} {
		if slices.ContainsFunc(n.all(), func(path sandbox.Path) bool { return tools.HasWord(path.Name(), form) }) {
			return form
		}
	}
	return ""
}

// meant returns the word of a name that this is a slip for, or "".
func (n *names) meant(key string) string {
	for _, path := range n.all() {
		for part := range strings.FieldsFuncSeq(strings.ToLower(path.Name()), func(r rune) bool { return !unicode.IsLetter(r) }) {
			if isSlipFor(key, part) {
				return part
			}
		}
	}
	return ""
}

func singular(text string) string {
	for _, endings := range [][2]string{{"'s", ""}, {"’s", ""}, {"ss", "ss"}, {"sis", "sis"}, {"sses", "ss"}, {"xes", "x"}, {"ches", "ch"}, {"ies", "y"}, {"s", ""}} {
		if stem, ok := strings.CutSuffix(text, endings[0]); ok && len(stem+endings[1]) > 2 {
			return stem + endings[1]
		}
	}
	return text
}

// folder finds a subfolder by its path, in any case.
func (n *names) folder(text string) (sandbox.Path, bool) {
	folder, err := n.snapshot.FindFolder(text)
	return folder.Path, err == nil && folder.Path != ""
}

// file finds a file by its path, or by its name if only one has that. A name without an extension counts only in a path.
func (n *names) file(text string) (sandbox.Path, bool) {
	path := sandbox.Path(strings.TrimPrefix(text, "./"))
	if !path.Valid() || sandbox.Ext(text) == "" && !strings.Contains(text, "/") {
		return "", false
	}
	if e, ok := n.snapshot.Entry(path); ok {
		return path, !e.IsFolder()
	}
	var alike []sandbox.Path
	for _, other := range n.all() {
		if strings.EqualFold(string(other), string(path)) {
			alike = []sandbox.Path{other}
			break
		}
		if strings.EqualFold(other.Name(), text) {
			alike = append(alike, other)
		}
	}
	if len(alike) != 1 {
		return "", false
	}
	return alike[0], !n.isFolder(alike[0])
}

// extension is the one that a word stands for, unless only the names here have the word: "IMG files".
func (n *names) extension(key string, beforeFiles bool) string {
	ext := extension(key, beforeFiles)
	if ext == "" || key[0] == '.' {
		return ext
	}
	for _, form := range []string{ext, singular(ext)} {
		if slices.ContainsFunc(n.all(), func(path sandbox.Path) bool { return strings.HasSuffix(strings.ToLower(path.Name()), "."+form) }) {
			return form
		}
	}
	if n.word(key) != "" {
		return ""
	}
	return ext
}

// foldersWith lists the folders whose names have all the words, if there are any words.
func (n *names) foldersWith(words []string) []sandbox.Path {
	return slices.DeleteFunc(n.withWords(words...), func(path sandbox.Path) bool { return words == nil || !n.isFolder(path) })
}

// hasLooseFile reports a file with this word directly in the root.
func (n *names) hasLooseFile(word string) bool {
	return slices.ContainsFunc(n.withWords(singular(word)), func(path sandbox.Path) bool { return path.Folder() == "" && !n.isFolder(path) })
}

func (n *names) isFolder(path sandbox.Path) bool {
	_, ok := n.folder(string(path))
	return ok
}

// isLoose reports an entry of exactly this name in the root.
func (n *names) isLoose(name string) bool {
	_, ok := n.snapshot.Top().Entry(name)
	return ok
}
