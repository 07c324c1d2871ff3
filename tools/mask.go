package tools

import (
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"neaten/sandbox"
)

const (
	// longestShown is how many bytes of a name a model sees.
	longestShown = 80
	// unmistakable is the length from which a user name is hidden inside a longer word too.
	unmistakable = 6
)

// mask writes names for a model: quoted, so that they stay data, and without what is private.
type mask struct {
	// user matches the person's login name. It gives nil if the name is too common to tell anything.
	user func() *regexp.Regexp

	mu sync.Mutex
	// typed holds the folded folder names that the model wrote itself, and so may see again.
	typed map[string]bool
}

func newMask() *mask { return &mask{user: sync.OnceValue(userPattern), typed: map[string]bool{}} }

func userPattern() *regexp.Regexp {
	home, _ := os.UserHomeDir() // without one there is no such name to hide
	names := []string{filepath.Base(home), os.Getenv("USER"), os.Getenv("USERNAME")}
	if current, err := user.Current(); err == nil {
		names = append(names, current.Username[strings.LastIndexByte(current.Username, '\\')+1:])
	}
	common := []string{"root", "user", "home", "admin", "administrator", "guest", "owner", "nobody", "ubuntu", "data", "test"}
	var telling []string
	for _, name := range names {
		if len(name) > 2 && !slices.Contains(common, strings.ToLower(name)) && strings.Trim(name, "0123456789") != "" {
			telling = append(telling, regexp.QuoteMeta(strings.ToValidUTF8(name, "")))
		}
	}
	if telling == nil {
		return nil
	}
	slices.SortFunc(telling, func(a, b string) int { return len(b) - len(a) })
	return regexp.MustCompile(`(?i)` + strings.Join(telling, "|"))
}

func (m *mask) withoutUser(text string) string { return m.replaceUser(text, "[user]") }

// replaceUser takes a short name only where it is a word, as in BobPhotos, so that bobsleigh stays readable.
func (m *mask) replaceUser(text, with string) string {
	pattern := m.user()
	if pattern == nil {
		return text
	}
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringIndex(text, -1) {
		if at[1]-at[0] >= unmistakable || breaksAt(text, at[0]) && breaksAt(text, at[1]) {
			out.WriteString(text[done:at[0]] + with)
			done = at[1]
		}
	}
	return out.String() + text[done:]
}

// breaksAt reports whether one word ends or another starts at an offset.
func breaksAt(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	continues := unicode.IsLower(before) && unicode.IsLower(after) || unicode.IsUpper(before) && (unicode.IsLower(after) || unicode.IsUpper(after))
	return !continues
}

// paths removes the absolute paths of the root and the home folder.
func (m *mask) paths(root *sandbox.Root, text string) string {
	home, _ := os.UserHomeDir()
	known := [][2]string{{root.Path(), "."}, {home, "~"}}
	if below, ok := strings.CutPrefix(root.Path(), home+"/"); ok {
		known = append(known, [2]string{"~/" + below + "/", "./"})
	}
	for _, pair := range known {
		if len(pair[0]) > 1 {
			text = strings.ReplaceAll(text, pair[0], pair[1])
		}
	}
	return text
}

func (m *mask) quote(name string) string {
	return strconv.QuoteToGraphic(clipMiddle(m.withoutUser(name), longestShown))
}

func (m *mask) allow(folder string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for name := range strings.SplitSeq(folder, "/") {
		m.typed[sandbox.Fold(name)] = true
	}
}

func (m *mask) allowed(name string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.typed[sandbox.Fold(name)]
}

// hidden stands in for a sensitive name: its class and its extension.
func hidden(p sandbox.Protection, name string) string {
	if ext := sandbox.KnownExt(name); ext != "" {
		return "[" + p.String() + "]." + ext
	}
	return "[" + p.String() + "]"
}

// folderText writes a folder's path unquoted. Names beneath a sensitive one are sensitive too.
func (r request) folderText(folder sandbox.Path) string {
	if folder == "" {
		return "."
	}
	names := strings.Split(string(folder), "/")
	var above sandbox.Protection
	for i, name := range names {
		if own := r.snapshot.Root().NameProtection(name, true); own.Sensitive() {
			above = own
		}
		if above.Sensitive() && !r.kit.mask.allowed(name) {
			names[i] = hidden(above, "")
		}
	}
	return strings.Join(names, "/")
}

func (r request) folderName(folder sandbox.Path) string {
	return r.kit.mask.quote(r.folderText(folder))
}

// itemName writes an item's id and its path from the folder within.
func (r request) itemName(item *sandbox.Item, within sandbox.Path) string {
	name := item.Path.Name()
	switch {
	case item.Named.Sensitive() && item.IsFolder():
		name = hidden(item.Named, "")
	case item.Named.Sensitive():
		name = hidden(item.Named, name)
	}
	if folder := item.Path.Folder(); folder != within {
		name = r.folderText(folder) + "/" + name
	}
	if item.IsFolder() {
		name += "/"
	}
	return item.ID() + " " + r.kit.mask.quote(name)
}

// pathName is itemName for a path. One that is no longer in the snapshot cannot be judged, and so is not shown.
func (r request) pathName(path, within sandbox.Path) (string, bool) {
	item, ok := r.snapshot.Item(path)
	if !ok {
		return "", false
	}
	return r.itemName(item, within), true
}
