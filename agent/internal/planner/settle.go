package planner

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
)

// What an adjective means when a request gives no figure.
const (
	oldAge, recentAge  = "180 days", "30 days"
	bigSize, smallSize = "100 MB", "1 MB"
	// topCount is how many "the biggest files" are.
	topCount = 10
)

// settle weighs the intents of a request against each other, and gives every adjective its figure.
func (r *reading) settle() {
	hasEnd := slices.ContainsFunc(r.intents, func(in intent) bool { return !in.isMeans && in.verb != keep })
	r.intents = slices.DeleteFunc(slices.Clone(r.intents), func(in intent) bool {
		return in.isMeans && hasEnd && (in.verb != trash || r.count(trash) > 1 || !r.has(move))
	})
	for i := range r.intents {
		isSpokenFor := slices.ContainsFunc(r.intents, func(in intent) bool {
			return in.verb == trash || in.verb == move && in.things[0].bare().equals(r.intents[i].things[0].bare())
		})
		if r.intents[i].verb == keep && !isSpokenFor {
			r.invert(&r.intents[i])
		}
	}
	r.shareExceptions()
	var settled []intent
	for _, in := range r.intents {
		isAllBut := in.verb != tidy && !in.things[0].isSpecific() && len(in.spared) == 1
		if isAllBut && (in.spared[0].Order != "" || in.things[0].noun == "" && in.spared[0].hasLimits()) {
			in.things = []thing{in.spared[0].bare()} // "all but the newest backup" is about backups
		}
		if in.verb == show && !in.things[0].isSpecific() {
			in.verb = space
		}
		in.things, in.spared = r.figures(in, in.things, in.verb == keep), r.figures(in, in.spared, true)
		r.check(&in)
		if !slices.ContainsFunc(settled, func(other intent) bool { return other.String() == in.String() }) {
			settled = append(settled, in)
		}
	}
	r.intents = settled
}

func (r *reading) count(v verb) int {
	return len(slices.DeleteFunc(slices.Clone(r.intents), func(in intent) bool { return in.verb != v }))
}

// invert reads a keep that is about the others: "keep the newest 5 backups", "keep only the PDFs", "keep all but the zips".
func (r *reading) invert(in *intent) {
	first := in.things[0]
	switch isNarrowed := first.hasSort() && (first.hasLimits() || first.qualities != 0) && len(in.things) == 1; {
	case first.only == "" && isNarrowed && (first.isOnly && first.name == "" || first.Order != "" || first.qualities&superseded != 0):
		*in = intent{verb: trash, things: []thing{first.bare()}, spared: slices.Concat(in.things, in.spared)}
	case first.isOnly && first.only == "" && len(r.intents) == 1:
		*in = intent{verb: trash, things: []thing{{}}, spared: in.things}
		r.ask("Should everything else go to the trash?")
	case !first.isSpecific() && in.spared != nil && first.only != plan.Move:
		*in = intent{verb: trash, things: in.spared}
		r.ask("Should those go to the trash?")
	}
}

// shareExceptions has every proposal spare what the request keeps. Such a keep lasts only if it says so, or if it goes with no
// more than a tidy. What any clause excepts is spared the trash in all of them, unless another asks for just that sort of thing.
func (r *reading) shareExceptions() {
	isAside := r.has(trash) || r.has(move) || r.has(show)
	for i := range r.intents {
		in := &r.intents[i]
		for _, from := range r.intents {
			if from.verb == keep && in.verb.proposes() {
				in.spare(from.things)
				in.onlyMoves = in.verb == move
			}
		}
		for _, t := range r.excepted {
			isAskedFor := t.hasSort() && slices.ContainsFunc(in.things, func(other thing) bool { return other.bare().equals(t.bare()) })
			isAskedFor = isAskedFor && (!t.isExact || t.only == "")
			if t.only = plan.Trash; in.verb.proposes() && !isAskedFor {
				in.spare([]thing{t})
			}
		}
		in.onlyMoves = in.onlyMoves || in.verb == move && r.excepted != nil && r.has(trash)
		if in.verb == keep {
			in.lasts = (in.lasts || !isAside) && in.things[0].isSpecific() && in.things[0].Order == ""
		}
	}
	r.intents = slices.DeleteFunc(r.intents, func(in intent) bool {
		return in.verb == keep && isAside && !in.lasts && in.things[0].isSpecific() && (!in.things[0].hasSort() || in.things[0].Order != "")
	})
}

