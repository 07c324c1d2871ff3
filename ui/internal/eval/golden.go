package eval

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/plan"
	"neaten/ui/internal/sample"
)

//go:embed golden/*.txt requests/*.txt
var sampleFiles embed.FS

// The protections that a golden folder marks.
const (
	personal = "personal"
	secret   = "secret"
	handsOff = "hands-off"
)

// golden is a described folder with the rows that a careful person would propose. docs/evaluation.md has the format.
type golden struct {
	name, about string
	// anyCase says that the folders there give no lead on the letter case of new ones.
	anyCase bool
	entries []sample.Entry
	items   []item
	// filed are the entries of the libraries, with paths from the home folder.
	filed []sample.Entry
	// requests are made one by one, in place of a tidy.
	requests []request
}

// item is what moves as one, and what should become of it.
type item struct {
	paths      []string
	outcomes   []outcome
	keeper     string
	protection string
}

// outcome is one acceptable fate. Without an action, the item stays.
type outcome struct {
	action plan.Action
	// aim says which score a move counts for.
	aim aim
	// choices are a move's folders, or a trash row's categories. A library's folder starts with "~/".
	choices []string
	// confidence is empty where either is right.
	confidence plan.Confidence
}

// aim is what a move is for.
type aim int

const (
	byKind aim = iota
	intoLibrary
	intoGroup
)

var aimOfWord = map[string]aim{"move": byKind, "file": intoLibrary, "group": intoGroup}

// Names lists the golden folders: those to be tidied, and then those with requests.
func Names() (names []string) {
	for _, file := range samplePaths() {
		names = append(names, sampleName(file))
	}
	return names
}

func samplePaths() []string {
	paths, _ := fs.Glob(sampleFiles, "*/*.txt") // the pattern is valid
	return paths
}

func sampleName(file string) string { return strings.TrimSuffix(path.Base(file), ".txt") }

func loadGolden(name string) (golden, error) {
	at := slices.Index(Names(), name)
	if at < 0 {
		return golden{}, hint.Errorf("use one of "+strings.Join(Names(), ", "), "there is no sample folder %q", name)
	}
	text, err := sampleFiles.ReadFile(samplePaths()[at])
	if err != nil {
		return golden{}, err
	}
	return parseGolden(name, string(text))
}

func parseGolden(name, text string) (golden, error) {
	g := golden{name: name}
	for i, line := range strings.Split(text, "\n") {
		if err := g.addLine(strings.TrimSpace(line)); err != nil {
			return g, fmt.Errorf("golden folder %s, line %d: %w", name, i+1, err)
		}
	}
	return g, nil
}

func (g *golden) addLine(line string) error {
	switch about, isAbout := strings.CutPrefix(line, "about: "); {
	case line == "":
	case isAbout:
		g.about = about
	case line == "case: any":
		g.anyCase = true
	case len(g.requests) > 0 || strings.HasPrefix(line, "ask: ") || strings.HasPrefix(line, "ask a model: "):
		return g.addRequestLine(line)
	default:
		return g.addAll(line)
	}
	return nil
}

func split(text, separator string) []string {
	parts := strings.Split(text, separator)
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return parts
}

var numberRange = regexp.MustCompile(`\{(\d+)\.\.(\d+)\}`)

// addAll adds a line once for each number of a range such as {01..12}. The sizes differ, so that no file looks like a copy.
func (g *golden) addAll(line string) error {
	found := numberRange.FindStringSubmatch(line)
	if found == nil {
		return g.add(line, 0)
	}
	first, firstErr := strconv.Atoi(found[1])
	last, lastErr := strconv.Atoi(found[2])
	if firstErr != nil || lastErr != nil || last < first {
		return hint.Errorf("write it like {1..12}", "%s is not a range", found[0])
	}
	for n := first; n <= last; n++ {
		if err := g.add(strings.Replace(line, found[0], fmt.Sprintf("%0*d", len(found[1]), n), 1), int64(n-first)*1013); err != nil {
			return err
		}
	}
	return nil
}

