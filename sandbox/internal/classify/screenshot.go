package classify

import (
	"bytes"
	"sync"

	"neaten/sandbox/wordlist"
)

// screenshotsByInitial groups the starts, squashed, by their first byte.
var screenshotsByInitial = sync.OnceValue(func() *[256][][]byte {
	var table [256][][]byte
	for _, start := range wordlist.Words(screenshotList) {
		letters := squash(nil, start)
		table[letters[0]] = append(table[letters[0]], letters)
	}
	return &table
})

func isScreenshot(name string) bool {
	var buffer [nameRoom]byte
	letters := squash(buffer[:0], name)
	if bytes.Contains(letters, []byte("screenshot")) || hasSuffixFold(name, "_scrot.png") || hasSuffixFold(name, "_grim.png") {
		return true
	}
	for _, start := range screenshotsByInitial()[letters[0]] {
		if bytes.HasPrefix(letters, start) {
			return true
		}
	}
	return false
}
