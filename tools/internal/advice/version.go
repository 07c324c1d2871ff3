package advice

import (
	"slices"
	"strconv"
	"strings"
)

// token is a run of digits, or of anything else but gaps, in a name.
type token struct {
	text string
	// gap is the sign just before it, or zero if it touches the token before.
	gap byte
}

func (t token) isNumber() bool { return isDigit(t.text[0]) }

func isNameGap(c byte) bool { return strings.IndexByte(" _-.+~,()[]", c) >= 0 }

// tokenize leaves out commit hashes, which have no order, and reads Java's 8u371 as 8.371.
func tokenize(stem string) (tokens []token) {
	gap := byte(' ')
	for stem != "" {
		end := 0
		for end < len(stem) && !isNameGap(stem[end]) {
			end++
		}
		if !isCommitHash(strings.TrimPrefix(stem[:end], "g")) {
			tokens = appendRuns(tokens, stem[:end], gap)
		}
		if end == len(stem) {
			break
		}
		gap, stem = stem[end], stem[end+1:]
	}
	return tokens
}

func appendRuns(tokens []token, word string, gap byte) []token {
	for word != "" {
		end := 1
		for end < len(word) && isDigit(word[end]) == isDigit(word[0]) {
			end++
		}
		if word[:end] == "u" && gap == 0 && end < len(word) {
			gap = '.'
		} else {
			tokens, gap = append(tokens, token{word[:end], gap}), 0
		}
		word = word[end:]
	}
	return tokens
}

// isCommitHash is true of no word and no plain number.
func isCommitHash(word string) bool {
	return len(word) >= 7 && strings.Trim(word, "0123456789abcdef") == "" && strings.ContainsAny(word, "abcdef") &&
		strings.ContainsAny(word, "0123456789")
}

// version is the numbers of a version, as its name spells them.
type version struct {
	parts  []string
	dotted bool
}

// findVersion returns the tokens from start to end that are most like a version. They are none if end is zero.
func findVersion(tokens []token) (start, end int) {
	best := 0
	for at := 0; at < len(tokens); at++ {
		if !tokens[at].isNumber() {
			continue
		}
		stop := numbersEnd(tokens, at)
		if rank := versionRank(tokens, at, stop); rank > best {
			best, start, end = rank, at, stop
		}
		at = stop - 1
	}
	return start, end
}

// numbersEnd goes on while one sign joins the numbers. It leaves the 1 of Tool22_1.7 to the dotted numbers.
func numbersEnd(tokens []token, start int) int {
	follows := func(at int, gap byte) bool { return at < len(tokens) && tokens[at].isNumber() && tokens[at].gap == gap }
	for _, gap := range []byte("._-") {
		end := start + 1
		for follows(end, gap) && (gap == '.' || !follows(end+1, '.')) {
			end++
		}
		if end > start+1 {
			return end
		}
	}
	return start + 1
}

// versionRank is higher the more some numbers look like the product's version, and zero if they cannot be it.
func versionRank(tokens []token, start, end int) int {
	first, before := tokens[start], noRole
	if start > 0 {
		before = roleOf(tokens[start-1].text)
	}
	dotted := end > start+1 && tokens[start+1].gap == '.'
	switch {
	case start > 1 && first.gap == 0 && before.takesNumber(): // qt5.9, win10
		if dotted {
			return 1
		}
		return 0
	case dotted:
		return 5
	case before == counterWord:
		return 4
	case end > start+1:
		return 3
	case start == 0 && len(first.text) < len("240903"), first.text == "32", first.text == "64": // 7-Zip, Setup64
		return 0
	}
	return 2
}

// readVersion puts a date's year first.
func readVersion(tokens []token) (v version) {
	for _, t := range tokens {
		v.parts = append(v.parts, t.text)
	}
	v.dotted = len(tokens) > 1 && tokens[1].gap == '.'
	if len(v.parts) == 3 && len(v.parts[0]) <= 2 && len(v.parts[1]) == 2 && isRecentYear(v.parts[2]) {
		slices.Reverse(v.parts)
	}
	return v
}

func (v version) exists() bool { return len(v.parts) > 0 }

func (v version) compare(other version) int {
	return slices.CompareFunc(v.parts, other.parts, compareNumbers)
}

func compareNumbers(a, b string) int {
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	return strings.Compare(a, b)
}

func isRecentYear(number string) bool { return len(number) == 4 && "1990" <= number && number < "2100" }

// startsWithYear reports 2019, 2020.01.05 and 20240903.
func (v version) startsWithYear() bool {
	return v.exists() && len(v.parts[0]) >= 4 && isRecentYear(v.parts[0][:4])
}

// mayBeDate also reports three pairs of digits, which may be a day in any order, or a time.
func (v version) mayBeDate() bool {
	return v.startsWithYear() && (len(v.parts) == 1 || len(v.parts[1]) == 2) ||
		len(v.parts) == 3 && len(v.parts[0]) == 2 && len(v.parts[1]) == 2 && len(v.parts[2]) == 2
}

// isClearlyBefore reports that newer is higher however the numbers are read. As decimals 1.5 is above 1.45, and 1.1 above 1.02.
// A number that gains several digits at once has changed its meaning, as from a counter to a date.
func (v version) isClearlyBefore(newer version) bool {
	for i := range min(len(v.parts), len(newer.parts)) {
		a, b := v.parts[i], newer.parts[i]
		if compareNumbers(a, b) == 0 {
			continue
		}
		isPadded := len(a) > 1 && a[0] == '0' || len(b) > 1 && b[0] == '0'
		isDecimal := i == 1 && len(v.parts) == 2 && len(newer.parts) == 2 && !strings.HasSuffix(b, "0")
		return len(b)-len(a) < 3 && (a < b || !isPadded && !isDecimal)
	}
	return len(v.parts) < len(newer.parts)
}

// isHighMajor reports a first number that only a product which raises it every few weeks reaches.
func (v version) isHighMajor() bool {
	major, _ := strconv.Atoi(v.parts[0]) // too long a number reads as the largest
	return 70 <= major && major < 1000
}
