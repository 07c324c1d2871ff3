package planner

import (
	"cmp"
	"slices"
	"strings"
)

// clause is a part of a request, as far as the next mark or conjunction at first, and after merge all that goes with one verb.
type clause struct {
	// joiner is what came before it, or empty if only a second verb set it apart.
	joiner role
	verb   verb
	// spared are the exceptions to the things.
	things, spared []thing
	// to is the destination, and levels are the templates beneath it. in is a folder that is either the destination or the source.
	to, levels, in string
	// binned says that the destination is the trash, isVague that it names no folder, and creates that it is to be made.
	binned, isVague, creates bool
	// unknown are the words that were not understood. hedge is one that may turn the meaning around.
	unknown []word
	hedge   string

	negated, wants, always, only, also bool
	// excepts marks an exception, talks a statement, which without a verb of ours is background, and denies one that has a "not".
	excepts, talks, denies bool
	// trails says that the things came first, and hasThe that they take no adjective from those before.
	trails, hasThe bool
}

func (c *clause) isEmpty() bool {
	return c.verb == "" && c.things == nil && c.unknown == nil && c.hedge == "" && !c.hasDestination() && !c.negated && !c.wants && !c.excepts && !c.talks
}

func (c *clause) hasDestination() bool { return c.to+c.levels+c.in != "" || c.binned || c.isVague }

// acts reports a clause that asks for something.
func (c *clause) acts() bool {
	return c.verb != "" || c.wants && (c.things != nil || c.hasDestination()) || !c.talks && !c.excepts && c.things != nil && c.hasDestination()
}

// places reports a clause that a destination can complete.
func (c *clause) places() bool { return c.verb.places() || c.verb == "" && c.wants && !c.negated }

// takes reports that another clause has no destination, or one that can be this one's.
func (c *clause) takes(other *clause) bool {
	return !other.hasDestination() || !c.hasDestination() && (c.places() || c.verb == "")
}

// isFragment reports a clause that names something, but neither asks nor states.
func (c *clause) isFragment() bool {
	return c.verb == "" && !c.wants && !c.talks && (c.things != nil || c.unknown != nil)
}

// isList reports a clause that is only things.
func (c *clause) isList() bool { return !c.acts() && !c.talks && !c.excepts && c.things != nil }

// merge joins the clauses that go with one verb: the rest of a list, more conditions, exceptions and a late destination.
func merge(all []*clause) (merged []*clause) {
	last, isExcepting := &clause{}, false
	for i, c := range all {
		goesOn := c.joiner != roleStop || c.also || c.only
		switch {
		case c.isEmpty():
			last.always = last.always || c.always && (goesOn || i == len(all)-1)
			continue
		case c.isList() && !c.hasDestination() && leadsIn(all[i:], last.acts() && (!last.hasDestination() || isExcepting) && goesOn):
			all[i+1].things, all[i+1].unknown = listed(c.things, all[i+1]), append(c.unknown, all[i+1].unknown...)
			all[i+1].joiner, all[i+1].always = c.joiner, all[i+1].always || c.always
			continue
		case c.excepts, last.negated && c.only && c.isFragment(), // "I don't need the zips, just wedding.zip"
			(isExcepting && goesOn || c.joiner == roleBut && !c.also && last.acts()) && c.isFragment() && !c.only && last.takes(c):
			if !last.acts() {
				last = &clause{verb: leave, joiner: c.joiner, excepts: true}
				merged = append(merged, last)
			}
			last.except(c)
			isExcepting = true
			continue
		case c.isFragment() && goesOn && last.places() && c.hasDestination() && last.takes(c): // "move zips and PDFs to Old"
			last.absorb(c, true)
		case c.acts() || c.talks || !last.absorb(c, goesOn):
			merged, last = append(merged, c), c
		}
		isExcepting = false
	}
	return merged
}

// leadsIn reports a list that is the start of a later clause: "PDFs and photos go to Work". If an earlier clause could have it too,
// it must be set off from that by a comma, and tied to the later one by "and".
func leadsIn(rest []*clause, isContested bool) bool {
	end := slices.IndexFunc(rest, func(c *clause) bool { return !c.isList() })
	if end < 0 || !rest[end].trails || slices.ContainsFunc(rest[1:end+1], func(c *clause) bool { return c.joiner == roleStop || c.joiner == roleBut }) {
		return false
	}
	return !isContested || rest[0].joiner == roleComma && rest[end].joiner == roleAnd
}

// except takes a clause as an exception. One that names nothing is a hedge, and so is one with a word that is not understood.
func (c *clause) except(other *clause) {
	for _, w := range other.unknown {
		if w.isName() {
			other.thing().Words = append(other.thing().Words, w.text)
		} else {
			other.hedge = w.text
		}
	}
	if !slices.ContainsFunc(other.things, func(t thing) bool { return t.isSpecific() || t.refers == roleRest }) {
		other.hedge = cmp.Or(other.hedge, "except")
	} else if other.only && c.negated && (c.verb != "" && c.verb != keep || other.joiner == roleBut || !other.thing().hasSort()) {
		other.hedge = "only" // "I don't need the zips, only the old ones" can be read both ways
	}
	other.things = slices.DeleteFunc(other.things, func(t thing) bool { return t.refers == roleRest && !t.isSpecific() })
	if c.excepts {
		c.things = append(c.things, other.things...)
	} else {
		c.spared = append(c.spared, other.things...)
	}
	other.unknown = nil
	c.adopt(other)
}

