package chatpane

import (
	"slices"
	"strings"

	"neaten/sandbox"
)

// examples are shown in the empty prompt, and beside a request that starts as they do.
var examples = []string{
	"delete old installers but keep Docker", "group photos by year", "move photos from June to Lisbon", "put invoices in Finance",
	"keep the newest 5 backups", "always put tickets in Travel", "where is my boarding pass?", "what is taking space?",
	"show videos over 1 GB", "find duplicates", "tidy up, but leave the PDFs", "sort the PDFs by year", "remove screenshots older than 6 months",
	"archive what I have not used in a year", "free up as much space as possible",
}

// leadWords are those that a folder's name may follow.
var leadWords = []string{"to", "into", "in", "inside", "from", "under", "folder", "tidy", "up", "except", "keep"}

// exampleFor returns an example that starts with the same word as a request of one or two words, or "".
func exampleFor(text string) string {
	words := strings.Fields(strings.ToLower(text))
	for _, example := range examples {
		if len(words) == 1 && strings.HasPrefix(example, words[0]) || len(words) == 2 && strings.HasPrefix(example, words[0]+" ") {
			return example
		}
	}
	return ""
}

// completion is a request with the folder's name that it ends in typed out, and the part of that name that was missing.
type completion struct{ text, rest string }

// complete returns the zero completion unless the text ends in the start of a folder's path, in the root or in a library.
func complete(text string, snapshot *sandbox.Snapshot) completion {
	for at, before := 0, ""; snapshot != nil && at < len(text); {
		typed := text[at:]
		word, _, _ := strings.Cut(typed, " ")
		if slices.Contains(leadWords, strings.ToLower(before)) || strings.Contains(word, "/") {
			for _, path := range foldersBeside(typed, snapshot) {
				if len(path) > len(typed) && strings.EqualFold(path[:len(typed)], typed) {
					return completion{text: text[:at] + path, rest: path[len(typed):]}
				}
			}
		}
		if !strings.EqualFold(word, "the") && !strings.EqualFold(word, "my") {
			before = word
		}
		at += len(word) + 1
	}
	return completion{}
}

// foldersBeside lists the libraries, and the folders in the one that a half-typed path has reached.
func foldersBeside(typed string, snapshot *sandbox.Snapshot) (paths []string) {
	var library sandbox.Library
	for _, scan := range snapshot.Libraries() {
		paths = append(paths, scan.Library.Name())
		if rest, ok := strings.CutPrefix(typed, scan.Library.Name()+"/"); ok && scan.Err == nil {
			library, snapshot, typed = scan.Library, scan.Snapshot, rest
			break
		}
	}
	parent, err := snapshot.FindFolder(typed[:strings.LastIndex(typed, "/")+1])
	if err != nil {
		return paths
	}
	for folder := range parent.Folders() {
		if path := (sandbox.Place{Library: library, Path: folder.Path}).String(); !folder.IsSealed() && path == sandbox.Printable(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
