package advice

import (
	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// search is one look for what could go, at or beneath a folder.
type search struct {
	*Advisor
	top    sandbox.Folder
	layout *layout
	// pool holds the items that are loose or already sorted, and could be findings by their kind, size or age.
	// They are judged together, so that files which are about to meet in a sorted folder give no new finding once they have.
	pool []*sandbox.Item

	found []plan.Proposal
	at    map[sandbox.Path]int
	// open remembers which folders a row may reach into.
	open map[sandbox.Path]bool
}

func (a *Advisor) newSearch(top sandbox.Folder) *search {
	return &search{Advisor: a, top: top, layout: a.layout(top.Path), at: map[sandbox.Path]int{}, open: map[sandbox.Path]bool{"": true}}
}

// search asks in the order of the evidence's strength, since an item keeps its first finding.
func (a *Advisor) search(top sandbox.Folder) []plan.Proposal {
	if top.IsSealed() {
		return nil
	}
	s := a.newSearch(top)
	for _, folder := range append([]sandbox.Folder{top}, s.layout.existing...) {
		for item := range a.snapshot.AllItems(folder) {
			if s.belongsInPool(item) {
				s.pool = append(s.pool, item)
			}
		}
	}
	s.findEmpty()
	s.findCopiedFolders()
	s.findJunk()
	s.findOldInstallers()
	s.findFiledCopies()
	s.findDuplicates()
	s.findExtracted()
	s.findDecompressed()
	s.findOldPrograms()
	s.findOld()
	s.followKeepers()
	s.countLinks()
	return s.found
}

func (s *search) belongsInPool(item *sandbox.Item) bool {
	return item.IsFolder() || item.Bytes == 0 || item.Kind == kindInstallers || item.Kind == kindArchives || item.Bytes > s.opts.MediaSize
}

// add records a finding, unless the item has one or may not go.
func (s *search) add(finding plan.Proposal) {
	item := finding.Item
	if s.has(item.Path) || !s.mayGo(item) {
		return
	}
	finding.Action, finding.Bytes = plan.Trash, item.Bytes
	if remark := s.Arrival(item); remark != "" {
		finding.Confidence, finding.Reason = plan.Check, finding.Reason+"; "+remark
	}
	if finding.Confidence == plan.Safe && s.holdsNewFile(item) {
		finding.Confidence, finding.Reason = plan.Check, finding.Reason+"; a file in it was changed this week"
	}
	s.at[item.Path], s.found = len(s.found), append(s.found, finding)
}

// holdsNewFile reports a folder that someone may be using, even if all that shows it is a fresh .DS_Store.
func (s *search) holdsNewFile(item *sandbox.Item) (found bool) {
	top, ok := s.snapshot.Folder(item.Path)
	if !ok {
		return false
	}
	top.Walk(func(folder sandbox.Folder) bool {
		for e := range folder.Entries() {
			found = found || !e.IsFolder() && sandbox.Age(e.Modified(), s.snapshot.Now()) < week
		}
		return !found
	})
	return found
}

func (s *search) has(path sandbox.Path) bool {
	_, ok := s.at[path]
	return ok
}

func (s *search) mayGo(item *sandbox.Item) bool {
	return !item.IsHeld() && !s.isRecent(item) && !item.Partial() && !item.Protection().Sensitive() && s.isOpen(item.Path.Folder())
}

// isOpen reports a folder that a row may reach into: not part of a set, such as a saved page's, and not going itself.
func (s *search) isOpen(folder sandbox.Path) bool {
	open, ok := s.open[folder]
	if !ok {
		item, found := s.snapshot.Item(folder)
		open = found && item.IsFolder() && len(item.Members) == 1 && !item.IsHeld() && s.isOpen(folder.Folder())
		s.open[folder] = open
	}
	return open && !s.isGoing(folder)
}

func (s *search) isGoing(path sandbox.Path) bool {
	for ; path != ""; path = path.Folder() {
		if s.has(path) {
			return true
		}
	}
	return false
}

// followKeepers names the copy that stays in place of a keeper that is itself a needless copy.
func (s *search) followKeepers() {
	for i := range s.found {
		finding := &s.found[i]
		if at, ok := s.at[finding.Keeper]; ok && finding.KeeperLibrary == "" && s.found[at].Category == plan.Duplicates {
			s.followKeeper(finding, s.found[at])
		}
	}
}

func (s *search) followKeeper(finding *plan.Proposal, needless plan.Proposal) {
	finding.Keeper, finding.KeeperLibrary = needless.Keeper, needless.KeeperLibrary
	if finding.KeeperLibrary == "" {
		finding.Reason += ", as " + shown(finding.Keeper, finding.Item)
		return
	}
	finding.Reason += ", as " + sandbox.Place{Library: finding.KeeperLibrary, Path: finding.Keeper}.String()
	if !s.snapshot.SameVolume(finding.KeeperLibrary) {
		finding.Confidence = plan.Check
	}
}

// countLinks leaves a hard-linked file's size with one finding, and only if all its names are among the findings.
func (s *search) countLinks() {
	going := map[uint64]int{}
	s.eachLinked(func(finding *plan.Proposal, e sandbox.Entry) {
		going[e.Identity().Inode]++
		finding.Bytes -= e.Bytes()
	})
	if len(going) == 0 {
		return
	}
	names := map[uint64]int{}
	s.snapshot.Top().Walk(func(folder sandbox.Folder) bool {
		for e := range folder.Entries() {
			if e.IsLinked() && going[e.Identity().Inode] > 0 {
				names[e.Identity().Inode]++
			}
		}
		return true
	})
	s.eachLinked(func(finding *plan.Proposal, e sandbox.Entry) {
		// A file with one name here has another outside the root.
		if inode := e.Identity().Inode; going[inode] == names[inode] && names[inode] > 1 {
			finding.Bytes, going[inode] = finding.Bytes+e.Bytes(), 0
		}
	})
}

func (s *search) eachLinked(visit func(*plan.Proposal, sandbox.Entry)) {
	for i := range s.found {
		for _, e := range s.found[i].Item.Members {
			if _, linked := linkedInode(e); linked {
				visit(&s.found[i], e)
			}
		}
	}
}
