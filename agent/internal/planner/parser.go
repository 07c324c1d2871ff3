package planner

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"neaten/sandbox"
)

// parser cuts a request into clauses at each mark and conjunction, and sorts the words of each into its fields, in whatever
// order they come.
type parser struct {
	request string
	words   []word
	at      int
	names   *names
	// clause is the one being read, and the last of clauses.
	*clause
	clauses []*clause
	// previous is the role of the phrase before the cursor, or empty after a name or an unknown word.
	previous role
	// made is the clause that made a folder or began with one, which is then the destination of a move that names none.
	made *clause
	// hints are what the request may want if it has no verb.
	hints []verb
	// obstacles say what was asked for that cannot be done.
	obstacles []string
	// assumesDesktop says that "desktop" was taken for a root of another name.
	assumesDesktop bool
}

func parse(request string, names *names) *parser {
	p := &parser{request: request, words: lex(request), names: names}
	for i := range p.words {
		p.words[i].key = p.spell(p.words[i], i > 0 && p.words[i-1].is(roleThe))
	}
	for p.begin(roleStop); !p.done(); {
		if p.folderLast() || p.entry() || p.measure() || p.folderFirst() {
			p.previous = ""
			continue
		}
		t := p.sense()
		p.at += t.size
		p.read(t)
		p.previous = t.role
	}
	return p
}

// spell returns a word's key in the form that the phrases have, and corrects a slip unless some name has the word.
// After "the" it corrects only to a noun or an adjective, so that "the boring files" is not read with "bring".
func (p *parser) spell(w word, afterThe bool) string {
	v := phrases()
	if same := v.match([]word{w}, roleSame); same != nil {
		return same[0].value
	}
	if _, known := slices.BinarySearch(v.words, w.key); known || w.isQuoted() || strings.ContainsAny(w.key, "0123456789./*") {
		return w.key
	}
	i := slices.IndexFunc(v.words, func(meant string) bool {
		return isSlipFor(w.key, meant) && (!afterThe || !word{key: meant}.is(roleVerb, roleFiller, roleCannot, roleDone))
	})
	if _, notUnit := sandbox.ParseAge("1 " + w.key); i < 0 || notUnit == nil || extension(w.key, true) != "" || p.names.word(w.text) != "" {
		return w.key
	}
	return p.spell(word{key: v.words[i]}, false)
}

func (p *parser) done() bool { return p.at >= len(p.words) }

// peek returns a full stop at the end.
func (p *parser) peek() word {
	if p.done() {
		return word{text: fullStop, key: fullStop}
	}
	return p.words[p.at]
}

// take reads the longest phrase that has one of the roles.
func (p *parser) take(roles ...role) (term, bool) {
	senses := phrases().match(p.words[p.at:], roles...)
	if senses == nil {
		return term{}, false
	}
	p.at += senses[0].size
	return senses[0], true
}

func (p *parser) took(roles ...role) bool {
	_, ok := p.take(roles...)
	return ok
}

// nextIs reports whether the phrase at the cursor can have one of the roles.
func (p *parser) nextIs(roles ...role) bool {
	return slices.ContainsFunc(phrases().match(p.words[p.at:], freeRoles...), func(t term) bool { return slices.Contains(roles, t.role) })
}

func (p *parser) atBreak() bool { return p.done() || p.nextIs(joinerRoles...) }

// skip passes over the phrases that have one of the roles.
func (p *parser) skip(roles ...role) {
	for p.nextIs(roles...) {
		p.take(roles...)
	}
}

// try goes back to where it was if read returns false.
func (p *parser) try(read func() bool) bool {
	start := p.at
	ok := read()
	if !ok {
		p.at = start
	}
	return ok
}

// since is the request's text from the word at start up to the cursor.
func (p *parser) since(start int) string {
	if p.at == start {
		return ""
	}
	first, last := p.words[start], p.words[p.at-1]
	if p.at == start+1 {
		return first.text
	}
	return p.request[first.at:min(last.at+len(last.text), len(p.request))]
}

