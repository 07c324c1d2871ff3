package planner

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

var verbLabels = map[verb]string{
	tidy: "Tidy", trash: "Trash", move: "Move", keep: "Keep", release: "Stop keeping", show: "Find",
	space: "Show: what takes the space in", suggest: "Show: what could be deleted in", review: "Show: the plan", listKeeps: "Show: what is kept",
}

var levelWords = strings.NewReplacer("}/{", " and ", "{ext}", "extension", "{", "", "}", "")

// String says how a request was read, as plain text. It is empty for small talk.
func (in intent) String() string {
	label, about := verbLabels[in.verb], in.about()
	switch in.verb {
	case space, suggest:
		return label + " " + cmp.Or(in.path(), "this folder")
	case tidy:
		about = cmp.Or(in.path(), "this folder")
	case move:
		switch folder, levels, hasLevels := strings.Cut(in.to, "{"); {
		case in.to == auto:
			label, about = "Sort", about+" by kind"
		case folder == "" && in.things[0].hasSort():
			label, about = "Sort", about+" by "+levelWords.Replace("{"+strings.TrimPrefix(levels, "kind}/{"))
		case folder == "":
			label, about = "Sort", about+" by "+levelWords.Replace("{"+levels)
		case hasLevels && strings.HasSuffix(folder, "/") && strings.HasSuffix(levels, "}"):
			about += " to " + strings.TrimSuffix(folder, "/") + " by " + levelWords.Replace("{"+levels)
		default:
			about += " to " + in.to
		}
	case keep:
		label = cmp.Or(map[plan.Action]string{plan.Trash: "Do not trash", plan.Move: "Do not move"}[in.things[0].only], label)
		if about == "everything" && label == "Keep" && in.spared == nil {
			return "Take back: the pending rows"
		}
		if about == "everything" && label != "Keep" {
			about = "anything"
		}
	case trash, show, release:
	default:
		return label
	}
	return label + ": " + about + in.exceptions()
}

func (in intent) exceptions() string {
	if spared := slices.DeleteFunc(slices.Clone(in.spared), func(t thing) bool { return !t.isSpecific() }); len(spared) > 0 {
		return ", except " + series(spared)
	}
	return ""
}

// about is the things in words.
func (in intent) about() string {
	if len(in.things) > 1 && !slices.ContainsFunc(suggested(thing{}, false), func(s thing) bool {
		return !slices.ContainsFunc(in.things, func(t thing) bool { return t.Category == s.Category })
	}) {
		all := in.things[0]
		all.Category, all.noun = "", "the usual suggestions"
		if slices.ContainsFunc(in.things, func(t thing) bool { return t.Category == plan.Buried }) {
			all.noun = "the usual and the deep suggestions"
		}
		return all.String()
	}
	return series(in.things)
}

func series(things []thing) string {
	texts := make([]string, len(things))
	for i, t := range things {
		texts[i] = t.String()
	}
	return english.WordSeries(slices.Compact(texts), "and")
}

func quote(text string) string { return `"` + text + `"` }

func (t thing) String() string {
	if !t.isSpecific() && (t.noun == "" || t.noun == anyFiles || t.noun == "*") {
		return "everything"
	}
	parts := []string{t.head()}
	add := func(lead, value string) {
		if value != "" {
			parts = append(parts, strings.TrimSpace(lead+" "+value))
		}
	}
	if t.Words != nil {
		add("named", quote(strings.Join(t.Words, " ")))
	}
	add("", t.naming)
	if !t.isExact {
		add("in", t.Path)
	}
	add("older than", strings.Replace(" "+t.OlderThan, " 1 ", " a ", 1)[1:])
	add("newer than", t.NewerThan)
	if _, notAge := sandbox.ParseAge(t.UnusedSince); notAge != nil {
		add("not opened since", t.UnusedSince)
	} else {
		add("not opened for", t.UnusedSince)
	}
	add("", dateSpan(t.From, t.Until))
	add("over", sizeText(t.LargerThan))
	add("under", sizeText(t.SmallerThan))
	return strings.Join(parts, " ")
}

// head is the noun, with its category and its rank.
func (t thing) head() string {
	noun := cmp.Or(t.noun, anyFiles)
	switch isPlain := noun == anyFiles || t.Kind == t.Category && t.ext == ""; {
	case t.isExact && t.Kind == sandbox.KindFolder:
		noun = "the folder " + t.path()
	case t.isExact:
		noun = t.path()
	case t.Superseded:
		noun = "installers that have a newer version"
	case t.Category != "" && isPlain:
		noun = plan.CategoryLabel(t.Category)
	case t.Category == plan.Duplicates || t.Category == plan.Extracted:
		noun = strings.TrimSuffix(t.Category, "s") + " " + noun
	case t.Category != "" && t.Match == nil && !strings.HasPrefix(noun, t.Category):
		noun = plan.CategoryLabel(t.Category) + " among the " + noun
	}
	if t.Count == 1 {
		return "the " + string(t.Order) + " of the " + noun
	}
	if t.Count > 1 {
		return "the " + strconv.Itoa(t.Count) + " " + string(t.Order) + " " + noun
	}
	return noun
}

func sizeText(text string) string {
	if bytes, err := sandbox.ParseSize(text); err == nil {
		return strings.Replace(sandbox.FormatSize(bytes), ".0 ", " ", 1)
	}
	return text
}

// dateSpan puts a first day, and the day after the last, in words.
func dateSpan(from, until string) string {
	start, _ := time.Parse(time.DateOnly, from)
	end, _ := time.Parse(time.DateOnly, until)
	switch {
	case until == "" && from == "":
		return ""
	case until == "":
		return "from " + from + " on"
	case from == "":
		return "from before " + until
	}
	for unit, layout := range map[string]string{"year": "2006", "month": "January 2006", "day": time.DateOnly} {
		if first, next := period(start, unit); first.Equal(start) && next.Equal(end) {
			return "from " + start.Format(layout)
		}
	}
	return "from " + from + " to " + end.AddDate(0, 0, -1).Format(time.DateOnly)
}
