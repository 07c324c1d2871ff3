package sandbox

import (
	"errors"
	"regexp"
	"slices"
	"sync"
)

// Mark is the person's word that one file or folder is not sensitive. It lifts the protection of that entry's own name
// and of the folders above it. What is in a marked folder is still protected by its own name.
//
// A mark holds no path, so it follows its file anywhere in the root.
type Mark struct {
	// Name is a Path so that every byte of it is stored.
	Name     Path     `json:"name"`
	Identity Identity `json:"identity"`
}

// Marks are all those of one root. Callers must not change them.
type Marks []Mark

// covers reports the file that was marked, under the name that the person saw. Unless both the inode number and the
// birth time last, another file could come to have the same ones, so the size and the time must be the same too.
func (m Mark) covers(name string, now Identity) bool {
	was := m.Identity
	certain := was.HasInode() && was.HasBirth() && now.HasInode() && now.HasBirth()
	return was.SameFile(now) && (certain || was.Size == now.Size && was.Modified == now.Modified) && m.hasName(name)
}

// copyNumber is what a move adds to a name that is taken.
var copyNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` \(\d+\)`) })

func (m Mark) hasName(name string) bool {
	if len(name) <= len(m.Name) {
		return name == string(m.Name)
	}
	return copyNumber().ReplaceAllString(name, "") == copyNumber().ReplaceAllString(string(m.Name), "")
}

func (marks Marks) cover(name string, now Identity) bool {
	return slices.ContainsFunc(marks, func(m Mark) bool { return m.covers(name, now) })
}

func (marks Marks) hasName(name string) bool {
	return slices.ContainsFunc(marks, func(m Mark) bool { return m.hasName(name) })
}

// SetMarks gives the marks to later scans and inspections of the root. It saves nothing.
func (r *Root) SetMarks(marks Marks) { r.marks.Store(&marks) }

func (r *Root) currentMarks() Marks {
	if marks := r.marks.Load(); marks != nil {
		return *marks
	}
	return nil
}

// WithMarks returns the same snapshot with these marks in place of its own.
func (s *Snapshot) WithMarks(marks Marks) *Snapshot {
	fresh := s.WithLibraries(s.libraries)
	fresh.marks = marks
	return fresh
}

// IsMarked reports whether the person has marked the entry at p as not sensitive.
func (s *Snapshot) IsMarked(p Path) bool {
	if len(s.marks) == 0 {
		return false
	}
	e, ok := s.Entry(p)
	return ok && s.marks.cover(e.Name, e.Identity())
}

// MarkChange is the marking of one item, or the end of it, for the person to confirm.
type MarkChange struct {
	// Item is the one that is marked. It is not the one that was asked about, if that is protected only by what it holds.
	Item *Item
	// Asked is the path of the item that was asked about.
	Asked Path
	// Unmarks is set if the item is marked already.
	Unmarks bool
	// Cause is what protects the item without the mark.
	Cause Cause
	// Remains is what protects the item that was asked about even with the mark.
	Remains Cause
	// Marks are all those of the root after the change.
	Marks Marks
}

var (
	errNothingToMark = errors.New("it is no longer there")
	errNotProtected  = errors.New("it is not protected, so there is nothing to mark")
)

// ToggleMark works out what marking the item at p would change, or what taking its mark away would. It changes nothing.
func (s *Snapshot) ToggleMark(p Path) (MarkChange, error) {
	asked, ok := s.Item(p)
	if !ok {
		return MarkChange{}, errNothingToMark
	}
	if s.IsMarked(p) {
		marks := s.marks.without(asked)
		after, _ := s.WithMarks(marks).Item(p)
		return MarkChange{Item: asked, Asked: asked.Path, Unmarks: true, Cause: after.namedCause(), Marks: marks}, nil
	}
	item := asked
	if !asked.Named.Sensitive() {
		if item, ok = s.Item(asked.Cause().Path); !ok {
			return MarkChange{}, whyNotMarked(asked)
		}
	}
	marks := s.marks.without(item)
	for _, e := range item.Members {
		marks = append(marks, Mark{Name: Path(e.Name), Identity: e.Identity()})
	}
	after, _ := s.WithMarks(marks).Item(p)
	return MarkChange{Item: item, Asked: asked.Path, Cause: item.namedCause(), Remains: after.Cause(), Marks: marks}, nil
}

// whyNotMarked is for an item that has no protected item in it, though it may have a protected name that is ignored.
func whyNotMarked(item *Item) error {
	if cause := item.Cause(); cause.Protection.Sensitive() {
		return errors.New(cause.String() + " is ignored, so it cannot be marked")
	}
	return errNotProtected
}

// without returns a copy that has no mark for any of an item's members.
func (marks Marks) without(item *Item) Marks {
	return slices.DeleteFunc(slices.Clone(marks), func(m Mark) bool {
		return slices.ContainsFunc(item.Members, func(e Entry) bool { return m.covers(e.Name, e.Identity()) })
	})
}
