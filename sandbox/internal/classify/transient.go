package classify

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"neaten/sandbox/wordlist"
)

// transientWords mark a folder wherever they stand in its name, as in "#recycle", "Trash-1000" and "old tmp".
var transientWords = sync.OnceValue(func() map[string]bool { return wordlist.Set(transientList, "") })

// Transient reports the name of a bin, snapshot, cache or temporary folder: one that may be emptied without a thought.
// A false alarm costs only a suggestion, so the test is generous. The name must be folded.
func Transient(name string) bool {
	if number, ok := strings.CutPrefix(name, "found."); ok && allDigits(number) {
		return true // what Windows' disk check recovers
	}
	if name == "bin" || name == "lost+found" || name == "lost.dir" || name == "system volume information" {
		return true
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return transientWords()[word] || strings.HasPrefix(word, "tmp") ||
			strings.HasSuffix(strings.TrimSuffix(word, "s"), "cache")
	})
}
