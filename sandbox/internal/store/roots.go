package store

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/internal/scan"
)

const (
	rootFormat = 1
	rootFile   = "root.json"
)

// Home is one root's state folder.
type Home struct {
	Dir string
	// Root is where the root was last opened. It is empty if the note that says so is lost.
	Root     string
	Identity scan.Identity
}

// rootNote is the content of rootFile.
type rootNote struct {
	Format int          `json:"format"`
	Path   sandbox.Path `json:"path"`
	Inode  uint64       `json:"ino"`
	Born   int64        `json:"born,omitempty"`
}

// Homes lists every root's state folder.
func Homes(state string) ([]Home, error) { return homes(state, "") }

func homes(state, prefix string) (all []Home, err error) {
	entries, err := os.ReadDir(filepath.Join(state, "roots"))
	if os.IsNotExist(err) {
		return nil, nil
	}
	for _, e := range entries {
		if e.IsDir() && strings.HasPrefix(e.Name(), prefix) {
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
	return Home{Dir: dir, Root: string(note.Path), Identity: scan.Identity{Inode: note.Inode, Born: note.Born, Type: scan.Folder}}
}

// FindHome finds the state folder of the root with this path and identity, or says where a new one goes.
// With a birth time, the identity is enough. Without one, inode numbers come round again too soon, and the path must agree.
func FindHome(state, root string, is scan.Identity) (home Home, found bool, err error) {
	prefix := fmt.Sprintf("%x-%x-", is.Inode, uint64(is.Born))
	alike, err := homes(state, prefix)
	fresh := Home{Dir: filepath.Join(state, "roots", prefix+digest(root))}
	for _, h := range alike {
		switch {
		case h.Root == root:
			return h, true, nil
		case is.Born != 0 && !h.LivesApartFrom(root), h.Root == "" && h.Dir == fresh.Dir:
			home, found = h, true
		case h.Dir == fresh.Dir: // a clone has come to where its original was first seen
			fresh.Dir += "+"
		}
	}
	if found {
		return home, true, nil
	}
	return fresh, false, err
}

// LivesApartFrom reports that the home's root is still at its own path, and is not the folder at this one, which may
// be a snapshot or a copy of it.
func (h Home) LivesApartFrom(root string) bool {
	now, err := scan.Lstat(h.Root)
	if err != nil || !h.Identity.SameFile(now) {
		return false
	}
	theirs, errTheirs := os.Stat(h.Root)
	ours, errOurs := os.Stat(root)
	return errTheirs != nil || errOurs != nil || !os.SameFile(theirs, ours)
}

// Claim notes where the root is now. The caller must hold its lock.
func (h Home) Claim(root string, is scan.Identity) error {
	if h.Root == root {
		return nil
	}
	note, err := json.Marshal(rootNote{Format: rootFormat, Path: sandbox.Path(root), Inode: is.Inode, Born: is.Born})
	if err != nil {
		return err
	}
	return Replace(filepath.Join(h.Dir, rootFile), append(note, '\n'))
}
