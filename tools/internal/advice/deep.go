package advice

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/sandbox/wordlist"
)

// maxPartsSought is how many parts a split archive may have and still be found when it is only just large.
const maxPartsSought = 20

// Buried returns a trash proposal for each big old archive, installer, disk image, virtual machine or media file
// beneath top that Findings leaves out. It enters only the folders that hold enough bytes.
func (a *Advisor) Buried(top sandbox.Folder) []plan.Proposal {
	s := a.newSearch(top)
	covered := sync.OnceValue(func() map[sandbox.Path]bool { return a.coveredByFindings(top) })
	isCovered := func(path sandbox.Path) bool {
		for path != "" && !covered()[path] {
			path = path.Folder()
		}
		return path != ""
	}
	top.Walk(func(folder sandbox.Folder) bool {
		if folder.IsSealed() || folder.Bytes() <= a.opts.MediaSize {
			return false
		}
		for e := range folder.Entries() {
			if !a.mayBeBig(e) {
				continue
			}
			// Findings takes a whole search, so it is asked last.
			if finding, ok := s.judgeBuried(folder.Path.Join(e.Name)); ok && !isCovered(finding.Item.Path) {
				s.add(finding)
			}
		}
		return true
	})
	s.countLinks()
	return s.found
}

// coveredByFindings has the items that the default tidy proposes, and the folders that it relies on.
func (a *Advisor) coveredByFindings(top sandbox.Folder) map[sandbox.Path]bool {
	covered := map[sandbox.Path]bool{}
	for _, finding := range a.Findings(top) {
		covered[finding.Item.Path] = true
		if finding.Category == plan.Extracted { // the archive goes because this folder stays whole
			covered[finding.Keeper] = true
		}
	}
	return covered
}

// mayBeBig is the test that every entry gets, before its folder is grouped into items.
func (a *Advisor) mayBeBig(e sandbox.Entry) bool {
	return e.Bytes() > a.opts.MediaSize || e.IsFile() && e.Bytes() > a.opts.MediaSize/maxPartsSought && sandbox.KindOf(e.Name) == kindArchives
}

func (s *search) judgeBuried(path sandbox.Path) (plan.Proposal, bool) {
	folder, isFolder := s.snapshot.Folder(path)
	if isFolder && !folder.IsSealed() {
		return plan.Proposal{}, false
	}
	item, ok := s.snapshot.Item(path)
	if !ok || item.Path != path || item.Bytes <= s.opts.MediaSize || path.Name()[0] == '.' {
		return plan.Proposal{}, false
	}
	age := s.age(item)
	if isFolder {
		age = sandbox.Age(folder.Touched(), s.snapshot.Now())
	}
	what, limit := s.bulkSort(item)
	if what == "" || age <= limit {
		return plan.Proposal{}, false
	}
	reason := withBackupRemark(what+", "+untouchedFor(age), item)
	if !looksLikeBackup(path.Name()) && looksLikeBackup(string(path.Folder())) {
		reason += "; it is in what looks like a backup"
	}
	return plan.Proposal{Item: item, Category: plan.Buried, Confidence: plan.Check, Reason: reason}, true
}

// bulkSort describes an item of a sort that may be buried, and gives the age that it must have. It is "" for any other.
func (s *search) bulkSort(item *sandbox.Item) (what string, limit time.Duration) {
	switch ext := sandbox.Ext(item.Path.Name()); {
	case item.IsFolder():
		return s.machineIn(item), s.opts.ArchiveAge
	case diskHeadings()[ext] == machineDisk:
		return "virtual machine", s.opts.ArchiveAge
	case diskHeadings()[ext] == diskImage:
		return "disk image", s.opts.ArchiveAge
	case item.Kind == kindArchives:
		return cmp.Or(item.Set, "archive"), s.opts.ArchiveAge
	case item.Kind == kindInstallers:
		return "installer", s.opts.InstallerAge
	case item.Kind == "video", item.Kind == "audio", item.Kind == "images":
		return singular(item.Kind), s.opts.MediaAge
	}
	return "", 0
}

// Headings of lists/disks.txt.
const (
	diskImage     = "disk images"
	machineDisk   = "machines' disks"
	machineBundle = "machines' bundles"
)

var diskHeadings = sync.OnceValue(func() map[string]string { return wordlist.Index(diskList) })

// machineIn describes a sealed folder that is one virtual machine or disk image, which can only go whole.
// It is "" if the folder holds anything else.
func (s *search) machineIn(item *sandbox.Item) string {
	switch ext := sandbox.Ext(item.Path.Name()); {
	case diskHeadings()[ext] == machineBundle:
		return "virtual machine"
	case ext == "sparsebundle":
		return "disk image"
	}
	top, ok := s.snapshot.Folder(item.Path)
	if !ok || !holdsOnlyMachine(top) {
		return ""
	}
	return "virtual machine"
}

func holdsOnlyMachine(top sandbox.Folder) bool {
	hasDisk, hasOthers := false, false
	top.Walk(func(folder sandbox.Folder) bool {
		if folder.Path == top.Path.Join("caches") { // VMware keeps the guest's menus and screenshots there
			return false
		}
		for e := range folder.Entries() {
			if hasOthers {
				break
			}
			isDisk := diskHeadings()[sandbox.Ext(e.Name)] == machineDisk
			hasDisk = hasDisk || isDisk
			hasOthers = !isDisk && !e.IsFolder() && !isLitter(e) && !comesWithMachine(e.Name)
		}
		return !hasOthers
	})
	return hasDisk && !hasOthers
}

// comesWithMachine reports a file that VirtualBox or VMware writes, or that a downloaded machine has beside it.
func comesWithMachine(name string) bool {
	ext := sandbox.Ext(strings.TrimSuffix(trimDigits(name), ".")) // VBox.log.1
	if heading := diskHeadings()[ext]; heading != "" && heading != machineBundle {
		return true
	}
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "unattended-") || slices.Contains([]string{"vbox.png", "readme", "readme.txt", "readme.md"}, name)
}

// Rebuildable returns a trash proposal for each folder beneath top that a project has built. The plan refuses, and says
// why, those that must stay, so only proposals that it allows may be counted as findings.
func (a *Advisor) Rebuildable(top sandbox.Folder) (found []plan.Proposal) {
	for item := range a.snapshot.BuildFolders(top) {
		rebuild, err := a.snapshot.Rebuildable(item)
		if errors.Is(err, sandbox.ErrNotBuilt) {
			continue
		}
		proposal := plan.Proposal{Item: item, Action: plan.Trash, Category: plan.Rebuildable, Confidence: plan.Check, Bytes: item.Bytes}
		if err == nil {
			proposal.Reason = "can be made again from " + rebuild.Manifest + "; the project is " + untouchedFor(sandbox.Age(rebuild.Touched, a.snapshot.Now()))
		}
		found = append(found, proposal)
	}
	return found
}
