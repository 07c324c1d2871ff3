package planner

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/tools"
)

// opening is the request that is made when the person makes none. Its answer starts with a headline of its own.
const opening = "tidy this folder"

const introduction = "I am neaten's built-in planner, not a language model."

const connect = "type `/model` in the chat, or start neaten with `--provider`."

const needsModel = "Sorting by what files are about needs a language model: " + connect

const helpText = `I follow requests like these:

- tidy this folder
- delete old installers but keep Docker
- move photos from June 2026 to Lisbon
- group photos by year
- always put invoices in Finance
- keep the videos
- free up as much space as possible
- what is taking space?
- where is my boarding pass?

For anything else, connect a language model: ` + connect

// explainObstacles takes the values of the [cannot] sections.
func explainObstacles(obstacles []string) string {
	var sentences []string
	for _, obstacle := range slices.Compact(slices.Sorted(slices.Values(obstacles))) {
		sentences = append(sentences, cmp.Or(map[string]string{"model": needsModel}[obstacle], "neaten "+obstacle+"."))
	}
	return strings.Join(sentences, " ")
}

// answer returns the turn's notes, and sets the planner's outcome and what it remembers.
func (p *Planner) answer(t *turn, request string) string {
	r := p.read(t, request)
	p.Outcome, p.offer, p.subject, p.needsFolder = Outcome{}, nil, r.subject, r.needsFolder
	if !r.isRefused {
		t.weighMentions(r)
	}
	var lines []string
	for _, in := range r.intents {
		isException := in.verb == keep && !in.lasts && in.things[0].isSpecific() && len(r.intents) > r.count(keep)
		if line := in.String(); line != "" && !isException {
			lines = append(lines, escape(line))
		}
	}
	line := strings.Join(lines, ". ")
	if r.doubt != "" {
		p.Outcome.NotUnderstood, p.Outcome.Offers = true, !r.isRefused
		if r.isRefused {
			return "**Nothing proposed.** " + r.doubt
		}
		p.offer = &reading{intents: r.intents, notes: r.notes, subject: r.subject}
		return paragraphs("**Nothing proposed.** "+r.doubt, "Nearest reading: **"+line+"**"+t.countOf(r.intents)+".")
	}
	if request == opening {
		line = ""
	}
	notes, followed := t.follow(r.intents)
	p.Outcome.NotUnderstood = !followed
	var offer string
	if followed {
		p.Outcome.Rule, offer = ruleFor(r.intents)
	}
	if t.hasProposed {
		r.notes = append(r.notes, onlyProposed)
	}
	return paragraphs(slices.Concat([]string{line}, notes, []string{strings.Join(r.notes, " "), offer})...)
}

// read takes a request as the answer to the last question, if it can be that.
func (p *Planner) read(t *turn, request string) *reading {
	if request == opening || request == "" { // so that the first plan does not wait for the list of phrases
		return &reading{intents: []intent{{verb: tidy, things: []thing{{}}}}}
	}
	r := read(request, t.names, p.subject)
	switch isBare := r.doubt != "" && !r.has(trash) && !r.has(move) && !r.has(keep); {
	case r.has(agree) && r.doubt == "" && p.offer != nil:
		return p.offer
	case p.needsFolder && (isBare || len(strings.Fields(request)) == 1 && r.doubt != ""):
		if answer := read("move them to "+strings.TrimPrefix(strings.TrimPrefix(request, "to "), "in "), t.names, p.subject); answer.doubt == "" {
			return answer
		}
	}
	return r
}

// weighMentions doubts a trash that would take some, but not all, of what the person spoke of in passing.
func (t *turn) weighMentions(r *reading) {
	for i := range r.intents {
		in := &r.intents[i]
		if in.verb != trash || r.mentioned == nil {
			continue
		}
		tries := []intent{*in}
		for _, mention := range r.figures(*in, r.mentioned, false) {
			tries = append(tries, intent{things: in.things, spared: append(slices.Clone(in.spared), mention)})
		}
		sums := t.sums(tries)
		for j, sum := range sums {
			if sum.Count > 0 && sum.Count < sums[0].Count {
				mention := tries[j].spared[len(tries[j].spared)-1]
				in.spare([]thing{mention})
				r.ask("You also spoke of " + escape(mention.String()) + ". Should that stay?")
			}
		}
	}
}

