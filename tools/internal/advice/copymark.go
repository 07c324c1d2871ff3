package advice

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"neaten/sandbox"
	"neaten/sandbox/wordlist"
)

// plainName is a file's name without its copy marks. Its parts are in any case, unless the name is not ASCII.
type plainName struct {
	stem, ext string
	marked    bool
}

// copyMarks are the sections of lists/copy-marks.txt.
type copyMarks struct {
	words, endings, prefixes []string
	// initials has the first bytes of the words and prefixes in either case, which rule out most names.
	initials [256]bool
}

var marks = sync.OnceValue(func() *copyMarks {
	m := &copyMarks{
		words: wordlist.Section(copyMarkList, "words"), endings: wordlist.Section(copyMarkList, "endings"),
		prefixes: wordlist.Section(copyMarkList, "prefixes"),
	}
	for _, word := range slices.Concat(m.words, m.prefixes) {
		m.initials[word[0]], m.initials[strings.ToUpper(word)[0]] = true, true
	}
	return m
})

// unmark takes off the marks that browsers and file managers give a second copy. It runs on every name of the tree.
// A bare number is no mark by itself, since "Chapter 2" and "scan-2" may belong to a series. See likeness.original.
func unmark(name string) (plain plainName) {
	ascii := isASCII(name)
	if !ascii {
		name = sandbox.Fold(name)
	}
	plain.stem, plain.ext = splitExt(name)
	if isSecondDownload(plain) {
		plain.stem, plain.ext = splitExt(plain.stem)
		plain.marked = true
	}
	for {
		stem := cutMark(plain.stem, ascii)
		if inner := len(stem) - len(".tar"); inner > 0 && stem[inner] == '.' && strings.EqualFold(stem[inner:], ".tar") {
			plain.marked = plain.marked || stem != plain.stem
			plain.stem, plain.ext = stem[:inner], ".tar"+plain.ext
			continue
		}
		if stem == plain.stem || stem == "" {
			return plain
		}
		plain.stem, plain.marked = stem, true
	}
}

// cutBareNumber takes a number from 1 to 99, and the gap before it, off the end of a name's stem.
func cutBareNumber(name string) (plain string, ok bool) {
	stem, _ := splitExt(name)
	stem = strings.TrimSuffix(stem, ".tar")
	if bare := trimBareNumber(stem); bare != stem {
		return bare + name[len(stem):], true
	}
	return name, false
}

func trimBareNumber(stem string) string {
	gap := len(trimDigits(stem)) - 1
	if digits := len(stem) - gap - 1; gap < 1 || digits < 1 || digits > 2 || stem[gap+1] == '0' || lastGap(stem) != gap {
		return stem
	}
	return stem[:gap]
}

// copyNumber is the 2 of "a (2).pdf", or empty.
func copyNumber(name string) string {
	stem, _ := splitExt(name)
	if _, inside, _ := cutBrackets(stem); trimDigits(inside) == "" {
		return inside
	}
	return ""
}

func splitExt(name string) (stem, ext string) {
	for i := len(name) - 1; i > 0 && name[i] != ' ' && name[i] != ')'; i-- {
		if name[i] == '.' {
			return name[:i], name[i:]
		}
	}
	return name, ""
}

// isSecondDownload reports wget's a.pdf.1, and not the part a.7z.001 or the rotated a.log.1.
func isSecondDownload(p plainName) bool {
	return len(p.ext) > 1 && len(p.ext) <= 3 && p.ext[1] != '0' && trimDigits(p.ext) == "." &&
		sandbox.KindOf(p.stem) != sandbox.KindUnknown && sandbox.Ext(p.stem) != "log"
}

// cutMark takes off one mark, or returns the stem as it is.
func cutMark(stem string, ascii bool) string {
	if rest, inside, ok := cutBrackets(stem); ok {
		if len(inside) <= 3 && inside != "" && trimDigits(inside) == "" || slices.ContainsFunc(strings.Fields(inside), isCopyWord) {
			return strings.TrimRight(rest, " _")
		}
	}
	numberless := stem
	if bare := trimDigits(stem); len(stem)-len(bare) <= 3 {
		numberless = strings.TrimSuffix(bare, " ")
	}
	if at := lastGap(numberless); at > 0 && isCopyWord(numberless[at+1:]) {
		return strings.TrimRight(numberless[:at], " _-–—")
	}
	for i := 0; !ascii && i < len(marks().endings); i++ {
		if rest, ok := strings.CutSuffix(numberless, marks().endings[i]); ok {
			return strings.TrimRight(rest, " _-")
		}
	}
	return cutCopyPrefix(stem)
}

func cutCopyPrefix(stem string) string {
	if stem == "" || !marks().initials[stem[0]] {
		return stem
	}
	for _, prefix := range marks().prefixes {
		if len(stem) > len(prefix) && strings.EqualFold(stem[:len(prefix)], prefix) {
			return stem[len(prefix):]
		}
	}
	return stem
}

func cutBrackets(stem string) (rest, inside string, ok bool) {
	if stem == "" || stem[len(stem)-1] != ')' && stem[len(stem)-1] != ']' && stem[len(stem)-1] < utf8.RuneSelf {
		return "", "", false
	}
	for _, pair := range [...][2]string{{"(", ")"}, {"[", "]"}, {"（", "）"}} {
		if body, closed := strings.CutSuffix(stem, pair[1]); closed {
			if at := strings.LastIndex(body, pair[0]); at >= 0 {
				return body[:at], body[at+len(pair[0]):], true
			}
		}
	}
	return "", "", false
}

func isCopyWord(word string) bool {
	if word == "" || !marks().initials[word[0]] {
		return false
	}
	return slices.ContainsFunc(marks().words, func(copyWord string) bool { return len(word) == len(copyWord) && strings.EqualFold(word, copyWord) })
}

func lastGap(text string) int {
	i := len(text) - 1
	for i >= 0 && text[i] != ' ' && text[i] != '_' && text[i] != '-' {
		i--
	}
	return i
}

func trimDigits(text string) string {
	for text != "" && isDigit(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isASCII(text string) bool {
	var all byte
	for i := range len(text) {
		all |= text[i]
	}
	return all < utf8.RuneSelf
}
