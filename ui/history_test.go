//go:build unix

package ui_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	pty "neaten/ui/internal/dev/ptytest"
	"neaten/ui/internal/sample"
)

func TestOneFileComesBackThroughAMoveAndATrashing(t *testing.T) {
	h := newHome(t, smallMess...)
	s := h.open()
	s.Press("a")
	apply(s)
	s.Press(pty.Tab, "delete *.pdf in Documents", pty.Enter)
	s.See("Trash: as requested", "not working")
	s.Press(pty.Esc)
	s.See("tab to type")
	s.Press("gy")
	apply(s)

	h.write(sample.Entry{Path: "essay.pdf", Size: 777, Age: day})
	s.See("1 new row")
	s.Press("a")
	apply(s)

	// The newest result is another file of the same name, which goes back alone.
	s.Press("H/essay", pty.Enter)
	s.See("3 found", "trashed Documents/essay.pdf", "Now at Documents/essay.pdf")
	s.Press("u")
	s.See("Undo 1 row?")
	confirm(s, "undo")
	s.See("Undone")
	h.check(os.Remove(h.root + "/essay.pdf"))
	s.Press("H/essay", pty.Enter)
	s.See("3 found")
	s.Press("G")
	s.See("Now in the trash")
	s.Press("u")
	s.See("Undo 2 rows?")
	confirm(s, "undo")
	s.See("Undone")
	h.holds("Images/", "Images/alps.jpg", "Images/beach.jpg", "Installers/", "Installers/Tool-1.2.dmg", "essay.pdf", "notes.xyz")
}

func TestARowTakenBackCountsAsRejected(t *testing.T) {
	h := newHome(t, smallMess...)
	s := h.open()
	s.Press("/*.jpg", pty.Enter, "a")
	apply(s)
	s.Press("Hj")
	s.See("Now at Images/alps.jpg")
	s.Press("u")
	s.See("Undo 1 row?", "│ alps.jpg ", " ← Images/")
	confirm(s, "undo")
	s.See("Put back 1 item")
	s.Press("q")
	s.Exit()
	s.See("To undo: neaten undo ~/Downloads --run ")
	h.holds("Images/", "Images/beach.jpg", "Tool-1.0.dmg", "Tool-1.2.dmg", "alps.jpg", "essay.pdf", "notes.xyz")
	h.open().See("3 pending", "not · alps.jpg")
}

func TestPromise4OnlyATypedWordPurges(t *testing.T) {
	h := newHome(t, smallMess...)
	// The old installer is the only file of its size, wherever this system's trash is.
	trashed := func(want int) {
		t.Helper()
		found := 0
		h.check(filepath.Walk(h.dir, func(_ string, info fs.FileInfo, err error) error {
			if err == nil && info.Size() == smallMess[0].Size {
				found++
			}
			return nil
		}))
		if found != want {
			t.Fatalf("%d copies of the installer are left, want %d", found, want)
		}
	}
	s := h.open()
	s.Press("P")
	s.See("nothing from this folder in the trash")
	s.Press("y")
	apply(s)
	s.See("9.0 MB in the trash, P removes it", "not freed")
	s.Press("P")
	s.See("Purge 1 item?", "cannot be undone", "up to 9.0 MB", "enter remove for good", "Tool-1.0.dmg")
	s.Press(pty.Enter, "y", pty.Enter, pty.CtrlU, pty.Paste("purge"), pty.Enter)
	s.See("Type purge to go on")
	trashed(1)
	s.Press("purge", pty.Enter)
	s.See("Purged", "freed up to 9.0 MB", "not P removes it")
	trashed(0)
}

func TestPurgeSkipsALastCopyUnlessItIsConfirmedByItself(t *testing.T) {
	h := newHome(t, sample.Entry{Path: "r.pdf", Size: 5000, Age: 9 * day}, sample.Entry{Path: "r (1).pdf", Size: 5000, CopyOf: "r.pdf", Age: 8 * day}, smallMess[5])
	s := h.open()
	s.See("Trash: duplicates")
	s.Press("y")
	apply(s)
	h.check(os.Remove(h.root + "/r.pdf"))
	purge := func(answer string) {
		s.Press("P")
		s.See("Purge 1 item?", "last copy?", "enter remove for good")
		s.Press("purge", pty.Enter)
		s.See("r (1).pdf may be the last copy", "y remove for good")
		s.Press(answer)
	}
	purge("n")
	s.See("Skipped 1", "r (1).pdf: ", "5.0 kB in the trash")
	s.Press(pty.Enter)
	purge("y")
	s.See("Removed 1 item for good", "not in the trash, P")
}
