package sandbox

import (
	"cmp"

	"neaten/sandbox/internal/classify"
)

// The kinds that are not a type of file.
const (
	KindFolder  = "folders"
	KindUnknown = "unknown"
)

// Ext is a name's extension in lower case without the first dot: "pdf", "tar.gz", or "".
func Ext(name string) string { return classify.Ext(name) }

// KindOf is the kind of a file of this name, such as "images", or KindUnknown.
func KindOf(name string) string {
	if kind := classify.Kind(name); kind != "" {
		return kind
	}
	return KindUnknown
}

// Kind is KindFolder, or the kind of a file by its name and size. It differs from KindOf only for an extension that two kinds share.
func (e Entry) Kind() string {
	if e.IsFolder() {
		return KindFolder
	}
	return cmp.Or(classify.Entry{Name: e.Name, Size: e.raw.Size}.Kind(), KindUnknown)
}

// Kinds lists the kinds of file that neaten can sort.
func Kinds() []string { return classify.Kinds() }

// KindNamed finds the kind that a person's word means: "photo" and "Pictures" are "images".
func KindNamed(word string) (string, bool) {
	word = Fold(word)
	switch word {
	case "folder", "folders", "directory", "directories":
		return KindFolder, true
	case KindUnknown:
		return KindUnknown, true
	}
	return classify.KindNamed(word)
}

// KnownExt is a name's extension if that is a known or a short one, and otherwise "": what follows a dot may be
// a telling part of a sensitive name.
func KnownExt(name string) string {
	const maxUnknownExt = 4
	ext := Ext(name)
	if len(ext)+1 >= len(name) || len(ext) > maxUnknownExt && KindOf(name) == KindUnknown {
		return ""
	}
	return ext
}
