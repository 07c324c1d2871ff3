package planner

import (
	"cmp"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
)

// Limits on a request. An intent takes a step or two of a turn's twenty, and a tidy six.
const (
	maxRequestBytes = 1000
	maxIntents      = 8
)

type verb string

// The verbs of intents.
const (
	tidy, trash, move, keep, release         verb = "tidy", "trash", "move", "keep", "release"
	show, space, suggest, review, listKeeps  verb = "show", "space", "suggest", "review", "keeps"
	help, agree, decline, undo, thank, greet verb = "help", "agree", "decline", "undo", "thank", "greet"
)

// The verbs that become one of those, by what goes with them.
const (
	sort, clean, clearOut, toss, archive, separate verb = "sort", "clean", "clear", "toss", "archive", "separate"
	leave, dedupe, free, deep, startOver           verb = "leave", "dedupe", "free", "deep", "start-over"
)

func (v verb) places() bool {
	return v == move || v == sort || v == toss || v == archive || v == separate
}
func (v verb) discards() bool    { return v == trash || v == toss || v == clearOut }
func (v verb) tidies() bool      { return v == sort || v == clean || v == clearOut }
func (v verb) isComplaint() bool { return v == clean || v == free }
func (v verb) proposes() bool    { return v == tidy || v == trash || v == move }

// intent is one thing that a request asks for.
type intent struct {
	verb verb
	// spared are the exceptions to the things.
	things, spared []thing
	// to is a move's destination.
	to string
	// lasts marks a keep that is stored, and a request that is offered as a rule.
	lasts bool
	// onlyMoves marks a move in a request that keeps something from the trash.
	onlyMoves bool
	// isMeans marks one that only leads up to another, if there is another: "I need room, delete the videos".
	isMeans bool
}

// path is the folder that the intent is about.
func (in intent) path() string { return in.things[0].Path }

// intend decides what a clause's verb means with these things and this destination. The zero intent asks for nothing.
func (r *reading) intend(c *clause) intent {
	in := intent{verb: c.verb, things: slices.Clone(c.things), spared: c.spared, lasts: c.always}
	if in.things == nil {
		in.things = []thing{{}}
	}
	if c.in != "" && (c.to != "" || c.verb == sort && (c.levels != "" || !in.isSpecific()) && r.names.isFolder(sandbox.Path(c.in))) {
		for i := range in.things {
			in.things[i].Path = c.in
		}
		c.in = ""
	}
	switch v := c.verb; {
	case c.negated:
		return r.negated(c, in)
	case c.binned || v == toss && !c.hasDestination():
		in.verb = trash
	case v == move || v == archive || c.hasDestination() && (v == "" || v == trash || v.places() || v.tidies()):
		return r.moved(c, in)
	case v.tidies() || v == separate:
		return r.tidied(v, in)
	case v == free || v == deep:
		in.things[0].LargerThan, in.things[0].Words = "", nil // "free up 5 GB for my trip"
		in.verb, in.things, in.isMeans = trash, suggested(in.things[0], v == deep), v == free && c.joiner != roleAnd
	case v == dedupe:
		in.verb, in.things[0].Category = trash, plan.Duplicates
	case v == keep || v == leave || v == startOver || v == "":
		return r.kept(c, in)
	case v == show || v == suggest || v == space:
		return shown(in)
	}
	return in
}

// isSpecific reports things that are chosen by more than their folder.
func (in intent) isSpecific() bool {
	return slices.ContainsFunc(in.things, func(t thing) bool {
		t.Path = ""
		return t.isSpecific()
	})
}

// kept reads "keep" and a wish without a destination. To keep things in a folder that is not there is to move them.
func (r *reading) kept(c *clause, in intent) intent {
	switch first := in.things[0]; {
	case c.verb == keep && first.Path != "" && !first.isExact && (c.always || !r.names.isFolder(sandbox.Path(first.Path))):
		c.to, in.things[0].Path = first.Path, ""
		return r.moved(c, in)
	case c.verb == "" && first.LargerThan != "" && first.noun == "": // "I need 10 GB"
		return r.intend(&clause{verb: free})
	case !in.isSpecific() && (c.verb == "" || first.refers == roleRest):
		return intent{}
	}
	in.verb, in.things[0].isOnly = keep, c.only && c.verb != leave
	return in
}

