package builtin

import (
	"cmp"
	"slices"
	"strings"

	"neaten/sandbox"
)

const (
	trashVerbs = "delete|remove|trash|bin|erase|discard|purge|drop|rm|del|get rid of|throw away|throw out|clear out|clear away"
	tidyVerbs  = "tidy|tidy up|clean|clean up|cleanup|declutter|neaten|neaten up"
	sortVerbs  = "sort|sort out|organise|organize|arrange|group|split|file"
	moveVerbs  = "move|put|place|file|send|collect|gather|mv|sort|group|organise|organize"
	keepVerbs  = "keep|leave|spare|take back|withdraw"
	showVerbs  = "show|show me|list|find|find me|search for|look for|display|count|how many|are there|is there|do i have|which|what|where are|where is"
)

func (r *reader) trash(w *wish) bool {
	w.verb = trash
	return r.take(trashVerbs) && r.subject(w) && w.isSpecific()
}

func (r *reader) move(w *wish) bool { return r.take(moveVerbs) && r.moveWithoutVerb(w) }

func (r *reader) moveWithoutVerb(w *wish) bool {
	w.verb = move
	if !r.subject(w) || !r.take("to|into|in|under|->|→") {
		return false
	}
	if r.try(func() bool {
		r.take("the")
		return r.take("trash|bin|recycle bin|rubbish|wastebasket") && r.atEndOfWish()
	}) {
		w.verb = trash
		return w.isSpecific()
	}
	if w.hasCategory() {
		return false
	}
	if r.try(func() bool { return r.take("folders|subfolders") && (r.sees("by") || r.atEndOfWish()) }) {
		return r.groupBy(w)
	}
	if r.take(thisFolder) || r.take("the top|the top folder|the root") {
		w.to = "."
		return w.path != ""
	}
	var ok bool
	if w.to, ok = r.folder(); strings.EqualFold(w.to, auto) {
		w.to = "./" + w.to
	}
	r.try(func() bool {
		r.take(",")
		r.take("grouped|sorted")
		levels := r.levels()
		w.to = strings.TrimRight(w.to, "/") + levels
		return levels != ""
	})
	return ok
}

// group reads "group photos by year", and "sort the videos", which is by kind.
func (r *reader) group(w *wish) bool {
	w.verb = move
	if !r.take(sortVerbs) {
		return false
	}
	if r.sees("by") {
		w.subject = everything()
	} else if !r.subject(w) || !w.isSpecific() && !r.sees("by") {
		return false
	}
	return !w.hasCategory() && r.groupBy(w)
}

func (r *reader) groupBy(w *wish) bool {
	levels := r.levels()
	switch {
	case levels == "" || levels == "/{kind}":
		w.to = auto
	case w.path != "":
		w.to = strings.TrimRight(w.path, "/") + levels
	case strings.Contains(levels, "{kind}") || strings.HasPrefix(levels, "/{ext}") && !w.isSpecific():
		w.to = levels[1:]
	default:
		w.to = "{kind}" + levels
	}
	return true
}

// levels reads "by year and month" as "/{year}/{month}". A month is always under its year.
func (r *reader) levels() (levels string) {
	for lead := "by|per"; ; lead = "and|then|,|and by|then by|and then by" {
		var level string
		if !r.try(func() bool { level = r.levelAfter(lead); return level != "" }) {
			return levels
		}
		if level == "/{month}" && !strings.Contains(levels, "{year}") {
			levels += "/{year}"
		}
		levels += level
	}
}

func (r *reader) levelAfter(lead string) string {
	switch {
	case !r.take(lead):
		return ""
	case r.take("year|years|date"):
		return "/{year}"
	case r.take("month|months"):
		return "/{month}"
	case r.take("kind|type|file type|category"):
		return "/{kind}"
	case r.take("extension|ext|format"):
		return "/{ext}"
	}
	return ""
}

func (r *reader) keep(w *wish) bool {
	w.verb = keep
	if r.take("start over|start again|clear the plan|reset the plan|discard the plan|empty the plan") {
		w.subject = everything()
		return true
	}
	ok := r.take(keepVerbs) && r.subject(w)
	r.take("alone|as is|as it is|as they are|where it is|where they are|in place|untouched|be")
	return ok
}

// tidy reads "clean up" with a folder, or with things: those that are needless go, and others are sorted.
func (r *reader) tidy(w *wish) bool {
	cleans := r.take(tidyVerbs)
	if !cleans && !r.take(sortVerbs) {
		return false
	}
	w.verb = tidy
	if r.atEndOfWish() || r.try(func() bool { return r.take(thisFolder+"|"+allOfIt) && r.take("up|out") || r.atEndOfWish() }) {
		return true
	}
	things := wish{verb: trash}
	if cleans && r.try(func() bool { return r.subject(&things) && r.atEndOfWish() && things.isSpecific() }) {
		if *w = things; !w.isNeedless() {
			w.verb, w.to = move, auto
		}
		return w.verb == trash || !w.hasCategory()
	}
	r.take(allOfIt)
	r.take("inside|inside of|in|within|under")
	if r.take(thisFolder) {
		return true
	}
	var ok bool
	w.path, ok = r.folder()
	return ok
}

const allOfIt = "everything|it|it all|all|things|this|this mess|the mess|my mess|files|my files|the files|these files|the rest|again"

// isNeedless reports things that "clean up" can only mean to be rid of.
func (w wish) isNeedless() bool {
	for i, each := range w.targets {
		if each.category == "" && agesInPlace(each.Kind) && cmp.Or(each.OlderThan, each.LargerThan) == "" {
			w.targets[i].category = each.Kind
		}
	}
	return !slices.ContainsFunc(w.targets, func(t target) bool { return t.category == "" && !agesInPlace(t.Kind) })
}

