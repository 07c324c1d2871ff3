package advice

import (
	"cmp"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// twin is one file of a group of duplicates.
type twin struct {
	path   sandbox.Path
	item   *sandbox.Item
	entry  sandbox.Entry
	marked bool
}

// duplicateGroups are the files with the same bytes, once contents have been compared, and until then the look-alikes.
func (s *search) duplicateGroups() (groups [][]sandbox.Path, compared bool) {
	groups, compared = s.snapshot.Exact()
	if !compared {
		groups = s.Likely(s.top)
	}
	return groups, compared
}

func (s *search) findDuplicates() {
	groups, compared := s.duplicateGroups()
	for _, group := range groups {
		s.judgeTwins(s.twins(group), compared)
	}
}

// twins returns the files of a group that could go or be a keeper, the best keeper first.
// It groups no folder into items for a group of which nothing could go.
// A copy in a bin or a cache can be no keeper, and could only go for one beside it, so it is left out.
func (s *search) twins(group []sandbox.Path) (twins []twin) {
	inFolder, names := make(map[sandbox.Path]int, len(group)), map[string]bool{}
	for _, path := range group {
		inFolder[path.Folder()]++
		names[path.Name()] = true
	}
	for _, path := range group {
		if !path.Within(s.top.Path) || inFolder[s.top.Path] == 0 && inFolder[path.Folder()] == 1 {
			continue
		}
		if sandbox.IsTransient(path.Folder()) {
			continue
		}
		item, _ := s.snapshot.Item(path)
		e, _ := s.snapshot.Entry(path)
		if !item.IsHeld() && !item.Named.Secret() && !mayBeJunk(e) && e.Name[0] != '.' && !s.has(item.Path) && s.isOpen(path.Folder()) {
			plain, numbered := cutBareNumber(e.Name)
			twins = append(twins, twin{path: path, item: item, entry: e, marked: numbered && names[plain] || unmark(e.Name).marked})
		}
	}
	slices.SortFunc(twins, func(a, b twin) int {
		return cmp.Or(falseFirst(s.isLoose(a.path), s.isLoose(b.path)), falseFirst(a.marked, b.marked),
			a.entry.Modified().Compare(b.entry.Modified()), cmp.Compare(len(a.path), len(b.path)), cmp.Compare(a.path, b.path))
	})
	return twins
}

func (s *search) isLoose(path sandbox.Path) bool { return path.Folder() == s.top.Path }

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// judgeTwins lets a loose copy go for the best of all, and a copy in a subfolder only for the best beside it.
func (s *search) judgeTwins(twins []twin, compared bool) {
	keepers := map[sandbox.Path]sandbox.Path{}
	for _, t := range twins {
		keeper, ok := keepers[t.path.Folder()]
		if s.isLoose(t.path) {
			keeper, ok = twins[0].path, twins[0].path != t.path
		}
		if !ok {
			keepers[t.path.Folder()] = t.path
			continue
		}
		if len(t.item.Members) > 1 {
			continue
		}
		confidence, reason := duplicateEvidence(t, keeper.Name(), shown(keeper, t.item), compared)
		s.add(plan.Proposal{Item: t.item, Category: plan.Duplicates, Confidence: confidence, Reason: reason, Keeper: keeper, Equal: true})
	}
}

func duplicateEvidence(t twin, keeperName, keeperShown string, compared bool) (plan.Confidence, string) {
	if compared {
		return plan.Safe, "the same bytes as " + keeperShown + ", which stays"
	}
	reason := "same size and name as " + keeperShown + ", which stays; the bytes are compared before it goes"
	if mayBeSeries(t, keeperName) {
		return plan.Check, reason + "; the numbers may be those of a series"
	}
	return plan.Safe, reason
}

// mayBeSeries reports two names such as Windows gives to screenshots, or to files that are renamed together,
// where an equal size is little evidence: "Screenshot (12).png", or a format that is not compressed.
func mayBeSeries(t twin, keeper string) bool {
	stem, _ := splitExt(keeper)
	bothCounted := strings.HasSuffix(stem, ")") && unmark(keeper).marked && !strings.HasPrefix(t.entry.Name, stem)
	if !bothCounted && hasSameName(t.entry.Name, keeper) {
		return false
	}
	switch sandbox.Ext(keeper) {
	case "bmp", "tif", "tiff", "wav", "aif", "aiff", "raw", "dng", "arw", "nef", "raf":
		return true
	}
	return t.item.Kind == "screenshots" && !strings.ContainsAny(unmark(keeper).stem, "0123456789")
}
