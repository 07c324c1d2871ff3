package classify

import (
	"strings"
	"sync"
	"time"

	"neaten/sandbox/wordlist"
)

// LeftoverKind is the sort of file that a program leaves behind while it works.
type LeftoverKind uint8

// The kinds of leftover.
const (
	NoLeftover LeftoverKind = iota
	PartialDownload
	LockFile
	TemporaryFile
	// cloudStub stands in for a file that is in the cloud. It is held like a leftover, but is never abandoned.
	cloudStub
)

func (k LeftoverKind) String() string {
	return [...]string{"", "partial download", "lock file", "temporary file", inCloud}[k]
}

// A leftover that has been untouched for this long is no longer in use.
const (
	lockLife    = 7 * 24 * time.Hour
	partialLife = 30 * 24 * time.Hour
)

// The reasons for which an entry is held.
const (
	stillDownloading = "still downloading"
	openDocument     = "open in a program"
	inUse            = "temporary file that may be in use"
	inCloud          = "cloud placeholder"
)

var leftoverOfExt = sync.OnceValue(func() map[string]LeftoverKind {
	table := map[string]LeftoverKind{}
	for kind := PartialDownload; kind <= cloudStub; kind++ {
		for _, ext := range wordlist.Section(leftoverList, kind.String()) {
			table[ext] = kind
		}
	}
	return table
})

// Leftover says which kind of working file a name is. Groups holds each for as long as it may be in use.
// It runs on every name of a scan.
func Leftover(name string) LeftoverKind {
	if kind := leftoverOrStub(name); kind != cloudStub {
		return kind
	}
	return NoLeftover
}

func leftoverOrStub(name string) LeftoverKind {
	if lockedName(name) != "" {
		return LockFile
	}
	what := lookUp(leftoverOfExt(), lastExt(name))
	switch {
	case what == PartialDownload && (hasSuffixFold(name, ".js.download") || hasSuffixFold(name, ".css.download")):
		return NoLeftover // Chrome gives this name to the finished scripts of a saved page
	case what == NoLeftover && strings.HasPrefix(name, ".") &&
		(strings.HasPrefix(name, ".com.google.Chrome.") || strings.HasPrefix(name, ".org.chromium.Chromium.") ||
			strings.HasPrefix(name, ".goutputstream-")):
		return TemporaryFile
	}
	return what
}

// lockedName is the name of the document that an editor's lock is for, or "". Word drops up to two letters from its start.
func lockedName(name string) string {
	switch {
	case len(name) < 3 || name[0] != '~' && name[0] != '.':
		return ""
	case strings.HasPrefix(name, "~$"), strings.HasPrefix(name, ".#"):
		return name[2:]
	case strings.HasPrefix(name, ".~lock.") && strings.HasSuffix(name, "#"):
		return strings.TrimSuffix(name[len(".~lock."):], "#")
	}
	if stem, ext := split(name); name[0] == '.' && (ext == "swp" || ext == "swo" || ext == "kate-swp") {
		return stem[1:]
	}
	return ""
}

// holdLeftovers holds what is in use, and what it is used for.
func (g *grouper) holdLeftovers() {
	// locked tells, for each name in a fresh lock, whether the lock is Microsoft Office's.
	locked := map[string]bool{}
	running := map[string]bool{}
	for i, e := range g.entries {
		what, age := leftoverOrStub(e.Name), Age(e.Modified, g.now)
		switch {
		case what == NoLeftover || e.Folder && !hasSuffixFold(e.Name, ".download"):
		case what == cloudStub:
			g.holds[i] = inCloud
		case what == PartialDownload:
			if g.joinDownload(i) < partialLife {
				part := partOf(e.Name)
				g.holds[i], running[part.key] = stillDownloading, running[part.key] || part.several
			}
		case what == TemporaryFile && age < partialLife:
			g.holds[i] = inUse
		case what == LockFile && age < lockLife:
			g.holds[i] = openDocument
			if name := lockedName(e.Name); name != "" {
				locked[strings.ToLower(name)] = e.Name[0] == '~'
			} else {
				g.holdStem(e.Name)
			}
		}
	}
	if len(locked) > 0 {
		g.holdLocked(locked)
	}
	if len(running) > 0 {
		g.holdOtherParts(running)
	}
}

func (g *grouper) holdStem(lock string) {
	stem, _ := split(lock)
	for i := range g.withStem(stem) {
		g.holds[i] = openDocument
	}
}

func (g *grouper) holdLocked(locked map[string]bool) {
	for i, e := range g.entries {
		name, dropped := strings.ToLower(e.Name), 0
		for at := range name {
			if byOffice, ok := locked[name[at:]]; ok && (dropped == 0 || byOffice) {
				g.holds[i] = openDocument
			}
			dropped++
			if dropped > 2 {
				break
			}
		}
	}
}

// joinDownload joins a partial download to the file that it is filling, and returns the age of the newer of the two.
func (g *grouper) joinDownload(i int) time.Duration {
	age := Age(g.entries[i].Modified, g.now)
	if target, ok := g.downloadTarget(g.entries[i].Name); ok {
		g.join(target, i, "unfinished download")
		age = min(age, Age(g.entries[target].Modified, g.now))
	}
	return age
}

// downloadTarget finds the file beside aria2's control file, or Firefox's empty a.zip beside a.zip.part or a.x7Qz.zip.part.
func (g *grouper) downloadTarget(partial string) (int, bool) {
	name, ext := split(partial)
	if i, ok := g.named(name); ok && (ext == "aria2" || !g.entries[i].Folder && g.entries[i].Size == 0) {
		return i, true
	}
	parts := strings.Split(name, ".")
	for random := 1; ext == "part" && random < len(parts); random++ {
		plain := strings.Join(append(parts[:random:random], parts[random+1:]...), ".")
		if i, ok := g.named(plain); ok && !g.entries[i].Folder && g.entries[i].Size == 0 {
			return i, true
		}
	}
	return 0, false
}

// Incidental reports a name that a system or a program leaves in folders, and that is no part of what they hold.
func Incidental(name string) bool {
	switch strings.ToLower(name) {
	case ".ds_store", "__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", ".directory", "@eadir":
		return true
	}
	return strings.HasPrefix(name, "._") || Leftover(name) != NoLeftover
}
