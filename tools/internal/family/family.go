// Package family gathers the names that differ only in numbers, punctuation and copy marks, so that a model reads each once.
package family

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"neaten/sandbox"
)

// codeDigits is the length of a number that tells topics apart when it stands between words, as in "CS101 notes".
const codeDigits = 3

// Family is items with like names.
type Family struct {
	// Example is the member with the shortest name.
	Example sandbox.Path
	Members []sandbox.Path
	key     key
}

// Keep drops the members that fail a test.
func (f *Family) Keep(passes func(sandbox.Path) bool) {
	f.Members = slices.DeleteFunc(f.Members, func(path sandbox.Path) bool { return !passes(path) })
	if len(f.Members) > 0 && !slices.Contains(f.Members, f.Example) {
		f.Example = f.Members[0]
	}
}

type key struct {
	words, ext string
	folder     bool
	// hidden stands in for the words of a sensitive name, so that no count tells what such names have in common.
	hidden sandbox.Protection
}

// Gather returns the items' families, the largest first, and then in the order in which they came. Sensitive names come
// after the others of their size, since a place among names in alphabetical order would tell their first letters.
// A number that is in one of the telling texts keeps names apart, as 2023 does for a folder called "Trip 2023".
func Gather(items iter.Seq[*sandbox.Item], telling ...string) []*Family {
	var families []*Family
	byKey, kept := map[key]*Family{}, runs(strings.Join(telling, " "))
	for item := range items {
		k := keyOf(item, kept)
		f := byKey[k]
		if f == nil {
			f = &Family{Example: item.Path, key: k}
			byKey[k], families = f, append(families, f)
		}
		f.Members = append(f.Members, item.Path)
		if !k.hidden.Sensitive() && len(item.Path.Name()) < len(f.Example.Name()) {
			f.Example = item.Path
		}
	}
	slices.SortStableFunc(families, func(a, b *Family) int {
		return cmp.Or(cmp.Compare(len(b.Members), len(a.Members)), strings.Compare(a.key.standIn(), b.key.standIn()))
	})
	return families
}

// standIn is all that is shown of a sensitive name. It is empty for any other.
func (k key) standIn() string {
	if !k.hidden.Sensitive() {
		return ""
	}
	return k.hidden.String() + "." + k.ext
}

func keyOf(item *sandbox.Item, kept []string) key {
	name, k := sandbox.Fold(item.Path.Name()), key{folder: item.IsFolder()}
	if !k.folder {
		k.ext = sandbox.KnownExt(name)
	}
	if item.Named.Sensitive() {
		k.hidden = item.Named
		return k
	}
	parts := runs(strings.TrimPrefix(strings.TrimSuffix(name, "."+k.ext), "copy of "))
	var words []string
	for i, part := range parts {
		isCode := len(part) == codeDigits && len(words) > 0 && i+1 < len(parts) && isWord(parts[i+1])
		if isWord(part) || isNumber(part) && (isCode || slices.Contains(kept, part)) {
			words = append(words, part)
		}
	}
	k.words = strings.Join(words, " ")
	return k
}

func isNumber(run string) bool { return '0' <= run[0] && run[0] <= '9' }

func isWord(run string) bool { return !isNumber(run) && run != "copy" }

// runs splits text into numbers and words, and drops the spaces and punctuation between them.
func runs(text string) (all []string) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }) {
		start := 0
		for i := 1; i < len(field); i++ {
			if isNumber(field[i:]) != isNumber(field[start:]) {
				all, start = append(all, field[start:i]), i
			}
		}
		all = append(all, field[start:])
	}
	return all
}
