package planner

import (
	"cmp"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
)

// reading is what the planner makes of a request.
type reading struct {
	intents []intent
	// doubt says, in markdown, why the intents are only offered. With isRefused they are not even that.
	doubt     string
	isRefused bool
	// needsFolder says that the doubt is a question which a folder's name answers.
	needsFolder bool
	// mentioned are the things that the background names, which the person may have meant to spare.
	mentioned []thing
	// excepted are the exceptions of all clauses. Those of a delete have only set.
	excepted []thing
	// subject is the clause that "them" would mean next.
	subject clause
	notes   []string
	names   *names
}

func (r *reading) ask(question string) { r.doubt = cmp.Or(r.doubt, question) }

func (r *reading) refuse(why string) {
	if !r.isRefused {
		r.doubt, r.isRefused = why, true
	}
}

func (r *reading) has(v verb) bool { return r.count(v) > 0 }

// read never fails: what it cannot follow is a doubt. earlier is the subject of the request before.
func read(request string, names *names, earlier clause) *reading {
	r := &reading{names: names, subject: clause{things: earlier.things, spared: earlier.spared}}
	if len(request) > maxRequestBytes {
		r.refuse("The request is too long for me.")
		return r
	}
	p := parse(request, names)
	clauses := merge(p.clauses)
	for i, c := range clauses {
		if c.verb.places() && c.to+c.in+c.levels == "" && !c.binned && p.made != nil {
			c.to, c.levels = p.made.to, p.made.levels
		}
		r.add(c, append(clauses, &clause{})[i+1])
	}
	if len(r.intents) == 0 || len(r.intents) == 1 && r.intents[0].isMeans && r.has(show) && slices.ContainsFunc(p.hints, verb.isComplaint) {
		r.guess(p.hints, clauses, strings.HasSuffix(request, "?") || len(p.words) > 0 && (p.words[0].is(roleCopula) || p.words[0].key == "any"))
	}
	r.settle()
	switch {
	case p.obstacles != nil:
		r.doubt, r.isRefused = explainObstacles(p.obstacles), true
	case len(r.intents) > maxIntents:
		r.refuse("That is too much at once. Please ask for one thing at a time.")
	case p.assumesDesktop && (r.has(trash) || r.has(move)):
		r.ask("I work only in this folder, and it does not look like the desktop.")
	case p.assumesDesktop:
		r.notes = append(r.notes, "I took *desktop* to mean this folder, which is the only one that I work in.")
	}
	return r
}

// add turns a clause into an intent, or takes note of it as background. next is the clause after it, or an empty one.
func (r *reading) add(c, next *clause) {
	if c.hedge != "" && (c.acts() || slices.ContainsFunc(c.things, thing.isSpecific) || r.intents != nil) {
		r.refuse("I cannot tell what " + code(c.hedge) + " leaves out. Name those files, or say what their names, sizes or dates have in common.")
	}
	for _, t := range c.spared {
		if c.verb == trash && !c.negated {
			t.only = plan.Trash
		}
		if first := c.things; t.only == plan.Trash && len(first) == 1 && first[0].mayHold(t) && !r.names.hasLooseFile(t.said) {
			r.ask("I cannot tell which of them are " + t.noun + ".")
		}
		r.excepted = append(r.excepted, t)
	}
	switch {
	case !c.acts() || c.isVague && c.levels == "" && next.refersBack() && next.hasDestination() || r.onlyExplains(c, next):
		r.background(c)
		return
	case c.things != nil || next.verb == "":
	case c.negated && next.joiner == roleOr: // "don't delete or move the photos"
		c.things = next.things
	case c.creates || c.verb == show && next.things != nil: // "make a folder and put them there", "find and delete the copies"
		return
	}
	r.resolve(c)
	in := r.intend(c)
	if slices.ContainsFunc(c.things, thing.isSpecific) {
		r.subject = *c
	}
	if in.verb == "" {
		return
	}
	if last := len(in.things) - 1; in.verb == trash && !c.also && in.things[0].includes(in.things[last]) {
		in.things, r.mentioned = in.things[:last], append(r.mentioned, in.things[last]) // "delete the zips, remember wedding.zip"
	}
	if c.unknown != nil {
		r.passOver(&in, c.unknown)
	}
	if in.verb != show || !next.refersBack() || next.verb == show || next.negated {
		r.intents = append(r.intents, in)
	}
}

// refersBack reports a clause that acts on the things of the one before.
func (c *clause) refersBack() bool {
	return c.acts() && (c.things == nil && !c.negated || c.things != nil && c.thing().refers == roleThem)
}

// onlyExplains reports a wish that is the reason for another clause: "I don't need the zips, move them to Old".
func (r *reading) onlyExplains(c, next *clause) bool {
	if c.verb == keep && c.trails && c.thing().refers == roleThem && !c.thing().isSpecific() {
		return r.subject.spared != nil // "except the memos, those are important"
	}
	if c.verb != "" || c.hasDestination() {
		return false
	}
	if c.thing().refers == roleThem && r.intents != nil {
		return c.negated || r.subject.spared != nil
	}
	return !slices.ContainsFunc(c.things, thing.namesFiles) && (r.intents != nil || !next.isEmpty()) || c.negated && next.refersBack()
}

