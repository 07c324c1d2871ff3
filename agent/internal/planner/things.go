package planner

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools"
)

// quality is a set of adjectives whose meaning depends on the rest of the request.
type quality uint16

const (
	old quality = 1 << iota
	big
	small
	recent
	unopened
	unchanged
	// needless asks for a judgement, and grumbled only sounds like one: "these useless screenshots".
	needless
	grumbled
	superseded
)

var qualityNamed = map[string]quality{
	"old": old, "big": big, "small": small, "recent": recent, "unopened": unopened, "unchanged": unchanged,
	"needless": needless, "grumbled": grumbled, "superseded": superseded,
}

// thing is one noun of a request, with all that is said of it.
type thing struct {
	tools.Things
	// noun is its name in the reading, or empty if the request has none: "the ones over 1 GB".
	noun string
	// said is the word that gave the kind or the extension, which a name may have too: the fonts may be fonts.zip.
	said string
	// ext is a glob for the extension, name one for the rest of the name, and naming puts that in words.
	ext, name, naming string
	qualities         quality
	// refers is roleThem or roleRest for a word that stands for other things.
	refers role
	// isExact marks one file or folder.
	isExact, plural bool
	// isGuessed says that the request gave no Count.
	isGuessed bool
	// isOnly marks "keep only these".
	isOnly bool
	// only is the one action that an exception is spared. If it is empty, both are.
	only plan.Action
}

const anyFiles = "files"

// limits are the conditions that one thing can hand to another.
func (t *thing) limits() []*string {
	return []*string{&t.Path, &t.OlderThan, &t.NewerThan, &t.LargerThan, &t.SmallerThan, &t.UnusedSince, &t.From, &t.Until, &t.name, &t.naming}
}

func (t thing) hasLimits() bool {
	return t.Order != "" || slices.ContainsFunc(t.limits(), func(limit *string) bool { return *limit != "" })
}

// hasSort reports a thing that says what sort of file it means, and not just how old or big.
func (t thing) hasSort() bool {
	return cmp.Or(t.Kind, t.Category, t.ext, t.name) != "" || t.Words != nil || t.Match != nil
}

// isMeasured reports a condition on age, size or rank.
func (t thing) isMeasured() bool {
	t.Path, t.name, t.naming = "", "", ""
	return t.hasLimits() || t.qualities != 0
}

// kind is the one that the thing was named by, or that of its extension.
func (t thing) kind() string {
	first, _, _ := strings.Cut(strings.TrimPrefix(t.ext, "{"), ",")
	return cmp.Or(t.Kind, sandbox.KindOf("a."+first))
}

// path is that of one file or folder.
func (t thing) path() string { return string(sandbox.Path(t.Path).Join(t.noun)) }

// isSpecific is false of "everything" and "the files".
func (t thing) isSpecific() bool { return t.hasSort() || t.hasLimits() || t.qualities != 0 }

// namesFiles is true of "anything from this year", and false of the "10 GB" that a person needs.
func (t thing) namesFiles() bool { return t.hasSort() || t.noun != "" && t.isSpecific() }

// includes reports a whole kind or extension that one file is of.
func (t thing) includes(file thing) bool {
	isItsKind := t.ext == "" && t.Kind == sandbox.KindOf(file.noun) || t.ext != "" && t.ext == sandbox.Ext(file.noun)
	return file.isExact && isItsKind && !t.isExact && t.Category+t.name == "" && t.Words == nil && t.Path == file.Path && !t.isMeasured()
}

// mayHold reports PDFs or archives, of which a person may speak as another kind: "the zips, except the photos".
func (t thing) mayHold(other thing) bool {
	return (t.ext == "pdf" || t.kind() == plan.Archives) && other.Kind != "" && other.Kind != t.kind() && other.Words == nil && !other.isExact
}

// narrowed returns the thing with the conditions of another, and reports whether it had none of those yet.
func (t thing) narrowed(by thing) (_ thing, fits bool) {
	fits = true
	for i, limit := range t.limits() {
		if other := *by.limits()[i]; other != "" {
			fits, *limit = fits && *limit == "", other
		}
	}
	t.plural = t.plural && by.Order == "" || by.plural
	t.Words, t.qualities = slices.Concat(t.Words, by.Words), t.qualities|by.qualities
	t.Order, t.Count, t.Category = cmp.Or(by.Order, t.Order), cmp.Or(by.Count, t.Count), cmp.Or(by.Category, t.Category)
	return t, fits
}

// bare is the noun with the words of its name, and no other condition.
func (t thing) bare() thing {
	bare := thing{noun: t.noun, ext: t.ext, name: t.name, naming: t.naming, isExact: t.isExact, plural: true, only: t.only}
	bare.Category, bare.Kind, bare.Match, bare.Words, bare.Path = t.Category, t.Kind, t.Match, t.Words, t.Path
	return bare
}

