// Package wordlist reads the lists of words and extensions that other packages embed from their lists folder.
//
// A list is UTF-8 text. A line that starts with # is a comment, a line such as [images] starts a section, a line
// in double quotes is one entry with its spaces, and any other line holds words with spaces between them.
// Call these functions on first use, so that start-up stays quick.
package wordlist

import (
	"iter"
	"strings"
)

// Lines yields the lines that are neither blank nor a comment, without the space around them.
func Lines(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(strings.TrimPrefix(list, "\ufeff")) {
			line = strings.TrimSpace(line)
			if line != "" && line[0] != '#' && !yield(line) {
				return
			}
		}
	}
}

// Words yields each word after the name of its section, which is empty before the first heading.
func Words(list string) iter.Seq2[string, string] {
	return func(yield func(section, word string) bool) {
		section := ""
		for line := range Lines(list) {
			if line[0] == '[' && line[len(line)-1] == ']' {
				section = strings.TrimSpace(line[1 : len(line)-1])
				continue
			}
			for _, word := range wordsOf(line) {
				if !yield(section, word) {
					return
				}
			}
		}
	}
}

func wordsOf(line string) []string {
	if len(line) > 2 && line[0] == '"' && line[len(line)-1] == '"' {
		return []string{line[1 : len(line)-1]}
	}
	return strings.Fields(line)
}

// Index maps each word to the name of its section.
func Index(list string) map[string]string {
	index := map[string]string{}
	for section, word := range Words(list) {
		index[word] = section
	}
	return index
}

// Section lists the words of one section, in their order.
func Section(list, name string) []string {
	var words []string
	for section, word := range Words(list) {
		if section == name {
			words = append(words, word)
		}
	}
	return words
}

// Set holds the words of one section.
func Set(list, name string) map[string]bool {
	set := map[string]bool{}
	for _, word := range Section(list, name) {
		set[word] = true
	}
	return set
}
