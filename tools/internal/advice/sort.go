package advice

import (
	"cmp"
	"strings"

	"neaten/sandbox"
)

// Sort says where a loose item belongs by its kind, and why. If it is to stay, to is empty and reason says why,
// in a few words that name no file: "unknown type".
func (a *Advisor) Sort(item *sandbox.Item) (to sandbox.Path, reason string) {
	if why := whyItStays(item); why != "" {
		return "", why
	}
	parent := item.Path.Folder()
	if parent != "" && a.isSorted(item) {
		return "", "already sorted"
	}
	l := a.layout(parent)
	if fault := l.faults[item.Kind]; fault != "" {
		return "", fault
	}
	return l.folders[item.Kind], cmp.Or(item.Set, describe(item))
}

// KindFolder is the name of the root's folder for a kind, whether it exists or is yet to be made.
func (a *Advisor) KindFolder(kind string) string {
	return cmp.Or(string(a.layout("").folders[kind]), kind)
}

func whyItStays(item *sandbox.Item) string {
	switch e := item.Members[0]; {
	case item.Hold != "":
		return item.Hold
	case item.Named.Secret():
		return "protected (" + item.Named.String() + ")"
	case item.IsFolder() && item.Sealed != "":
		return item.Sealed + ", kept whole"
	case item.IsFolder():
		return "subfolder, which keeps its inside"
	case mayBeJunk(e):
		return "made by a program for its own use"
	case e.Name[0] == '.':
		return "hidden file"
	case item.Kind != sandbox.KindUnknown:
		return whyItsSetStays(item)
	case strings.EqualFold(e.Name, "desktop.ini"):
		return "the folder's own settings"
	case sandbox.KindOf("a."+sandbox.Ext(e.Name)) != sandbox.KindUnknown:
		return "part of a project"
	}
	return "unknown type"
}

// whyItsSetStays looks inside the folder of a saved page, which may hold anything.
func whyItsSetStays(item *sandbox.Item) string {
	if len(item.Members) > 1 && item.Protection().Secret() {
		return "protected (" + item.Protection().String() + ")"
	}
	return ""
}

// isSorted reports an item whose folder, or one above it, is for its kind.
func (a *Advisor) isSorted(item *sandbox.Item) bool {
	kind, _ := sandbox.KindNamed(item.Path.Folder().Name())
	return kind == item.Kind || item.Path.Within(a.layout("").folders[item.Kind])
}

func describe(item *sandbox.Item) string {
	if item.Kind == kindScreenshots {
		return "named as a screenshot"
	}
	return singular(item.Kind) + " (." + sandbox.Ext(item.Path.Name()) + ")"
}

func singular(kind string) string { return strings.TrimSuffix(kind, "s") }
