//go:build unix

package ui_test

import (
	"slices"
	"strings"
	"testing"

	"neaten/ui/internal/sample"
)

func TestMarkingAFileAsNotSensitive(t *testing.T) {
	h := newHome(t, append(slices.Clone(smallMess), sample.Entry{Path: "tax law.pdf", Size: 9e8, Age: 90 * day})...)
	s := h.open()
	goTo(s, "law")
	s.Press("d")
	s.See(`Refused: protected by "tax" in tax law.pdf; m `)
	s.Press("m")
	s.See("Mark as not sensitive?", `because of "tax" in its`)
	confirm(s, "mark it")
	s.See("Marked as not sensitive")
	s.Press("dy", "F")
	cursorOn(s, "tax law.pdf")
	s.Press("m")
	confirm(s, "protect it")
	s.See("Blocked: protected (personal: tax)")
	s.Press("m")
	confirm(s, "mark it")
	s.See("not Blocked")
	s.Press("q")
	s.Exit()

	if out, err := h.command("apply", h.root, "--yes").CombinedOutput(); err != nil || slices.Contains(h.files(), "tax law.pdf") {
		t.Fatalf("%v: %s", err, out)
	}
	h.write(sample.Entry{Path: "tax law.pdf", Size: 9e8, Age: 90 * day})
	out, _ := h.command("plan", h.root, "--ask", "delete *law.pdf").CombinedOutput()
	if !strings.Contains(string(out), `"tax" in `) {
		t.Errorf("another file of the same name is not refused for its word:\n%s", out)
	}
}
