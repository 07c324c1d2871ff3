//go:build unix

package ui_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	pty "neaten/ui/internal/dev/ptytest"
	"neaten/ui/internal/sample"
)

// withFiledDocuments is a home whose Documents has two courses, and whose Downloads has a file of one of them.
func withFiledDocuments(t *testing.T, more ...sample.Entry) *home {
	h := newHome(t, slices.Concat(smallMess, more, []sample.Entry{{Path: "cs229-ps9.pdf", Size: 900, Age: 3 * day}})...)
	var filed []sample.Entry
	for i := range 8 {
		filed = append(filed, sample.Entry{Path: fmt.Sprintf("Uni/CS229/cs229-ps%d.pdf", i+1), Size: int64(100 + i), Age: 90 * day},
			sample.Entry{Path: fmt.Sprintf("Uni/Algebra/algebra sheet %d.pdf", i+1), Size: int64(200 + i), Age: 90 * day})
	}
	h.check(os.Mkdir(h.dir+"/Documents", 0o755))
	h.check(sample.Write(h.dir+"/Documents", filed, time.Now()))
	return h
}

func (h *home) hasFiled(paths ...string) {
	h.t.Helper()
	for _, path := range paths {
		_, err := os.Stat(filepath.Join(h.dir, path))
		h.check(err)
	}
}

func TestAllowingALibraryFilesWhatIsLikeItsFiles(t *testing.T) {
	h := withFiledDocuments(t)
	s := h.open()
	s.See("In the plan, L files", "In the plan, A shows")
	s.Press("L")
	s.See("[ ] ~/Documents")
	s.Press(" ")
	s.See("[✓] ~/Documents", "16 files")
	s.Press(pty.Esc)
	s.See("Move to ~/Documents/Uni/CS229/", "proposed again")
	goTo(s, "cs229-ps9")
	s.See("files there", "1 ~/Documents/Uni/CS229/")
	s.Press("yx")
	s.See("1 item (900 B) out of this folder, to ~/Documents")
	confirm(s, "apply")
	s.See("Applied")
	h.hasFiled("Documents/Uni/CS229/cs229-ps9.pdf")
	s.Press(pty.Enter, "q")
	s.Exit()
	h.open().See("not In the plan, L files")
}

func TestSearchingRepeatingAndSuggestedFolders(t *testing.T) {
	h := withFiledDocuments(t)
	s := h.open("--library", h.dir+"/Documents")
	goTo(s, "essay.pdf")
	s.Press("e", "ualgb")
	s.See("│   ~/Documents/Uni/Algebra/", "not │   Installers/")
	s.Press(pty.Tab, pty.Enter)
	s.See("essay.pdf → ~/Documents/Uni/Algebra/")
	goTo(s, "cs229-ps9")
	s.Press(".")
	s.See("cs229-ps9.pdf → ~/Documents/Uni/Algebra/")
	s.Press("1")
	s.See("cs229-ps9.pdf → ~/Documents/Uni/CS229/")
	s.Press("u")
	s.See("Took back the correction of cs229-ps9.pdf", "cs229-ps9.pdf → ~/Documents/Uni/Algebra/")
}

func TestPromise2AFolderOutsideIsUsedOnlyOnceItIsAllowed(t *testing.T) {
	h := newHome(t, smallMess...)
	h.check(os.Mkdir(h.dir+"/Work", 0o755))
	s := h.open()
	goTo(s, "essay.pdf")
	s.Press("e~/Work/2026", pty.Enter)
	s.See("Allow ~/Work as a library?")
	s.Press(pty.Esc)
	s.See("in none of its libraries", "not as a library?")
	if saved, _ := os.ReadFile(h.dir + "/config/neaten/config.toml"); strings.Contains(string(saved), "Work") {
		t.Fatalf("config.toml holds %q", saved)
	}
	s.Press(pty.Enter)
	confirm(s, "allow")
	s.See("essay.pdf → ~/Work/2026/", "not enter propose")
	s.Press("y")
	apply(s)
	h.hasFiled("Work/2026/essay.pdf")
}

func TestSimilarRowsAreMovedTogetherAndNamed(t *testing.T) {
	h := newHome(t, append(slices.Clone(smallMess), sample.Entry{Path: "lisbon map.pdf", Size: 50, Age: day}, sample.Entry{Path: "Lisbon tram.jpg", Size: 60, Age: day})...)
	s := h.open()
	goTo(s, "lisbon map")
	s.Press("*")
	s.See("2 items named lisbon", "not essay.pdf")
	s.Press("eTrips/New", pty.Enter)
	s.See("essay.pdf")
	cursorOn(s, "Move to Trips/New/")
	s.Press("eLisbon", pty.Enter)
	cursorOn(s, "Move to Trips/Lisbon/")
	s.Press("y")
	apply(s)
	h.hasFiled("Downloads/Trips/Lisbon/lisbon map.pdf", "Downloads/Trips/Lisbon/Lisbon tram.jpg")
}

func TestDProposesWhatIsBuried(t *testing.T) {
	s := newHome(t, append(slices.Clone(smallMess), sample.Entry{Path: "old laptop/stuff/ubuntu.iso", Size: 900e6, Age: 900 * day})...).open()
	s.See("In the plan, D looks deeper", "900 MB")
	s.Press("D")
	s.See("› free up as much space", "I propose to trash")
	goTo(s, "ubuntu.iso")
	s.See("ubuntu.iso → Trash")
}

func TestYCopiesThePathThroughTheTerminal(t *testing.T) {
	h := newHome(t, append(slices.Clone(smallMess), sample.Entry{Path: "odd\nname\x1b.pdf", Size: 5, Age: day})...)
	s := h.open()
	for name, want := range map[string]string{"essay.pdf": h.root + "/essay.pdf", "odd": "$'" + h.root + `/odd\nname\x1b.pdf'`} {
		goTo(s, name)
		s.Press("Y")
		s.See("Copied ")
		s.Until("the clipboard to get "+want, func(string) bool {
			return strings.Contains(s.Output(), "\x1b]52;c;"+base64.StdEncoding.EncodeToString([]byte(want)))
		})
	}
}
