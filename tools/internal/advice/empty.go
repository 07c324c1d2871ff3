package advice

import (
	"fmt"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// findEmpty passes over a new empty file, which may be a note that is all in its name, or about to be written.
func (s *search) findEmpty() {
	for _, item := range s.pool {
		switch e := item.Members[0]; {
		case len(item.Members) > 1 || mayBeJunk(e):
		case item.IsFolder():
			s.emptyFolder(item)
		case item.Bytes == 0 && !isMarker(e.Name) && !s.hasFork(item) && s.age(item) >= week:
			s.add(plan.Proposal{Item: item, Category: plan.Empty, Confidence: plan.Safe, Reason: "empty file, 0 bytes"})
		}
	}
}

// hasFork reports a Mac file whose content its size does not show.
func (s *search) hasFork(item *sandbox.Item) bool {
	switch sandbox.Ext(item.Path.Name()) {
	case "textclipping", "pictclipping", "webloc", "suit":
		return true
	}
	folder, _ := s.snapshot.Folder(item.Path.Folder())
	return livesInFork(folder, item.Path.Name())
}

// isMarker reports a file that does its job by being there.
func isMarker(name string) bool {
	switch name {
	case "__init__.py", "py.typed", "Icon\r", "CACHEDIR.TAG":
		return true
	}
	ext := sandbox.Ext(name)
	return name[0] == '.' || ext == "lock" || ext == "lck" || ext == "pid"
}

// emptyFolder also takes a folder that holds only junk, which would otherwise be found on the next run.
// A folder that files are sorted into stays, also when it is empty.
func (s *search) emptyFolder(item *sandbox.Item) {
	folder, ok := s.snapshot.Folder(item.Path)
	if !ok || s.layout.leadsToSorted(item.Path) {
		return
	}
	var junk []string
	if !s.holdsOnlyJunk(folder, &junk) {
		return
	}
	reason := "empty folder"
	switch {
	case len(junk) == 1:
		reason = "folder with nothing in it but junk: " + junk[0]
	case len(junk) > 1:
		reason = fmt.Sprintf("folder with nothing in it but junk: %s and %d more", junk[0], len(junk)-1)
	case hasFolders(folder):
		reason = "folder with nothing in it but empty folders"
	}
	s.add(plan.Proposal{Item: item, Category: plan.Empty, Confidence: plan.Safe, Reason: reason})
}

func hasFolders(folder sandbox.Folder) bool {
	for range folder.Folders() {
		return true
	}
	return false
}

func (s *search) holdsOnlyJunk(folder sandbox.Folder, junk *[]string) bool {
	if folder.IsSealed() || folder.Partial() {
		return false
	}
	// Names decide most folders, before any is grouped into items.
	for e := range folder.Entries() {
		if !e.IsFolder() && !mayBeJunk(e) && (!e.IsFile() || e.Bytes() > 0) {
			return false
		}
	}
	for item := range s.snapshot.AllItems(folder) {
		if s.isSafeJunk(folder, item) {
			*junk = append(*junk, item.Path.Name())
		} else if inner, ok := s.snapshot.Folder(item.Path); !ok || len(item.Members) > 1 || !s.holdsOnlyJunk(inner, junk) {
			return false
		}
	}
	return true
}

func (s *search) isSafeJunk(folder sandbox.Folder, item *sandbox.Item) bool {
	if !mayBeJunk(item.Members[0]) {
		return false
	}
	finding, ok := s.junk(folder, item.Members[0])
	return ok && finding.Confidence == plan.Safe && s.Arrival(item) == ""
}
