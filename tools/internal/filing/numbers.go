package filing

import (
	"slices"
	"strings"

	"neaten/sandbox"
)

// number is a run of digits in a name.
type number struct {
	// digits are as they are written, at this offset.
	digits string
	at     int
	// label is the word before it, which says what it counts.
	label string
}

func numbersIn(name string) (numbers []number) {
	var label string
	for i := 0; i < len(name); {
		start := i
		switch {
		case isDigit(name[i]):
			for i < len(name) && isDigit(name[i]) {
				i++
			}
			numbers, label = append(numbers, number{digits: name[start:i], at: start, label: label}), ""
		case isLetter(name[i]):
			for i < len(name) && isLetter(name[i]) {
				i++
			}
			label = name[start:i]
		default:
			i++
		}
	}
	return numbers
}

func isLetter(c byte) bool { return c >= 0x80 || 'a' <= c|0x20 && c|0x20 <= 'z' }

// value has no leading zeros. Of a date such as 20260612 it is the year.
func (n number) value() string {
	if n.isYear() {
		return n.digits[:4]
	}
	return strings.TrimLeft(n.digits, "0")
}

func (n number) isYear() bool {
	d := n.digits
	return (len(d) == 4 || len(d) == 6 && d[4:] <= "12" || len(d) == 8 && d[4:6] <= "12") && "1970" <= d[:4] && d[:4] < "2100"
}

// countsTheSame reports two years, or two numbers that follow the same word.
func (n number) countsTheSame(other number) bool {
	if n.isYear() || other.isYear() {
		return n.isYear() && other.isYear()
	}
	return n.label != "" && strings.EqualFold(n.label, other.label)
}

// repeatedIn returns the index of an equal number, or -1. It prefers one that counts the same.
func (n number) repeatedIn(others []number) int {
	if at := slices.IndexFunc(others, func(o number) bool { return o.value() == n.value() && o.countsTheSame(n) }); at >= 0 {
		return at
	}
	return slices.IndexFunc(others, func(o number) bool { return o.value() == n.value() })
}

// byAnalogy returns the folder that an example speaks for. That is its own, unless its name repeats a number of that
// folder where the loose name has another: Tax/2025/payslip-2025-03.pdf sends payslip-2026-01.pdf to Tax/2026.
// A new year or season gets a new folder. For any other number that has none, the example speaks for the parent.
func (f *Filed) byAnalogy(b ballot, loose []number) sandbox.Place {
	if len(loose) == 0 || b.isFolder || !strings.ContainsAny(string(b.folder.Path), "0123456789") {
		return b.folder
	}
	own := numbersIn(b.split().Stem)
	folder := sandbox.Place{Library: b.folder.Library}
	for name := range strings.SplitSeq(string(b.folder.Path), "/") {
		renamed := renumber(name, own, loose)
		_, exists := f.numbers[folder.Join(renamed)]
		if renamed != name && !exists && !isPeriod(renamed) {
			return folder
		}
		folder = folder.Join(renamed)
	}
	return folder
}

// renumber replaces the first number of a folder's name that its file repeats, by the one that a loose file has in its place.
func renumber(name string, own, loose []number) string {
	for _, n := range numbersIn(name) {
		repeated := n.repeatedIn(own)
		if repeated < 0 {
			continue
		}
		if slices.ContainsFunc(loose, func(l number) bool { return l.countsTheSame(own[repeated]) && l.value() == n.value() }) {
			continue
		}
		if at := slices.IndexFunc(loose, own[repeated].countsTheSame); at >= 0 {
			digits := loose[at].value()
			if n.digits[0] == '0' {
				digits = strings.Repeat("0", max(len(n.digits)-len(digits), 0)) + digits
			}
			return name[:n.at] + digits + name[n.at+len(n.digits):]
		}
	}
	return name
}

// isPeriod reports a folder for one year or one season, such as "2025", "Payslips 2025" or "Season 1".
// No longer number counts, so that an account's number never passes from a file's name to a folder's.
func isPeriod(name string) bool {
	numbers := numbersIn(name)
	if len(numbers) != 1 {
		return false
	}
	n := numbers[0]
	return n.isYear() && len(n.digits) == 4 || len(n.digits) <= 2 && slices.Contains(seasonWords(), strings.ToLower(n.label))
}
