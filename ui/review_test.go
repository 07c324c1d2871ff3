//go:build unix

package ui_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	pty "neaten/ui/internal/dev/ptytest"
	"neaten/ui/internal/sample"
	"neaten/ui/internal/sample/demo"
)

func TestApproveRejectApplyUndoQuit(t *testing.T) {
	h := newHome(t, smallMess...)
	before := h.files()
	s := h.open()
	s.See("dry run: nothing has changed", "5 pending", "Space by age", "built-in", "free and offline", "stop: finished")
	goTo(s, "beach.jpg")
	s.Press("yn")
	s.See("✓ beach.jpg", "✗ alps.jpg", "1 approved", "1 rejected", "± Move to Images/")
	h.holds(before...)

	s.Press("x")
	s.See("Apply 1 row?", "1 item (3.0 MB)", "left for later: 3 rows")
	confirm(s, "apply")
	s.See("Applied", "Moved 1 item")
	h.holds("Images/", "Images/beach.jpg", "Tool-1.0.dmg", "Tool-1.2.dmg", "alps.jpg", "essay.pdf", "notes.xyz")

	s.Press("H")
	s.See("History", "1 moved", " → Images/", "moved   beach.jpg")
	s.Press("u")
	confirm(s, "undo")
	s.See("Undone", "Put back 1 item")
	h.holds(before...)
	s.Press(pty.Enter)
	s.See("· beach.jpg", "✗ alps.jpg")

	s.Press("q")
	if code := s.Exit(); code != 0 {
		t.Errorf("exit code %d", code)
	}
	s.Restored()
	s.See("Moved 1 item.", "Put back 1 item.", "not To undo")
}

func TestDemoTakesAFewKeys(t *testing.T) {
	h := newHome(t)
	h.check(demo.Write(h.root, time.Now()))
	s := h.start(pty.Options{Width: 120, Height: 40})
	screen := s.See("Space by kind", "stop: finished")
	// One key for all safe rows, one for each group of trash, and two to apply.
	groups := strings.Count(s.See("▸ · Trash: old installers"), "Trash: ")
	keys := "a" + strings.Repeat("y", groups) + "x"
	if len(keys)+1 >= 40 || !strings.Contains(screen, "pending") {
		t.Fatalf("%d keys for\n%s", len(keys)+1, screen)
	}
	s.Press(keys)
	// All that is left is the newest versions of the old installers, which bulk keys pass over.
	s.See("Apply ", "left for later: 4 rows", "not but blocked")
	confirm(s, "apply")
	s.See("Moved ", "Trashed ", "in the trash, P removes it")
	s.Press(pty.Enter)
	s.See("Not approved for the trash: ", "3 other files")
}

func TestPromise1PasteAndTypeAheadConfirmNothing(t *testing.T) {
	h := newHome(t, smallMess...)
	before := h.files()
	s := h.open()
	s.Press(pty.Paste("ax\r"))
	s.See("A paste is not taken as keys", "5 pending")
	s.Press("ax", pty.Enter, pty.Enter)
	s.See("Apply 5 rows?", "too quick: press enter again", "enter apply")
	s.Press(pty.Paste("\r"))
	s.Press("n")
	s.See("not Apply 5 rows?", "5 approved", "dry run")
	h.holds(before...)
}

func TestFilterRangeSortAndTakeBack(t *testing.T) {
	s := newHome(t, smallMess...).open()
	s.Press("/*.jpg >1y", pty.Enter, "a")
	s.See("1 shown", "✓ alps.jpg", "not beach.jpg", "1 approved")
	s.Press("u")
	s.See("· alps.jpg", "5 pending")
	s.Press("/ >lots", pty.Enter)
	s.See("is not a size or an age", "keep the filter")
	s.Press(pty.Esc)
	s.See("beach.jpg")

	goTo(s, "beach.jpg")
	s.Press("s")
	screen := s.See("oldest first")
	cursorOn(s, "beach.jpg")
	_, alps := lineWith(screen, "alps.jpg")
	if _, beach := lineWith(screen, "beach.jpg"); alps > beach {
		t.Errorf("the older file is not first:\n%s", screen)
	}
	s.Press("vjj")
	s.See("3 lines in the range")
	s.Press("n")
	s.See("✗ beach.jpg", "✗ essay.pdf", "· alps.jpg", "2 rejected")
	s.Press("u")
	s.See("5 pending")
	s.Press("g ")
	s.See("✓ Trash: old installers", "✓ Tool-1.0.dmg")
	s.Press("g ")
	s.See("· Tool-1.0.dmg", "5 pending")
}