// countOf says how much the intents are about, unless one is about the whole folder.
func (t *turn) countOf(intents []intent) string {
	intents = slices.DeleteFunc(slices.Clone(intents), func(in intent) bool { return in.verb == keep })
	if len(intents) == 0 || slices.ContainsFunc(intents, func(in intent) bool { return in.verb == release }) {
		return ""
	}
	var all tools.Share
	for _, sum := range t.sums(intents) {
		all = addShares(all, sum)
	}
	return " (" + sandbox.FormatCount(all.Count, "item") + ", " + sandbox.FormatSize(all.Bytes) + ")"
}

// follow takes back the rows of all that is to stay, and then proposes from the general to the particular, so that of two
// intents for one file the more particular has the last word.
func (t *turn) follow(intents []intent) (notes []string, followed bool) {
	tookBack, err := t.withdrawSpared(intents)
	if err != nil {
		return []string{explainFailure(intents[0], err)}, false
	}
	intents = slices.Clone(intents)
	slices.SortStableFunc(intents, func(a, b intent) int { return cmp.Compare(a.rank(), b.rank()) })
	for i, in := range intents {
		text, err := t.execute(in, len(intents) > 1)
		if err != nil {
			notes = append(notes, explainFailure(in, err))
			if i+1 < len(intents) {
				notes = append(notes, "I skipped the rest of the request.")
			}
			return notes, false
		}
		notes = append(notes, text)
	}
	return append(notes, tookBack), true
}

func (in intent) rank() int {
	first := in.things[0]
	return slices.Index([]bool{
		in.verb == keep || in.verb == release,
		in.verb == tidy,
		in.verb.proposes() && !first.hasSort(),
		in.verb.proposes() && first.Kind != "" && first.Category == "" && first.Words == nil && !first.hasLimits() && !first.isExact,
		in.verb.proposes() && first.Category == "" && first.Words == nil && !first.hasLimits() && !first.isExact,
		in.verb == trash && !first.isExact,
		in.verb.proposes(),
		true,
	}, true)
}

func (t *turn) execute(in intent, hasOthers bool) (string, error) {
	switch in.verb {
	case tidy:
		return t.tidy(in)
	case trash:
		return t.trash(in)
	case move:
		return t.move(in)
	case keep:
		return t.keep(in, hasOthers)
	case release:
		return t.release(in)
	case listKeeps:
		return keepNotes(t.keeps), nil
	case show:
		return t.show(in)
	case space:
		return t.space(in.path())
	case suggest:
		return t.suggest(in.path())
	case review:
		return t.review()
	case agree:
		return "I only propose changes. To carry them out, approve their rows in the plan and apply them, or run `neaten apply`.", nil
	case decline:
		return "I proposed nothing.", nil
	case undo:
		return "I cannot undo anything myself. Open the history, or run `neaten undo`. To take back the pending rows, say `start over`.", nil
	case thank:
		return "You are welcome.", nil
	default:
		return introduction + " " + helpText, nil
	}
}

// explainFailure tells the person why a tool could not do what they asked.
func explainFailure(in intent, err error) string {
	if errors.Is(err, sandbox.ErrNoFolder) {
		return "**There is no folder " + code(cmp.Or(in.path(), series(in.spared))) + " here**, so I proposed nothing for it. " +
			"Give its path from the top of this folder, or ask for `help`."
	}
	if outside, ok := errors.AsType[*sandbox.OutsideError](err); ok {
		return explainOutside(in.to, outside)
	}
	problem, advice := hint.Split(err)
	text := "**I could not do that:** " + escape(problem) + "."
	if advice != "" {
		text += " " + escape(capitalize(advice)) + "."
	}
	return text
}
