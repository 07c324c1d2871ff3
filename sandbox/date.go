package sandbox

import (
	"strings"
	"time"
)

// DateSource says where an item's date was read.
type DateSource int

// The sources of a date.
const (
	// DateModified is the modification time of the item's main file.
	DateModified DateSource = iota
	// DateInName is the date that a camera or a screenshot tool wrote into the name.
	DateInName
)

// Date is when the item was made, as far as its metadata tells: the day in a camera's or a screenshot's name, which
// survives copying, and otherwise the modification time. A set has its main file's date, since a sidecar is rewritten
// at every edit. A day from a name is given as noon, local time.
func (it *Item) Date() (time.Time, DateSource) {
	main := it.Members[0]
	if it.Kind == "screenshots" || it.FromCamera() || it.Kind == "video" && isScreenRecording(main.Name) {
		date, ok := dateInName(main.Name)
		if ok && PlausibleDate(date, it.snapshot.root.opts.Now()) {
			return date, DateInName
		}
	}
	return main.Modified(), DateModified
}

// FromCamera reports a photo or a video that still has the name that a camera, a phone or a messenger gave it.
func (it *Item) FromCamera() bool {
	return (it.Kind == "images" || it.Kind == "video") && isCameraName(it.Members[0].Name)
}

// isCameraName reports a camera's prefix followed by its counter or the date, or a name that starts with a date and a time.
func isCameraName(name string) bool {
	at := strings.IndexAny(name, "0123456789")
	if at < 0 {
		return false
	}
	prefix, rest := name[:at], name[at:]
	if prefix == "" {
		return startsWithTimestamp(rest)
	}
	var buffer [len("whatsapp image ")]byte
	if len(prefix) > len(buffer) {
		return false
	}
	letters := buffer[:0]
	for i := range len(prefix) {
		if c := prefix[i]; c != '_' && c != '-' && c != ' ' {
			letters = append(letters, c|0x20)
		}
	}
	switch digits := countDigits(rest); string(letters) {
	case "img", "imge", "imag", "mg", "dsc", "dscn", "dscf", "dsf", "mvi", "vid", "mov", "mvimg", "pano", "pict", "cimg", "imgp", "sam",
		"dji", "gopr", "mah", "burst":
		return digits >= 3
	case "p", "pa", "pb", "pc", "gh", "gx", "gp", "r", "l": // Panasonic, Olympus, GoPro, Ricoh and Leica
		return len(prefix) == len(letters) && len(prefix)+digits == len("P1000001") && prefix[0] < 'a'
	case "pxl", "wp", "win", "photo", "video", "signal", "whatsappimage", "whatsappvideo":
		_, length := leadingDate(rest)
		return length > 0
	}
	return false
}

// startsWithTimestamp reports 20200807_155642 and 2020-08-07 15.56.42.
func startsWithTimestamp(name string) bool {
	_, length := leadingDate(name)
	if length == 0 || length+1 >= len(name) {
		return false
	}
	clock := name[length+1:]
	if countDigits(clock) >= len("155642") {
		return true
	}
	return len(clock) >= len("15.56.42") && clock[2] == '.' && clock[5] == '.' && countDigits(clock) == 2 && countDigits(clock[6:]) == 2
}

func isScreenRecording(name string) bool {
	return len(name) > len("screen") && strings.EqualFold(name[:len("screen")], "screen")
}

// dateInName finds the first date that is written with its year first. The other orders cannot be told apart.
func dateInName(name string) (time.Time, bool) {
	for at := 0; at < len(name); at += max(countDigits(name[at:]), 1) {
		if date, length := leadingDate(name[at:]); length > 0 {
			return time.Date(date.year, time.Month(date.month), date.day, 12, 0, 0, 0, time.Local), true
		}
	}
	return time.Time{}, false
}

type calendarDay struct{ year, month, day int }

// leadingDate reads 20200807 or 2020-08-07, with any one separator. The length is zero if text starts with no such day.
func leadingDate(text string) (date calendarDay, length int) {
	switch digits := countDigits(text); {
	case digits == len("20200807") || digits == len("20200807155642") || digits == len("20200807155642123"):
		date, length = calendarDay{number(text[:4]), number(text[4:6]), number(text[6:8])}, len("20200807")
	case digits == 4 && len(text) >= len("2020-08-07") && text[4] == text[7] && strings.IndexByte("-_. ", text[4]) >= 0 &&
		countDigits(text[5:]) == 2 && countDigits(text[8:]) >= 2:
		date, length = calendarDay{number(text[:4]), number(text[5:7]), number(text[8:10])}, len("2020-08-07")
	}
	if !date.exists() {
		return calendarDay{}, 0
	}
	return date, length
}

// exists reports a real day since digital cameras were first sold.
func (d calendarDay) exists() bool {
	if d.year < 1990 || d.year > 2099 || d.month < 1 || d.month > 12 || d.day < 1 {
		return false
	}
	return d.day <= 28 || time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC).Day() == d.day
}

func countDigits(text string) int {
	n := 0
	for n < len(text) && '0' <= text[n] && text[n] <= '9' {
		n++
	}
	return n
}

func number(digits string) (n int) {
	for i := range len(digits) {
		n = n*10 + int(digits[i]-'0')
	}
	return n
}
