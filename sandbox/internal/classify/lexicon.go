package classify

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// term is a word or phrase to find in a name. The head of lists/sensitive-words.txt says how one is written.
type term struct {
	// text is folded, and written is as in the list, without its stars.
	text, written string
	// third is the third letter, or zero. It rules out most terms of a bucket at a glance.
	third             byte
	openEnd, capitals bool
	*section
}

// lexicon holds terms by their first two letters: all of them, and apart those that may start inside a word.
type lexicon struct {
	atStart, inside [1 << 10][]*term
}

func bucket(first, second byte) int { return (int(first)*37 + int(second)) & (1<<10 - 1) }

func (l *lexicon) add(written string, in *section) {
	var buffer [nameRoom]byte
	t := &term{written: strings.Trim(written, "*"), section: in}
	text := slices.DeleteFunc(fold(buffer[:0], written), func(c byte) bool { return c == seam })
	t.text = string(text)
	first, _ := utf8.DecodeRuneInString(t.written)
	unspaced := first >= utf8.RuneSelf && unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
	t.openEnd = unspaced || strings.HasSuffix(written, "*")
	t.capitals = in.needs&notSource != 0 && unicode.IsUpper(first)
	put := func(at int) {
		l.atStart[at] = append(l.atStart[at], t)
		if unspaced || strings.HasPrefix(written, "*") {
			l.inside[at] = append(l.inside[at], t)
		}
	}
	switch letters := slices.DeleteFunc(text, isGap); len(letters) {
	case 0:
	case 1:
		for second := range 256 {
			put(bucket(letters[0], byte(second)))
		}
	case 2:
		put(bucket(letters[0], letters[1]))
	default:
		t.third = letters[2]
		put(bucket(letters[0], letters[1]))
	}
}

// subject is a name that is being searched.
type subject struct {
	// stem is the part of the name that is searched.
	name, stem string
	setting    setting
}

// find returns the strictest of the terms in the stem of a name. At each place the longest term counts.
func (l *lexicon) find(name, stem string, in setting) (found Finding) {
	var buffer [2 * nameRoom]byte
	words, of := fold(buffer[:0], stem), subject{name, stem, in}
	for at := 0; at < len(words) && found.Level != Secret; at++ {
		if isGap(words[at]) {
			continue
		}
		switch longest, end := l.longestAt(words, at, &of); {
		case longest == nil:
		case longest.Level > found.Level:
			found = Finding{longest.Protection, longest.word()}
		case longest.Level == Ordinary:
			at = end - 1
		}
	}
	return found
}

// word is the term as a person is told it.
func (t *term) word() string {
	if strings.ContainsAny(t.written, "0123456789") {
		return t.written
	}
	return strings.ReplaceAll(t.written, "-", " ")
}

// letterAfter returns the next letter and its place, or zero at the end.
func letterAfter(words []byte, at int) (letter byte, place int) {
	at++
	if at < len(words) && isGap(words[at]) {
		at++
	}
	if at >= len(words) {
		return 0, at
	}
	return words[at], at
}

// longestAt prefers the stricter of two terms that end together.
func (l *lexicon) longestAt(words []byte, at int, of *subject) (longest *term, end int) {
	second, place := letterAfter(words, at)
	buckets := &l.inside
	if at == 0 || isGap(words[at-1]) {
		buckets = &l.atStart
	}
	terms := buckets[bucket(words[at], second)]
	if len(terms) == 0 {
		return nil, 0
	}
	third, _ := letterAfter(words, place)
	for _, t := range terms {
		if t.third != third && t.third != 0 || t.needs&^of.setting != 0 {
			continue
		}
		reach := t.reach(words, at)
		better := reach > end || reach == end && longest != nil && t.Level > longest.Level
		if better && !isChance(words, at, reach) && t.countsIn(of, isAlone(words, at, reach)) {
			longest, end = t, reach
		}
	}
	return longest, end
}

// countsIn checks the conditions that are about the rest of the name.
func (t *term) countsIn(of *subject, alone bool) bool {
	switch {
	case t.capitals && !standsOut(t.written, of.stem), t.needs&notSource != 0 && isSymbol(t.text, of.stem):
		return false
	case t.notSeries && isOneOfSeries(of.stem):
		return false
	case t.withCompanion && !hasContext(of.name, t.Class) && (!alone || of.setting&inPaperwork == 0 || !hasLongNumber(of.stem)):
		return false
	}
	isStudy := t.notLong && isLong(of.stem) || t.notCoursework && hasContext(of.name, coursework)
	return !isStudy || hasContext(of.name, privatePapers)
}

