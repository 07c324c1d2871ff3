package tools

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"neaten/sandbox/plan"
)

// idBefore finds the id that a result gives to a quoted name.
func (f *fixture) idBefore(quoted, text string) string {
	f.t.Helper()
	found := regexp.MustCompile(`([fg]\d+) ` + regexp.QuoteMeta(quoted)).FindStringSubmatch(text)
	if found == nil {
		f.t.Fatalf("no id for %s in:\n%s", quoted, text)
	}
	return found[1]
}

func TestAFamilysIDSelectsJustTheFilesThatWereShown(t *testing.T) {
	f := newFixture(t, Options{}, "Rplot.tiff", "Rplot01.tiff", "Rplot02.tiff", "menu.pdf")
	names := func() string { return f.do("list_directory", `{"view":"names"}`) }
	id := f.idBefore(`"Rplot.tiff" ×3`, names())
	f.write("other.txt")
	if again := f.idBefore(`"Rplot.tiff" ×3`, names()); again != id {
		t.Errorf("%s became %s", id, again)
	}
	must(t, os.Rename(f.root.Abs("Rplot02.tiff"), f.root.Abs("kept.tiff")))
	f.write("Rplot02.tiff", "Rplot03.tiff")
	if grown := f.idBefore(`"Rplot.tiff" ×4`, names()); grown == id {
		t.Errorf("%s now stands for other files", id)
	}
	if result := f.call("move_files", `{"folder":"X","reason":"r","ids":["f`+id[1:]+`"]}`); !result.Failed {
		t.Errorf("a mistaken letter selected: %s", result.Text)
	}
	f.do("move_files", `{"folder":"Plots","reason":"r","ids":["`+id+`"]}`)
	f.do("move_files", `{"folder":"Rest","reason":"r","match":"Rplot*","except":["`+id+`"]}`)
	f.want("Rplot.tiff>Plots", "Rplot01.tiff>Plots", "Rplot02.tiff>Rest", "Rplot03.tiff>Rest")
}

func TestTheNamesViewHasNoSizesOrDates(t *testing.T) {
	f := newFixture(t, Options{}, "Old/a.txt", "old-menu.pdf")
	if text := f.do("list_directory", `{"view":"names"}`); !strings.HasSuffix(text, `folders: f1 "Old/"`+"\n"+`f2 "old-menu.pdf"`) {
		t.Errorf("the listing is:\n%s", text)
	}
}

func TestTheNamesViewShowsWhatATidyHasFound(t *testing.T) {
	h := newHome(t, Options{}, "~/Documents/Uni/CS229/cs229-ps{1..4}.pdf", "cs229-ps{5..6}.pdf", "menu.pdf")
	text := h.do("list_directory", `{"view":"names"}`)
	h.wantText(text, `folders in "~/Documents": "Uni"`)
	h.do("move_files", `{"folder":"Course","reason":"r","ids":["`+h.idBefore(`"~/Documents/Uni/CS229" ×2`, text)+`"]}`)
	h.want("cs229-ps5.pdf>Course", "cs229-ps6.pdf>Course")
}

func TestPagingSkipsNothingWhenRowsAreAddedInBetween(t *testing.T) {
	for _, view := range []string{"items", "names"} {
		f := newFixture(t, Options{}, unlikeNames(120)...)
		for offset := []string{"", "0"}; offset != nil; {
			args := fmt.Sprintf(`{"view":%q,"unplanned":true,"offset":%s}`, view, offset[1])
			result := f.Call(t.Context(), Call{Name: "list_directory", Args: args, Limit: 600})
			for _, id := range regexp.MustCompile(`(?m)^f\d+`).FindAllString(result.Text, -1) {
				f.do("move_files", `{"folder":"X","reason":"r","ids":["`+id+`"]}`)
			}
			offset = regexp.MustCompile(`offset=(\d+)$`).FindStringSubmatch(result.Next)
		}
		if rows, _ := f.rows.Rows(); len(rows) != 120 {
			t.Errorf("the view %s reached %d files", view, len(rows))
		}
	}
}

func TestAListOfUnplannedItemsTellsOfThoseThatOnlyATidyMoves(t *testing.T) {
	f := newFixture(t, Options{}, "apples.pdf", "pears.pdf", "plums.pdf")
	f.do("move_files", `{"folder":"auto","reason":"r","match":"*"}`)
	f.do("move_files", `{"folder":"Stones","reason":"r","match":"plums.pdf"}`)
	for _, view := range []string{"items", "names"} {
		result := f.Call(t.Context(), Call{Name: "list_directory", Args: fmt.Sprintf(`{"view":%q,"unplanned":true}`, view)})
		if !strings.Contains(result.Text, "left out: 2 items with only a tidy's move") {
			t.Errorf("the view %s says:\n%s", view, result.Text)
		}
	}
}

