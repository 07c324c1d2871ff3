package planner

import (
	"path/filepath"
	"slices"
	"strings"

	"neaten/sandbox"
)

const (
	// auto is the destination that sorts by kind.
	auto = "auto"
	// maxNameWords bounds a name that is looked up, and maxNewWords that of a new folder without quotes.
	maxNameWords, maxNewWords = 32, 4
)

// longest reads the most words that are the path of something, as find sees it.
func (p *parser) longest(find func(string) (sandbox.Path, bool)) (sandbox.Path, bool) {
	start := p.at
	for p.at = min(start+maxNameWords, len(p.words)); p.at > start; p.at-- {
		if path, ok := find(p.since(start)); ok && p.words[p.at-1].key != fullStop {
			return path, true
		}
	}
	return "", false
}

// entry reads the name of a file or a folder that is there, whatever words it is made of.
func (p *parser) entry() bool {
	if p.peek().key == fullStop || extension(p.peek().key, false) != "" && p.peek().key[0] == '.' || p.nextIs(roleJunk, roleBuilt) {
		return false
	}
	if path, ok := p.longest(p.inSubfolder); ok {
		p.addFile(string(path), string(path))
		return true
	}
	if path, ok := p.longest(p.names.file); ok {
		p.addFile(string(path), sandbox.QuoteGlob(string(path))).isExact = true
		return true
	}
	return p.try(func() bool {
		start, isPhrase := p.at, p.nextIs(freeRoles...)
		path, ok := p.longest(p.names.folder)
		text := p.since(start)
		isSure := ok && (p.words[start].isQuoted() || strings.Contains(text, "/") || p.at > start+1 && text == string(path))
		switch {
		case !ok || p.peek().key == "for" && p.isEmpty():
			return false
		case !p.nextIs(roleRoot, roleCategory) && p.took(roleFolder), p.verb.tidies() && p.things == nil && p.words[start].isName() && p.atBreak():
		case p.nextIs(nounRoles...) && isSure && !p.names.hasLooseFile(text):
			p.thing().Path = string(path)
			return true
		case p.nextIs(nounRoles...) || !isSure && (isPhrase || p.names.hasLooseFile(p.words[start].text)):
			return false
		}
		p.addFolder(string(path))
		return true
	})
}

// inSubfolder finds a glob after the path of a folder, which may have spaces: "Old Stuff/*.mp3".
func (p *parser) inSubfolder(text string) (sandbox.Path, bool) {
	path := sandbox.Path(text)
	return path, path.Valid() && isGlob(path.Name()) && !strings.Contains(path.Name(), " ") && p.names.isFolder(path.Folder())
}

func (p *parser) addFolder(path string) {
	it := p.addFile(path, sandbox.QuoteGlob(path))
	it.Kind, it.isExact = sandbox.KindFolder, true
}

// folderNoun reads the word "folder". It is the root, unless a name goes with it: "the folder Trip", "the Trip folder".
func (p *parser) folderNoun() {
	switch isPlural := strings.HasSuffix(p.words[p.at-1].key, "s"); {
	case p.things != nil && (p.thing().Category != "" || p.thing().isExact), p.levels != "":
	case isPlural && p.verb.places() && p.things != nil:
		p.to = auto
	case isPlural:
		p.setNoun(term{role: roleKind, value: sandbox.KindFolder, label: "folders"}, "folders")
	case p.things != nil && p.thing().hasSort():
		p.thing().Kind, p.thing().noun = sandbox.KindFolder, "folders"
		if found := p.names.foldersWith(p.thing().Words); len(found) == 1 { // "the wedding folder" is "Wedding photos"
			p.things = nil
			p.addFolder(string(found[0]))
		}
	case p.took(roleNamed) || p.peek().isName() && !p.peek().isGrammar():
		p.addFolder(p.folderName())
	}
}

// root reads a word for the root, unless a subfolder has that name.
func (p *parser) root(t term) {
	p.took(roleFolder)
	if path, ok := p.names.folder(t.value); ok {
		p.thing().Path = string(path)
		return
	}
	p.assumesDesktop = p.assumesDesktop || t.value == "desktop" && !p.isRoot("desktop") && (!p.talks || p.verb != "" || p.things == nil)
}

