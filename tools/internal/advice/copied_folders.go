package advice

import (
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// findCopiedFolders finds "X 2" and "X copy" beside X. No bytes are compared before such a folder goes, so each row needs a look.
func (s *search) findCopiedFolders() {
	folders := map[sandbox.Path]*sandbox.Item{}
	for _, item := range s.pool {
		if item.IsFolder() && item.Bytes > 0 && !item.IsHeld() && !s.has(item.Path) {
			folders[item.Path.Folder().Join(sandbox.Fold(item.Path.Name()))] = item
		}
	}
	for _, item := range s.pool {
		if !item.IsFolder() || item.Bytes == 0 || s.layout.leadsToSorted(item.Path) {
			continue
		}
		original := folders[item.Path.Folder().Join(originalFolderName(sandbox.Fold(item.Path.Name())))]
		if original != nil && original != item && !s.has(original.Path) && !sandbox.IsTransient(original.Path) {
			s.judgeCopiedFolder(item, original)
		}
	}
}

// originalFolderName takes off a copy mark or a bare number. A folder's name may hold dots anywhere, so its end is tried first.
func originalFolderName(name string) string {
	const noExt = ".x"
	for _, ext := range []string{noExt, ""} {
		if plain := unmark(name + ext); plain.marked {
			return strings.TrimSuffix(plain.stem+plain.ext, ext)
		}
		if plain, ok := cutBareNumber(name + ext); ok {
			return strings.TrimSuffix(plain, ext)
		}
	}
	return name
}

// judgeCopiedFolder takes two apps that differ for two versions. Any other folder that differs may hold someone's work.
func (s *search) judgeCopiedFolder(copied, original *sandbox.Item) {
	part, _ := s.snapshot.Folder(copied.Path)
	whole, _ := s.snapshot.Folder(original.Path)
	same, evidence := s.sameness(part)
	switch {
	case isContainedIn(part, whole, same):
		reason := original.Path.Name() + "/ stays, and has " + evidence
		s.add(plan.Proposal{Item: copied, Category: plan.Duplicates, Confidence: plan.Check, Reason: reason, Keeper: original.Path})
	case sandbox.Ext(copied.Path.Name()) == "app":
		old, newer := copied, original
		if part.Touched().After(whole.Touched()) {
			old, newer = original, copied
		}
		s.add(plan.Proposal{Item: old, Category: plan.Installers, Confidence: plan.Check, Reason: mayBeNewer + ": " + newer.Path.Name(), Keeper: newer.Path})
	}
}

// sameness tells whether two files of one name and size count as the same, and words that evidence for a folder.
// The bytes decide once they have been compared, which those in a project or a bundle never are.
func (s *search) sameness(folder sandbox.Folder) (same func(a, b sandbox.Path) bool, evidence string) {
	if _, compared := s.snapshot.Exact(); !compared || folder.IsSealed() {
		return func(_, _ sandbox.Path) bool { return true }, "a file of the same name and size for each in here; their bytes are not compared"
	}
	firsts := s.firstTwins()
	return func(a, b sandbox.Path) bool { return firsts[a] != "" && firsts[a] == firsts[b] }, "the same bytes for each file in here"
}

// findFirstTwins maps each file that has the bytes of another to the first of their group.
func (a *Advisor) findFirstTwins() map[sandbox.Path]sandbox.Path {
	groups, _ := a.snapshot.Exact()
	firsts := map[sandbox.Path]sandbox.Path{}
	for _, group := range groups {
		for _, path := range group {
			firsts[path] = group[0]
		}
	}
	return firsts
}

// isContainedIn reports whether whole has everything in part but its litter, at the same path and with the same size.
func isContainedIn(part, whole sandbox.Folder, same func(a, b sandbox.Path) bool) bool {
	for e := range part.Entries() {
		switch twin, ok := whole.Entry(e.Name); {
		case isLitter(e):
		case !ok, e.IsFile() != twin.IsFile(), e.IsFolder() != twin.IsFolder(), e.IsFile() && e.Bytes() != twin.Bytes():
			return false
		case hasContent(e) && !same(part.Path.Join(e.Name), whole.Path.Join(e.Name)):
			return false
		}
	}
	twins := map[string]sandbox.Folder{}
	for folder := range whole.Folders() {
		twins[folder.Path.Name()] = folder
	}
	for folder := range part.Folders() {
		e, _ := part.Entry(folder.Path.Name())
		if twin, ok := twins[e.Name]; !isLitter(e) && (!ok || !isContainedIn(folder, twin, same)) {
			return false
		}
	}
	return true
}
