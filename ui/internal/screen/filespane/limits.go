package filespane

import (
	"cmp"

	"neaten/sandbox"
	"neaten/ui/internal/format"
)

// limits are what keeps rows away from an entry, as far as can be told without a pass over a large folder.
// They are for the hints and the notes. The plan has the last word.
type limits struct {
	// hold says why no row may touch the entry, and sealed why none may reach into it.
	hold, sealed string
	// inside is set if the hold is that of a project or a bundle around the entry.
	inside bool
	cause  sandbox.Cause
	// marked is set if the person has said that the entry is not sensitive.
	marked bool
	// partial is set for a folder that the scan did not see all of.
	partial bool
	// rebuildable is set for a folder that may be trashed in spite of the hold.
	rebuildable bool
	// files counts those in a folder, at any depth.
	files int
}

func limitsOf(snapshot *sandbox.Snapshot, of line) (l limits) {
	parent, ok := snapshot.Folder(of.Path.Folder())
	if !ok {
		return l
	}
	e, ok := parent.Entry(of.Path.Name())
	if !ok {
		return l
	}
	l.hold, l.cause, l.marked = e.Hold(), snapshot.CauseAt(of.Path), snapshot.IsMarked(of.Path)
	if parent.Sealed != "" {
		l.hold, l.inside = "inside a "+parent.Sealed, true
	}
	if folder, ok := snapshot.Folder(of.Path); ok {
		l.sealed, l.partial, l.files = folder.Sealed, folder.Partial(), folder.Files()
		l.rebuildable = l.hold != "" && parent.Positions()+folder.Positions() <= 2*maxAtOnce && isRebuildable(snapshot, of.Path)
	} else {
		l.partial = e.IsFolder()
	}
	return l
}

func isRebuildable(snapshot *sandbox.Snapshot, path sandbox.Path) bool {
	item, _ := snapshot.Item(path)
	_, err := snapshot.Rebuildable(item)
	return err == nil
}

func (l limits) movable() bool { return l.hold == "" && !l.cause.Protection.Secret() }

func (l limits) trashable() bool {
	return l.rebuildable || l.hold == "" && !l.cause.Protection.Sensitive() && !l.partial
}

// note is a few words for a line, or empty.
func (l limits) note() string {
	if l.rebuildable {
		return "can be rebuilt"
	}
	if l.marked {
		return "not sensitive"
	}
	return cmp.Or(l.cause.Protection.String(), l.hold, l.sealed)
}

// sentence explains the limits, or is empty.
func (l limits) sentence() string {
	switch {
	case l.rebuildable:
		return "It can be built again, and its project is idle. d proposes the trash."
	case l.cause.Protection.Secret():
		return l.whyProtected("never moved or trashed")
	case l.inside:
		return "It is " + l.hold + ", which is moved or trashed only as a whole."
	case l.hold != "":
		return "It is left as it is: " + l.hold + "."
	case l.cause.Protection.Sensitive():
		return l.whyProtected("never trashed")
	case l.marked:
		return "You marked it as not sensitive. m protects it again."
	case l.partial:
		return "Something in it is unreadable, ignored or mounted, so it is never trashed."
	case l.sealed != "":
		return "A " + l.sealed + ": it is moved or trashed only as a whole."
	}
	return ""
}

func (l limits) whyProtected(consequence string) string {
	return format.Sentence(l.cause.Explain(l.cause.Refusal(consequence).Error()))
}