func (t thing) equals(other thing) bool {
	return t.qualities == other.qualities && reflect.DeepEqual(t.chosen(), other.chosen())
}

// spare adds exceptions. Keeping the very things that are to be moved only keeps them from the trash.
func (in *intent) spare(things []thing) {
	for _, t := range things {
		isOther := in.verb == trash && t.only == plan.Move || in.verb == move && (t.only == plan.Trash || slices.ContainsFunc(in.things, t.equals))
		isKnown := func(other thing) bool { return t.equals(other) && (other.only == "" || other.only == t.only) }
		if !isOther && !slices.ContainsFunc(in.spared, isKnown) {
			in.spared = append(slices.Clone(in.spared), t)
		}
	}
}

// figures settles the adjectives of things. Old installers and old archives are suggestions of their own.
func (r *reading) figures(in intent, things []thing, isSpared bool) (settled []thing) {
	for _, t := range things {
		kind := t.kind()
		isJudged := !isSpared && t.Category == "" && t.OlderThan+t.UnusedSince+t.Until == ""
		switch {
		case isJudged && t.qualities&superseded != 0 && (kind == plan.Installers || t.Kind+t.ext == ""):
			t.Category, t.Superseded, t.qualities = plan.Installers, true, t.qualities&^old
		case isJudged && expiresAfterSorting(kind) && (t.qualities&needless != 0 || t.qualities&(old|unopened) != 0 && t.ext == "" && in.verb != move):
			t.Category, t.qualities = kind, t.qualities&^(old|unopened)
		case isJudged && t.qualities&(needless|grumbled) != 0 && !t.hasSort() && !t.bare().hasLimits() && in.verb == trash:
			settled = append(settled, suggested(t, false)...)
			continue
		case t.qualities&(needless|superseded) != 0 && t.Category == "" && !isSpared && !t.hasLimits() && in.verb.proposes():
			r.ask("I cannot tell which of them you no longer need.")
		}
		if in.lasts && in.verb == move { // "any new invoice" is one that is yet to come
			t.qualities &^= recent
		}
		r.assume(&t)
		if len(t.Words) > 1 && !isSpared && in.verb.proposes() && len(r.names.withWords(t.Words...)) == 0 {
			r.ask("No name here has " + code(strings.Join(t.Words, " ")) + ".")
			t.Words = t.Words[:1]
		}
		if isSpared {
			settled = append(settled, r.widen(t, in)...)
		} else {
			settled = append(settled, t)
		}
	}
	return settled
}

// assume gives a figure to each adjective that has none, and tells the person.
func (r *reading) assume(t *thing) {
	isDated := t.OlderThan+t.NewerThan+t.UnusedSince+t.From+t.Until != "" || t.Category != ""
	for _, each := range []struct {
		quality       quality
		isGiven       bool
		limit         *string
		figure, gloss string
	}{
		{unopened, isDated, &t.UnusedSince, oldAge, "*unused* to mean not opened for "},
		{old | unchanged, isDated || t.qualities&unopened != 0, &t.OlderThan, oldAge, "*old* to mean unchanged for "},
		{recent, isDated || t.qualities&(unopened|unchanged) != 0, &t.NewerThan, recentAge, "*recent* to mean changed in the last "},
		{big, t.LargerThan != "" || t.Order != "", &t.LargerThan, bigSize, "*big* to mean over "},
		{small, t.SmallerThan != "", &t.SmallerThan, smallSize, "*small* to mean under "},
	} {
		if note := "I took " + each.gloss + each.figure + "."; t.qualities&each.quality != 0 && !each.isGiven {
			*each.limit = each.figure
			r.notes = append(slices.DeleteFunc(r.notes, func(other string) bool { return other == note }), note)
		}
	}
	if t.Order != "" && t.Count == 0 {
		t.Count, t.isGuessed = 1, t.plural
		if t.plural {
			t.Count = topCount
		}
	}
}