// chosen is the thing as the tools take it.
func (t thing) chosen() tools.Things {
	things, name := t.Things, cmp.Or(t.name, "*")
	switch {
	case t.Match != nil:
	case t.ext != "":
		things.Match = []string{name + "." + t.ext}
	case !strings.HasSuffix(name, "*"):
		things.Match = []string{name, name + ".*"}
	case t.name != "" || t.Kind == "" && t.Category == "":
		things.Match = []string{name}
	}
	return things
}

// thing returns the one that the clause is describing.
func (c *clause) thing() *thing {
	if c.things == nil {
		c.things = []thing{{}}
	}
	return &c.things[len(c.things)-1]
}

func (p *parser) readThing(t term) {
	switch t.role {
	case "":
		p.readWord()
	case roleThe:
		p.forgetSmallTalk()
		p.hasThe = p.hasThe || p.things == nil
	case roleThem, roleRest:
		if it := p.thing(); !it.hasSort() && it.refers != roleRest {
			it.refers, it.noun, it.plural = t.role, t.value, t.label != "it"
		}
	case roleRoot:
		p.root(t)
	case roleFolder:
		p.folderNoun()
	case roleQuality:
		p.thing().qualities |= qualityNamed[t.value]
	case roleRank:
		p.thing().Order = tools.Order(t.value)
	case roleNumber:
		p.at -= t.size
		p.count()
	case roleNamed, roleWith:
		p.try(func() bool { return p.naming(t) })
	default:
		p.setNoun(t, p.since(p.at-t.size))
	}
}

// setNoun joins nouns that make one, as "PDF documents" do. A plural is followed by another thing: "zips isos".
func (p *parser) setNoun(t term, text string) {
	it := p.thing()
	isSecond := it.ext != "" || it.Match != nil
	if t.role == roleKind {
		isSecond = it.Kind != "" && it.Kind != t.value
	}
	followsPlural := it.plural && it.noun != "" && it.hasSort() && (p.previous == "" || slices.Contains(nounRoles, p.previous))
	switch {
	case p.to == auto && it.noun == anyFiles: // "my files into folders like Images and Videos"
		return
	case t.role == roleFiles:
		it.noun, it.plural = cmp.Or(it.noun, anyFiles), it.plural || text != "file"
	case it.isExact && t.role == roleKind:
		return
	case followsPlural && it.Category == "" && t.role != roleCategory && !strings.HasSuffix(text, "s") && !p.nextIs(roleFiles): // "the slides zip"
		it.Words, it.Kind, it.ext = append(it.Words, p.words[p.at-max(t.size, 1)-1].key), "", ""
	case followsPlural && it.Category == "" && t.role != roleCategory:
		p.begin(roleComma)
		it = p.thing()
	case isSecond && t.role != roleTopic && t.role != roleCategory:
		p.unknown = append(p.unknown, word{text: text, key: text})
		return
	}
	it.set(t, text)
	it.plural = it.plural || strings.HasSuffix(text, "s")
}

func (t *thing) set(noun term, text string) {
	label := noun.label
	switch noun.role {
	case roleFiles:
		return
	case roleKind:
		t.Kind, t.said = noun.value, text
		if t.ext != "" {
			return
		}
	case roleExt:
		t.ext, t.said = noun.value, text
	case roleJunk:
		t.Category, t.Match = plan.Junk, []string{noun.value}
	case roleBuilt:
		t.Category, t.Match = plan.Rebuildable, []string{noun.value}
	case roleTopic:
		stem := singular(strings.ToLower(text))
		if t.name != "" || t.Words != nil {
			t.Words, t.plural = append(t.Words, stem), true
			return
		}
		t.name, t.naming, label = "*"+stem+"*", "named "+quote(stem), cmp.Or(t.noun, anyFiles)
	default:
		category, kinds, _ := strings.Cut(noun.value, " ")
		t.Category = category
		if kinds == "" {
			return
		}
		t.Kind = strings.Replace(kinds, anyFiles, strings.Join(append(sandbox.Kinds(), sandbox.KindUnknown), ","), 1)
	}
	t.noun = label
}

