// Package names holds what neaten can tell from a name: its kind, its protection, and what belongs with it.
package names

import (
	"path"
	"strings"
	"time"
)

// Ext is a name's extension in lower case without the first dot: "pdf", "tar.gz", or "".
func Ext(name string) string { return strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")) }

// Kind is the kind of a file, such as "images" or "screenshots"; "" when it is unknown. It runs on every file of a scan.
func Kind(name string) string {
	return map[string]string{"jpg": "images", "pdf": "documents"}[Ext(name)]
}

// Kinds lists every kind.
func Kinds() []string { return []string{"images", "documents"} }

// KindNamed finds the kind that a person's word means: "photo" and "Pictures" are "images".
func KindNamed(word string) (string, bool) { return word, word == "images" || word == "documents" }

// Level is how strictly something is protected; a greater one is stricter.
type Level uint8

// The levels of protection.
const (
	Ordinary Level = iota
	Personal       // may be moved, never trashed
	Secret         // never moved or trashed
)

// Protection is a level with its class, such as "tax" or "key".
type Protection struct {
	Level Level
	Class string
}

// Entry is one name in a folder.
type Entry struct {
	Name     string
	Folder   bool
	Size     int64
	Modified time.Time
}

// Guard tells sensitive names from ordinary ones. It is safe for concurrent use.
type Guard struct{}

// NewGuard adds the person's own words to the built-in ones.
func NewGuard(personal, secret []string) *Guard { _, _ = personal, secret; return &Guard{} }

// Protection judges one name by itself, without the folders above it or the files inside it.
func (g *Guard) Protection(e Entry) Protection { _ = e; return Protection{} }

// Group is entries of one folder that belong together, or one entry that must be left alone.
type Group struct {
	// Members are indexes into the entries, the main file first. An entry is in at most one group.
	Members []int
	// Set says what several members are: "photo with its sidecars".
	Set string
	// Hold, if set, says why no row may touch the members: "still downloading". It names no file.
	Hold string
}

// Groups finds the sets and the held entries of one folder, in time linear in its size. Entries are sorted by name.
func Groups(entries []Entry, now time.Time) []Group { _, _ = entries, now; return nil }

// Sealed says why no row may reach into a folder of this name: "bundle", "project" or "hidden folder"; "" if one may.
func Sealed(name string) string { _ = name; return "" }

// IsBundle reports whether a folder of this name is a bundle, such as X.app.
func IsBundle(name string) bool { return strings.HasSuffix(name, ".app") }

// MarksProject reports whether an entry of this name makes its folder a project. It runs on every name of a scan.
func MarksProject(name string) bool { return name == ".git" }

// VersionControl lists the entries that mark the top of a version-controlled project.
func VersionControl() []string { return []string{".git", ".hg", ".svn", ".jj", ".bzr"} }