// widen gives an exception its widest reading, so that it cannot miss what was meant.
func (r *reading) widen(t thing, in intent) []thing {
	if t.Kind == "images" && in.verb != keep && !slices.ContainsFunc(in.things, func(t thing) bool { return t.Kind == "screenshots" }) {
		t.Kind += ",screenshots"
	}
	if t.isExact {
		t = t.bare()
	}
	if t.ext != "" {
		t.Kind = ""
	}
	if t.isExact && !r.names.isLoose(t.noun) && !r.names.isFolder(sandbox.Path(t.path())) {
		if _, ok := r.names.file(t.path()); !ok {
			r.ask("There is no " + code(t.noun) + " here.")
		}
	}
	if t.Words == nil {
		return append([]thing{t}, r.namesakes(t, in)...)
	}
	named, each := r.names.withWords(t.Words...), []thing(nil)
	if r.names.among(named, t) == nil {
		each = r.namesakes(t, in)          // "wedding fonts" may be two files
		t.Kind, t.ext, t.noun = "", "", "" // "the wedding photos" may be a zip
	}
	if len(named) > 0 {
		return append(each, t)
	}
	for _, word := range t.Words {
		if t.Words = []string{word}; r.names.word(word) == "" {
			r.ask("No name here has " + code(word) + ".")
		}
		each = append(each, t)
	}
	return each
}

// namesakes reads an exception's kind as a word in a name too, if the intent would otherwise take a file of that name.
func (r *reading) namesakes(t thing, in intent) []thing {
	if t.said == "" || t.isExact || !in.verb.proposes() {
		return nil
	}
	named := t
	named.Kind, named.ext, named.noun, named.Words = "", "", "", []string{singular(t.said)}
	paths := slices.DeleteFunc(r.names.withWords(named.Words...), r.names.isFolder)
	for _, each := range in.things {
		if taken := r.names.among(paths, each); len(r.names.among(taken, t.bare())) < len(taken) {
			return []thing{named}
		}
	}
	return nil
}

// check doubts or refuses what should not be proposed as it stands.
func (r *reading) check(in *intent) {
	if in.verb != trash {
		return
	}
	areInstallers := !slices.ContainsFunc(in.things, func(t thing) bool { return cmp.Or(t.Category, t.kind()) != plan.Installers })
	for _, t := range slices.Clone(in.spared) {
		switch first := in.things[0]; {
		case !t.isSpecific() || !t.hasSort() && !t.hasLimits() && t.qualities&superseded == 0:
			r.refuse("That asks me both to trash things and to keep them. Name the files that are to stay.")
		case areInstallers && t.Words == nil && (t.Order == tools.Newest && (t.Count == 1 || t.isGuessed) || t.qualities&superseded != 0):
			for i := range in.things { // the newest installer is that of each program
				in.things[i].Category, in.things[i].Superseded = plan.Installers, true
			}
			in.spared = slices.DeleteFunc(slices.Clone(in.spared), t.equals)
		case t.qualities&superseded != 0 || t.Order != "" && first.Category == plan.Duplicates:
			r.refuse("I cannot choose one of each. To see which copies would stay, say `delete duplicates`.")
		case t.isGuessed:
			r.ask("How many should stay?")
		case !first.isSpecific() && t.hasSort() && t.OlderThan+t.LargerThan+t.UnusedSince != "":
			r.ask("I cannot tell whether the condition is part of the exception.")
		}
	}
	for _, t := range in.things {
		if !t.isSpecific() && in.spared == nil || t.refers == roleThem && t.noun == "" && !t.hasSort() && t.qualities != 0 {
			r.refuse(cmp.Or(r.doubt, "That could mean every file here.") + " Say which should go, such as `zips older than a year`.")
			return
		}
		if t.isGuessed {
			r.ask("How many should go?")
		}
	}
}
