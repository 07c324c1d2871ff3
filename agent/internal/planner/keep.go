package planner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
)

// withdrawSpared takes back the rows that earlier requests gave to this one's exceptions.
func (t *turn) withdrawSpared(intents []intent) (string, error) {
	var all []call
	for _, in := range intents {
		only := map[verb]plan.Action{trash: plan.Trash, move: plan.Move}[in.verb]
		for _, among := range in.things {
			for _, spared := range in.spared {
				if in.verb.proposes() {
					keep := tools.Keep{Things: spared.chosen(), Only: cmp.Or(only, spared.only)}
					all = append(all, call{tool: "keep_items", arguments: arguments{Things: among.chosen(), Keep: keep}})
				}
			}
		}
	}
	facts, err := t.run(all...)
	sum := summarize(facts...)
	if sum.matched.Count == 0 {
		return sum.theirRows(), err
	}
	return paragraphs("For the exceptions, I took back "+sandbox.FormatCount(sum.matched.Count, "earlier row")+".", sum.theirRows()), err
}

func (s summary) theirRows() string {
	return section("I left these rows, which only you can change in the plan:", s.refusedLines())
}

// keepCalls has a call for each thing. A keep with a name is one that is stored.
func (in intent) keepCalls(tool string, isNamed func(thing) bool) (all []call) {
	for _, each := range in.things {
		keep := tools.Keep{Things: in.narrow(each, ""), Only: each.only}
		if isNamed(each) {
			keep.Name = each.String() + in.exceptions()
		}
		all = append(all, call{tool: tool, arguments: arguments{Keep: keep}})
	}
	return all
}

// keep says nothing of a keep that changes nothing beside other intents.
func (t *turn) keep(in intent, hasOthers bool) (string, error) {
	facts, err := t.run(in.keepCalls("keep_items", func(thing) bool { return in.lasts })...)
	sum := summarize(facts...)
	var text string
	switch n := sum.matched.Count; {
	case n > 0:
		text = fmt.Sprintf("I took back **%s** (%s).", sandbox.FormatCount(n, "row"), sandbox.FormatSize(sum.matched.Bytes))
	case !hasOthers:
		text = "There was no pending row to take back."
	}
	if in.lasts {
		text += " This lasts, also after a restart. To end it, say " + code("stop keeping "+in.about()+in.exceptions()) + "."
	}
	return paragraphs(strings.TrimSpace(text), sum.theirRows()), err
}

func (t *turn) release(in intent) (string, error) {
	facts, err := t.run(in.keepCalls("release_items", thing.isSpecific)...)
	if err != nil {
		return "", err
	}
	if t.keeps = facts[len(facts)-1].Keeps; summarize(facts...).matched.Count == 0 {
		return paragraphs("**That is not among what you asked me to keep.**", keepNotes(t.keeps)), nil
	}
	return paragraphs("Requests can propose rows for that again.", keepNotes(t.keeps)), nil
}

func keepNotes(keeps []tools.Keep) string {
	if len(keeps) == 0 {
		return "Nothing is kept by request."
	}
	return paragraphs(section("You asked me to keep:", firstLines(keeps, len(keeps), func(keep tools.Keep) string {
		return escape(keep.Name) + map[plan.Action]string{plan.Trash: ", from the trash", plan.Move: ", from being moved"}[keep.Only]
	})), "To end that, say `stop keeping` and what it is.")
}

// ruleFor returns the rule that "always" asks for, if a rule can say it, and what to tell the person.
func ruleFor(intents []intent) (*tools.Rule, string) {
	i := slices.IndexFunc(intents, func(in intent) bool { return in.lasts && in.verb.proposes() })
	if i < 0 {
		return nil, ""
	}
	in := intents[i]
	first := in.things[0]
	rule := &tools.Rule{Select: first.chosen().Selector, Action: tools.RuleAction(in.verb), To: in.to}
	rule.Select.Match, rule.SmallerThan, rule.UnusedFor = nil, first.SmallerThan, first.UnusedSince
	fits := in.verb != tidy
	for _, each := range in.things {
		rule.Select.Match = append(rule.Select.Match, each.globs()...)
		sameSort := each.Kind == first.Kind || each.Kind != "" && first.Kind != "" && slices.Equal(each.globs(), first.globs())
		each.name, each.naming = first.name, first.naming
		sameLimits := slices.EqualFunc(each.limits(), first.limits(), func(a, b *string) bool { return *a == *b })
		fits = fits && sameSort && sameLimits && each.Category+each.From+each.Until+string(each.Order) == ""
		if each.Kind != first.Kind {
			rule.Select.Kind += "," + each.Kind
		}
	}
	for _, each := range in.spared {
		rule.Select.Except = append(rule.Select.Except, each.globs()...)
		fits = fits && each.globs() != nil && each.Kind == "" && (each.name != "" || !each.hasLimits())
	}
	if !fits {
		return nil, "A rule cannot say that, so it holds only for the files that are here now."
	}
	rule.Select.Match = slices.Compact(rule.Select.Match)
	return rule, "For files that come later, this can be saved as a rule."
}

// globs stand in for the words of a name too, which a rule cannot hold.
func (t thing) globs() []string {
	if t.Words != nil && t.Match == nil {
		t.name = "*" + strings.ReplaceAll(sandbox.QuoteGlob(strings.Join(t.Words, " ")), " ", "*") + cmp.Or(t.name, "*")
	}
	return t.chosen().Match
}