func (p *parser) isRoot(name string) bool {
	root := p.names.snapshot.Root()
	return strings.EqualFold(filepath.Base(root.Path()), name) || root.IsAt(name)
}

// place reads what follows a preposition. What is "in" a folder is moved there if no other destination follows.
func (p *parser) place(preposition role) {
	ahead := *p
	ahead.clause, ahead.previous = &clause{verb: p.verb}, preposition
	mayMove := p.places() || p.verb == "" && (p.followsMove() || !p.talks && phrases().match(p.words[p.at:], inNewFolder) != nil)
	lacksDestination := mayMove && p.to == "" && !p.isVague
	isVerbNext := !p.peek().isName() && p.nextIs(roleVerb, roleCreate, roleFiller, roleWant, roleGoes, roleHint, roleCopula, roleCannot)
	switch {
	case preposition == roleFrom && p.verb == separate:
		p.begin(roleAnd)
	case preposition != roleFrom && p.try(func() bool { return p.took(inBin) && !p.peek().isName() }):
		p.binned = true
	case preposition == roleTo && isVerbNext && (!lacksDestination || p.things == nil || p.verb != move && !p.nextIs(nounRoles...)):
	case preposition == roleTo && (p.things != nil || p.verb != "" || !p.talks):
		if p.in != "" {
			p.thing().Path, p.in = p.in, ""
		}
		p.destination()
	case preposition == roleTo || (!lacksDestination || p.things == nil || p.thing().refers != roleThem) && ahead.measure():
	case preposition == roleIn && lacksDestination && !p.staysHere():
		p.destination()
		if p.to != auto {
			p.in, p.to = p.to, ""
		}
	default:
		p.try(p.source)
	}
}

// followsMove reports a clause in a sentence whose last verb places things: "PDFs go in Papers, spreadsheets in Sheets".
func (p *parser) followsMove() bool {
	for _, c := range slices.Backward(p.clauses) {
		if c.verb != "" || c.talks || c.wants || c.hasDestination() {
			return c.places() || c.verb == "" && c.hasDestination()
		}
	}
	return false
}

// staysHere reports that the root is next, which is where things are and no destination: "put the PDFs in here into Papers".
func (p *parser) staysHere() bool {
	ahead := *p
	ahead.skip(roleThe, roleThem)
	_, isSubfolder := p.names.folder(ahead.peek().text)
	return !isSubfolder && (ahead.nextIs(roleRoot) || p.peek().key == "this" && ahead.nextIs(roleFolder))
}

// source reads the folder that things are in. It leaves words that are no folder, since they may be part of a name: "from Lisbon".
func (p *parser) source() bool {
	path, ok := p.longest(p.names.folder)
	if !ok {
		p.skip(roleThe)
		p.try(func() bool { return p.took(roleFolder) && (p.took(roleNamed) || !p.atBreak()) })
		path, ok = p.longest(p.names.folder)
	}
	if w := p.peek(); !ok {
		isPath := strings.Contains(w.text, "/") || w.isQuoted() || p.verb == keep && w.isName() && !p.nextIs(roleRoot) && p.words[p.at-1].key == "in"
		isName := (w.isName() || strings.ContainsAny(w.key, "0123456789")) && !p.talks && !p.nextIs(freeRoles...)
		if !isPath && !p.isRoot(w.text) && (!isName || p.names.word(w.text) != "") {
			return false
		}
		path = sandbox.Path(p.folderName())
	}
	p.took(roleFolder)
	if ok || !p.isRoot(string(path)) {
		p.thing().Path = string(path)
	}
	return true
}

// destination reads where things are to go. It marks one that names no folder, or a place that is out of reach.
func (p *parser) destination() {
	p.trails = p.trails || p.verb == "" && p.things != nil
	ends := func(r role) bool {
		return p.try(func() bool { return !p.peek().isName() && p.took(r) && !p.nextIs(roleNamed) && !p.continuesName(1) })
	}
	switch {
	case ends(inOwn):
		p.to = auto
	case ends(inTop):
		p.to = "."
	case p.nextIs(roleLevel) && !p.peek().isName():
	case ends(inVague):
		p.isVague = true
	default:
		p.namedDestination()
	}
}

