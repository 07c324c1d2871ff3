package rules

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"neaten/sandbox"
)

// distinctLength is the length from which a word is unlikely to be part of another by chance.
const distinctLength = 7

// HasWord is described at tools.HasWord. A long word, or one in a script that has no capitals, may be anywhere in the name.
func HasWord(name, word string) bool {
	parts, wanted := nameParts(name), strings.Join(nameParts(word), "")
	if first, _ := utf8.DecodeRuneInString(wanted); len(wanted) >= distinctLength || unicode.Is(unicode.Lo, first) {
		return strings.Contains(strings.Join(parts, ""), wanted)
	}
	for i := range parts {
		joined := ""
		for _, part := range parts[i:] {
			joined += part
			if ending, ok := strings.CutPrefix(joined, wanted); ok && (ending == "" || ending == "s" || ending == "es") {
				return wanted != ""
			}
			if len(joined) >= len(wanted) {
				break
			}
		}
	}
	return false
}

// nameParts cuts a name at punctuation, before a capital that follows a small letter, and between letters and digits.
func nameParts(name string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range name {
		isPunctuation := !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
		if isPunctuation || unicode.IsDigit(r) != unicode.IsDigit(last) || unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		if !isPunctuation {
			spaced.WriteRune(r)
		}
		last = r
	}
	return strings.Fields(sandbox.Fold(spaced.String()))
}