// sense chooses among the meanings at the cursor: "archive" is a verb where one can stand, and a noun elsewhere.
// A word that is no phrase, or that is part of a name here, gets the zero term.
func (p *parser) sense() term {
	senses := phrases().match(p.words[p.at:], freeRoles...)
	if senses == nil {
		return term{}
	}
	t, after := senses[0], *p
	after.at += t.size
	isVerb := t.role == roleVerb || t.role == roleQuestion || t.role == roleCannot
	switch {
	case t.role == roleGoes && p.verb != "", isVerb && len(senses) > 1 && (!p.expectsVerb(t) || after.atBreak() && p.joiner == roleAnd):
		return senses[len(senses)-1]
	case t.size > 1 || slices.Contains(nounRoles, t.role) || t.role == roleRoot || t.role == roleFolder || t.value == string(keep):
	case isVerb && p.isAmidNoun() || p.peek().isName() && p.previous == roleThe:
		if p.names.word(p.peek().text) != "" { // "the packing list"
			return term{}
		}
	case t.role == roleQuality || t.role == roleRank || p.peek().isName() && p.at > 0 && p.words[p.at-1].key != fullStop:
		isWordNext := !after.done() && !after.nextIs(freeRoles...) && extension(after.peek().key, false) == ""
		if isWordNext && p.names.word(p.peek().text+" "+after.peek().text) != "" { // "Big Buck Bunny"
			return term{}
		}
	}
	return t
}

func (p *parser) isAmidNoun() bool {
	return p.previous == roleThe || p.previous == "" && p.things != nil && p.thing().noun == ""
}

func (p *parser) expectsVerb(t term) bool {
	return p.verb == "" && !p.isAmidNoun() && (p.things == nil || p.negated) && p.previous != roleCopula && (t.role != roleQuestion || !p.talks)
}

// before is the clause before this one, or this one if it is the first.
func (p *parser) before() *clause { return p.clauses[max(len(p.clauses)-2, 0)] }

// begin starts a clause, unless nothing has been said in this one.
func (p *parser) begin(joiner role) {
	if p.clause == nil || !p.isEmpty() {
		p.clause = &clause{joiner: joiner}
		p.clauses = append(p.clauses, p.clause)
	} else if i := slices.Index(joinerRoles, joiner); i >= 0 && (p.joiner == "" || i < slices.Index(joinerRoles, p.joiner)) {
		p.joiner = joiner
	}
}

func (p *parser) read(t term) {
	switch t.role {
	case roleStop, roleComma, roleAnd, roleOr, roleBut:
		p.begin(t.role)
	case roleAside:
		p.begin(roleComma)
		p.talks = true
	case roleSpeaker, roleCopula:
		p.forgetSmallTalk()
		p.talks = p.talks || p.verb == "" && (p.things == nil || t.role == roleCopula)
	case roleExcept:
		p.begin(roleComma)
		p.excepts = true
	case roleNot:
		p.negate(t)
	case roleHedge:
		p.hedge = p.since(p.at - t.size)
	case roleAlways, roleOnly, roleAlso:
		p.always, p.also = p.always || t.role == roleAlways, p.also || t.role == roleAlso
		p.only = p.only || t.role == roleOnly && (!p.nextIs(roleVerb) || p.peek().key == string(keep))
	case roleHint:
		p.hints, p.talks = append(p.hints, verb(t.value)), p.talks || p.verb == "" && verb(t.value).isComplaint()
	case roleCannot:
		p.obstacles = append(p.obstacles, t.value)
	case roleUnplan:
		p.verb = leave
	case roleLevel:
		p.addLevel(t.value)
	case roleVerb, roleQuestion, roleWant, roleDone, roleGoes, roleCreate:
		p.readAction(t)
	case roleTo, roleIn, roleFrom:
		p.place(t.role)
	case roleFiller:
		p.forgetSmallTalk()
	case roleNarrows:
		if text := p.since(p.at - t.size); p.verb.discards() && !p.negated || p.verb == "" && !p.talks && !p.atBreak() {
			p.unknown = append(p.unknown, word{text: text, key: text})
		}
	default:
		p.readThing(t)
	}
}

// forgetSmallTalk drops the unknown words of a statement that has not come to its things: "I noticed that there are some zips".
func (c *clause) forgetSmallTalk() {
	if c.talks && c.verb == "" && c.things == nil && !c.excepts {
		c.unknown = nil
	}
}

