package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

type test func(*Entry) bool

// Filter chooses the entries that meet all of its terms. The zero Filter lets everything through.
type Filter struct {
	// Text is what the person typed.
	Text  string
	tests []test
}

// Empty reports a filter that has no terms.
func (f Filter) Empty() bool { return len(f.tests) == 0 }

func (f Filter) fits(e *Entry) bool {
	for _, passes := range f.tests {
		if !passes(e) {
			return false
		}
	}
	return true
}

// ParseFilter reads terms with spaces between: a word of a name or a group, a glob, >100mb, <1y, kind:images, a status,
// safe, check, trash or move. ! before a term turns it round, and quotes make it plain text.
// With an error it also returns the terms that it could read, since the last one may still be being typed.
func ParseFilter(text string, now time.Time) (Filter, error) {
	filter := Filter{Text: text}
	var fault error
	for _, term := range splitTerms(text) {
		term, negated := strings.CutPrefix(term, "!")
		passes, err := parseTerm(term, now)
		switch {
		case err != nil:
			fault = err
		case negated:
			filter.tests = append(filter.tests, func(e *Entry) bool { return !passes(e) })
		default:
			filter.tests = append(filter.tests, passes)
		}
	}
	return filter, fault
}

// splitTerms keeps quoted text together, and "> 100 mb" too.
func splitTerms(text string) (terms []string) {
	for _, word := range words(text) {
		if last := len(terms) - 1; last >= 0 && continues(strings.TrimPrefix(terms[last], "!"), word) {
			terms[last] += word
		} else {
			terms = append(terms, word)
		}
	}
	return terms
}

func words(text string) (all []string) {
	start, quoted := 0, false
	for i, r := range text {
		if quoted = quoted != (r == '"'); !quoted && unicode.IsSpace(r) {
			all, start = append(all, text[start:i]), i+utf8.RuneLen(r)
		}
	}
	return slices.DeleteFunc(append(all, text[start:]), func(word string) bool { return word == "" })
}

func continues(term, word string) bool {
	if !isBound(term) || strings.TrimLeft(term, "<>=0123456789.,") != "" {
		return false
	}
	amount := strings.TrimLeft(term, "<>=")
	_, notSize := sandbox.ParseSize(amount + word)
	_, notAge := sandbox.ParseAge(amount + word)
	return amount == "" || unicode.IsLetter(rune(word[0])) && (notSize == nil || notAge == nil)
}

func isBound(term string) bool { return strings.HasPrefix(term, ">") || strings.HasPrefix(term, "<") }

func parseTerm(term string, now time.Time) (test, error) {
	folded := sandbox.Fold(term)
	if kind, ok := strings.CutPrefix(folded, "kind:"); ok {
		if strings.Trim(kind, ",|") == "" {
			return nil, errors.New("kind: needs a kind; write it like kind:images")
		}
		return selecting(sandbox.Selector{Kind: kind}, now)
	}
	switch status := plan.Status(folded); {
	case term == "":
		return nil, errors.New("! needs a term after it; write it like !*.iso")
	case strings.HasPrefix(term, `"`):
		return containing(strings.ReplaceAll(folded, `"`, "")), nil
	case isBound(term):
		return parseBound(term, now)
	case strings.ContainsAny(term, "*?[{"):
		return parseGlob(folded, now)
	case slices.Contains([]plan.Status{plan.Pending, plan.Approved, plan.Rejected, plan.Blocked, plan.Failed}, status):
		return func(e *Entry) bool { return e.Status() == status }, nil
	case folded == string(plan.Safe) || folded == string(plan.Check):
		return func(e *Entry) bool { return e.Row != nil && e.check == (folded == string(plan.Check)) }, nil
	case folded == string(plan.Trash) || folded == string(plan.Move):
		return func(e *Entry) bool { return string(e.group.Action) == folded }, nil
	}
	return containing(folded), nil
}

func containing(word string) test {
	return func(e *Entry) bool {
		return strings.Contains(e.group.folded, word) || strings.Contains(e.folded, word) || strings.Contains(e.Reason, word)
	}
}

func selecting(sel sandbox.Selector, now time.Time) (test, error) {
	m, err := sel.Compile(now)
	return func(e *Entry) bool { return m.Fits(e.Kind, e.Bytes, e.Modified) }, err
}

func parseBound(term string, now time.Time) (test, error) {
	more := term[0] == '>'
	amount, orEqual := strings.CutPrefix(term[1:], "=")
	if size, err := sandbox.ParseSize(amount); err == nil {
		return func(e *Entry) bool { return e.Bytes == size && orEqual || e.Bytes != size && e.Bytes > size == more }, nil
	}
	if _, err := sandbox.ParseAge(amount); err != nil {
		return nil, fmt.Errorf("%.20q is not a size or an age; write it like >100mb or >1y", term)
	}
	if more {
		return selecting(sandbox.Selector{OlderThan: amount}, now)
	}
	return selecting(sandbox.Selector{NewerThan: amount}, now)
}

func parseGlob(glob string, now time.Time) (test, error) {
	m, err := sandbox.Selector{Match: []string{glob}}.Compile(now)
	if err != nil {
		return nil, err
	}
	fits := func(name string) bool { return m.FitsNames(name) }
	if globs := quickGlobs(glob); globs != nil {
		fits = func(name string) bool {
			return slices.ContainsFunc(globs, func(g quickGlob) bool { return g.fits(name) })
		}
	}
	return func(e *Entry) bool {
		for name := range strings.SplitSeq(sandbox.Path(e.folded).Name(), "\x00") {
			if fits(name) {
				return true
			}
		}
		return false
	}, nil
}