// hasLongNumber reports a year, a date or a reference number.
func hasLongNumber(stem string) bool {
	for number := range strings.FieldsFuncSeq(stem, func(r rune) bool { return classOf(r) != digit }) {
		if len(number) >= len("2026") {
			return true
		}
	}
	return false
}

// isOneOfSeries reports a name with only small numbers. One in brackets marks a second download, and counts nothing.
func isOneOfSeries(stem string) bool {
	stem, _, _ = strings.Cut(stem, "(")
	return strings.ContainsAny(stem, "0123456789") && !hasLongNumber(stem)
}

// isLong reports a name with as many words as the title of a paper. Numbers are not words.
func isLong(stem string) bool {
	const titleWords = 8
	words := 0
	for word := range strings.FieldsFuncSeq(stem, func(r rune) bool { return classOf(r) == separator }) {
		if !isDigit(word[0]) {
			words++
		}
	}
	return words >= titleWords
}

// standsOut reports a word in capitals that is the only one in a stem, or is among words that are not in capitals.
func standsOut(word, stem string) bool {
	before, after, found := strings.Cut(stem, word)
	rest := before + after
	return found && (strings.ContainsFunc(rest, unicode.IsLower) || !strings.ContainsFunc(rest, unicode.IsUpper))
}

// isSymbol reports a short word that starts the symbol of a gene or a part, in which capitals go on after one digit: NFE2L2.
// With more digits at its end it is a quarter or a reference, as in VAT1Q24.
func isSymbol(word, stem string) bool {
	const maxLetters = 4
	if len(word) > maxLetters {
		return false
	}
	before, after, found := strings.Cut(stem, strings.ToUpper(word))
	once := !strings.Contains(strings.ToLower(before+" "+after), word)
	rest := after[:wordEnd(after, 0)]
	return found && once && len(rest) >= 2 && isDigit(rest[0]) && isUpper(rest[1]) && !allDigits(rest[len(rest)-2:])
}

// reach is where the term ends if it is at this place, and otherwise zero.
func (t *term) reach(words []byte, start int) int {
	at := start
	for i := range len(t.text) {
		c := t.text[i]
		if at < len(words) && (words[at] == seam || words[at] == ' ' && c == ' ') {
			at++
		}
		if c == ' ' {
			continue
		}
		if at == len(words) || words[at] != c {
			return 0
		}
		at++
	}
	if t.openEnd {
		return at
	}
	if at < len(words) && words[at] == 's' {
		at++
	}
	if at < len(words) && !isGap(words[at]) || t.alone && !isAlone(words, start, at) {
		return 0
	}
	return at
}

// A term of up to maxChanceTerm characters turns up by chance in a run that changes this often between letters and digits.
const (
	maxChanceTerm = 3
	randomChanges = 4
)

// isChance reports a short term with a digit inside a hash or a random id: the 2fa of 3e2fa1c0.jpg, the W2 of Gx7W2kLp.jpg.
func isChance(words []byte, start, end int) bool {
	if end-start-bytes.Count(words[start:end], []byte{seam}) > maxChanceTerm || !bytes.ContainsAny(words[start:end], "0123456789") {
		return false
	}
	run, _, _ := bytes.Cut(words[bytes.LastIndexByte(words[:start], ' ')+1:], []byte{' '})
	changes := 0
	for i := 1; i+1 < len(run); i++ {
		if run[i] == seam && isDigit(run[i-1]) != isDigit(run[i+1]) {
			changes++
		}
	}
	const minHash = 16
	return changes >= randomChanges || len(words) >= minHash && len(bytes.Trim(words, "0123456789abcdef |")) == 0
}

// isAlone reports that a name has nothing but numbers outside the term from start to end.
func isAlone(words []byte, start, end int) bool {
	return !hasLetter(words[:start]) && !hasLetter(words[end:])
}

func hasLetter(words []byte) bool {
	for _, c := range words {
		if !isGap(c) && !isDigit(c) {
			return true
		}
	}
	return false
}