// negate turns the verb that follows around. If none follows, the rest of the clause is an exception.
func (p *parser) negate(t term) {
	ahead := *p
	ahead.skip(roleFiller, roleAlways, roleCopula, roleSpeaker, roleTo)
	isLasting := t.value == string(roleAlways)
	switch {
	case ahead.nextIs(roleWant) && p.verb != "" && p.things != nil && !p.excepts:
		p.at = ahead.at
		p.take(roleWant)
		if !p.took(roleThem) { // "the installers I don't need", and not "the installers, I don't need them"
			p.thing().qualities |= needless
		}
	case ahead.nextIs(roleVerb, roleWant, roleDone, roleGoes, roleCannot) && !ahead.nextIs(nounRoles...) || ahead.peek().key == "archive" || ahead.peek().key == "trash":
		if p.verb != "" || p.excepts && p.things != nil {
			p.begin(roleComma)
		}
		p.at, p.negated, p.always = ahead.at, !p.negated, p.always || isLasting
		if p.took(roleCannot) {
			p.negated, p.talks = false, true
		}
	case p.excepts:
		p.hedge = p.since(p.at - t.size)
	case p.talks && p.verb == "" || len(p.clauses) == 1 && p.isEmpty() && p.atBreak():
		p.hints, p.denies = append(p.hints, decline), p.talks
	default:
		p.begin(roleComma)
		p.excepts = true
	}
}

func (p *parser) readAction(t term) {
	v := verb(t.value)
	switch {
	case p.excepts && p.things != nil && (t.role == roleWant || v == keep): // "except Docker, which I want to keep"
	case p.excepts && p.things != nil && t.role != roleVerb && (v != "" || p.nextIs(roleTo, roleIn)) && p.before().isList():
		p.before().verb = cmp.Or(v, move) // "all but the photos can go"
	case p.excepts && v == trash, p.denies && v.discards() && (p.things == nil || t.role != roleVerb): // "I did not ask you to delete them"
		p.hedge = p.since(p.at - t.size)
	case t.role == roleWant && v != "" && (p.verb != "" || p.things != nil || p.talks): // "get" is a wish only at the start
	case t.role == roleWant && p.verb != "":
		p.begin(roleComma)
		p.wants, p.talks = true, true
	case t.role == roleWant:
		p.wants, p.excepts = true, false
	case t.role == roleCreate:
		p.act(move)
		p.destination()
		p.made, p.creates = p.clause, true
	case t.role == roleGoes && p.nextIs(roleTo, roleIn) && p.things != nil && p.verb == "":
		p.act(move)
	case t.role == roleDone && !p.wants && (v != trash || !p.negated || p.talks) && (p.at <= t.size || p.words[p.at-t.size-1].key != "be"):
		p.talks = p.talks || p.negated // it tells of the past
	case v == "" && p.negated:
		p.act(leave)
	case v != "":
		p.act(v)
	}
}

// act gives the clause its verb. A second verb starts another clause.
func (p *parser) act(v verb) {
	switch {
	case p.verb == v && (p.things == nil || p.atBreak()), p.verb == keep && v == leave:
		return
	case p.verb != "" || p.excepts && p.things != nil, p.talks && !p.wants && !p.negated && p.things != nil && !p.atBreak() && v != move && v != keep:
		p.begin("")
	}
	p.negated = p.negated || p.joiner == roleOr && p.before().negated
	if p.things == nil && !v.discards() {
		p.unknown = nil // what leads up to a harmless verb is small talk
	}
	p.verb, p.trails, p.excepts = v, p.things != nil, false
}

// addLevel puts a month under its year.
func (c *clause) addLevel(level string) {
	if level == "{month}" {
		c.addLevel("{year}")
	}
	if !strings.Contains(c.levels, level) {
		c.levels += "/" + level
	}
}

// readWord takes a word that is in no phrase as an extension, a kind, a pattern or a part of a name, or else as unknown.
func (p *parser) readWord() {
	w := p.peek()
	p.at++
	switch {
	case p.readNoun(w):
	case !strings.ContainsFunc(w.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
	case strings.HasPrefix(w.key, "non-") || strings.HasPrefix(w.key, "-") || strings.HasSuffix(w.key, "n't"):
		p.hedge = w.text
	case p.to != "" && (p.words[p.at-2].key == "for" || p.previous == roleThe && p.words[p.at-3].key == "for") && p.atBreak(): // "for my accountant"
	default:
		if found := cmp.Or(p.names.word(w.text), p.names.meant(w.key)); found != "" {
			t := p.thing()
			t.Words, t.plural = append(t.Words, found), t.plural || found != w.text
		} else {
			p.unknown = append(p.unknown, w)
		}
	}
}
