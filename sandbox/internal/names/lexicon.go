package names

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// term is a word or phrase to find in a name. Written down, it is whole words, with or without a final s, and:
//
//	bank-statement   a hyphen is any separator, or none
//	steuer*          a star lets the word go on at that end, for compounds
//	~wallet          a tilde marks a word that is also common in titles
//	=token           an equals sign asks for the whole name, but for numbers
//
// Terms in scripts that put no space between words are found anywhere.
type term struct {
	text               string
	openStart, openEnd bool
	weak, alone        bool
	// Protection is zero for a harmless term, which hides the sensitive ones inside it.
	Protection
}

// lexicon holds terms by their first two letters.
type lexicon struct {
	buckets [1 << 10][]term
}

func bucket(first, second byte) int { return (int(first)*37 + int(second)) & (1<<10 - 1) }

func parseTerm(written string, p Protection) term {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(written, "~=*"))
	unspaced := unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
	return term{
		text:      strings.ReplaceAll(string(fold(nil, written)), string(seam), ""),
		openStart: unspaced || strings.HasPrefix(written, "*"), openEnd: unspaced || strings.HasSuffix(written, "*"),
		weak: strings.HasPrefix(written, "~"), alone: strings.HasPrefix(written, "="), Protection: p,
	}
}

func (l *lexicon) add(t term) {
	switch letters := strings.ReplaceAll(t.text, " ", ""); len(letters) {
	case 0:
	case 1:
		for second := range 256 {
			at := bucket(letters[0], byte(second))
			l.buckets[at] = append(l.buckets[at], t)
		}
	default:
		at := bucket(letters[0], letters[1])
		l.buckets[at] = append(l.buckets[at], t)
	}
}

// find returns the strictest protection among the terms in a folded name. At each place the longest term counts.
func (l *lexicon) find(words []byte, title bool) (found Protection) {
	for at := 0; at < len(words) && found.Level != Secret; at++ {
		if isGap(words[at]) {
			continue
		}
		longest, end := l.longestAt(words, at, title)
		if longest.Level > found.Level {
			found = longest
		}
		if longest.Level == Ordinary && end > at {
			at = end - 1
		}
	}
	return found
}

func (l *lexicon) longestAt(words []byte, at int, title bool) (p Protection, end int) {
	second := at + 1
	if second < len(words) && isGap(words[second]) {
		second++
	}
	var next byte
	if second < len(words) {
		next = words[second]
	}
	atStart := at == 0 || isGap(words[at-1])
	terms := l.buckets[bucket(words[at], next)]
	for i := range terms {
		if t := &terms[i]; (atStart || t.openStart) && (!title || !t.weak) {
			if reach := t.reach(words, at); reach > end {
				p, end = t.Protection, reach
			}
		}
	}
	return p, end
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
	if at < len(words) && !isGap(words[at]) || t.alone && (hasLetter(words[:start]) || hasLetter(words[at:])) {
		return 0
	}
	return at
}

func hasLetter(words []byte) bool {
	for _, c := range words {
		if !isGap(c) && !isDigit(c) {
			return true
		}
	}
	return false
}