// adopt takes all that another clause says, but for its things.
func (c *clause) adopt(other *clause) {
	if other.to != "" && c.in != "" {
		c.thing().Path, c.in = c.in, ""
	}
	if c.to == "" || c.to == auto {
		c.to = cmp.Or(other.to, c.to)
	} else if other.to != "" && other.to != auto {
		other.hedge = other.to
	}
	for level := range strings.SplitSeq(other.levels, "/") {
		c.addLevel(level)
	}
	c.in, c.hedge, c.unknown = cmp.Or(c.in, other.in), cmp.Or(c.hedge, other.hedge), append(c.unknown, other.unknown...)
	c.binned, c.isVague, c.always, c.also = c.binned || other.binned, c.isVague || other.isVague, c.always || other.always, c.also || other.also
}

// absorb takes a clause that has no verb as more of this one, if it can be that.
func (c *clause) absorb(other *clause, goesOn bool) bool {
	switch {
	case c.things == nil && !c.acts(), !goesOn && !other.hasDestination() && !other.refines():
		return false
	case other.things == nil && other.joiner == roleComma && (c.verb == archive || c.to != "" || c.verb.tidies()) && !other.hasDestination():
		return false // "archive them, term's over"
	case other.things == nil:
	case c.verb == sort && c.to != "" && !slices.ContainsFunc(c.things, thing.hasSort): // "sort it all into Documents, Images and Music"
		c.to = auto
	case other.unknown != nil && other.thing().hasSort() && c.acts():
		c.spared = append(c.spared, other.things...) // for the nearest reading, since it may have said that they stay
	case other.refines() && c.things != nil:
		c.refine(other)
	default:
		c.things = listed(c.things, other)
	}
	c.adopt(other)
	return true
}

// refines reports a clause that narrows the things before it: "over 1 GB", "but only the PDFs".
func (c *clause) refines() bool {
	if len(c.things) != 1 {
		return false
	}
	t := c.things[0]
	return c.only || t.refers == roleThem || !t.hasSort() && (t.noun == "" || c.joiner == roleComma && t.hasLimits())
}

// refine adds conditions to the things, or after "or" adds the last thing again with other conditions.
func (c *clause) refine(other *clause) {
	by, lastThing := other.things[0], *c.thing()
	if _, fits := lastThing.narrowed(by); !fits || other.joiner == roleOr || by.refers == roleThem && other.joiner == roleAnd && !other.only {
		again, _ := lastThing.bare().narrowed(by)
		c.things = append(c.things, again)
		return
	}
	for i, t := range c.things {
		if by.noun != "" && by.hasSort() {
			t.Kind, t.ext, t.noun = cmp.Or(by.Kind, t.Kind), cmp.Or(by.ext, t.ext), by.noun
		}
		if by.Match != nil {
			t.Match = by.Match
		}
		c.things[i], _ = t.narrowed(by)
	}
}

// listed adds a clause's things to a list, and gives the narrower reading: an adjective carries on to the next noun, as in
// "old zips and videos", and a condition goes back to the nouns that have none, as in "zips and videos over 1 GB".
func listed(list []thing, c *clause) []thing {
	for _, next := range c.things {
		if len(list) > 0 && !next.isExact {
			before := &list[len(list)-1]
			if next.qualities == 0 && next.Category == "" && !c.hasThe && !next.hasLimits() {
				next.qualities = before.qualities
			}
			switch {
			case next.noun == "" && !next.hasSort(): // "photos from 2023 or 2024"
				next, _ = before.bare().narrowed(next)
			case before.noun == "" && before.Words != nil && !before.plural && next.Words != nil: // "the Zoom and Docker installers"
				before.noun, before.Kind, before.ext = next.noun, next.Kind, next.ext
			case before.noun == "" && !before.hasSort() && before.refers == "": // "old and big videos"
				next, _ = next.narrowed(*before)
				list = list[:len(list)-1]
			case before.Kind != "" && !before.isExact && next.Kind != "" && next.Words == nil && !c.hasThe: // "the Lisbon photos and videos"
				next.Words = before.Words
			}
			shareLimits(list, next)
		}
		list = append(list, next)
	}
	return list
}

func shareLimits(list []thing, from thing) {
	shared := thing{qualities: from.qualities & (unopened | unchanged)}
	shared.Selector, shared.Narrowing = from.Selector, from.Narrowing
	shared.Words, shared.Order, shared.Count = nil, "", 0
	if from.noun != anyFiles || from.name == "" {
		shared.name, shared.naming = from.name, from.naming
	}
	for i := len(list) - 1; i >= 0 && !list[i].hasLimits() && !list[i].isExact && from.hasSort(); i-- {
		list[i], _ = list[i].narrowed(shared)
	}
}
