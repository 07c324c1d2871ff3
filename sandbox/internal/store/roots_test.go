package store

import (
	"os"
	"path/filepath"
	"testing"

	"neaten/sandbox/internal/scan"
)

func TestWhichRootGetsAStateFolder(t *testing.T) {
	folder := func(inode uint64, born int64) scan.Identity {
		return scan.Identity{Inode: inode, Born: born, Type: scan.Folder}
	}
	for name, c := range map[string]struct {
		was, is scan.Identity
		path    string
		found   bool
	}{
		"the same":                      {folder(7, 100), folder(7, 100), "old", true},
		"moved":                         {folder(7, 100), folder(7, 100), "new", true},
		"a stranger":                    {folder(7, 100), folder(8, 100), "old", false},
		"a stranger with its inode":     {folder(7, 100), folder(7, 101), "old", false},
		"the same, with no birth time":  {folder(7, 0), folder(7, 0), "old", true},
		"its inode, with no birth time": {folder(7, 0), folder(7, 0), "new", false},
	} {
		t.Run(name, func(t *testing.T) {
			state := t.TempDir()
			old := filepath.Join(state, "old")
			first, _, _ := FindHome(state, old, c.was)
			if err := first.Claim(old, c.was); err != nil {
				t.Fatal(err)
			}
			second, found, err := FindHome(state, filepath.Join(state, c.path), c.is)
			if err != nil || found != c.found || (second.Dir == first.Dir) != c.found {
				t.Fatalf("found %v at %s (%v); the first is at %s", found, second.Dir, err, first.Dir)
			}
		})
	}
}

func TestASnapshotOfARootDoesNotTakeItsState(t *testing.T) {
	state, original, snapshot := t.TempDir(), t.TempDir(), t.TempDir()
	is, err := scan.Lstat(original)
	if err != nil {
		t.Fatal(err)
	}
	home, _, _ := FindHome(state, original, is)
	if err := home.Claim(original, is); err != nil {
		t.Fatal(err)
	}
	if other, found, _ := FindHome(state, snapshot, is); found || other.Dir == home.Dir {
		t.Fatal("the snapshot has the original's state")
	}
	if err := os.WriteFile(filepath.Join(home.Dir, rootFile), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	if again, found, _ := FindHome(state, original, is); !found || again.Dir != home.Dir {
		t.Fatal("a damaged note cost the root its state")
	}
}

// The sample must never be edited: it is what a released neaten wrote.
func TestFormat1StillOpens(t *testing.T) {
	home, found, err := FindHome("testdata/format1", "/home/me/Moved", scan.Identity{Inode: 0xb6073, Born: 1700000000000000000, Type: scan.Folder})
	if err != nil || !found || home.Root != "/home/me/Downloads" || home.Identity.Inode != 0xb6073 {
		t.Errorf("found %v: %+v, %v", found, home, err)
	}
}
