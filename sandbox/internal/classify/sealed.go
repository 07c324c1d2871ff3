package classify

import (
	"strings"
	"sync"

	"neaten/sandbox/wordlist"
)

// sealedNames maps a folder's whole name to the reason for which it is sealed.
var sealedNames = sync.OnceValue(func() map[string]string { return wordlist.Index(sealedList) })

// bundles are the extensions of folders that a program treats as one file.
var bundles = sync.OnceValue(func() map[string]bool { return wordlist.Set(bundleList, "") })

// Sealed says why no row may reach into a folder of this name: "bundle", "project" or "hidden folder"; "" if one may.
func Sealed(name string) string {
	switch reason := lookUp(sealedNames(), name); {
	case reason != "":
		return reason
	case strings.HasPrefix(name, "."):
		return "hidden folder"
	case IsBundle(name):
		return "bundle"
	}
	return ""
}

// IsBundle reports whether a folder of this name is a bundle, such as X.app.
func IsBundle(name string) bool {
	ext := lastExt(name)
	return ext != "" && lookUp(bundles(), ext)
}

// wordSet rules out most words by their length and last byte, which costs far less than a look at the map.
type wordSet struct {
	words   map[string]bool
	lengths [256]uint64
}

func newWordSet(words map[string]bool) *wordSet {
	s := &wordSet{words: words}
	for word := range words {
		s.lengths[word[len(word)-1]] |= 1 << (len(word) % 64)
	}
	return s
}

func (s *wordSet) mayEndLike(name string) bool { return s.lengths[name[len(name)-1]] != 0 }

func (s *wordSet) has(word string) bool {
	return word != "" && s.lengths[word[len(word)-1]]&(1<<(len(word)%64)) != 0 && s.words[word]
}

var projectMarks = sync.OnceValues(func() (names, exts *wordSet) {
	return newWordSet(wordlist.Set(projectList, "names")), newWordSet(wordlist.Set(projectList, "extensions"))
})

// MarksProject reports whether an entry of this name makes its folder a project. It runs on every name of a scan.
func MarksProject(name string) bool {
	names, exts := projectMarks()
	return names.has(name) || name != "" && exts.mayEndLike(name) && exts.has(lastExt(name))
}

// VersionControl lists the entries that mark the top of a version-controlled project.
func VersionControl() []string { return []string{".git", ".hg", ".svn", ".jj", ".bzr"} }
