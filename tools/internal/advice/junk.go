package advice

import (
	"strings"
	"sync"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/sandbox/wordlist"
)

// litterNames maps a name in lower case, with a slash after a folder's, to what it is.
var litterNames = sync.OnceValues(func() (names map[string]string, lengths uint64) {
	names = wordlist.Index(junkList)
	for name := range names {
		lengths |= 1 << (len(strings.TrimSuffix(name, "/")) % 64)
	}
	return names, lengths
})

// litter says what a file or folder is, if a system makes it unasked and makes it again when it is needed.
// It runs on every name of the tree, and rules out most by their length.
func litter(e sandbox.Entry) (what string, ok bool) {
	if !e.IsFolder() && strings.HasPrefix(e.Name, "._") {
		return "macOS metadata, left by copying", true
	}
	names, lengths := litterNames()
	if lengths&(1<<(len(e.Name)%64)) == 0 {
		return "", false
	}
	key := append(make([]byte, 0, 64), e.Name...)
	for i, c := range key {
		if 'A' <= c && c <= 'Z' {
			key[i] = c | 0x20
		}
	}
	if e.IsFolder() {
		key = append(key, '/')
	}
	what, ok = names[string(key)]
	return what, ok
}

func isLitter(e sandbox.Entry) bool {
	_, ok := litter(e)
	return ok
}

// mayBeJunk is the test that every name of the tree gets.
func mayBeJunk(e sandbox.Entry) bool {
	return isLitter(e) || sandbox.IsLeftover(e.Name) || e.IsFile() && e.Name[len(e.Name)-1] == '~'
}

func (s *search) findJunk() {
	s.top.Walk(func(folder sandbox.Folder) bool {
		if folder.IsSealed() || s.has(folder.Path) {
			return false
		}
		for e := range folder.Entries() {
			if !mayBeJunk(e) {
				continue
			}
			if finding, ok := s.junk(folder, e); ok {
				s.add(finding)
			}
		}
		return true
	})
}

// junk judges an entry that may be junk. A leftover that may be in use is held, so whichever is not has been abandoned.
func (s *search) junk(folder sandbox.Folder, e sandbox.Entry) (finding plan.Proposal, ok bool) {
	item, _ := s.snapshot.Item(folder.Path.Join(e.Name))
	what, littered := litter(e)
	finding = plan.Proposal{Item: item, Category: plan.Junk, Confidence: plan.Safe, Reason: what}
	switch {
	case item.IsHeld():
		return finding, false
	case e.IsFolder() && littered:
		inside, entered := s.snapshot.Folder(item.Path)
		return finding, entered && len(item.Members) == 1 && holdsOnlyLitter(inside)
	case littered:
		if name, ok := strings.CutPrefix(e.Name, "._"); ok && livesInFork(folder, name) {
			finding.Confidence, finding.Reason = plan.Check, finding.Reason+"; "+name+" is empty, so this may be all of its content"
		}
		return finding, len(item.Members) == 1
	case e.IsFolder() && sandbox.Ext(e.Name) != "download":
		return finding, false
	case strings.HasSuffix(e.Name, "~") && !sandbox.IsLeftover(e.Name):
		saved, found := folder.Entry(strings.TrimSuffix(e.Name, "~"))
		finding.Reason = "an editor's earlier version of " + saved.Name + ", " + s.untouched(item)
		return finding, found && saved.IsFile() && saved.Bytes() > 0 && s.age(item) > month
	}
	finding.Reason = "abandoned " + sandbox.Leftover(e.Name) + ", " + s.untouched(item)
	if reason := reasonToCheck(folder, item); reason != "" {
		finding.Confidence, finding.Reason = plan.Check, finding.Reason+"; "+reason
	}
	return finding, true
}

// reasonToCheck says why an abandoned leftover may still be worth something.
func reasonToCheck(folder sandbox.Folder, item *sandbox.Item) string {
	for _, m := range item.Members {
		if !sandbox.IsLeftover(m.Name) && m.Bytes() > 0 {
			return m.Name + " goes with it"
		}
	}
	name := item.Path.Name()
	stem, ext := splitExt(name)
	_, beside := folder.Entry(stem)
	ext = strings.ToLower(ext)
	switch {
	case strings.HasPrefix(name, "~$") && item.Bytes > maxLockBytes:
		return "it is too big for a lock, and may be a document"
	case strings.HasPrefix(strings.ToUpper(name), "~WRL") && !hasWordDocument(folder):
		return "Word keeps a whole document in such a file, and none is beside it"
	case ext == ".swp" || ext == ".swo" || ext == ".kate-swp":
		if _, saved := folder.Entry(stem[1:]); !saved {
			return "it may hold text that was never saved"
		}
	case (ext == ".tmp" || ext == ".temp" || ext == ".crswap") && !beside && item.Bytes > 0 && sandbox.KindOf(stem) == "documents":
		return "it may be the only copy of " + stem
	case ext == ".part" && len(item.Members) == 1:
		return reasonToCheckPart(sandbox.Ext(stem))
	}
	return ""
}

// reasonToCheckPart goes by the extension before .part, which a download has, and photos.1.part does not.
func reasonToCheckPart(inner string) string {
	switch letters := trimDigits(inner); {
	case inner == "":
		return "other programs also give their files this ending"
	case letters == "" || letters == "part":
		return "it may be one of an archive's parts"
	}
	return ""
}

func hasWordDocument(folder sandbox.Folder) bool {
	for e := range folder.Entries() {
		if hasContent(e) && !mayBeJunk(e) && strings.HasPrefix(sandbox.Ext(e.Name), "doc") {
			return true
		}
	}
	return false
}

// maxLockBytes is well above Office's lock files. plainForkBytes is the size of a ._ file that holds only attributes.
const (
	maxLockBytes   = 8 << 10
	plainForkBytes = 4 << 10
)

// livesInFork reports an empty file whose content is in the ._ file beside it, as an old Mac font's is.
func livesInFork(folder sandbox.Folder, name string) bool {
	file, found := folder.Entry(name)
	fork, _ := folder.Entry("._" + name)
	return found && file.IsFile() && file.Bytes() == 0 && fork.Bytes() > plainForkBytes
}

// holdsOnlyLitter keeps a __MACOSX that someone has put a real file into.
func holdsOnlyLitter(top sandbox.Folder) bool {
	only := true
	top.Walk(func(folder sandbox.Folder) bool {
		for e := range folder.Entries() {
			only = only && (e.IsFolder() || isLitter(e))
		}
		return only
	})
	return only
}