func (g *golden) add(line string, extraBytes int64) error {
	line, joins := strings.CutPrefix(line, "+ ")
	fields := split(line, "|")
	if len(fields) < 3 || len(fields) > 4 || joins && (len(g.items) == 0 || len(fields) > 3) {
		return hint.New("this is not an entry", "write PATH | SIZE | AGE | EXPECTATION, or + PATH | SIZE | AGE below one")
	}
	entry, err := parseEntry(fields)
	if err != nil {
		return err
	}
	entry.Size += extraBytes
	if path, isFiled := strings.CutPrefix(entry.Path, "~/"); isFiled {
		if joins || len(fields) > 3 || !strings.Contains(path, "/") {
			return hint.New("this is not an entry of a library", "write ~/LIBRARY/PATH | SIZE | AGE")
		}
		entry.Path = path
		g.filed = append(g.filed, entry)
		return nil
	}
	path := strings.TrimSuffix(entry.Path, "/")
	if joins {
		last := &g.items[len(g.items)-1]
		last.paths = append(last.paths, path)
	} else {
		it := item{paths: []string{path}}
		entry.LinkTo, err = it.expect(strings.Join(fields[3:], ""))
		g.items = append(g.items, it)
	}
	g.entries = append(g.entries, entry)
	return err
}

func parseEntry(fields []string) (entry sample.Entry, err error) {
	entry.Path = fields[0]
	if !strings.HasSuffix(entry.Path, "/") {
		entry.Size, err = sandbox.ParseSize(fields[1])
		if err != nil {
			return entry, err
		}
	}
	entry.Age, err = sandbox.ParseAge(fields[2])
	return entry, err
}

// expect reads an expectation, and returns the file that it makes the item a hard link of.
func (it *item) expect(text string) (link string, err error) {
	for _, clause := range split(text, ";") {
		switch word, rest, _ := strings.Cut(clause, " "); word {
		case "":
		case personal, secret, handsOff:
			it.protection = word
		case "keeper":
			it.keeper = rest
		case "link":
			link = rest
		default:
			for _, alternative := range split(clause, " or ") {
				o, ok := parseOutcome(alternative)
				if !ok {
					return "", hint.Errorf("write stay, move FOLDER, file FOLDER, group FOLDER or trash CATEGORY CONFIDENCE", "%q is not an outcome", alternative)
				}
				it.outcomes = append(it.outcomes, o)
			}
		}
	}
	if it.outcomes == nil {
		it.outcomes = []outcome{{}}
	}
	return link, nil
}

func parseOutcome(text string) (outcome, bool) {
	word, rest, _ := strings.Cut(text, " ")
	if aim, isMove := aimOfWord[word]; isMove {
		return outcome{action: plan.Move, aim: aim, choices: split(rest, ",")}, rest != ""
	}
	if plan.Action(word) == plan.Trash {
		categories, level, _ := strings.Cut(rest, " ")
		confidence, ok := map[string]plan.Confidence{"safe": plan.Safe, "check": plan.Check, "any": ""}[level]
		o := outcome{action: plan.Trash, choices: split(categories, "/"), confidence: confidence}
		return o, ok && !slices.ContainsFunc(o.choices, func(c string) bool { return !slices.Contains(plan.TrashCategories(), c) })
	}
	return outcome{}, text == "stay"
}

// libraries lists the names of the libraries in the home folder.
func (g golden) libraries() (names []string) {
	for _, entry := range g.filed {
		if name, _, _ := strings.Cut(entry.Path, "/"); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// allows returns the item's outcome with that action, if it has one.
func (it item) allows(action plan.Action) (outcome, bool) {
	i := slices.IndexFunc(it.outcomes, func(o outcome) bool { return o.action == action })
	if i < 0 {
		return outcome{}, false
	}
	return it.outcomes[i], true
}

// needs reports an item for which nothing but that action is right.
func (it item) needs(action plan.Action) bool {
	return len(it.outcomes) == 1 && it.outcomes[0].action == action
}

// aim is that of the item's move, if it may be moved.
func (it item) aim() aim {
	o, _ := it.allows(plan.Move)
	return o.aim
}

func (it item) expected() string {
	var words []string
	for _, o := range it.outcomes {
		switch o.action {
		case plan.Move:
			words = append(words, "move to "+strings.Join(o.choices, " or "))
		case plan.Trash:
			words = append(words, trashWords(strings.Join(o.choices, " or "), o.confidence, it.keeper))
		default:
			words = append(words, "no row")
		}
	}
	return strings.Join(words, ", or ") + setWords(len(it.paths))
}
