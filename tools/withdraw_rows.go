package tools

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

type withdrawArguments struct {
	Folder   string `json:"folder,omitempty"`
	Category string `json:"category,omitempty"`
	sandbox.Selector
}

func withdrawRows() tool {
	return define("withdraw_rows",
		`Takes back your pending rows, by destination folder, category (or "trash", "moves", "all") or selector. `+
			`Call it to correct yourself. Never touches a decided row.`,
		request.withdraw)
}

func (r request) withdraw(args withdrawArguments) (Result, error) {
	chooses, err := r.rowTest(args)
	if err != nil {
		return Result{}, err
	}
	rows, _ := r.plan.Rows()
	var facts Facts
	var ids []int
	theirs := tally{}
	for _, row := range rows {
		switch {
		case !row.Open() || !chooses(row):
		case row.Decision != "":
			theirs.add("approved by the person", row.Bytes)
		case row.Origin != plan.FromAgent:
			theirs.add("made by the person or their rules", row.Bytes)
		default:
			ids = append(ids, row.ID)
			facts.Matched.add(row.Bytes)
		}
	}
	facts.Refused = theirs.biggestFirst()
	p := r.page()
	p.line(fmt.Sprintf("took back %d rows", r.plan.Withdraw(ids, plan.FromAgent)))
	p.shares("not yours to take back", 50, facts.Refused)
	return Result{Text: p.String(), Facts: facts}, nil
}

// rowTest reaches rows at any depth, unlike a selector that proposes.
func (r request) rowTest(args withdrawArguments) (func(*plan.Row) bool, error) {
	if args.Empty() && args.Folder == "" && args.Category == "" {
		return nil, errors.New(`nothing was named, so nothing was taken back; give a folder, a category ("all" is every row) or a selector`)
	}
	inCategory, err := categoryTest(strings.ToLower(args.Category))
	if err != nil {
		return nil, err
	}
	d, err := r.parseDestination(args.Folder)
	if err != nil {
		return nil, err
	}
	isChosen, err := r.itemTest(args.Selector)
	if err != nil {
		return nil, err
	}
	return func(row *plan.Row) bool {
		item, ok := r.snapshot.Item(row.Path())
		if !ok || !inCategory(row) || !isChosen(item) {
			return false
		}
		to, _ := r.expand(d, item)
		return args.Folder == "" || row.Action == plan.Move && sandbox.Path(sandbox.Fold(string(row.To))).Within(sandbox.Path(sandbox.Fold(string(to))))
	}, nil
}

func categoryTest(category string) (func(*plan.Row) bool, error) {
	switch kind, isKind := sandbox.KindNamed(category); {
	case category == "" || category == "all":
		return func(*plan.Row) bool { return true }, nil
	case category == "trash":
		return func(row *plan.Row) bool { return row.Action == plan.Trash }, nil
	case category == "moves":
		return func(row *plan.Row) bool { return row.Action == plan.Move }, nil
	case slices.Contains(plan.TrashCategories(), category):
		return func(row *plan.Row) bool { return row.Action == plan.Trash && row.Category == category }, nil
	case isKind:
		return func(row *plan.Row) bool { return row.Kind == kind }, nil
	}
	return nil, fmt.Errorf("there is no category %.40q; use all, trash, moves, a kind, or %s", category, strings.Join(plan.TrashCategories(), ", "))
}
