//go:build unix

package ui_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	pty "neaten/ui/internal/dev/ptytest"
	"neaten/ui/internal/sample"
)

// buriedMess has most of its space in subfolders, which the usual tidy leaves alone.
var buriedMess = append(slices.Clone(smallMess),
	sample.Entry{Path: "Old laptop/machines/windows.vdi", Size: 9e8, Age: 900 * day},
	sample.Entry{Path: "Old laptop/letter.odt", Size: 2e4, Age: 900 * day},
	sample.Entry{Path: "Site/package.json", Size: 100, Age: 2 * day},
	sample.Entry{Path: "Site/intro.mp4", Size: 5e7, Age: 2 * day},
)

func TestTrashingABuriedFileFromTheFilesView(t *testing.T) {
	h := newHome(t, buriedMess...)
	s := h.open()
	s.Press("F")
	s.See("─ Files ", "→ Images/", "project", "─ Chat ", "─ Trace ", "$0.00")
	s.Press("ll")
	s.See("Files › Old laptop/machines/")
	s.Press("dy", "hh")
	s.See("900 MB to trash")
	cursorOn(s, "Old laptop/")
	s.Press("jld")
	s.See("Refused: inside a project")
	s.Press("h")
	apply(s)
	s.See("─ Files ", "not 900 MB to trash")
	cursorOn(s, "Site/")
	h.holds("Tool-1.0.dmg", "Tool-1.2.dmg", "alps.jpg", "beach.jpg", "essay.pdf", "notes.xyz", "Old laptop/", "Old laptop/letter.odt", "Old laptop/machines/",
		"Site/", "Site/intro.mp4", "Site/package.json")
	s.Press("F")
	s.See("─ Plan ", "not ─ Files ")
}

func TestTheBiggestFilesAndTakingAProposalBack(t *testing.T) {
	s := newHome(t, buriedMess...).open()
	s.Press("B")
	s.See("Biggest files", "Site/intro.mp4")
	cursorOn(s, "windows.vdi")
	s.Press("e", "Machines", pty.Enter)
	s.See("→ Machines/")
	s.Press("u")
	s.See("not → Machines/")
	s.Press("gl")
	s.See("Files › Old laptop/machines/")
	s.Press(pty.Esc)
	s.See("─ Plan ")
}

func TestAFolderThatIsLeftAloneOpensInTheFilesView(t *testing.T) {
	s := newHome(t, buriedMess...).open()
	s.Press("/", "laptop", pty.Enter, "gj")
	cursorOn(s, "Old laptop/")
	s.Press("l")
	s.See("Files › Old laptop/", "machines/", "letter.odt")
}

func TestTheAfterViewIsWhatAnApplyLeadsTo(t *testing.T) {
	h := newHome(t, buriedMess...)
	library := filepath.Join(h.dir, "Papers")
	h.check(os.Mkdir(library, 0o755))
	s := h.open("--library", library)
	s.Press("A", "G")
	s.See("─ After ", "stays loose")
	cursorOn(s, "notes.xyz")
	s.Press("e", "~/Papers/Notes", pty.Enter)
	s.See("~/Papers/", "╰ Notes/", "not stays loose")
	s.Press("y", "gJJJ")
	cursorOn(s, "Old laptop/")
	s.Press("dy", "a")
	s.See("+2 items", "not Old laptop/ ", "4 items")
	apply(s)
	s.See("no row is pending or approved", "4 items", "not new,", "not ~/Papers/")
	h.holds("Documents/", "Documents/essay.pdf", "Images/", "Images/alps.jpg", "Images/beach.jpg", "Installers/", "Installers/Tool-1.2.dmg",
		"Site/", "Site/intro.mp4", "Site/package.json")
	_, err := os.Stat(filepath.Join(library, "Notes", "notes.xyz"))
	h.check(err)
}

func TestTheFilesViewFollowsTheDiskAndTheMouse(t *testing.T) {
	h := newHome(t, buriedMess...)
	s := h.open()
	s.Press("F")
	_, y := lineWith(s.See("─ Files "), "Site/")
	s.Press(pty.Click(70, y))
	cursorOn(s, "Site/")
	h.write(sample.Entry{Path: "huge.xyz", Size: 2e9, Age: 9 * day})
	s.See("2.0 GB")
	cursorOn(s, "Site/")
	s.Press(pty.Click(70, y+1))
	s.See("Files › Site/")
}

func TestThePreviewFollowsTheCursorOfEachViewAtEachSize(t *testing.T) {
	s := newHome(t, buriedMess...).open()
	s.Press("Fp")
	for _, size := range [][2]int{{80, 24}, {250, 70}, {60, 20}, {120, 40}} {
		s.Resize(size[0], size[1])
		s.Until("the new size", func(screen string) bool {
			return strings.Contains(strings.Split(screen+strings.Repeat("\n", size[1]), "\n")[size[1]-1], "$0.00")
		})
		s.Press("j")
		s.See("Preview: Site", "intro.mp4")
		s.Press("k")
		s.See("Preview: Old laptop")
	}
	s.Press("AG")
	s.See("Preview: notes.xyz")
	s.Press("p")
	s.See("not Preview")
}