// readNoun reads a word, which the cursor has passed, as a pattern, an extension, a kind in any language, a file's name or a count.
func (p *parser) readNoun(w word) bool {
	kind, isKind := sandbox.KindNamed(w.key)
	_, notNumber := strconv.Atoi(strings.TrimSuffix(w.key, "+"))
	switch ext := p.names.extension(w.key, p.nextIs(roleFiles)); {
	case strings.HasPrefix(w.key, "!"):
		p.hedge = w.text
	case copyMark.MatchString(w.key):
		p.thing().name, p.thing().naming = "*"+w.key+"*", "named "+quote(w.key)
	case isGlob(w.text):
		p.addFile(w.text, w.text)
	case ext != "":
		p.setNoun(term{role: roleExt, value: ext, label: ext + " files"}, w.key)
	case isKind && !strings.ContainsAny(w.key, "0123456789./"):
		p.setNoun(term{role: roleKind, value: kind, label: kind}, w.key)
	case notNumber == nil:
		p.at--
		p.count()
	case w.isQuoted() && (p.nextIs(nounRoles...) || sandbox.Ext(w.text) == "" && !p.names.isLoose(w.text) && p.names.word(w.text) != ""):
		p.thing().Words = append(p.thing().Words, w.text)
	case w.isQuoted() || sandbox.KnownExt(w.text) != "" && !isDigits(sandbox.Ext(w.text)):
		p.addFile(w.text, sandbox.QuoteGlob(w.text))
	default:
		return false
	}
	return true
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// addFile adds a thing that is given by its name or by a glob, either of which may follow a folder's path.
func (p *parser) addFile(text, glob string) *thing {
	if it := p.thing(); it.Match != nil || it.hasSort() && !isGlob(text) && it.Words == nil && it.plural {
		p.begin(roleComma)
	}
	it := p.thing()
	if i := strings.LastIndex(text, "/"); i >= 0 {
		it.Path, glob = text[:i], glob[strings.LastIndex(glob, "/")+1:]
	}
	it.noun, it.isExact, it.refers = text[strings.LastIndex(text, "/")+1:], !isGlob(text), ""
	if it.isExact {
		it.Kind, it.ext = "", ""
	}
	if glob != "*" {
		it.Match = []string{glob}
	}
	return it
}

// count reads a number as part of a name, as in "week 3", or as how many are meant.
func (p *parser) count() {
	start, it := p.at, p.thing()
	text := strings.TrimSuffix(p.peek().key, "+")
	if t, ok := p.take(roleNumber); ok {
		text = t.value
	} else {
		p.at++
	}
	if p.previous == roleTopic && it.Words == nil && !it.plural {
		it.Words, it.name, it.naming = []string{p.words[start-1].key}, "", ""
	}
	if last := len(it.Words) - 1; last >= 0 && (p.previous == "" || p.previous == roleTopic) && p.names.word(it.Words[last]+text) != "" {
		it.Words[last] += " " + text
	} else if it.Order != "" || p.nextIs(roleRank) {
		it.Count, _ = strconv.Atoi(text)
	} else if p.previous != roleThe && (p.verb != "" || !p.nextIs(nounRoles...)) {
		p.unknown = append(p.unknown, p.words[start])
	}
}

// naming reads what follows "named" or "with": one word, or several with "or" between.
func (p *parser) naming(t term) bool {
	p.took(inName)
	var globs, texts []string
	for len(texts) == 0 || p.try(func() bool {
		return p.took(roleOr) && !p.atBreak() && (!p.nextIs(freeRoles...) || p.nextIs(roleTopic) || t.role == roleWith)
	}) {
		start := p.at
		if p.done() || strings.ContainsAny(p.peek().text, "/{},") {
			return false
		}
		for p.at++; !p.words[start].isQuoted() && !p.done() && !p.nextIs(freeRoles...) && p.names.word(p.since(start)+" "+p.peek().text) != ""; {
			p.at++
		}
		text := p.since(start)
		glob := strings.ReplaceAll(sandbox.QuoteGlob(text), " ", "?")
		if isGlob(text) {
			t.value, glob = "%", text
		}
		globs, texts = append(globs, glob), append(texts, quote(text))
	}
	if !p.took(inName) && t.role == roleWith {
		return false
	}
	it := p.thing()
	if it.name != "" || it.Match != nil {
		p.hedge = texts[0]
	}
	it.name = strings.Replace(t.value, "%", "{"+strings.Join(globs, ",")+"}", 1)
	it.naming = cmp.Or(map[string]string{"%*": "starting with ", "*%": "ending in "}[t.value], "named ") + strings.Join(texts, " or ")
	return true
}

// extension reads ".pdf", "PDFs", or the "pdf" of "pdf files"; otherwise it is "".
func extension(key string, beforeFiles bool) string {
	if ext, ok := strings.CutPrefix(key, "."); ok && ext != "" {
		return cmp.Or(extension(ext, true), sandbox.Ext("a"+key))
	}
	if !beforeFiles && (len(key) < 3 && key != "7z" || word{key: key}.is(inEveryday)) {
		return ""
	}
	for _, ext := range []string{key, strings.TrimSuffix(key, "'s"), strings.TrimSuffix(key, "s")} {
		if sandbox.Ext("a."+ext) == ext && sandbox.KindOf("a."+ext) != sandbox.KindUnknown && (beforeFiles || len(ext) > 2 || key == "7z") {
			return ext
		}
	}
	return ""
}