// negated reads "don't delete" and its like as a keep, and "I don't need" as the trash.
func (r *reading) negated(c *clause, in intent) intent {
	isSpecific := in.isSpecific()
	var only plan.Action
	switch v := c.verb; {
	case v == "" && !isSpecific && in.spared == nil:
		return intent{}
	case v == "" || v == keep:
		if v == keep && !c.wants || c.hasDestination() || in.path() != "" {
			r.ask("Should they go to the trash?")
		}
		in.verb = trash
		return in
	case in.things[0].refers == roleRest && !isSpecific, c.talks && !isSpecific && v != trash && v != move && !c.wants, v == show:
		return intent{}
	case v.discards() || c.binned:
		only = plan.Trash
	case v.places():
		only = plan.Move
	}
	in.verb = keep
	for i := range in.things {
		in.things[i].only = only
	}
	return in
}

func (r *reading) moved(c *clause, in intent) intent {
	in.verb, in.to = move, strings.TrimRight(cmp.Or(c.to, c.in), "/")
	if first := in.things[0]; c.levels != "" && first.Kind == sandbox.KindFolder && !first.isExact { // "folders for each type"
		in.things[0] = thing{}
	}
	switch isGeneral := !slices.ContainsFunc(in.things, thing.hasSort); {
	case c.verb == trash:
		r.ask("That names both the trash and a folder.")
	case in.to == "" && c.verb == archive:
		in.to = "Archive"
	case in.to != "" && in.to != auto:
	case c.levels == "" && in.to == "" && (c.isVague || in.things[0].isSpecific()):
		r.needsFolder = r.doubt == ""
		r.ask("Which folder should they go to? Type its name.")
		in.to = auto
	case c.levels == "" || c.levels == "/{kind}":
		in.to, c.levels = auto, ""
	case in.path() != "":
		in.to = in.path()
	case strings.Contains(c.levels, "{kind}") || strings.HasPrefix(c.levels, "/{ext}") && isGeneral:
		in.to = ""
		c.levels = c.levels[1:]
	default:
		in.to = "{kind}"
	}
	in.to += c.levels
	return in
}

// tidied reads "clean up" by what is to be cleaned: a folder is tidied, what is needless goes, and other things are sorted.
func (r *reading) tidied(v verb, in intent) intent {
	if first := in.things[0]; first.isExact && (first.Kind == sandbox.KindFolder || sandbox.Ext(first.noun) == "") {
		in.things[0] = thing{}
		in.things[0].Path = first.path()
	}
	isNeedless := func(t thing) bool {
		return t.Category != "" || t.qualities&(needless|grumbled|superseded) != 0 && !t.hasSort()
	}
	isWorthKeeping := func(t thing) bool { return !isNeedless(t) && !expiresAfterSorting(t.kind()) }
	switch {
	case v == separate && (len(in.things) < 2 && in.things[0].Kind == "" || in.things[0].Words != nil):
		r.refuse(needsModel)
	case len(in.things) == 1 && !in.isSpecific() && (v != sort || !r.has(trash)):
		in.verb = tidy
	case v == clearOut:
		in.verb = trash
	case v == clean && !slices.ContainsFunc(in.things, isWorthKeeping):
		in.verb = trash
		for i, t := range in.things {
			if !t.hasLimits() && !isNeedless(t) {
				in.things[i].qualities |= needless
			}
		}
	case slices.ContainsFunc(in.things, isNeedless), v == clean && slices.ContainsFunc(in.things, thing.isMeasured):
		in.verb = trash
		r.ask("Trash them, or sort them? For the second, say `sort them`.")
	default:
		in.verb, in.to = move, auto
	}
	return in
}

// shown turns a question about everything into one about space, or about what could go.
func shown(in intent) intent {
	first := in.things[0]
	unranked := first
	unranked.Order = ""
	switch {
	case first.hasSort() || first.Count > 0 || len(in.things) > 1:
		in.verb = show
	case first.qualities == needless || first.qualities == grumbled || in.verb == suggest && !first.isMeasured():
		in.verb = suggest
	case in.verb == space || !unranked.isMeasured() && (first.Order == "" && first.noun != "" || first.Order == tools.Biggest && first.plural):
		in.verb, in.isMeans = space, in.verb == show && first.Order == ""
	default:
		in.verb, in.isMeans = show, !in.isSpecific()
	}
	return in
}

// suggested is every category of suggestions, with or without the deep ones.
func suggested(among thing, isDeep bool) (things []thing) {
	among.qualities &^= needless | grumbled
	for _, category := range plan.TrashCategories() {
		if category != plan.Requested && (isDeep || !plan.IsDeep(category)) {
			among.Category = category
			things = append(things, among)
		}
	}
	return things
}