func (r *reading) background(c *clause) {
	if c.joiner == roleBut && r.has(trash) && !slices.ContainsFunc(c.things, thing.hasSort) {
		r.refuse("I cannot tell what comes after `but`. Name the files that are to stay.")
	}
	if c.unknown != nil && !c.talks && c.things != nil && len(r.intents) > 0 {
		r.ask("I do not know " + code(c.unknown[0].text) + ".")
	}
	for _, t := range c.things {
		for _, word := range t.Words {
			r.mentioned = append(r.mentioned, thing{Things: tools.Things{Narrowing: tools.Narrowing{Words: []string{word}}}})
		}
		if t.Words == nil && !c.negated && !c.wants && (t.isExact || t.isSpecific() && (t.hasSort() || t.refers == roleThem && t.hasLimits()) && r.has(trash)) {
			r.mentioned = append(r.mentioned, t)
		}
	}
	if slices.ContainsFunc(c.things, thing.namesFiles) {
		r.subject = *c
		r.subject.talks = true
	}
}

// resolve puts the things that were spoken of in place of "them" and "the rest".
func (r *reading) resolve(c *clause) {
	if c.things == nil && !c.negated && (c.verb == trash || c.verb == move || c.verb == archive || c.verb == toss) {
		c.things = []thing{{refers: roleThem}}
	}
	var things []thing
	for _, t := range c.things {
		isRoot := c.verb.tidies() && (!t.plural || r.subject.talks && !slices.ContainsFunc(r.subject.things, thing.hasSort))
		switch {
		case t.refers == roleRest:
			things = append(things, r.rest(t, c))
		case t.refers == roleThem && t.noun != "": // "I went to Lisbon, move those photos"
			if r.subject.talks && len(r.subject.things) == 1 && t.Words == nil {
				t.Words = r.subject.things[0].Words
			}
			t.refers = ""
			things = append(things, t)
		case t.refers != roleThem || r.subject.things == nil || isRoot:
			things = append(things, t)
		default:
			things = append(things, r.them(t, c)...)
		}
	}
	c.things = things
}

// them is the subject with the conditions of a pronoun, and hands the subject's exceptions to the clause.
func (r *reading) them(pronoun thing, c *clause) (things []thing) {
	for _, meant := range r.subject.things {
		if pronoun.isSpecific() && r.subject.verb != "" && r.subject.verb != show {
			meant = meant.bare()
		}
		meant, _ = meant.narrowed(pronoun)
		things = append(things, meant)
	}
	c.spared, c.always = slices.Concat(c.spared, r.subject.spared), c.always || r.subject.always && r.subject.verb == ""
	if r.subject.talks && r.subject.verb == "" && c.verb == trash {
		c.unknown = slices.Concat(c.unknown, r.subject.unknown)
	}
	return things
}

// rest is what the other intents leave. After "the Lisbon photos" it is the other photos, unless it says "everything else".
func (r *reading) rest(t thing, c *clause) thing {
	if c.verb == keep || c.verb == leave || c.negated {
		return t
	}
	for _, in := range r.intents {
		if in.verb == trash || in.verb == move {
			c.spared = slices.Concat(c.spared, in.things)
		}
	}
	if before := r.subject.things; len(before) == 1 && t.noun == "" && !c.verb.tidies() {
		rest := before[0].bare()
		if !before[0].hasLimits() && before[0].qualities == 0 {
			rest.Words = nil
		}
		if ext := sandbox.Ext(rest.noun); rest.isExact && ext != "" {
			rest = thing{noun: ext + " files", ext: ext}
		}
		if !rest.equals(before[0]) {
			t, _ = rest.narrowed(t)
		}
	}
	return t
}

// passOver doubts an intent that has unknown words. A question can go without them, or search for them.
func (r *reading) passOver(in *intent, unknown []word) {
	word := code(unknown[0].text)
	switch passed := "I passed over " + word + ", which I do not know."; {
	case in.verb == keep && in.things[0].hasSort() && !in.things[0].isMeasured() && !in.things[0].isOnly && !unknown[0].isName(), in.isMeans:
		r.notes = append(r.notes, passed)
	case in.verb == keep && !unknown[0].isName():
		r.refuse("I cannot tell which files " + word + " means. Name them, or say what their names, sizes or dates have in common.")
	case in.verb == keep || in.verb == show && !in.things[0].isSpecific() && in.things[0].noun == "":
		for _, w := range unknown {
			in.things[0].Words = append(in.things[0].Words, singular(w.text))
		}
	case in.verb == tidy && unknown[0].isName() && in.path() == "":
		in.things[0].Path = unknown[0].text
	case in.verb == move && !in.isSpecific():
		r.refuse("I do not know " + word + ", and no name here has it.")
	case in.verb.proposes() || in.verb == release:
		r.ask("I do not know " + word + ", and no name here has it.")
	default:
		r.notes = append(r.notes, passed)
	}
}

// guess answers a request that has no verb.
func (r *reading) guess(hints []verb, clauses []*clause, isQuestion bool) {
	var unknown []word
	for _, c := range clauses {
		unknown = append(unknown, c.unknown...)
	}
	for _, v := range []verb{clean, free, help, undo, decline, agree, thank, greet} {
		isSaid := slices.Contains(hints, v) || v == help && len(hints)+len(clauses) == 0
		if isSaid && (v.isComplaint() || v == undo || unknown == nil && !r.subject.talks) {
			r.intents = []intent{r.intend(&clause{verb: v})}
			return
		}
	}
	if r.subject.talks {
		r.intents = []intent{shown(intent{verb: show, things: r.subject.things})}
		if !isQuestion {
			r.ask("Should I trash them, or move them somewhere?")
		}
		return
	}
	why := "I cannot tell what to do"
	if unknown != nil {
		why = "I do not know " + code(unknown[0].text)
	}
	r.refuse(why + ". Try `delete old installers`, or ask for `help`.")
}