func (p *parser) namedDestination() {
	if !p.peek().isName() {
		p.took(inNewFolder)
		p.took(roleNamed)
	}
	if !p.peek().isName() {
		p.skip(roleThe)
	}
	start := p.at
	isOutside := p.took(inOutside, roleRoot)
	size := p.at - start
	p.at = start
	p.to = p.folderName()
	if _, exists := p.names.folder(p.to); isOutside && !exists && p.at-start <= size+1 && p.at-start == size+strings.Count(p.since(start), " folder") {
		p.to = ""
	}
	if len(p.clauses) == 1 && p.verb == "" && p.things == nil && p.to != strings.ToLower(p.to) { // "into Papers, move the PDFs"
		p.made = p.clause
	}
	if p.isVague = p.to == ""; strings.EqualFold(p.to, auto) {
		p.to = "./" + p.to
	}
}

// folderName reads a name that need not exist, so it ends where the sentence may go on.
func (p *parser) folderName() string {
	start := p.at
	p.longest(p.names.folder)
	for !p.done() && (p.at == start || !p.words[start].isQuoted()) && p.at-start < maxNewWords && p.continuesName(p.at-start) {
		p.at++
	}
	if rest := p.words[p.at:]; p.at > start && len(rest) > 1 && p.nextIs(roleAnd) && rest[1].isName() && (len(rest) == 2 || rest[2].key == fullStop) {
		p.at += 2 // Bills and Receipts
	}
	name := p.since(start)
	if p.took(roleFolder); strings.EqualFold(name, "new") || strings.EqualFold(name, "untitled") {
		return p.since(start)
	}
	return name
}

// continuesName reports whether the next word can follow so many in a folder's name.
func (p *parser) continuesName(before int) bool {
	w, ahead := p.peek(), *p
	switch {
	case w.isQuoted():
		return before == 0
	case p.atBreak() || isGlob(w.text) || before > 0 && (ahead.took(inBound) || sandbox.KnownExt(w.text) != "" || p.nextIs(roleFolder) && !w.isName()):
		return false
	case w.isName() && w.text != "I" && !p.nextIs(roleSpeaker, roleNot, roleExcept), before == 0 && p.nextIs(roleVerb, roleDone, roleRest, roleCannot):
		return true
	}
	isGrammar := p.nextIs(freeRoles...) && !p.nextIs(nounRoles...) && !p.nextIs(roleQuality, roleRoot)
	isAdverb := before > 0 && strings.HasSuffix(w.key, "ly") && w.key != "family"
	return !isGrammar && !isAdverb && (before < 2 || !p.words[p.at-before].isName() || isDigits(w.key))
}

// isGrammar reports a word that is in a folder's name only with a capital letter.
func (w word) isGrammar() bool {
	senses := phrases().match([]word{w}, freeRoles...)
	return senses != nil && !slices.ContainsFunc(senses, func(t term) bool { return slices.Contains(nounRoles, t.role) || t.role == roleQuality })
}

// folderLast reads a destination as a shell has it: "mv *.pdf Papers/".
func (p *parser) folderLast() bool {
	isLast := p.verb == move && p.things != nil && !p.hasDestination() && p.at == len(p.words)-1 && strings.HasSuffix(p.peek().text, "/")
	return isLast && p.try(func() bool { p.namedDestination(); return p.to != "" })
}

// folderFirst reads a destination that comes before its things: "Sheets for XLSX".
func (p *parser) folderFirst() bool {
	return p.isEmpty() && p.peek().isName() && !p.peek().isGrammar() && p.try(func() bool {
		name := p.folderName()
		if p.peek().key != "for" {
			return false
		}
		p.at++
		p.skip(roleThe)
		if !p.nextIs(nounRoles...) && !p.nextIs(roleRest) && extension(p.peek().key, false) == "" {
			return false
		}
		p.verb, p.to = move, name
		return true
	})
}
