package tools

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"neaten/sandbox"
)

var absolutePath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[\s"'(=` + "`" + `])(?:file://)?(?:/[^\s/"']+/|[A-Za-z]:\\|\\\\)[^\s"']+`)
})

// Scrub makes a person's own words fit to send: it takes out absolute paths and the user name, and puts
// an id and a class in place of the name of a sensitive file.
func (k *Kit) Scrub(text string) string {
	r := request{view: k.current(), kit: k}
	text = k.mask.paths(r.snapshot.Root(), text)
	for _, m := range r.mentions(sandbox.Fold(text)) {
		pattern := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(strings.ToValidUTF8(m.words, "?")))
		stand := strings.ReplaceAll(r.itemName(m.item, m.item.Path.Folder()), `"`, "")
		if text = pattern.ReplaceAllLiteralString(text, stand); strings.Contains(sandbox.Fold(text), sandbox.Fold(m.words)) {
			text = strings.ReplaceAll(sandbox.Fold(text), sandbox.Fold(m.words), stand) // typed in another Unicode form
		}
	}
	return k.mask.withoutUser(absolutePath().ReplaceAllString(text, "${1}[a path outside the folder]"))
}

// mention is a sensitive item's name, or its stem, found in some text.
type mention struct {
	words string
	item  *sandbox.Item
}

// mentions come longest first. A name that is one plain word, such as Invoices, is just the person's word.
func (r request) mentions(folded string) (found []mention) {
	r.snapshot.Top().Walk(func(folder sandbox.Folder) bool {
		for e := range folder.Entries() {
			stem := strings.TrimSuffix(e.Name, "."+sandbox.Ext(e.Name))
			for _, words := range [...]string{e.Name, stem} {
				if len(words) < 4 || !strings.Contains(folded, sandbox.Fold(words)) || isPlainWord(words) {
					continue
				}
				if item, ok := r.snapshot.Item(folder.Path.Join(e.Name)); ok && item.Named.Sensitive() {
					found = append(found, mention{words, item})
				}
			}
		}
		return true
	})
	slices.SortStableFunc(found, func(a, b mention) int { return len(b.words) - len(a.words) })
	return found
}

// isPlainWord reports letters with no capital after the first, or a bare number.
func isPlainWord(name string) bool {
	rest := []rune(name)[1:]
	return !slices.ContainsFunc(rest, func(r rune) bool { return !unicode.IsLower(r) }) && name[0] != '.' ||
		strings.Trim(name, "0123456789") == ""
}
