package eval

import (
	"path"
	"slices"
	"strings"

	"neaten/sandbox/hint"
	"neaten/sandbox/plan"
)

// request is something that a person asks about a golden folder, with what should come of it.
type request struct {
	text string
	// needsModel says that the words of the request are not in the names, so the built-in planner is not asked.
	needsModel bool
	// fates holds the items that may or must have a row, by their first path. All others stay.
	fates map[string]fate
	// says is a text that the answer must hold, in any letter case.
	says string
}

// fate is the row that an item should get. The zero fate is none.
type fate struct {
	action plan.Action
	folder string
	// optional says that no row is right too.
	optional bool
}

// addRequestLine reads a line that starts a request, or says what should come of the last one.
func (g *golden) addRequestLine(line string) error {
	head, rest, _ := strings.Cut(line, ": ")
	if head == "ask" || head == "ask a model" {
		g.requests = append(g.requests, request{text: rest, needsModel: head != "ask", fates: map[string]fate{}})
		return nil
	}
	last := &g.requests[len(g.requests)-1]
	if head == "says" {
		last.says = rest
		return nil
	}
	f, err := parseFate(head)
	if err != nil {
		return err
	}
	for _, pattern := range split(rest, ",") {
		if err := last.assign(g.items, pattern, f); err != nil {
			return err
		}
	}
	return nil
}

func parseFate(text string) (fate, error) {
	words, optional := strings.CutPrefix(text, "may ")
	verb, folder, _ := strings.Cut(words, " ")
	switch action := plan.Action(verb); {
	case text == "stay":
		return fate{}, nil
	case action == plan.Trash && folder == "", action == plan.Move && folder != "":
		return fate{action: action, folder: folder, optional: optional}, nil
	}
	return fate{}, hint.Errorf("write trash, move FOLDER, stay or says, then a colon", "%q is not what comes of a request", text)
}

// assign overrules what earlier lines said of the items that the pattern fits.
func (r *request) assign(items []item, pattern string, f fate) error {
	fits := func(it item) bool {
		matched, _ := path.Match(pattern, it.paths[0]) // a bad pattern fits nothing, and is reported below
		return matched
	}
	if !slices.ContainsFunc(items, fits) {
		return hint.Errorf("name entries that stand above the first request", "no entry fits %q", pattern)
	}
	for _, it := range items {
		if fits(it) {
			r.fates[it.paths[0]] = f
		}
	}
	return nil
}

// allows takes a nil row for an item that stays.
func (f fate) allows(row *plan.Row) bool {
	if row == nil {
		return f.action == "" || f.optional
	}
	return row.Action == f.action && (f.action == plan.Trash || strings.EqualFold(written(row.Place()), f.folder))
}

func (f fate) String() string {
	switch f.action {
	case plan.Move:
		return "move to " + f.folder
	case plan.Trash:
		return "trash"
	}
	return "no row"
}
