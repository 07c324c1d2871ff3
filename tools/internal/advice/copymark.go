package advice

import (
	"slices"
	"strings"
	"unicode/utf8"

	"neaten/sandbox"
)

// plainName is a file's name without its copy marks. Its parts are in any case, unless the name is not ASCII.
type plainName struct {
	stem, ext string
	marked    bool
}

// Copy words are as sandbox.Fold spells them.
var (
	copyWords = []string{
		"copy", "kopie", "copie", "copia", "kopia", "kopi", "kopio", "kopya", "kopija", "salinan", "cópia", "còpia", "kópia", "másolat",
		"másolata", "kopyası", "копия", "копія", "αντίγραφο", "복사본", "사본", "نسخة", "עותק",
	}
	unspacedCopyWords = []string{"のコピー", "コピー", "的副本", "副本", "拷贝", "拷貝", "複製", "复制"}
	copyPrefixes      = []string{
		"copy of ", "kopie von ", "kopie van ", "copie de ", "copia de ", "copia di ", "cópia de ", "kopia av ", "kopi af ", "копия ", "コピー ～ ",
	}
)

// unmark takes off the marks that browsers and file managers give a second copy. It runs on every name of the tree.
// A bare number is no mark: "Chapter 2" and "scan-2" belong to a series.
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
	for i := 0; !ascii && i < len(unspacedCopyWords); i++ {
		if rest, ok := strings.CutSuffix(numberless, unspacedCopyWords[i]); ok {
			return strings.TrimRight(rest, " _-")
		}
	}
	return cutCopyPrefix(stem, ascii)
}

func cutCopyPrefix(stem string, ascii bool) string {
	if ascii && (len(stem) < len("copy of a") || stem[1]|0x20 != 'o' || stem[2]|0x20 != 'p') {
		return stem
	}
	for _, prefix := range copyPrefixes {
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
	if len(word) < len("copy") || word[0] < utf8.RuneSelf && strings.IndexByte("ckms", word[0]|0x20) < 0 {
		return false
	}
	return slices.ContainsFunc(copyWords, func(copyWord string) bool { return len(word) == len(copyWord) && strings.EqualFold(word, copyWord) })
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
