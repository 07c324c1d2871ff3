package groups

import (
	_ "embed"
	"strings"
	"sync"

	"neaten/sandbox/wordlist"
)

var (
	//go:embed lists/filler.txt
	fillerList string
	//go:embed lists/forms.txt
	formsList string
	//go:embed lists/everyday.txt
	everydayList string
)

// vocabulary holds the listed words by their keys.
type vocabulary map[key]listedWord

type listedWord struct {
	class class
	// key is shared by the spellings of one form, such as "lec" and "Lectures".
	key key
	// plural is the folder for numbered files of this form, if the list gives one.
	plural string
}

// listed is built on first use, so that a command that sorts nothing does not pay for it.
var listed = sync.OnceValue(func() vocabulary {
	v := vocabulary{}
	v.addList(everydayList, everyday)
	v.addList(formsList, form)
	v.addList(fillerList, filler)
	return v
})

func (v vocabulary) addList(list string, c class) {
	for line := range wordlist.Lines(list) {
		plural, words, named := strings.Cut(line, ":")
		if !named {
			plural, words = "", line
		}
		for word := range strings.FieldsSeq(words + " " + onlyWord(plural)) {
			entry := listedWord{class: c, key: keyOf(word), plural: plural}
			if named {
				entry.key = keyOf(plural)
			}
			v.add(word, entry)
		}
	}
}

// add keeps a form that has a folder, and makes no plural of a short word, since "cs" is not the plural of "c".
func (v vocabulary) add(word string, entry listedWord) {
	if v[keyOf(word)].plural == "" {
		v[keyOf(word)] = entry
	}
	if _, taken := v[keyOf(word+"s")]; !taken && len(word) > 2 {
		v[keyOf(word+"s")] = entry
	}
}

// onlyWord is text if that is one word, and otherwise empty.
func onlyWord(text string) string {
	if strings.Contains(text, " ") {
		return ""
	}
	return text
}
