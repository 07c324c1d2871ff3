package choice

import (
	"maps"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/hint"
)

// readKinds takes extensions, such as "pdf", and the classes of sensitive names, such as "invoice", out of the
// selector's kinds. A listing shows both for each item, so selecting by one tells a model nothing new.
func (c *Choice) readKinds() error {
	for word := range strings.FieldsFuncSeq(c.sel.Kind, func(r rune) bool { return r == ',' || r == '|' }) {
		if kind, ok := sandbox.KindNamed(strings.TrimSpace(word)); ok {
			c.kinds = append(c.kinds, kind)
		} else {
			c.classes = append(c.classes, word)
		}
	}
	if c.kinds == nil && c.classes == nil && c.sel.Kind != "" {
		// Nothing but commas would count as a condition, and yet let every item through.
		c.classes = []string{c.sel.Kind}
	}
	if c.classes == nil {
		return nil
	}
	// A file of any kind may be in a class, so it is left to fitsKinds to narrow them down.
	c.sel.Kind = strings.Join(slices.Concat(c.kinds, sandbox.Kinds(), []string{sandbox.KindUnknown}), ",")
	return c.checkClasses(c.classesPresent())
}

func (c *Choice) hasOnlyKinds() bool { return c.classes == nil && c.extensions == nil }

// checkClasses reads a word as an extension only if it names no class here, since "key" can be either.
func (c *Choice) checkClasses(present []string) error {
	words := c.classes
	c.classes = nil
	for _, word := range words {
		switch extensions := extensionsNamed(strings.TrimSpace(word)); {
		case slices.ContainsFunc(present, func(class string) bool { return namesClass(word, class) }):
			c.classes = append(c.classes, word)
		case extensions != nil:
			c.extensions = append(c.extensions, extensions...)
		default:
			known := slices.Concat(sandbox.Kinds(), []string{sandbox.KindFolder, sandbox.KindUnknown}, present)
			return hint.Errorf("use "+strings.Join(known, ", "), "%.40q is not a kind, nor the class of a hidden name here", word)
		}
	}
	return nil
}

func (c *Choice) classesPresent() []string {
	present := map[string]bool{}
	for item := range c.snapshot.AllItemsBeneath(c.snapshot.Top()) {
		if item.Named.Sensitive() {
			present[item.Named.Class()] = true
		}
	}
	return slices.Sorted(maps.Keys(present))
}

func (c *Choice) fitsKinds(item *sandbox.Item) bool {
	return c.hasOnlyKinds() || slices.Contains(c.kinds, item.Kind) || inClass(item, c.classes) ||
		!item.IsFolder() && slices.Contains(c.extensions, sandbox.Fold(sandbox.KnownExt(item.Path.Name())))
}

// extensionsNamed reads a known extension as people write it: "pdf", ".pdf" or "PDFs". It also knows the office files
// that people speak of as kinds, though neaten files them with others.
func extensionsNamed(word string) []string {
	word = sandbox.Fold(strings.TrimPrefix(word, "."))
	switch singular := strings.TrimSuffix(word, "s"); {
	case isExtension(word):
		return []string{word}
	case isExtension(singular):
		return []string{singular}
	case singular == "spreadsheet":
		return []string{"xls", "xlsx", "xlsm", "xlsb", "ods", "numbers", "csv"}
	case singular == "presentation" || singular == "slide":
		return []string{"ppt", "pptx", "pps", "ppsx", "odp", "key"}
	}
	return nil
}

func inClass(item *sandbox.Item, words []string) bool {
	return item.Named.Sensitive() && slices.ContainsFunc(words, func(word string) bool { return namesClass(word, item.Named.Class()) })
}

// namesClass takes a plural too, and a class as a listing writes it: [personal: tax].
func namesClass(word, class string) bool {
	word = sandbox.Fold(strings.Trim(word[strings.IndexByte(word, ':')+1:], " []"))
	return word == class || word == class+"s" || word == class+"es"
}
