// Package meaning words the question of which folder each of some names belongs in, and checks a model's answer to it.
//
// An answer repeats each name after its number. A model that loses count therefore gives lines that are ignored,
// rather than one name's folder to the next. It names the subject before the folder, which leads a small model to
// better choices.
package meaning

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"neaten/sandbox"
	"neaten/sandbox/hint"
)

// These bounds keep a question and its answer within 4,096 tokens.
const (
	maxNames       = 30
	maxNameBytes   = 1200
	maxFolderBytes = 800
	maxGuideBytes  = 400
)

//go:embed prompt.md
var prompt string

// Instructions returns the text that comes before every question.
func Instructions() string { return strings.TrimSpace(strings.ReplaceAll(prompt, "\r\n", "\n")) }

// Example is a question, and ExampleAnswer its answer.
const (
	Example = `Folders: "Sport", "Music"
1. "offside_rule.pdf"
2. "doc17.pdf"
3. "Chopin nocturnes.pdf"
4. "fixing a leaky tap.txt"
5. "Wimbledon draw.xlsx"`
	ExampleAnswer = `1. "offside_rule.pdf" (football) -> Sport
2. "doc17.pdf" (unknown) -> none
3. "Chopin nocturnes.pdf" (piano) -> Music
4. "fixing a leaky tap.txt" (plumbing) -> none
5. "Wimbledon draw.xlsx" (tennis) -> Sport`
)

// Choice is the index of a folder, or one of the values below.
type Choice int

const (
	// Unsure is the model's own word that no folder fits.
	Unsure Choice = -1
	// Unanswered is for a name that got no line, or none that can be trusted.
	Unanswered Choice = -2
)

// Sorter asks about one set of folders.
type Sorter struct {
	// folders are folded.
	folders []string
	// heading starts each question.
	heading string
}

// New takes the folders as the model is to see them, and optional words on what belongs in each.
func New(folders []string, guide string) (*Sorter, error) {
	s, list := &Sorter{}, `"`+strings.Join(folders, `", "`)+`"`
	switch {
	case len(folders) == 0:
		return nil, hint.New("no folder was given", `give folders, such as ["Work", "Travel"]`)
	case len(list) > maxFolderBytes:
		return nil, hint.New("the list of folders is too long for one call", "give fewer, and call again with the others")
	}
	for _, folder := range folders {
		if slices.Contains(s.folders, bare(folder)) {
			return nil, hint.Errorf("give each folder once", "two of the folders read as %.60q", folder)
		}
		s.folders = append(s.folders, bare(folder))
	}
	s.heading = "Folders: " + list
	if guide = strings.Join(strings.Fields(guide), " "); guide != "" {
		s.heading += "\nWhat belongs where: " + sandbox.Shorten(guide, maxGuideBytes)
	}
	return s, nil
}

// Question lists as many of count quoted names as fit, from the first on, and returns those too.
func (s *Sorter) Question(count int, name func(i int) string) (text string, names []string) {
	for i := range min(count, maxNames) {
		next := name(i)
		if i > 0 && len(text)+len(next) > maxNameBytes {
			break
		}
		text, names = text+fmt.Sprintf("%d. %s\n", i+1, next), append(names, next)
	}
	return s.heading + "\n" + strings.TrimSpace(text), names
}

// answerLine takes the last arrow, since a name may hold one too.
var answerLine = regexp.MustCompile(`^[\s*-]*(\d+)[.):]?(.*)(?:->|→|=>)(.*)$`)

// Read returns a choice for each name. It ignores every line that is not an answer, and the last line of a reply that
// was cut off. A name that is given two different answers has none.
func (s *Sorter) Read(names []string, reply string, cut bool) []Choice {
	lines := strings.Split(reply, "\n")
	if cut {
		lines = lines[:len(lines)-1]
	}
	choices, answered := slices.Repeat([]Choice{Unanswered}, len(names)), make([]bool, len(names))
	for _, line := range lines {
		parts := answerLine.FindStringSubmatch(line)
		if parts == nil {
			continue
		}
		number, err := strconv.Atoi(parts[1])
		if err != nil || number < 1 || number > len(names) || !repeats(parts[2], names[number-1]) {
			continue
		}
		i, choice := number-1, s.choiceOf(parts[3])
		if answered[i] && choices[i] != choice {
			choice = Unanswered
		}
		choices[i], answered[i] = choice, true
	}
	return choices
}

// subject is what an answer adds after the name.
var subject = regexp.MustCompile(`[(\[][^(\[]*[)\]]\s*$`)

// repeats reports whether text is the name, with or without a subject.
func repeats(text, name string) bool {
	return letters(text) == letters(name) || letters(subject.ReplaceAllString(text, "")) == letters(name)
}

// choiceOf also takes the end of a folder's path, if no other folder ends that way.
func (s *Sorter) choiceOf(answer string) Choice {
	answer = bare(answer)
	if i := slices.Index(s.folders, answer); i >= 0 {
		return Choice(i)
	}
	if answer == "none" {
		return Unsure
	}
	endsSo := func(folder string) bool { return strings.HasSuffix(folder, "/"+answer) }
	if i := slices.IndexFunc(s.folders, endsSo); i >= 0 && !slices.ContainsFunc(s.folders[i+1:], endsSo) {
		return Choice(i)
	}
	return Unanswered
}

// bare is a folder's name without its case, and the marks that models put around one.
func bare(folder string) string { return sandbox.Fold(strings.Trim(folder, " \t\r\"'`*./")) }

// letters is what must survive when a model copies a name.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, sandbox.Fold(name))
}
