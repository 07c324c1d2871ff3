package classify

import (
	"slices"
	"strings"
	"sync"

	"neaten/sandbox/wordlist"
)

const (
	programSet = "program with its files"
	siteSet    = "web site"
	machineSet = "virtual machine"
)

// namePatterns match entries by their whole name, by their extension, or as a folder.
type namePatterns struct{ names, exts, folders map[string]bool }

func readPatterns(list, section string) namePatterns {
	p := namePatterns{names: map[string]bool{}, exts: map[string]bool{}, folders: map[string]bool{}}
	for _, word := range wordlist.Section(list, section) {
		if ext, ok := strings.CutPrefix(word, "*."); ok {
			p.exts[ext] = true
		} else if folder, ok := strings.CutSuffix(word, "/"); ok {
			p.folders[folder] = true
		} else {
			p.names[word] = true
		}
	}
	return p
}

func (p namePatterns) match(e Entry) bool {
	if e.Folder {
		return lookUp(p.folders, e.Name)
	}
	found := len(p.names) > 0 && lookUp(p.names, e.Name) || len(p.exts) > 0 && lookUp(p.exts, lastExt(e.Name))
	return found && !strings.HasPrefix(e.Name, "._")
}

// anatomy describes something whose files find each other by their paths. Its list explains the parts.
type anatomy struct{ main, own, signs, parts, extras namePatterns }

func readAnatomy(list string) *anatomy {
	return &anatomy{
		main: readPatterns(list, "main"), own: readPatterns(list, "own"), signs: readPatterns(list, "signs"),
		parts: readPatterns(list, "parts"), extras: readPatterns(list, "extras"),
	}
}

var (
	program        = sync.OnceValue(func() *anatomy { return readAnatomy(programList) })
	site           = sync.OnceValue(func() *anatomy { return readAnatomy(siteList) })
	machine        = sync.OnceValue(func() *anatomy { return readAnatomy(machineList) })
	installerWords = sync.OnceValue(func() []string { return wordlist.Section(programList, "installers") })
)

// mainMarks match the main file of any anatomy, so that one pass rules out most folders.
var mainMarks = sync.OnceValue(func() namePatterns { return readPatterns(programList+"\n"+siteList+"\n"+machineList, "main") })

// joinAnchored finds the sets that are used where they are.
func (g *grouper) joinAnchored() {
	mains := g.matching(mainMarks())
	of := func(a *anatomy) []int {
		return slices.DeleteFunc(slices.Clone(mains), func(i int) bool { return !a.main.match(g.entries[i]) })
	}
	g.joinPrograms(of(program()))
	// A page that is in a set already was saved by a browser, with its folder.
	g.joinParts(slices.DeleteFunc(of(site()), g.isInSet), site(), siteSet)
	g.joinParts(of(machine()), machine(), machineSet)
}

func (g *grouper) joinParts(mains []int, of *anatomy, set string) {
	if len(mains) > 0 && slices.ContainsFunc(g.entries, of.signs.match) {
		g.anchorParts(mains[0], of, set)
	}
}

func (g *grouper) joinPrograms(programs []int) {
	if len(programs) == 0 {
		return
	}
	g.joinOwnFiles(programs)
	if !slices.ContainsFunc(g.entries, program().signs.match) {
		return
	}
	if users := g.libraryUsers(programs); len(users) > 0 {
		for _, i := range users {
			g.anchor(i, users[0], programSet)
		}
		g.anchorParts(users[0], program(), programSet)
	}
}

// joinOwnFiles joins each program with the files that carry its name: Viewer.ini, Viewer.exe.config, Viewer_Data.
func (g *grouper) joinOwnFiles(programs []int) {
	byStem := map[string]int{}
	for _, i := range programs {
		byStem[lowerStem(g.entries[i].Name)] = i
	}
	for i, e := range g.entries {
		stem := ownerStem(e)
		main, ok := byStem[stem]
		if !ok {
			main, ok = byStem[lowerStem(stem)]
		}
		if ok && !g.isInSet(i) {
			g.anchor(i, main, programSet)
		}
	}
}

// ownerStem is an entry's name in lower case, without the ending that a program's own files have. It is empty if there is none.
func ownerStem(e Entry) string {
	if !e.Folder {
		if program().own.match(e) {
			return lowerStem(e.Name)
		}
		return ""
	}
	if at := strings.LastIndexAny(e.Name, "._"); at > 0 && lookUp(program().own.folders, e.Name[at+1:]) {
		return strings.ToLower(e.Name[:at])
	}
	return ""
}

// libraryUsers picks the programs that the libraries beside them may be for. A name with a version is more likely a download
// that has nothing to do with them, so it counts only if it has files of its own or is the only one.
func (g *grouper) libraryUsers(programs []int) []int {
	users := slices.DeleteFunc(programs, func(i int) bool {
		name := strings.ToLower(g.entries[i].Name)
		isInstaller := slices.ContainsFunc(installerWords(), func(word string) bool { return strings.Contains(name, word) })
		return isInstaller || !strings.HasSuffix(name, ".exe")
	})
	if len(users) == 1 {
		return users
	}
	return slices.DeleteFunc(users, func(i int) bool { return showsVersion(g.entries[i].Name) && !g.anchored[i] })
}

// showsVersion reports two numbers, or one that is longer than those of 7z.exe and procexp64.exe.
func showsVersion(name string) bool {
	numbers := strings.FieldsFunc(name, func(r rune) bool { return r < '0' || r > '9' })
	return len(numbers) > 1 || len(numbers) == 1 && len(numbers[0]) > len("64")
}

// anchorParts takes the extras only from a folder that holds little else, since in any other they are more likely strangers.
func (g *grouper) anchorParts(main int, of *anatomy, set string) {
	g.anchorAll(of.parts, main, set)
	members := 0
	for i := range g.entries {
		if g.main(i) == g.main(main) {
			members++
		}
	}
	if 2*members >= len(g.entries) {
		g.anchorAll(of.extras, main, set)
	}
}

// anchorAll takes a part with the set that it is in, but leaves the pages that a browser saved.
func (g *grouper) anchorAll(patterns namePatterns, main int, set string) {
	for _, i := range g.matching(patterns) {
		if g.sets[g.main(i)] != pageSet {
			g.anchor(i, main, set)
		}
	}
}

// anchor joins a part to a set that is used where it is.
func (g *grouper) anchor(part, main int, set string) {
	if main = g.main(main); g.main(part) != main {
		g.join(part, main, set)
		g.sets[main], g.anchored[main] = set, true
	}
}

func (g *grouper) matching(patterns namePatterns) (found []int) {
	for i, e := range g.entries {
		if patterns.match(e) {
			found = append(found, i)
		}
	}
	return found
}

func (g *grouper) isInSet(i int) bool { return g.sets[g.main(i)] != "" }