func TestPagingThePlanSkipsNothingWhenRowsChangeInBetween(t *testing.T) {
	for _, args := range []string{`{"offset":%s}`, `{"status":"pending","offset":%s}`} {
		f, seen := newFixture(t, Options{}, unlikeNames(40)...), map[string]bool{}
		for i, name := range unlikeNames(40) {
			f.do("move_files", fmt.Sprintf(`{"folder":"To%d","reason":"r","match":%q}`, i, name))
		}
		for offset := []string{"", "0"}; offset != nil; {
			result := f.Call(t.Context(), Call{Name: "review_plan", Args: fmt.Sprintf(args, offset[1]), Limit: 400})
			for _, folder := range regexp.MustCompile(`To\d+`).FindAllString(result.Text, -1) {
				seen[folder] = true
				f.do("withdraw_rows", `{"folder":"`+folder+`"}`)
			}
			offset = regexp.MustCompile(`offset=(\d+)$`).FindStringSubmatch(result.Next)
		}
		if len(seen) != 40 {
			t.Errorf("%s reached %d folders", args, len(seen))
		}
	}
}

func TestAListShortensToTheNamesThatHaveNoRow(t *testing.T) {
	f := newFixture(t, Options{}, unlikeNames(60)...)
	result := f.Call(t.Context(), Call{Name: "list_directory", Args: `{"view":"names"}`, Limit: 600})
	f.do("move_files", `{"folder":"X","reason":"r","match":"paper a[a-c].pdf"}`)
	if text := result.Outstanding(); strings.Contains(text, "paper ab") || !strings.Contains(text, "paper ad") ||
		!strings.HasSuffix(text, "[3 lines left out: these have rows now]\n"+result.Next) || result.Next == "" {
		t.Errorf("it became:\n%s", text)
	}
}

func TestASearchReachesSubfoldersOnlyWhenAsked(t *testing.T) {
	f := newFixture(t, Options{}, "trip.pdf", "a.txt", "Old/trip 1.pdf", "Old/b.txt", "Old/Deep/trip 2.pdf", "Trips/c.txt",
		"proj/.git/HEAD", "proj/trip.pdf", "page.html", "page_files/trip.pdf")
	text := f.do("list_directory", `{"match":"*trip*"}`)
	if !strings.Contains(text, `2 more match in subfolders; to include them write match "**/*trip*"`) || !strings.Contains(text, "1 more match among folders") {
		t.Errorf("the listing is:\n%s", text)
	}
	f.do("move_files", `{"folder":"X","reason":"r","match":["**/trip*.pdf","*.txt"]}`)
	f.want("trip.pdf>X", "a.txt>X", "Old/trip 1.pdf>X", "Old/Deep/trip 2.pdf>X")
}

func TestAGuessedGlobGivesRowsToCheckAndShowsWhatItCaught(t *testing.T) {
	f := newFixture(t, Options{}, "art history a.pdf", "art history b.pdf", "art history c.pdf", "art history d.pdf", "art history e.pdf", "party.jpg", "chart.png")
	f.do("list_directory", `{"match":"art history a*"}`)
	if text := f.do("move_files", `{"folder":"Art","reason":"r","match":["*art*","*.png"]}`); !strings.Contains(text, `"party.jpg"`) {
		t.Errorf("the result is:\n%s", text)
	}
	if f.rowOf("party.jpg").Confidence != plan.Check || f.rowOf("art history a.pdf").Confidence != plan.Safe || f.rowOf("chart.png").Confidence != plan.Safe {
		t.Error("only an unread name that no other glob fits is to be checked")
	}
}

func TestAClassIsAKindAndTheModelSeesItsOwnFolders(t *testing.T) {
	f := newFixture(t, Options{}, "old-invoice-zebra.pdf", "passport.jpg", "old-a.pdf", "old-b.png")
	for _, folder := range []string{"Finance", "Invoices"} {
		text := f.do("move_files", `{"folder":"`+folder+`/{year}","reason":"r","kind":"invoices"}`)
		if !strings.Contains(text, `move to "`+folder+`/2020"`) {
			t.Errorf("the result is:\n%s", text)
		}
	}
	f.do("move_files", `{"folder":"X","reason":"r","kind":"documents","except":"invoices"}`)
	f.want("old-invoice-zebra.pdf>Invoices/2020", "old-a.pdf>X")
	if result := f.call("list_directory", `{"kind":"zebra"}`); !result.Failed || !strings.Contains(result.Text, "identity, invoice") {
		t.Errorf("result = %+v", result)
	}
}

