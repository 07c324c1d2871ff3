package review

import (
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
)

// quickGlob is a glob without braces, taken apart at its stars. It matches several times quicker than doublestar.
type quickGlob []globPart

// globPart is plain text, or else what each character must be.
type globPart struct {
	text  string
	chars []charSet
}

// charSet is a glob for one character, with its answers for ASCII worked out.
type charSet struct {
	glob  string
	ascii [utf8.RuneSelf]bool
}

// quickGlobs returns one for each choice in a valid glob's braces. It returns nil for a glob that has an escape,
// a slash, or more than one pair of braces, or that has both braces and brackets.
func quickGlobs(glob string) (globs []quickGlob) {
	before, rest, braced := strings.Cut(glob, "{")
	choices, after, _ := strings.Cut(rest, "}")
	if strings.ContainsAny(before+choices+after, `{}\/`) || braced && strings.Contains(glob, "[") {
		return nil
	}
	for choice := range strings.SplitSeq(choices, ",") {
		globs = append(globs, newQuickGlob(before+choice+after))
	}
	return globs
}

func newQuickGlob(glob string) quickGlob {
	parts := quickGlob{{}}
	for glob != "" {
		_, size := utf8.DecodeRuneInString(glob)
		if glob[0] == '[' {
			size = max(strings.IndexByte(glob, ']')+1, 1)
		}
		if part := &parts[len(parts)-1]; glob[0] == '*' {
			parts = append(parts, globPart{})
		} else {
			part.text, part.chars = part.text+glob[:size], append(part.chars, newCharSet(glob[:size]))
		}
		glob = glob[size:]
	}
	for i, part := range parts {
		if !strings.ContainsAny(part.text, "?[") {
			parts[i].chars = nil
		}
	}
	return parts
}

func newCharSet(glob string) charSet {
	set := charSet{glob: glob}
	for c := range set.ascii {
		set.ascii[c] = doublestar.MatchUnvalidated(glob, string(rune(c)))
	}
	return set
}

func (g quickGlob) fits(name string) bool {
	name, ok := g[0].cutFrom(name)
	if len(g) == 1 {
		return ok && name == ""
	}
	for i := 1; ok && i < len(g)-1; i++ {
		name, ok = g[i].cutAfter(name)
	}
	return ok && g[len(g)-1].ends(name)
}

// cutFrom returns what follows the part at the start of name.
func (p *globPart) cutFrom(name string) (rest string, ok bool) {
	if p.chars == nil {
		return strings.CutPrefix(name, p.text)
	}
	for i := range p.chars {
		switch set := &p.chars[i]; {
		case name == "":
			return "", false
		case name[0] < utf8.RuneSelf:
			ok, name = set.ascii[name[0]], name[1:]
		default:
			_, size := utf8.DecodeRuneInString(name)
			ok, name = doublestar.MatchUnvalidated(set.glob, name[:size]), name[size:]
		}
		if !ok {
			return "", false
		}
	}
	return name, true
}

// cutAfter returns what follows the first place in name that the part fits.
func (p *globPart) cutAfter(name string) (rest string, ok bool) {
	if p.chars == nil {
		_, rest, ok = strings.Cut(name, p.text)
		return rest, ok
	}
	for at, r := range name {
		if r >= utf8.RuneSelf || p.chars[0].ascii[r] {
			if rest, ok = p.cutFrom(name[at:]); ok {
				return rest, true
			}
		}
	}
	return "", false
}

func (p *globPart) ends(name string) bool {
	if p.chars == nil {
		return strings.HasSuffix(name, p.text)
	}
	at := len(name)
	for range p.chars {
		_, size := utf8.DecodeLastRuneInString(name[:at])
		at -= size
	}
	_, ok := p.cutFrom(name[at:])
	return ok
}
