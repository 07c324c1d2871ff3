package store

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"neaten/sandbox"
	"neaten/sandbox/internal/scan"
)

const (
	rootFormat = 1
	rootFile   = "root.json"
)

// Root says which folder a state folder is for.
type Root struct {
	// Path is where the root was last opened. It is empty if the note that says so is lost.
	Path     string
	Identity scan.Identity
	// Volume tells apart two sticks that are mounted in turn at one path. It is empty if the system does not say.
	Volume string
}

// RootOf describes an open root.
func RootOf(root *sandbox.Root) Root { return rootAt(root.Path(), root.Identity()) }

func rootAt(path string, is scan.Identity) Root {
	if is.HasInode() {
		return Root{Path: path, Identity: is}
	}
	return Root{Path: path, Identity: is, Volume: volumeID(path)}
}

// InPlace reports that the root is still at its path.
func (r Root) InPlace() bool {
	now, err := scan.Lstat(r.Path)
	return err == nil && r.is(rootAt(r.Path, now))
}

// OnAnotherVolume reports that the two are known to be on different volumes.
func (r Root) OnAnotherVolume(other Root) bool {
	return r.Volume != "" && other.Volume != "" && r.Volume != other.Volume
}

// is reports whether r, as it was noted, is the root now. With a birth time, the identity is enough. Without one, inode
// numbers come round again too soon, and the path must agree.
func (r Root) is(now Root) bool {
	if !r.Identity.SameFile(now.Identity) || r.OnAnotherVolume(now) {
		return false
	}
	if r.Path == now.Path {
		// An empty mount point is not the folder that was mounted on it.
		return !r.Identity.WeakInode || !now.Identity.HasInode()
	}
	return r.Identity.HasBirth() && now.Identity.HasBirth() && !r.LivesApartFrom(now.Path)
}

// LivesApartFrom reports that the root is still at its own path, and is not the folder at this one, which may
// be a snapshot or a copy of it.
func (r Root) LivesApartFrom(path string) bool {
	if !r.InPlace() {
		return false
	}
	theirs, errTheirs := os.Stat(r.Path)
	ours, errOurs := os.Stat(path)
	return errTheirs != nil || errOurs != nil || !os.SameFile(theirs, ours)
}

// Home is one root's state folder.
type Home struct {
	Dir  string
	Root Root
}

// rootNote is the content of rootFile.
type rootNote struct {
	Format    int          `json:"format"`
	Path      sandbox.Path `json:"path"`
	Inode     uint64       `json:"ino"`
	Born      int64        `json:"born,omitempty"`
	WeakInode bool         `json:"weak_ino,omitempty"`
	WeakBirth bool         `json:"weak_born,omitempty"`
	Volume    string       `json:"volume,omitempty"`
}

func noteOf(r Root) rootNote {
	is := r.Identity
	return rootNote{rootFormat, sandbox.Path(r.Path), is.Inode, is.Born, is.WeakInode, is.WeakBirth, r.Volume}
}

func (n rootNote) root() Root {
	is := scan.Identity{Inode: n.Inode, Born: n.Born, Type: scan.Folder, WeakInode: n.WeakInode, WeakBirth: n.WeakBirth}
	return Root{Path: string(n.Path), Identity: is, Volume: n.Volume}
}

// Homes lists every root's state folder.
func Homes(state string) (all []Home, err error) {
	entries, err := os.ReadDir(filepath.Join(state, "roots"))
	if os.IsNotExist(err) {
		return nil, nil
	}
	for _, e := range entries {
		if e.IsDir() {
			all = append(all, readHome(filepath.Join(state, "roots", e.Name())))
		}
	}
	return all, err
}

func readHome(dir string) Home {
	var note rootNote
	if data, err := os.ReadFile(filepath.Join(dir, rootFile)); err != nil || json.Unmarshal(data, &note) != nil {
		return Home{Dir: dir}
	}
	return Home{Dir: dir, Root: note.root()}
}

// FindHome finds a root's state folder, or says where a new one goes.
func FindHome(state string, root Root) (home Home, found bool, err error) {
	all, err := Homes(state)
	name := fmt.Sprintf("%x-%x-%s", root.Identity.Inode, uint64(root.Identity.Born), Digest(root.Path))
	fresh, best := Home{Dir: filepath.Join(state, "roots", name)}, 0
	for _, h := range all {
		fit := h.fit(root, fresh.Dir)
		if fit > best {
			home, best = h, fit
		} else if fit == 0 && h.Dir == fresh.Dir { // another stick, or a clone where its original was first seen
			fresh.Dir += "+"
		}
	}
	if best > 0 {
		return home, true, nil
	}
	return fresh, false, err
}

// fit is zero for another root's home, and higher the more surely the home is this root's. Several can fit, since
// a note without the weak marks may be one of many that were made for the same folder, one for each of its numbers.
func (h Home) fit(root Root, freshDir string) int {
	was, now := h.Root.Identity, root.Identity
	switch {
	case h.Root.Path == "" && h.Dir == freshDir:
		return 1
	case h.Root.Path == "" || !h.Root.is(root):
		return 0
	case h.Root.Path != root.Path:
		return 2
	case was.WeakInode || was.WeakBirth:
		return 5
	case was.Inode == now.Inode && was.Born == now.Born:
		return 4
	}
	return 3
}

// Claim notes what the root is now. The caller must hold its lock.
func (h Home) Claim(root Root) error {
	root.Volume = cmp.Or(root.Volume, h.Root.Volume)
	if root.Identity.WeakInode && h.Root.Identity.WeakInode { // a number that means nothing is not worth a write
		root.Identity.Inode = h.Root.Identity.Inode
	}
	if noteOf(h.Root) == noteOf(root) {
		return nil
	}
	note, err := json.Marshal(noteOf(root))
	if err != nil {
		return err
	}
	return Replace(filepath.Join(h.Dir, rootFile), append(note, '\n'))
}