func (r *reader) show(w *wish) bool {
	w.verb = show
	if !r.take(showVerbs) {
		return false
	}
	if r.sees("is|are") && r.words[r.at-1].key == "what" {
		r.advance(1)
	}
	if !r.subject(w) && !r.bareConditions(w) {
		return false
	}
	r.take("are there|do i have|are here|is there")
	// The tools count a category as a whole.
	return !slices.ContainsFunc(w.targets, func(t target) bool {
		t.Path = ""
		return t.category != "" && !t.Empty()
	})
}

// bareConditions reads the rest of "what is older than a year".
func (r *reader) bareConditions(w *wish) bool {
	start := r.at
	var c conditions
	if !r.conditions(&c, false) || r.at == start {
		return false
	}
	w.subject = everything()
	w.about = r.since(start)
	return w.narrow(c)
}

func (r *reader) question(w *wish) bool {
	switch {
	case r.try(r.spaceQuestion):
		w.verb = space
	case r.take("what can i delete|what could i delete|what should i delete|what can i remove|what can go|what could go|what can be deleted|" +
		"what can i get rid of|what is safe to delete|what's safe to delete|suggest|suggestions|any suggestions|suggest deletions|" +
		"what do you suggest|how much can i free|how much space can i free|how can i free up space|how can i free space"):
		w.verb = suggest
	case r.take("free space|free up space|free up some space|free some space|make space|make room|make some room|reclaim space|save space"):
		w.verb, w.subject = trash, suggested()
		return true
	default:
		return false
	}
	if r.take("here|of this folder") || !r.take("in|inside|within|under|from") || r.take(thisFolder) {
		return true
	}
	var ok bool
	w.path, ok = r.folder()
	return ok
}

func (r *reader) spaceQuestion() bool {
	if r.take("show|show me|list|find|what are|which are|give me"); r.take("a|the|my") && r.sees("space") {
		return r.take("space")
	}
	if r.take("analyse|analyze|scan|analyse this folder|analyze this folder|scan this folder|disk usage|space usage|usage|breakdown|summary|" +
		"overview|stats|biggest files|largest files|biggest folders|largest folders|how big is this folder|how big is it|" +
		"what is here|what's here|what is in this folder|what's in this folder|what is in here|what's in here|why is this folder so big") {
		return true
	}
	if !r.take("what|what's|whats|where|where's|which files|which folders|how much") {
		return false
	}
	const filler = "is|are|has|did|does|am i|all|the|my|most|so much|of|up|disk|taking|takes|take|using|uses|use|used|eating|eats|hogging|occupying|go|gone|going|being"
	r.skip(filler)
	ok := r.take("space|room|storage")
	r.skip(filler)
	return ok
}

func (r *reader) chat(w *wish) bool {
	switch {
	case r.take("help|hi|hello|hey|what can you do|who are you|what are you|how does this work"):
		w.verb = help
	case r.take("review|review the plan|show the plan|show me the plan|show plan|what is the plan|what's the plan|what is planned|status"):
		w.verb = review
	case r.take("yes|y|yep|sure|do it|go|go ahead|apply|apply it|apply all|apply the plan|approve|approve all|confirm|proceed"):
		w.verb = apply
	case r.take("undo|undo it|undo that|revert|put it back"):
		w.verb = undo
	case r.take("thanks|thank you|cheers|great|perfect|nice"):
		w.verb = thank
	default:
		return false
	}
	return true
}

const thisFolder = "here|in here|this folder|the folder|my folder|this directory|the directory|the current folder|the whole folder|" +
	"my downloads|my downloads folder|the downloads folder|downloads|my desktop|./"

// notInNames are words that end a folder's name, or show that what follows a name is no part of it.
const notInNames = ",|and|or|then|to|into|in|inside|under|from|by|per|with|for|that|which|whose|where|when|while|because|only|so|as|than|older|newer|" +
	"larger|bigger|smaller|over|above|below|before|after|since|named|called|containing|is|are|was|were|it|they|them|its|their|all|" +
	"keep|keeping|leave|leaving|delete|deleting|alone|untouched|grouped|sorted|please|pls|thanks|too|now|again|later|tomorrow|" +
	"a|an|the|some|any|each|every|somewhere|separate|own"

// longestFolderName is in words. A longer name needs quotes.
const longestFolderName = 4

// folder reads a folder's name or path: "Papers", "the Old Stuff folder", "a new folder called Trip".
func (r *reader) folder() (string, bool) {
	if !r.take("a new folder|a folder|new folder called|the folder|a subfolder|the subfolder") {
		r.try(func() bool { return r.take("folder") && !r.atEndOfWish() })
	}
	r.take("called|named")
	article := r.peek().text == r.peek().key && r.take("the|a|a new|my")
	if w := r.peek(); w.isQuoted() {
		r.advance(1)
		r.take("folder")
		return w.text, true
	}
	start := r.at
	// A capital letter shows that a small word starts a name: To Sort.
	for w := r.peek(); r.at-start < longestFolderName && !w.isQuoted() && !isGlob(w.text) &&
		(!isOneOf(w.key, notInNames) || w.text != w.key && w.text[1:] == w.key[1:] && r.at == start || w.text == "A"); w = r.peek() {
		r.advance(1)
	}
	name := r.since(start)
	if bare, ok := strings.CutSuffix(name, " folder"); ok && (article || !isOneOf(sandbox.Fold(bare), "new|untitled")) {
		name = bare
	}
	return name, name != ""
}
