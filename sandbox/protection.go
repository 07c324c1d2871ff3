package sandbox

import (
	"neaten/sandbox/internal/classify"
	"neaten/sandbox/internal/scan"
)

// Protection says how sensitive something is. The zero value is an ordinary file's.
type Protection struct{ of classify.Protection }

// Sensitive reports something that is never trashed, and whose name no model sees.
func (p Protection) Sensitive() bool { return p.of.Level != classify.Ordinary }

// Secret reports something that is never moved either.
func (p Protection) Secret() bool { return p.of.Level == classify.Secret }

// String is the level and the class, such as "personal: tax", and empty for an ordinary file.
func (p Protection) String() string {
	switch p.of.Level {
	case classify.Secret:
		return "secret: " + p.of.Class
	case classify.Personal:
		return "personal: " + p.of.Class
	default:
		return ""
	}
}

// Class says what makes something sensitive, such as "tax". It is empty for an ordinary file.
func (p Protection) Class() string { return p.of.Class }

func (p Protection) stricter(other Protection) Protection {
	if other.of.Level > p.of.Level {
		return other
	}
	return p
}

// NameProtection judges a bare name, as that of a small file or of a folder.
func (r *Root) NameProtection(name string, folder bool) Protection {
	return Protection{r.guard.Protection(classify.Entry{Name: name, Folder: folder})}
}

// protector judges names, and heeds the person's marks.
type protector struct {
	guard   *classify.Guard
	marks   Marks
	folders identifier
}

func (s *Snapshot) protector() protector { return protector{s.root.guard, s.marks, s} }

func (r *Root) protector() protector { return protector{r.guard, r.currentMarks(), r} }

// byName judges one name in a folder, whether or not it is marked.
func (p protector) byName(folder Path, e classify.Entry) Cause {
	found := p.guard.Find(e)
	if found.Level == classify.Ordinary {
		return Cause{}
	}
	return Cause{Protection{found.Protection}, folder.Join(e.Name), e.Folder, found.Word}
}

// inherited is what a folder's path passes on to everything in it: Tax/b.pdf is personal. A marked folder passes on nothing.
func (p protector) inherited(folder Path) (cause Cause) {
	if folder == "" {
		return cause
	}
	cause = p.inherited(folder.Folder()).stricter(p.byName(folder.Folder(), classify.Entry{Name: folder.Name(), Folder: true}))
	if cause.Protection.Sensitive() && p.marks.hasName(folder.Name()) {
		if identity, ok := p.folders.identityAt(folder); ok && p.marks.cover(folder.Name(), identity) {
			return Cause{}
		}
	}
	return cause
}

// under judges an entry by its name, and by what its folder passes on.
func (p protector) under(inherited Cause, folder Path, e Entry) Cause {
	cause := inherited.stricter(p.byName(folder, e.named()))
	if cause.Protection.Sensitive() && p.marks.cover(e.Name, e.Identity()) {
		return Cause{}
	}
	return cause
}

// at judges one entry by its name and the folders above it.
func (p protector) at(folder Path, e Entry) Cause { return p.under(p.inherited(folder), folder, e) }

// deepest is the strictest of cause and of everything beneath an entry of a folder.
func (p protector) deepest(folder Path, e Entry, cause Cause) Cause {
	if e.dir == nil {
		return cause
	}
	inside := Folder{Path: folder.Join(e.Name), dir: e.dir}
	for i := 0; i < len(e.dir.Entries) && !cause.Protection.Secret(); i++ {
		inner := inside.entry(i)
		if own := p.under(Cause{}, inside.Path, inner); own.Protection.Sensitive() && !p.isSourcePackage(inner) {
			cause = cause.stricter(own)
		}
		cause = p.deepest(inside.Path, inner, cause)
	}
	return cause
}

// isSourcePackage reports a folder such as src/invoices, whose name says what its code is about. It protects nothing around it.
func (p protector) isSourcePackage(e Entry) bool {
	return e.dir != nil && e.dir.Files > 0 && !e.dir.Partial && p.guard.FindInSource(e.named()).Level == classify.Ordinary && onlySource(e.dir)
}

func onlySource(dir *scan.Dir) bool {
	for e := range (Folder{dir: dir}).Entries() {
		if e.dir != nil && !onlySource(e.dir) || e.dir == nil && !classify.IsSource(e.Name) {
			return false
		}
	}
	return true
}

// identifier gives the identity of the folder at a path: a snapshot as it was scanned, and a root as it is on the disk.
type identifier interface {
	identityAt(Path) (Identity, bool)
}

func (s *Snapshot) identityAt(p Path) (Identity, bool) {
	e, ok := s.Entry(p)
	return e.Identity(), ok
}

func (r *Root) identityAt(p Path) (Identity, bool) {
	identity, err := scan.Lstat(r.Abs(p))
	return identity, err == nil
}
