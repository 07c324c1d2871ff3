package tools

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"neaten/sandbox/plan"
)

func (h *home) wantText(text string, parts ...string) {
	h.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			h.t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestAModelSeesALibrarysFoldersAndCanFileInThem(t *testing.T) {
	h := newHome(t, Options{}, "~/Documents/Uni/CS229/a.pdf", "~/Documents/Uni/Maths/Algebra/b.pdf", "~/Documents/Many/{1..300}/c.pdf",
		"~/margarethe's things/Knitting/d.pdf", "menu.pdf", "socks.pdf")
	h.wantText(h.do("list_directory", `{}`), `libraries: "~/Documents", "~/[user]'s things"`, `folders in "~/Documents": "Many", "Uni"`)
	h.wantText(h.do("list_directory", `{"path":"~/Documents/uni"}`), `"~/Documents/Uni/CS229"`, `"~/Documents/Uni/Maths" (1 folder)`)
	h.wantText(h.do("list_directory", `{"path":"~/Documents/Many"}`), "300 folders", "more: offset=")
	h.wantText(h.do("list_directory", `{"path":"~/Documents/Many","offset":299}`), `"~/Documents/Many/99"`)
	h.wantText(h.do("move_files", `{"folder":"~/Documents/Uni","match":"menu*","reason":"r"}`), `move to "~/Documents/Uni"`)
	h.do("move_files", `{"folder":"~/[user]'s things/Knitting","match":"socks*","reason":"r"}`)
	h.wantRow("menu.pdf", "~/Documents/Uni", "")
	h.wantRow("socks.pdf", "~/margarethe's things/Knitting", "")
	h.wantText(h.Scrub("put it in "+filepath.Join(h.dir, "Documents")), "put it in ~/Documents")
}

func TestPromise7NoFileOfALibraryReachesAModel(t *testing.T) {
	// Every name that must stay hidden has the word "wombat".
	h := newHome(t, Options{},
		"~/Documents/wombat.pdf", "~/Documents/Uni/cs229-ps{1..4} wombat.pdf", "~/Documents/Uni/Wombat.app/Contents/a", "~/Documents/Uni/.wombat/a",
		"~/Documents/Uni/Wombat-Dateien/a.css", "~/Documents/Uni/Wombat-Dateien/wombat/a.css", "~/Documents/Uni/Wombat.html",
		"~/Documents/Uni/Code/go.mod", "~/Documents/Uni/Code/wombat/a.go", "~/Documents/Uni/Ignored/wombat/a", "~/Documents/Uni/passport-wombat.jpg",
		"~/Documents/Tax wombat/Wombat Ltd/quokka-survey-{1..4}.pdf", "~/Documents/Uni/syllabus.pdf", "~/Documents/Uni/clash.pdf/a",
		"cs229-ps5.pdf", "quokka-survey-5.pdf", "syllabus.pdf", "clash.pdf", "wombat invoice {1..30}.pdf")
	var seen strings.Builder
	ask := func(tool, args string) { seen.WriteString(h.call(tool, args).Text + "\n") }
	askAll := func() {
		for _, path := range []string{"", "~/Documents", "~/Documents/Uni", "~/Documents/Uni/Code", "~/Documents/Tax wombat", "~/Documents/Uni/Wombat-Dateien"} {
			for _, tool := range []string{"list_directory", "analyze_directory", "suggest_deletions"} {
				ask(tool, fmt.Sprintf(`{"path":%q}`, path))
			}
			ask("list_directory", fmt.Sprintf(`{"path":%q,"match":"*.pdf"}`, path))
			ask("find_old_files", fmt.Sprintf(`{"path":%q,"days":1}`, path))
		}
		ask("review_plan", `{}`)
		ask("review_plan", `{"match":"*"}`)
		ask("list_directory", `{"view":"names"}`)
		seen.WriteString(h.Decisions())
	}
	askAll()
	ask("delete_files", `{"category":"duplicates","match":"syllabus*","reason":"r"}`)
	ask("move_files", `{"folder":"~/Documents/Uni","match":"clash*","reason":"r"}`)
	ask("move_files", `{"folder":"auto","match":"*","reason":"r"}`)
	ask("move_files", `{"folder":"~/Documents/wombat.pdf/a","match":"cs229*","reason":"r"}`)
	h.wantRow("syllabus.pdf", "trash", "~/Documents/Uni/syllabus.pdf")
	h.wantRow("wombat invoice 1.pdf", "Documents/Invoices", "")
	filed, hidden := h.wantRow("cs229-ps5.pdf", "~/Documents/Uni", "wombat"), h.wantRow("quokka-survey-5.pdf", "~/Documents/Tax wombat/Wombat Ltd", "")
	askAll()
	h.rows.Decide([]int{filed.ID, hidden.ID}, plan.Rejected)
	askAll()
	ask("withdraw_rows", `{"match":"*"}`)
	seen.WriteString(h.Scrub("beside ~/Documents/Uni/passport-wombat.jpg"))

	for line := range strings.Lines(strings.ToLower(seen.String())) {
		if strings.Contains(line, "wombat") || strings.Contains(line, "margarethe") || strings.Contains(line, "uni/syllabus") {
			t.Errorf("a model saw %q", line)
		}
	}
	h.wantText(seen.String(), `move to "~/Documents/Uni"`, `move to "~/Documents/[personal: tax]/[personal: tax]"`, "The person rejected", "1 blocked")
}

func TestPromise7NoNumberOfASensitiveNameBecomesAFolder(t *testing.T) {
	h := newHome(t, Options{}, "~/Documents/Uni/S1/Acme fees invoice {1..4} s1.pdf", "Acme fees invoice 5 s2.pdf", "Acme fees invoice 6 s87654321.pdf")
	h.tidyAll()
	h.wantRow("Acme fees invoice 5 s2.pdf", "~/Documents/Uni/S2", "")
	h.wantRow("Acme fees invoice 6 s87654321.pdf", "~/Documents/Uni", "")
}

func TestALibraryOutsideTheHomeIsTheOnlyAbsolutePathThatAModelSees(t *testing.T) {
	h := newHome(t, Options{}, "menu.pdf")
	library := t.TempDir()
	h.allow(library)
	name := filepath.ToSlash(library)
	if got := h.Scrub("to " + name + "/Uni, not " + name + "/../other/place"); got != "to "+name+"/Uni, not [a path outside the folder]" {
		t.Errorf("the request became %q", got)
	}
}
