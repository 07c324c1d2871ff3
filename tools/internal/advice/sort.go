package advice

import (
	"cmp"
	"errors"
	"strings"

	"neaten/sandbox"
)

var (
	errUnknownType = errors.New("unknown type")
	errSorted      = errors.New("already sorted")
)

// SortFrom says where in the root an item would belong by its kind if it were in the folder parent, and why.
// If it would stay or leave the root, to is empty and reason says why, in a few words that name no file: "unknown type".
func (a *Advisor) SortFrom(item *sandbox.Item, parent sandbox.Path) (to sandbox.Path, reason string) {
	h, err := a.kindHome(item, parent)
	switch {
	case err != nil:
		return "", err.Error()
	case h.folder.Library != "":
		return "", "its kind's folder is in a library"
	}
	return h.folder.Path, h.reason
}

// kindHome is the folder for an item's kind, as the settings name it or as parent has it. Its error says why the item stays.
func (a *Advisor) kindHome(item *sandbox.Item, parent sandbox.Path) (home, error) {
	if err := whyItStays(item); err != nil {
		return home{}, err
	}
	if parent != "" && a.isFolderFor(item.Kind, parent) {
		return home{}, errSorted
	}
	l := a.layout(parent)
	h := home{folder: sandbox.Place{Path: l.folders[item.Kind]}, reason: cmp.Or(item.Set, describe(item))}
	destination, named := l.named[item.Kind]
	if !named {
		return h, l.unusable[item.Kind]
	}
	folder, err := a.Expand(destination, item)
	if err != nil {
		return home{}, err
	}
	if !a.mayReach(item, folder.Library) {
		return h, l.unusable[item.Kind]
	}
	tree, err := a.snapshot.In(folder.Library)
	if err == nil {
		folder.Path, err = tree.Destination(folder.Path)
	}
	return home{folder: folder, reason: h.reason + DateRemark(destination, item), final: destination.HasTemplates()}, err
}

// KindFolder is the name of the root's folder for a kind, whether it exists or is yet to be made.
func (a *Advisor) KindFolder(kind string) string {
	return cmp.Or(string(a.layout("").folders[kind]), kind)
}

func whyItStays(item *sandbox.Item) error {
	switch e := item.Members[0]; {
	case item.IsHeld():
		return errors.New(item.Hold)
	case item.Named.Secret():
		return item.Cause().Refusal("")
	case item.IsFolder() && item.Sealed != "":
		return errors.New(item.Sealed + ", kept whole")
	case item.IsFolder():
		return errors.New("folder, left as it is")
	case item.Anchored:
		return errors.New(item.Set + ", kept whole")
	case mayBeJunk(e):
		return errors.New("made by a program for its own use")
	case e.Name[0] == '.':
		return errors.New("hidden file")
	case item.Kind != sandbox.KindUnknown:
		return whyItsSetStays(item)
	case strings.EqualFold(e.Name, "desktop.ini"):
		return errors.New("the folder's own settings")
	case sandbox.KindOf("a."+sandbox.Ext(e.Name)) != sandbox.KindUnknown:
		return errors.New("part of a project")
	}
	return errUnknownType
}

// whyItsSetStays looks inside the folder of a saved page, which may hold anything.
func whyItsSetStays(item *sandbox.Item) error {
	if len(item.Members) > 1 && item.Protection().Secret() {
		return item.Cause().Refusal("")
	}
	return nil
}

// isFolderFor reports a folder that is for a kind, or is inside the one that is.
func (a *Advisor) isFolderFor(kind string, folder sandbox.Path) bool {
	named, _ := sandbox.KindNamed(folder.Name())
	return named == kind || folder.Within(a.layout("").folders[kind])
}

func describe(item *sandbox.Item) string {
	if item.Kind == kindScreenshots {
		return "named as a screenshot"
	}
	return singular(item.Kind) + " (." + sandbox.Ext(item.Path.Name()) + ")"
}

func singular(kind string) string { return strings.TrimSuffix(kind, "s") }
