//go:build unix

package ui_test

import (
	"testing"

	pty "neaten/ui/internal/dev/ptytest"
	"neaten/ui/internal/sample"
)

func TestEnterAcceptsTheNearestReadingAndOpensAnOfferedRule(t *testing.T) {
	h := newHome(t, append(courseMess(), sample.Entry{Path: "Uni work/old.txt", Size: 5, Age: day})...)
	s := h.open()
	s.Press(pty.Tab, "delete the boring math201 files", pty.Enter)
	s.See("Nothing proposed", "Nearest reading", "3 items", "press enter to accept")
	s.Press(pty.Enter)
	s.See("I propose to trash 3 items")

	s.Press("always put math201 files in un")
	s.See("in uni work", "complete")
	s.Press(pty.Tab, pty.Enter)
	s.See("Move to Uni work/", "press enter to see the rule")
	s.Press(pty.Enter)
	s.See("New rule", "*math201*", "Matches 3 items")
	s.Press(pty.Enter)
	s.See("No row changed")
	h.rulesEndWith("to = \"Uni work\"\n")
}