func TestReviewGivesEachRowsReason(t *testing.T) {
	f := newFixture(t, Options{}, "old.zip", "a.pdf", "b.xyz")
	f.do("delete_files", `{"reason":"r","category":"archives"}`)
	f.do("move_files", `{"folder":"X","reason":"for the course","match":"a.pdf"}`)
	f.rows.Decide([]int{f.rowOf("a.pdf").ID}, plan.Rejected)
	for args, want := range map[string]string{
		`{"match":"*.zip"}`:     `"old.zip" trash archives, check, pending: "archive, untouched`,
		`{"status":"rejected"}`: `1 row matched` + "\n" + f.item("a.pdf").ID() + ` "a.pdf" move to "X", safe, rejected: "for the course"`,
		`{"match":"b.*"}`:       "left alone: unknown type ×1",
	} {
		if text := f.do("review_plan", args); !strings.Contains(text, want) {
			t.Errorf("%s: want %s in:\n%s", args, want, text)
		}
	}
}

func TestPromise7ReviewRepeatsOnlyTheReasonsThatTheModelWrote(t *testing.T) {
	f := newFixture(t, Options{}, "a.pdf", "b.pdf", "invoice-zebra.pdf")
	const typed = `"reason":"you asked to put it with invoice-zebra.pdf in /srv/quokka/x"`
	f.Call(t.Context(), Call{Name: "move_files", Args: `{"folder":"X","match":"a.pdf",` + typed + `}`, Local: true})
	f.Call(t.Context(), Call{Name: "delete_files", Args: `{"match":"b.pdf",` + typed + `}`, Local: true})
	f.do("move_files", `{"folder":"Bills","kind":"invoice","reason":"it is a bill"}`)
	text := f.do("review_plan", `{"status":"pending"}`)
	if strings.Contains(text, "zebra") || strings.Contains(text, "quokka") ||
		strings.Count(text, "an earlier request asked for it") != 2 || !strings.Contains(text, `"it is a bill"`) {
		t.Errorf("a model would read:\n%s", text)
	}
}

func TestPromise7AReasonNamesNoHiddenFolderAboveAMarkedKeeper(t *testing.T) {
	const keeper = "Tax zebra/Notes/manual.pdf"
	f := newFixture(t, Options{}, keeper)
	must(t, os.WriteFile(f.root.Abs("manual.pdf"), []byte(keeper), 0o644))
	f.write()
	change, err := f.rows.Snapshot().ToggleMark("Tax zebra/Notes")
	must(t, err)
	f.rows.Rebase(f.rows.Snapshot().WithMarks(change.Marks))
	f.do("delete_files", `{"reason":"r","category":"duplicates"}`)
	if reason := f.rowOf("manual.pdf").Reason; !strings.Contains(reason, keeper) {
		t.Fatalf("the person reads %q", reason)
	}
	if text := f.do("review_plan", `{"status":"pending"}`); strings.Contains(text, "zebra") || !strings.Contains(text, `a copy stays in "[personal: tax]/Notes"`) {
		t.Errorf("a model would read:\n%s", text)
	}
}

func TestPromise7AReasonNamesNoHiddenDestination(t *testing.T) {
	f := newFixture(t, Options{Folders: map[string]string{"documents": "Tax"}}, "Tax/CS229 zebra/a.pdf", "cs229 notes.pdf")
	f.do("move_files", `{"folder":"auto","reason":"r","match":"*"}`)
	if reason := f.rowOf("cs229 notes.pdf").Reason; !strings.Contains(reason, "zebra") {
		t.Fatalf("the person reads %q", reason)
	}
	if text := f.do("review_plan", `{"status":"pending"}`); strings.Contains(text, "zebra") {
		t.Errorf("a model would read:\n%s", text)
	}
}

func TestPromise7AHiddenNamesPlaceInAListDoesNotTellItsFirstLetters(t *testing.T) {
	var lists []string
	for _, hidden := range [][]string{{"a invoice.pdf", "m passport.pdf"}, {"z invoice.pdf", "c passport.pdf"}} {
		lists = append(lists, newFixture(t, Options{}, append(hidden, "beach.pdf", "nest.pdf")...).do("list_directory", `{"view":"names"}`))
	}
	if lists[0] != lists[1] || strings.Count(lists[0], "[personal: ") != 2 {
		t.Errorf("the lists are\n%s\n%s", lists[0], lists[1])
	}
}
