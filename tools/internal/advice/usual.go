package advice

import (
	"cmp"
	"errors"
	"slices"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/filing/groups"
)

var errRecent = errors.New("too recent, by the setting leave_recent")

// MoveAsUsual returns the move that a tidy gives an item: to where similar files are filed, or else to its group's
// folder, or else to its kind's. Its error is that of WhyItStays.
func (a *Advisor) MoveAsUsual(item *sandbox.Item) (plan.Proposal, error) {
	home, err := a.homeOf(item)
	if err != nil {
		return plan.Proposal{}, err
	}
	move := plan.Proposal{Item: item, Action: plan.Move, Confidence: plan.Safe, Reason: home.reason, Usual: true}
	to, lesson := home.folder, a.lessonFor(item)
	switch {
	case lesson.isCertain():
		to, move.Reason = lesson.folder, lesson.reason
	case !home.final && !a.opts.ByKind:
		to, move.Reason = a.groupPlace(item, home)
	}
	if item.Kind == sandbox.KindUnknown || leavesItsFolder(item, to) {
		move.Confidence = plan.Check
	}
	if a.mayNeedItsNeighbours(item) {
		move.Confidence, move.Reason = plan.Check, move.Reason+"; it may need the DLL files beside it"
	}
	move.Library, move.To, move.Suggestions = to.Library, to.Path, lesson.suggestions
	return move, nil
}

// mayNeedItsNeighbours reports a program among DLL files whose name does not show whether they are its own.
func (a *Advisor) mayNeedItsNeighbours(item *sandbox.Item) bool {
	if item.Kind != kindInstallers || sandbox.Ext(item.Path.Name()) != "exe" || !parseInstaller(item).isStandalone() {
		return false
	}
	return a.hasDLLs.of(item.Path.Folder(), func() bool {
		folder, _ := a.snapshot.Folder(item.Path.Folder())
		for e := range folder.Entries() {
			if sandbox.Ext(e.Name) == "dll" {
				return true
			}
		}
		return false
	})
}

// WhyItStays returns nil for an item that a tidy moves. The reason names no file. It costs less than MoveAsUsual.
func (a *Advisor) WhyItStays(item *sandbox.Item) error {
	_, err := a.homeOf(item)
	return err
}

// home is where an item goes if nothing but its kind is known.
type home struct {
	folder sandbox.Place
	reason string
	// final is set if the folder is to get no subfolders for groups.
	final bool
}

func (a *Advisor) homeOf(item *sandbox.Item) (home, error) {
	h, err := a.kindHome(item, item.Path.Folder())
	if err != nil && !errors.Is(err, errUnknownType) && whyItStays(item) != nil {
		return home{}, err
	}
	// From here on, an error means only that the item's kind has no folder that can be used. A library may still have one.
	if shelf, ok := a.libraryHome(item, h.reason); ok {
		h, err = shelf, nil
	}
	if err != nil {
		lesson := a.lessonFor(item)
		if !lesson.isCertain() {
			return home{}, err
		}
		h = home{folder: lesson.folder, final: true}
	}
	if a.isRecent(item) {
		return home{}, errRecent
	}
	return h, nil
}

func (a *Advisor) isRecent(item *sandbox.Item) bool {
	return a.opts.LeaveRecent > 0 && item.Recent(a.opts.LeaveRecent, a.snapshot.Now())
}

// libraryHome sends the root's loose media to the library that is for them, unless the settings name a folder for their kind.
func (a *Advisor) libraryHome(item *sandbox.Item, reason string) (home, bool) {
	if item.Path.Folder() != "" || a.opts.Folders[item.Kind] != "" {
		return home{}, false
	}
	shelf, ok := a.libraries.ShelfFor(item)
	if !ok {
		return home{}, false
	}
	folder, ok := a.usable(item, shelf.Folder)
	return home{folder: folder, reason: reason, final: shelf.Final}, ok
}

// usable returns a folder as the disk spells it, if the item may go there.
func (a *Advisor) usable(item *sandbox.Item, folder sandbox.Place) (sandbox.Place, bool) {
	tree, err := a.snapshot.In(folder.Library)
	if err != nil || !a.mayReach(item, folder.Library) {
		return folder, false
	}
	folder.Path, err = tree.Destination(folder.Path)
	return folder, err == nil && !a.isSecret(folder.Path)
}

// isSecret reports a folder from which nothing could be moved again.
func (a *Advisor) isSecret(folder sandbox.Path) bool {
	for ; folder != ""; folder = folder.Folder() {
		if a.snapshot.Root().NameProtection(folder.Name(), true).Secret() {
			return true
		}
	}
	return false
}

// mayReach keeps what is never trashed on its volume, since a move to another trashes the original.
func (a *Advisor) mayReach(item *sandbox.Item, library sandbox.Library) bool {
	return a.snapshot.SameVolume(library) || !item.Protection().Sensitive() && !item.Partial()
}

func (a *Advisor) groupPlace(item *sandbox.Item, h home) (sandbox.Place, string) {
	to, reason := a.groupsIn(item.Path.Folder()).Place(item, h.folder)
	if !a.mayReach(item, to.Library) {
		return h.folder, h.reason
	}
	// A home that is a year's folder already needs no other for that year.
	if year := h.folder.Join(h.folder.Path.Name()); to.Within(year) && isYear(year.Path.Name()) {
		to.Path = h.folder.Path + to.Path[len(year.Path):]
	}
	return to, cmp.Or(reason, h.reason)
}

func isYear(name string) bool { return len(name) == len("2006") && trimDigits(name) == "" }

// groupsIn finds the groups among those files of a folder that nothing else has a place for.
func (a *Advisor) groupsIn(path sandbox.Path) *groups.Groups {
	return a.groups.of(path, func() *groups.Groups {
		folder, _ := a.snapshot.Folder(path)
		going := map[sandbox.Path]bool{}
		for _, finding := range a.Findings(folder) {
			going[finding.Item.Path] = true
		}
		return groups.Find(a.snapshot, a.layout(path).homes(), func(yield func(*sandbox.Item, sandbox.Place) bool) {
			for item := range a.snapshot.AllItems(folder) {
				h, err := a.homeOf(item)
				if err != nil || h.final || going[item.Path] || a.opts.Ruled(item) || a.lessonFor(item).isCertain() {
					continue
				}
				if !yield(item, h.folder) {
					return
				}
			}
		})
	})
}

// homes lists the usable folders of all kinds.
func (l *layout) homes() (homes []sandbox.Place) {
	for _, kind := range sandbox.Kinds() {
		if home := (sandbox.Place{Path: l.folders[kind]}); l.unusable[kind] == nil && !slices.Contains(homes, home) {
			homes = append(homes, home)
		}
	}
	return homes
}
