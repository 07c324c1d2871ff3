package advice

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"neaten/sandbox"
	"neaten/sandbox/wordlist"
)

// role is the part that a word plays in an installer's name. Each is a heading in lists/installers.txt, which explains it.
type role int

const (
	noRole role = iota
	setupWord
	processorWord
	windowsWord
	macWord
	linuxWord
	buildWord
	fillerWord
	counterWord
	stageWord
	// The words from here on are also part of the product's name.
	additionWord
	seriesWord
	personalWord
)

var roleHeadings = []string{"", "setup", "processors", "windows", "mac", "linux", "builds", "filler", "counters", "stages", "additions", "series", "personal"}

func (r role) isSystem() bool { return r == windowsWord || r == macWord || r == linuxWord }

// takesNumber reports a word that has versions of its own: win10, qt5.15.
func (r role) takesNumber() bool { return r.isSystem() || r == buildWord }

type installerWords struct {
	roles             map[string]role
	stages            []string
	generic, frequent map[string]bool
	// detach sets off the words that are often joined to a product's name, as in ZoomInstaller.
	detach *strings.Replacer
}

var vocabulary = sync.OnceValue(func() installerWords {
	w := installerWords{
		roles: map[string]role{}, stages: wordlist.Section(installerList, "stages"),
		generic: wordlist.Set(installerList, "generic"), frequent: wordlist.Set(installerList, "frequent majors"),
	}
	for heading, word := range wordlist.Words(installerList) {
		if at := slices.Index(roleHeadings, heading); at > 0 {
			w.roles[word] = role(at)
		}
	}
	joined := append(wordlist.Section(installerList, "setup"), "portable")
	slices.SortStableFunc(joined, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, word := range joined {
		pairs = append(pairs, word, " "+word+" ")
	}
	w.detach = strings.NewReplacer(pairs...)
	return w
})

func roleOf(word string) role { return vocabulary().roles[word] }

// installer is what the name of an installer, or of a program in an archive, says.
type installer struct {
	item *sandbox.Item
	ext  string
	// name is the product's, without the words that differ between two downloads of it. It is empty for setup.exe.
	name    string
	version version
	// stage is a beta's place among the stages, and above them all for a release.
	stage int
	// build holds the numbers after the version, which order the downloads of one version.
	build []string
	arch  string
	// variant holds the words and numbers that may name a device, a platform or a toolkit: L3150, el9, msvc.
	variant []string
	// twoVersions marks a name with another dotted number after its version. Either may be that of what it is made for.
	twoVersions bool
	// seen has a bit for each role that a word of the name has.
	seen uint
	// numbered marks a name that counts something, as "Disk 2" does, or that has a year or the like before its version.
	numbered bool
	// mayCount is also set if the number has a dot, and so may be a version: "Lab 4.2".
	mayCount bool
}

func parseInstaller(item *sandbox.Item) *installer {
	plain := unmark(item.Path.Name())
	in := &installer{item: item, ext: strings.ToLower(strings.TrimPrefix(plain.ext, ".")), stage: len(vocabulary().stages)}
	tokens := in.takeProcessors(tokenize(vocabulary().detach.Replace(strings.ToLower(plain.stem))))
	start, end := findVersion(tokens)
	in.version = readVersion(tokens[start:end])
	previous := noRole
	for i, t := range tokens {
		switch {
		case !t.isNumber():
			previous = in.readWord(tokens, i, end)
		case previous == seriesWord && !tokens[i-1].isNumber() && (len(t.text) <= 3 || t.gap == 0):
			in.readPlace(t, i == start)
		case i < start || i >= end:
			in.readNumber(t, previous, end > 0 && i >= end)
			in.twoVersions = in.twoVersions || i > end && t.gap == '.' && tokens[i-1].isNumber()
		}
	}
	return in
}

// takeProcessors removes the longest spellings first, so that x86_64 is not read as x86.
func (in *installer) takeProcessors(tokens []token) (rest []token) {
	const maxTokens = 5 // arm64-v8a
	for len(tokens) > 0 {
		spelling, length := "", 0
		for i, t := range tokens[:min(len(tokens), maxTokens)] {
			if i > 0 && t.gap == '.' {
				break
			}
			spelling += t.text
			if roleOf(spelling) == processorWord {
				in.arch, length = in.arch+spelling, i+1
			}
		}
		if length == 0 {
			rest, length = append(rest, tokens[0]), 1
		} else {
			in.seen |= 1 << processorWord
		}
		tokens = tokens[length:]
	}
	return rest
}

// readWord takes in the word at an index, and returns its role. The version ends before versionEnd.
func (in *installer) readWord(tokens []token, at, versionEnd int) role {
	word := tokens[at].text
	r, hasNumber := roleOf(word), at+1 < len(tokens) && tokens[at+1].gap == 0
	if at > 0 && at == versionEnd && len(word) == 1 && tokens[at].gap == 0 {
		return in.readLetter(word, hasNumber)
	}
	if at == 0 && r != setupWord && r < additionWord && word != "v" {
		r = noRole // Ubuntu and R are products too
	}
	in.seen |= 1 << r
	switch r {
	case noRole, additionWord, seriesWord, personalWord:
		in.name += word
	case stageWord:
		in.stage = slices.Index(vocabulary().stages, word)
	case buildWord:
		in.variant = append(in.variant, word)
	default:
	}
	return r
}

// readLetter reads the letter that touches a version: 2.0b3 is a beta, and 1.1.1b follows 1.1.1a.
func (in *installer) readLetter(letter string, hasNumber bool) role {
	switch {
	case hasNumber && letter == "a":
		in.stage = slices.Index(vocabulary().stages, "alpha")
	case hasNumber && letter == "b":
		in.stage = slices.Index(vocabulary().stages, "beta")
	default:
		in.build = append(in.build, letter)
	}
	return counterWord
}

// readPlace takes in the number of one of a series. Beside a dotted version it is part of the name: Disk 2 v1.4.
func (in *installer) readPlace(t token, startsVersion bool) {
	in.mayCount, in.numbered = true, in.numbered || !in.version.dotted
	if !startsVersion {
		in.name += t.text
	}
}

// readNumber takes in a number that is no part of the version, and that follows a word of this role.
func (in *installer) readNumber(t token, after role, afterVersion bool) {
	switch {
	case t.gap == 0 && (after.takesNumber() || afterVersion && after == noRole), after.takesNumber() && !afterVersion && in.name != "":
		in.variant = append(in.variant, t.text)
	case afterVersion:
		in.build = append(in.build, t.text)
	case t.text == "32" || t.text == "64":
		in.arch += t.text
	default:
		in.name += t.text
		in.numbered = in.numbered || len(t.text) >= len("2024") && in.isArchive() && !in.has(processorWord)
	}
}

func (in *installer) has(r role) bool { return in.seen&(1<<r) != 0 }

func (in *installer) isArchive() bool { return in.item.Kind == kindArchives }

func (in *installer) isRelease() bool { return in.stage == len(vocabulary().stages) }

// isStandalone reports what may be the program itself.
func (in *installer) isStandalone() bool {
	return in.ext == "appimage" || in.ext == "exe" && !in.has(setupWord)
}

// isNameless reports a name that any product may have, such as setup.exe or app-release.apk.
func (in *installer) isNameless() bool { return in.name == "" || vocabulary().generic[in.name] }

// saysSoftware reports a name with a word that only software has.
func (in *installer) saysSoftware() bool {
	return in.has(processorWord) || in.has(setupWord) || in.has(windowsWord) || in.has(macWord) || in.has(linuxWord) ||
		slices.Contains(in.variant, "portable")
}

// isComparable reports whether another name can be told to be a version of the same thing. Archives and disk images hold
// people's own files as often as programs, so they need more evidence.
func (in *installer) isComparable() bool {
	v := in.version
	switch {
	case in.numbered, in.isNameless() && (!v.dotted || in.isArchive()):
		return false
	case in.has(processorWord) && v.exists():
		return true
	case in.isArchive():
		return v.exists() && !in.has(personalWord) && !in.has(seriesWord) && !looksLikeBackup(in.name) && in.hasProgramVersion()
	case in.ext == "dmg":
		return in.has(setupWord) || !looksLikeBackup(in.name) && (v.dotted || !v.startsWithYear())
	}
	return true
}

// hasProgramVersion tells IGV_2.16.0.zip and iview460_win.zip from Wedding-2.zip and Sales-2024.01.zip.
func (in *installer) hasProgramVersion() bool {
	if in.saysSoftware() {
		return in.version.dotted || len(in.version.parts) > 1 || len(in.version.parts[0]) > 1 && !isRecentYear(in.version.parts[0])
	}
	v := in.version
	hasBuild := len(v.parts) > 2 && len(v.parts[2]) > len("31")
	return v.dotted && (hasBuild || !v.mayBeDate() && !v.startsWithYear())
}

// product is shared by the versions of one program for one system.
type product struct {
	name, format string
	system       role
}

func (in *installer) product() product {
	if !in.isArchive() {
		return product{name: in.name, format: formatOf(in.ext)}
	}
	p := product{name: in.name}
	for _, system := range []role{windowsWord, macWord, linuxWord} {
		if in.has(system) || system == windowsWord && strings.Contains(in.arch, "win") {
			p.system = system
		}
	}
	return p
}

// formatOf joins the formats that can stand in for each other.
func formatOf(ext string) string {
	switch ext {
	case "dmg", "pkg", "mpkg", "xip":
		return "mac"
	case "exe", "msi", "msix", "msixbundle", "appx", "appxbundle":
		return "windows"
	case "apk", "apks", "xapk":
		return "android"
	}
	return ext
}

// compare orders two names of one product by what they say.
func (in *installer) compare(other *installer) int {
	return cmp.Or(in.version.compare(other.version), in.stage-other.stage, slices.CompareFunc(in.build, other.build, compareNumbers))
}

// hasPlainVersion reports a number that can be nothing but the version of a whole product: no sequel, model, date or patch.
func (in *installer) hasPlainVersion() bool {
	mayBeDate := in.version.mayBeDate() && (in.ext == "dmg" || !in.version.startsWithYear())
	return in.version.dotted && !mayBeDate && !in.mayCount && !in.has(additionWord) && !in.isNameless()
}

func (in *installer) raisesMajorOften() bool {
	return vocabulary().frequent[in.name] || in.version.isHighMajor()
}
