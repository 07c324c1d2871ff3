package planner

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// word is one word of a request, or a mark, or a text in quotes.
type word struct {
	// text is as it was typed. key is in lower case with slips corrected, and empty for a quoted text, which is never a keyword.
	text, key string
	// at is where the word starts in the request.
	at int
}

func (w word) isQuoted() bool { return w.key == "" }

// is reports a word that can have one of the roles by itself.
func (w word) is(roles ...role) bool { return phrases().match([]word{w}, roles...) != nil }

// isName reports a word that is quoted or has one capital letter, as a folder's name has in the middle of a sentence.
func (w word) isName() bool {
	first, size := utf8.DecodeRuneInString(w.text)
	return w.isQuoted() || unicode.IsUpper(first) && w.text[size:] == strings.ToLower(w.text[size:])
}

var closingQuote = map[rune]string{'"': `"`, '\'': "'", '`': "`", '“': "”", '‘': "’", '„': "“", '«': "»"}

// The keys of the marks that end a sentence, and of those that part one.
const fullStop, comma = ".", ","

var signs = []string{"->", "=>", "→", ">=", "<=", ">", "<", "=", "(", ")", "—", "–", "…"}

// copyMark is what a browser adds to the name of a second download.
var copyMark = regexp.MustCompile(`^\(\d\)(\.\w+)?`)

func lex(request string) (words []word) {
	for rest := request; ; {
		trimmed := strings.TrimLeftFunc(rest, unicode.IsSpace)
		at := len(request) - len(trimmed)
		if strings.Contains(rest[:len(rest)-len(trimmed)], "\n") {
			words = append(words, word{fullStop, fullStop, at})
		}
		if trimmed == "" {
			return words
		}
		next, size := firstWords(trimmed, at)
		words, rest = append(words, next...), trimmed[size:]
	}
}

// firstWords reads a quoted text, a sign, or a word with the mark after it.
func firstWords(rest string, at int) (words []word, size int) {
	first, size := utf8.DecodeRuneInString(rest)
	if quoted, after, closed := strings.Cut(rest[size:], closingQuote[first]); closed && quoted != "" {
		return []word{{text: quoted, at: at}}, len(rest) - len(after)
	}
	if mark := copyMark.FindString(rest); mark != "" {
		return []word{{mark, mark, at}}, len(mark)
	}
	if i := slices.IndexFunc(signs, func(sign string) bool { return strings.HasPrefix(rest, sign) }); i >= 0 {
		return []word{{signs[i], signs[i], at}}, len(signs[i])
	}
	end := wordEnd(rest)
	text := strings.TrimRight(rest[:end], ",;.!?:)…")
	if isGlob(text) && strings.HasPrefix(rest[len(text):end], "?") || rest[:end] == ".." {
		text = strings.TrimRight(rest[:end], ",;!:")
	}
	if parts := strings.Split(strings.ToLower(text), "/"); len(parts) > 1 && !slices.ContainsFunc(parts, isNoExtension) { // "jpg/png"
		return []word{{parts[0], parts[0], at}, {"/", comma, at + strings.Index(text, "/")}}, strings.Index(text, "/") + 1
	}
	if text != "" {
		words = append(words, word{text, strings.ReplaceAll(strings.ToLower(text), "’", "'"), at})
	}
	switch marks := rest[len(text):end]; {
	case strings.ContainsAny(marks, ";.!?") && !strings.Contains(marks, "..") && !slices.Contains([]string{"e.g", "eg", "i.e", "ie", "approx"}, text):
		words = append(words, word{marks, fullStop, at + len(text)})
	case marks != "":
		words = append(words, word{marks, comma, at + len(text)})
	}
	return words, end
}

func isNoExtension(key string) bool { return extension(key, false) == "" || key == "docs" }

// wordEnd also ends a word after a comma, unless that is in a glob's braces or in a number.
func wordEnd(text string) int {
	depth := 0
	for i, r := range text {
		switch {
		case unicode.IsSpace(r) || i > 0 && (r == '—' || r == '→' || strings.HasPrefix(text[i:], "->")):
			return i
		case r == '{':
			depth++
		case r == '}':
			depth--
		case r == ',' && depth == 0 && (i+1 == len(text) || !unicode.IsDigit(rune(text[i+1]))):
			return i + 1
		}
	}
	return len(text)
}

func isGlob(text string) bool { return strings.ContainsAny(text, "*?") }
