package classify

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"
)

// byShape judges the names that banks, offices and cloud consoles make up of numbers and codes.
func byShape(stem, ext string, in setting) Finding {
	if strings.EqualFold(ext, "json") && isServiceKey(stem) {
		return Finding{credentials, stem}
	}
	if number := accountNumberIn(stem, in); number != "" {
		return Finding{banking, number}
	}
	if in&inScans != 0 {
		if code := personalCodeIn(stem); code != "" {
			return Finding{identity, code}
		}
	}
	return Finding{}
}

// personalCode matches India's PAN, Mexico's RFC and CURP, and Italy's codice fiscale. Each starts with four capitals.
var personalCode = regexp.MustCompile(`^([A-Z]{3}P[A-Z]\d{4}[A-Z]|[A-Z]{4}\d\d[01]\d[0-3]\d([A-Z\d]{2}[A\d]|[HM][A-Z]{5}[A-Z\d]\d)|[A-Z]{6}\d\d[A-T]\d\d[A-Z]\d{3}[A-Z])$`)

// personalCodeIn finds a code by which offices know a person, and after which they name that person's papers.
func personalCodeIn(stem string) string {
	const shortest = len("ABCPD1234E")
	for start, end := 0, 0; start < len(stem); start = end + 1 {
		end = wordEnd(stem, start)
		if word := stem[start:end]; len(word) >= shortest && isUpper(word[3]) && !allDigits(word[4:]) && personalCode.MatchString(word) {
			return word
		}
	}
	return ""
}

// isServiceKey reports Google Cloud's name for a service account's key: the project, then twelve digits of the key's id.
func isServiceKey(stem string) bool {
	stem, _, _ = strings.Cut(stem, " (")
	dash := strings.LastIndexByte(stem, '-')
	id := stem[dash+1:]
	return dash >= len("my-app") && len(id) == 12 && strings.Trim(id, "0123456789abcdef") == "" && !allDigits(id)
}

const minIBAN, maxIBAN, ibanGroup = 15, 34, 4

// accountNumberIn finds an IBAN with the right check digits in any name. In a table the look of one is enough, and in
// paperwork a number whose start is masked counts too.
func accountNumberIn(stem string, in setting) string {
	for start := 0; start < len(stem); start++ {
		end := wordEnd(stem, start)
		word := stem[start:end]
		if looksLikeIBAN(word) && (in&inTables != 0 || hasIBANCheck(word)) || in&inPaperwork != 0 && isMasked(word) {
			return word
		}
		if len(word) == ibanGroup && startsLikeIBAN(word) {
			if grouped := groupedIBAN(stem[start:]); grouped != "" {
				return grouped
			}
		}
		start = end
	}
	if in&inTables != 0 {
		return cmp.Or(blankedCard(stem), plainAccount(stem))
	}
	return ""
}

func wordEnd(text string, at int) int {
	for at < len(text) && (isDigit(text[at]) || isLetter(text[at])) {
		at++
	}
	return at
}

func startsLikeIBAN(word string) bool {
	return isUpper(word[0]) && isUpper(word[1]) && allDigits(word[2:4])
}

func looksLikeIBAN(word string) bool {
	if len(word) < minIBAN || len(word) > maxIBAN || !startsLikeIBAN(word) {
		return false
	}
	digits := 0
	for i := range len(word) {
		if isDigit(word[i]) {
			digits++
		}
	}
	return 2*digits > len(word)
}

func hasIBANCheck(word string) bool {
	rest := 0
	for i := range len(word) {
		if c := word[(i+4)%len(word)]; isDigit(c) {
			rest = (rest*10 + int(c-'0')) % 97
		} else {
			rest = (rest*100 + int(lower(c)-'a') + 10) % 97
		}
	}
	return rest == 1
}

// groupedIBAN returns the IBAN that text starts with, if that is written in groups of four, as on paper.
func groupedIBAN(text string) string {
	joined := ""
	for start := 0; start < len(text) && len(joined) < maxIBAN; {
		end := wordEnd(text, start)
		joined += text[start:end]
		if looksLikeIBAN(joined) && hasIBANCheck(joined) {
			return text[:end]
		}
		if end-start != ibanGroup {
			break
		}
		start = end + 1
	}
	return ""
}

// isMasked reports the number of a card or an account with all but its last digits crossed out: XXXX1234, 4111xxxxxxxx1111.
func isMasked(word string) bool {
	const minCrosses, minShown = 3, 3
	crossed := strings.TrimRight(word, "0123456789")
	start := strings.TrimRight(crossed, "xX")
	return len(word)-len(crossed) >= minShown && len(crossed)-len(start) >= minCrosses && (start == "" || allDigits(start))
}

// blankedCard returns the number of a card whose middle digits have become underscores: 4111________1111.
func blankedCard(stem string) string {
	const blanks, shown = "____", 4
	before, after, found := strings.Cut(stem, blanks)
	last := strings.TrimLeft(after, "_")
	if !found || len(before) < shown || len(last) < shown || !allDigits(before[len(before)-shown:]) || !allDigits(last[:shown]) {
		return ""
	}
	return stem[len(before)-shown : len(stem)-len(last)+shown]
}

// plainAccount returns the number of a name such as export_0532013000_20260101, which says nothing else, or the two dates of
// a statement's period. A few initials may stand in it, but not as many as a hash has.
func plainAccount(stem string) (account string) {
	const minDigits, maxDigits, maxInitials = 7, 26, 2
	initials := 0
	for start, end := 0, 0; start < len(stem); start = end {
		for end++; end < len(stem) && isDigit(stem[end]) == isDigit(stem[start]) && isSign(stem[end]) == isSign(stem[start]); {
			end++
		}
		switch run := stem[start:end]; {
		case isSign(run[0]):
		case isDigit(run[0]):
			if account == "" && minDigits <= len(run) && len(run) <= maxDigits && !mayBeDate(run) {
				account = run
			}
		case len(run) <= len("AB") && initials < maxInitials:
			initials++
		case !hasContext(run, plainWords):
			return ""
		}
	}
	if account == "" {
		return period.FindString(stem)
	}
	return account
}

var period = regexp.MustCompile(`20\d\d-?[01]\d-?[0-3]\d\D{1,4}20\d\d-?[01]\d-?[0-3]\d`)

func isSign(c byte) bool { return c < utf8.RuneSelf && !isDigit(c) && !isLetter(c) }

// mayBeDate reports a long number that is a Unix time, or has a year at its start or after a day and a month.
func mayBeDate(number string) bool {
	const dayAndMonth = len("3112")
	start := number[:2]
	return "15" <= start && start <= "20" || len(number) >= len("31122026") && start <= "31" && number[dayAndMonth:dayAndMonth+2] == "20"
}
