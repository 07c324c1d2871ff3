package planner

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"neaten/sandbox/wordlist"
)

// role is what a phrase does in a request. lists/phrases.txt has a section for each, and says what it means.
type role string

// The roles that give a request its shape.
const (
	roleStop, roleComma, roleAnd, roleOr, roleBut role = "stop", "comma", "and", "or", "but"
	roleNot, roleExcept, roleHedge, roleAside     role = "not", "except", "hedge", "aside"
	roleVerb, roleQuestion, roleWant, roleDone    role = "verb", "question", "want", "done"
	roleGoes, roleHint, roleCannot, roleCreate    role = "goes", "hint", "cannot", "create"
	roleSpeaker, roleCopula, roleFiller, roleThe  role = "speaker", "copula", "filler", "the"
	roleAlways, roleOnly, roleAlso, roleSame      role = "always", "only", "also", "same"
	roleTo, roleIn, roleFrom, roleLevel           role = "to", "in", "from", "level"
	roleUnplan                                    role = "unplan"
)

// The roles that say which things are meant.
const (
	roleFiles, roleRoot, roleThem, roleRest, roleFolder role = "files", "root", "them", "rest", "folder"
	roleKind, roleExt, roleCategory, roleJunk           role = "kind", "ext", "category", "junk"
	roleBuilt, roleTopic, roleNamed, roleWith           role = "built", "topic", "named", "with"
	roleQuality, roleRank, roleNumber, roleNarrows      role = "quality", "rank", "number", "narrows"
)

// The roles that count only where the parser looks for them.
const (
	inBound, inRoughly, inPast, inOrLess, inOrMore role = "bound", "roughly", "past", "or-less", "or-more"
	inMonth, inPeriod, inRange, inOne, inName      role = "month", "period", "range", "one", "in-name"
	inBin, inVague, inOwn, inOutside               role = "bin", "vague", "own", "outside"
	inTop, inNewFolder, inEveryday                 role = "top", "new-folder", "everyday"
)

var (
	joinerRoles = []role{roleStop, roleBut, roleOr, roleComma, roleAnd} // the strongest first
	nounRoles   = []role{roleFiles, roleKind, roleExt, roleCategory, roleJunk, roleBuilt, roleTopic}
	freeRoles   = slices.Concat(joinerRoles, nounRoles, []role{
		roleNot, roleExcept, roleHedge, roleAside, roleVerb, roleQuestion, roleWant, roleDone, roleGoes, roleHint, roleCannot, roleCreate,
		roleSpeaker, roleCopula, roleFiller, roleThe, roleAlways, roleOnly, roleAlso, roleTo, roleIn, roleFrom, roleLevel, roleUnplan,
		roleRoot, roleThem, roleRest, roleFolder, roleNamed, roleWith, roleQuality, roleRank, roleNumber, roleNarrows,
	})
)

// term is one sense of a phrase.
type term struct {
	role role
	// value follows the role in the section's heading, and label is the section's first phrase.
	value, label string
	// size counts the phrase's words.
	size int
}

type vocabulary struct {
	// senses has the terms of each phrase, in the order of the list.
	senses map[string][]term
	// words are all that occur in any phrase, sorted.
	words   []string
	longest int
}

//go:embed lists/phrases.txt
var phraseList string

var phrases = sync.OnceValue(func() *vocabulary {
	marks := map[string][]term{comma: {{role: roleComma, size: 1}}, "+": {{role: roleAnd, size: 1}}} // the list's format has a use for both
	v := &vocabulary{senses: marks}
	var section term
	for line := range wordlist.Lines(phraseList) {
		if heading, ok := strings.CutPrefix(line, "["); ok {
			name, value, _ := strings.Cut(strings.TrimSuffix(heading, "]"), " ")
			section = term{role: role(name), value: value}
			continue
		}
		for pattern := range strings.SplitSeq(line, ",") {
			for _, phrase := range spellOut(strings.Fields(pattern)) {
				text := strings.Join(phrase, " ")
				if section.label == "" {
					section.label = text
				}
				section.size, v.longest = len(phrase), max(v.longest, len(phrase))
				v.senses[text] = append(v.senses[text], section)
				v.words = append(v.words, phrase...)
			}
		}
	}
	v.words = slices.Compact(slices.Sorted(slices.Values(v.words)))
	return v
})

// spellOut lists the phrases that a pattern stands for.
func spellOut(slots []string) (all [][]string) {
	if len(slots) == 0 {
		return [][]string{nil}
	}
	choices, optional := strings.CutSuffix(slots[0], "?")
	rests := spellOut(slots[1:])
	for choice := range strings.SplitSeq(choices, "|") {
		for _, rest := range rests {
			all = append(all, append(strings.Split(choice, "+"), rest...))
		}
	}
	if optional {
		return append(all, rests...)
	}
	return all
}

// match returns the senses, among these roles, of the longest phrase that the words start with.
func (v *vocabulary) match(words []word, roles ...role) (found []term) {
	text := ""
	for _, w := range words[:min(len(words), v.longest)] {
		if w.isQuoted() {
			break
		}
		text = strings.TrimPrefix(text+" "+w.key, " ")
		senses := slices.DeleteFunc(slices.Clone(v.senses[text]), func(t term) bool { return !slices.Contains(roles, t.role) })
		if len(senses) > 0 {
			found = senses
		}
	}
	return found
}

// isSlipFor reports a word with one letter too many or too few, or with two swapped. A wrong letter counts only in a long
// word, since in a short one it mostly makes another word.
func isSlipFor(typed, meant string) bool {
	same := 0
	for same < min(len(typed), len(meant)) && typed[same] == meant[same] {
		same++
	}
	a, b := typed[same:], meant[same:]
	switch {
	case same == 0 || len(typed) < 4 || len(meant) < 4 || a == b || a == "d" && b == "":
		return false
	case len(a) != len(b):
		return max(len(typed), len(meant)) > 5 && (a != "" && a[1:] == b || b != "" && a == b[1:])
	}
	return len(a) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:] || len(meant) > 6 && a[1:] == b[1:]
}
