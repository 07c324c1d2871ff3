package tools

import (
	"cmp"
	"fmt"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/plan"
	"neaten/tools/internal/advice"
	"neaten/tools/internal/choice"
	"neaten/tools/internal/page"
	"neaten/tools/internal/survey"
)

type withdrawArguments struct {
	Folder   string `json:"folder,omitempty"`
	Category string `json:"category,omitempty"`
	sandbox.Selector
}

func withdrawRows() tool {
	return define("withdraw_rows",
		`Takes back your pending rows, by folder, category (or "trash", "moves", "all") or selector. `+
			`Call it to correct yourself. Never touches a decided row.`,
		request.withdraw)
}

func (r request) withdraw(args withdrawArguments) (Result, error) {
	chooses, err := r.rowTest(args)
	if err != nil {
		return Result{}, err
	}
	var matched survey.Share
	var ids []int
	theirs := survey.Tally{}
	for row := range r.plan.All() {
		switch {
		case !row.Open() || !chooses(row):
		case row.Decision != "":
			theirs.Add("approved by the person", row.Bytes)
		case row.Origin != plan.FromAgent:
			theirs.Add("made by the person or their rules", row.Bytes)
		default:
			ids = append(ids, row.ID)
			matched.Add(row.Bytes)
		}
	}
	refused := theirs.BiggestFirst()
	p := page.New(r.limit)
	p.Line(fmt.Sprintf("took back %d rows", r.plan.Withdraw(ids, plan.FromAgent)))
	p.Shares("not yours to take back", 50, refused)
	return Result{Text: p.String(), Facts: Facts{Matched: Share(matched), Refused: exportShares(refused)}}, nil
}

// rowTest reaches rows at any depth, unlike a selector that proposes.
func (r request) rowTest(args withdrawArguments) (func(*plan.Row) bool, error) {
	if args.Empty() && args.Folder == "" && args.Category == "" {
		return nil, hint.New("nothing was named, so nothing was taken back", `give a folder, a category ("all" is every row) or a selector`)
	}
	category, ok := plan.ParseSelector(cmp.Or(args.Category, "all"), plan.ToWithdraw)
	if !ok {
		return nil, hint.Errorf("use all, trash, moves, a kind, or "+strings.Join(plan.TrashCategories(), ", "), "there is no category %.40q", args.Category)
	}
	target, err := r.parseTarget(args.Folder)
	if err != nil {
		return nil, err
	}
	chosen, err := choice.New(r.snapshot, args.Selector, r.sight)
	if err != nil {
		return nil, err
	}
	return func(row *plan.Row) bool {
		item, ok := r.snapshot.Item(row.Path())
		return ok && category.Match(row) && chosen.Allows(item) && (args.Folder == "" || r.movesInto(row, item, target))
	}, nil
}

func (v *view) movesInto(row *plan.Row, item *sandbox.Item, target advice.Target) bool {
	if target.ByKind && row.Usual {
		return true
	}
	folder, err := v.advisor.Expand(target.Destination, item)
	if target.ByKind {
		var move plan.Proposal
		move, err = v.advisor.MoveByKind(item)
		folder = move.Place()
	}
	return err == nil && row.Action == plan.Move && row.Library == folder.Library &&
		sandbox.Path(sandbox.Fold(string(row.To))).Within(sandbox.Path(sandbox.Fold(string(folder.Path))))
}
