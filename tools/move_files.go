package tools

import (
	"maps"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/advice"
	"neaten/tools/internal/rules"
)

type moveArguments struct {
	Folder string `json:"folder"`
	Reason string `json:"reason"`
	sandbox.Selector
	Unplanned bool `json:"unplanned,omitempty"`
}

func moveFiles() tool {
	return define("move_files",
		`Proposes moves to folder: a name or path, an id, or one in a listed library, `+
			`with {year} {month} {day} {kind} {ext}; or "auto", the usual place, for items with no row (match ["*"] is all). Call it to sort by name, kind, size or age. Never overwrites.`,
		request.move)
}

func (r request) move(args moveArguments) (Result, error) {
	if args.Empty() {
		return Result{}, errEmptySelector
	}
	folder, chosen, err := r.choose(args.Selector)
	if err != nil {
		return Result{}, err
	}
	target, err := r.parseTarget(args.Folder)
	if err != nil {
		return Result{}, err
	}
	b := r.batch()
	if target.ByKind {
		r.learn()
		for item := range chosen.Items() {
			b.askByKind(item)
		}
		return r.report(b, folder, chosen, false), nil
	}
	if r.sight == sandbox.Masked {
		r.names.Allow(args.Folder)
	}
	reason, byPartOfName := r.reasonOf(args.Reason), chosen.ByPartOfName()
	copies := r.copiesUnderMove(folder, chosen, target.Destination)
	maps.DeleteFunc(copies, func(_ sandbox.Path, trash plan.Proposal) bool {
		return r.filter != nil && r.filter.OnlyMoves || r.isKept(trash.Item, plan.Trash)
	})
	for item := range chosen.Items() {
		if args.Unplanned && r.plan.Standing(item).Open != nil {
			continue
		}
		switch move, err := r.moveTo(target.Destination, item, reason); {
		case err != nil:
			b.refuse(item, err)
		case copies[item.Path].Item != nil:
			b.ask(copies[item.Path])
		case !chosen.MatchesMainMember(item):
			b.ask(advice.ForCompanion(move))
		case byPartOfName(item) && !r.known.hasName(item):
			move.Confidence, move.Reason = plan.Check, move.Reason+"; a pattern caught it, and the model had not read its name"
			b.ask(move)
		default:
			b.ask(move)
		}
	}
	result := r.report(b, folder, chosen, true)
	for _, path := range b.caught {
		if copies[path].Item != nil {
			result.Facts.Copies++
		}
	}
	if target.Destination.UsesDate() {
		result.Facts.Dates = r.countDates(b.caught)
	}
	if pattern, ok := chosen.Pattern(); ok && !args.Unplanned {
		r.calls.Add(rules.Rule{Select: pattern, Action: rules.Move, To: target.Destination.String()}, b.added)
	}
	return result, nil
}

func (r request) countDates(paths []sandbox.Path) map[sandbox.DateSource]int {
	counts := map[sandbox.DateSource]int{}
	for _, path := range paths {
		if item, ok := r.snapshot.Item(path); ok {
			_, source := item.Date()
			counts[source]++
		}
	}
	return counts
}
