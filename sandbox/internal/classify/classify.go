// Package classify holds what neaten can tell from a name: its kind, its protection, and what belongs with it.
//
// Much of it runs on every name of a scan, so an ASCII name costs no allocation, and tables are built on first use.
package classify

import (
	"strings"
	"time"
)

// Entry is one name in a folder.
type Entry struct {
	Name     string
	Folder   bool
	Size     int64
	Modified time.Time
}

// PlausibleDate reports whether a file can really have this date: from 1800 on, which allows for scans that were given
// the date of the original, and at most a year ahead, which allows for a wrong clock.
func PlausibleDate(date, now time.Time) bool {
	const year1800, secondsInYear = -5364662400, 365 * 24 * 60 * 60
	return date.Unix() >= year1800 && date.Unix()-now.Unix() <= secondsInYear
}

// Age is the time since date. It is zero for a date that cannot be right, so that such a file never counts as old.
func Age(date, now time.Time) time.Duration {
	if !PlausibleDate(date, now) {
		return 0
	}
	return now.Sub(date)
}

// maxExt has room for "photoslibrary" and "migratedphotolibrary".
const maxExt = 20

// Ext is a name's extension in lower case without the first dot: "pdf", "tar.gz", or "".
// A hidden file's first dot starts none, and nor does the one in "Dr. Who".
func Ext(name string) string { return strings.ToLower(rawExt(name)) }

func rawExt(name string) string {
	ext := lastExt(name)
	if start := len(name) - len(ext) - len("tar."); ext != "" && start > 1 && name[start-1] == '.' &&
		strings.EqualFold(name[start:start+4], "tar.") && isCompression(ext) {
		return name[start:]
	}
	return ext
}

// lastExt is what follows the last dot, as the name spells it.
func lastExt(name string) string {
	for i := len(name) - 1; i > 0 && len(name)-i <= maxExt+1; i-- {
		switch c := name[i]; {
		case c == '.':
			return name[i+1:]
		case !isLetter(c) && !isDigit(c) && c != '-' && c != '_' && c != '!':
			return ""
		}
	}
	return ""
}

func isCompression(ext string) bool {
	switch strings.ToLower(ext) {
	case "gz", "bz2", "xz", "zst", "lz", "lz4", "lzma", "br", "z":
		return true
	}
	return false
}

// split cuts a name at its last extension, which it returns in lower case.
func split(name string) (stem, ext string) {
	ext = lastExt(name)
	if ext == "" {
		return name, ""
	}
	return name[:len(name)-len(ext)-1], strings.ToLower(ext)
}

// maxKey is the length of the longest word that lookUp finds.
const maxKey = 32

// lookUp finds an extension or a short name of any case in a table, without allocating.
func lookUp[V any](table map[string]V, word string) (value V) {
	var buffer [maxKey]byte
	if len(word) > len(buffer) {
		return value
	}
	for i := range len(word) {
		buffer[i] = lower(word[i])
	}
	return table[string(buffer[:len(word)])]
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func lower(c byte) byte {
	if isUpper(c) {
		return c | 0x20
	}
	return c
}

func allDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return text != ""
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func hasSuffixFold(text, suffix string) bool {
	return len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix)
}