func TestCorrections(t *testing.T) {
	h := newHome(t, append(slices.Clone(smallMess), sample.Entry{Path: "Travel/alps.jpg", Size: 77, Age: 9 * day}, sample.Entry{Path: "id_rsa", Size: 400, Age: 9 * day})...)
	s := h.open()
	goTo(s, "essay.pdf")
	s.Press("e../out", pty.Enter)
	s.See("cannot leave this folder")
	s.Press(pty.CtrlU, "tr", pty.Tab)
	s.See("→ Travel/")
	s.Press("2025", pty.Enter)
	s.See("Move to Travel/2025/", "not Move to Documents/")
	cursorOn(s, "essay.pdf")

	s.Press("/images", pty.Enter, "ge")
	s.See("Rename or merge: 2 items")
	s.Press("Travel", pty.Enter)
	s.See("Proposed 2 rows")
	s.Press(pty.Esc)
	s.See("Move to Travel/ ", "not Move to Images/", "! alps.jpg")
	goTo(s, "alps.jpg")
	s.See("b keeps both")
	s.Press("b")
	s.See("alps.jpg → Travel/alps (2).jpg")

	goTo(s, "id_rsa")
	s.Press("d")
	s.See("Refused: ", "not as requested")
	goTo(s, "notes.xyz")
	s.Press("d")
	s.See("Trash: as requested", "notes.xyz → Trash")
	s.Press("ya")
	s.See("not pending")
	apply(s)
	h.holds("Installers/", "Installers/Tool-1.2.dmg", "Travel/", "Travel/2025/", "Travel/2025/essay.pdf", "Travel/alps (2).jpg", "Travel/alps.jpg", "Travel/beach.jpg", "id_rsa")
}

func TestDetailShowsASetAndTheEvidence(t *testing.T) {
	s := newHome(t, append(slices.Clone(smallMess), sample.Entry{Path: "IMG_1.HEIC", Size: 900, Age: day}, sample.Entry{Path: "IMG_1.AAE", Size: 90, Age: day})...).open()
	s.Press("j")
	s.See("Tool-1.0.dmg → Trash", "stays: Tool-1.2.dmg")
	goTo(s, "IMG_1.HEIC")
	s.See("IMG_1.HEIC +1", "With IMG_1.AAE")
	s.Press(pty.Enter)
	s.See("~/Downloads/IMG_1.HEIC", "IMG_1.AAE → Images/IMG_1.AAE")
}

func TestComingBackAfterAKill(t *testing.T) {
	h := newHome(t, smallMess...)
	s := h.open()
	goTo(s, "beach.jpg")
	s.Press("yn")
	s.See("1 approved", "1 rejected")
	s.Signal(syscall.SIGKILL)
	s.Exit()
	h.check(os.Remove(filepath.Join(h.root, "essay.pdf")))
	h.write(sample.Entry{Path: "song.mp3", Size: 5000, Age: day})

	s = h.open()
	s.See("✓ beach.jpg", "✗ alps.jpg", "· song.mp3", "not essay.pdf")
	s.Press("q")
	s.Exit()
	s.See("Nothing in ~/Downloads has changed.", "1 approved and 3 pending")
	if out, err := h.command("apply", h.root, "--yes").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	h.holds("Images/", "Images/beach.jpg", "Tool-1.0.dmg", "Tool-1.2.dmg", "alps.jpg", "notes.xyz", "song.mp3")
}

func TestFilesComeAndGoUnderTheCursor(t *testing.T) {
	h := newHome(t, smallMess...)
	s := h.open()
	goTo(s, "alps.jpg")
	h.write(sample.Entry{Path: "huge.mkv", Size: 90e6, Age: day}, sample.Entry{Path: "wide.jpg", Size: 9e6, Age: day})
	h.check(os.Remove(filepath.Join(h.root, "essay.pdf")))
	s.See("wide.jpg", "Move to Video/", "not essay.pdf")
	cursorOn(s, "alps.jpg")
}

func TestCompareFindsDuplicatesUnderAnyName(t *testing.T) {
	s := newHome(t, append(slices.Clone(smallMess), sample.Entry{Path: "other name.pdf", Size: 1e6, CopyOf: "essay.pdf", Age: 3 * day})...).open()
	s.See("not Trash: duplicates")
	s.Press("c")
	s.See("Trash: duplicates", "1 exact duplicate")
}

func TestOpenShowsDocumentsAndRunsNothing(t *testing.T) {
	h := newHome(t, smallMess...)
	h.check(os.Mkdir(h.dir+"/bin", 0o755))
	for _, opener := range []string{"xdg-open", "open"} {
		h.check(os.WriteFile(h.dir+"/bin/"+opener, []byte("#!/bin/sh\necho \"$TERM $1\" >> \"$HOME/opened\"\n"), 0o755))
	}
	s := h.open()
	opened := ""
	for _, c := range [][2]string{{"essay.pdf", "/essay.pdf"}, {"Tool-1.0.dmg", ""}} {
		goTo(s, c[0])
		s.Press("o")
		opened += "xterm-256color " + h.root + c[1] + "\n"
		s.Until("the opener to get "+opened, func(string) bool {
			got, _ := os.ReadFile(h.dir + "/opened")
			return string(got) == opened
		})
	}
}

func TestMouse(t *testing.T) {
	s := newHome(t, smallMess...).open()
	_, y := lineWith(s.Screen(), "alps.jpg")
	s.Press(pty.Click(70, y))
	cursorOn(s, "alps.jpg")
	s.Press(pty.Click(52, y))
	s.See("✓ alps.jpg")
	s.Press(pty.Click(70, y-2))
	s.See("▸ ± Move to Images/", "not ✓ alps.jpg")
	s.Press(pty.WheelDown(70, y))
	cursorOn(s, "Move to Installers/")
	s.Press(pty.Click(5, 5))
	s.See("ask for a change")
}
