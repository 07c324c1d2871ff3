package tools

import (
	"strings"
	"testing"

	"neaten/sandbox"
)

func TestAnExceptionMayBeAKindAnExtensionAWordOrAnID(t *testing.T) {
	for except, spared := range map[string]string{
		"videos": "old-tram.mov", "iso": "old-linux.iso", ".ISO": "old-linux.iso", "ISOs": "old-linux.iso", "comparison": "old-comparison.pdf",
		"f1": "old-tram.mov", "old-linux.iso": "old-linux.iso", "old-####.jpg": "old-0042.jpg",
	} {
		names := []string{"old-tram.mov", "old-linux.iso", "old-comparison.pdf", "old-0042.jpg"}
		f := newFixture(t, Options{}, names...)
		f.item("old-tram.mov").ID()
		selector := `"reason":"r","older_than":"1y","except":["` + except + `"]}`
		f.do("move_files", `{"folder":"X",`+selector)
		f.do("delete_files", `{"category":"archives",`+selector)
		f.do("delete_files", `{`+selector)
		for _, name := range names {
			if planned := f.rowOf(sandbox.Path(name)) != nil; planned == (name == spared) {
				t.Errorf("except %q: %s has a row: %t", except, name, planned)
			}
		}
	}
}

func TestAFamilyServesAsAGlob(t *testing.T) {
	f := newFixture(t, Options{}, "IMG_0001.jpg", "IMG_edit.jpg", "track #1.mp3")
	f.do("move_files", `{"folder":"X","reason":"r","match":["IMG_####.jpg","track #1.mp3"]}`)
	f.want("IMG_0001.jpg>X", "track #1.mp3>X")
}

func TestAStandInIsNeitherAGlobNorAFolder(t *testing.T) {
	f := newFixture(t, Options{}, "user.pdf", "Tax 2024/a.pdf")
	for _, args := range []string{
		`"folder":"[personal: tax]","match":"*"`, `"folder":"[user]/cv","match":"*"`, `"folder":"X","match":"*[user]*"`, `"folder":"X","path":"[personal: tax]"`,
	} {
		if result := f.call("move_files", `{"reason":"r",`+args+`}`); !result.Failed || !strings.Contains(result.Text, "id instead") {
			t.Errorf("%s: %s", args, result.Text)
		}
	}
	f.want()
}

func TestResultsSayWhatAModelWillNotHaveMeant(t *testing.T) {
	f := newFixture(t, Options{}, "lisbon.jpg", "cat.jpg", "invoice-zebra.pdf", "passport-zebra.pdf")
	invoice := "[personal: invoice] " + f.item("invoice-zebra.pdf").ID()
	for _, c := range [][3]string{
		{"list_directory", `{"match":"lisbon"}`, `write "*lisbon*"`},
		{"list_directory", `{"match":"*invoice*"}`, "give their ids: " + invoice},
		{"move_files", `{"folder":"Lisbon","reason":"r","match":["*lisbon*","*invoices*.pdf"]}`, "give their ids: " + invoice + "\n"},
		{"move_files", `{"folder":"Photos","reason":"r","kind":"images"}`, `would keep: move to "Lisbon" ×1` + "\n"},
	} {
		if text := f.do(c[0], c[1]); !strings.Contains(text, c[2]) {
			t.Errorf("%s %s: want %q in\n%s", c[0], c[1], c[2], text)
		}
	}
	if text := f.do("list_directory", `{"match":"*zebra*"}`); strings.Contains(text, "\n") {
		t.Errorf("a guess at a hidden name was answered: %s", text)
	}
}

func TestPromise7TypedPathsAndNamesAreHiddenInEveryForm(t *testing.T) {
	f := newFixture(t, Options{}, "passport zebra (1).jpg")
	const outside, passport = "[a path outside the folder]", "f1 [personal: identity].jpg"
	for typed, want := range map[string]string{
		"see path:/mnt/zebra/x now":                     "see path:" + outside + " now",
		"a,/mnt/zebra/x or D:/zebra/y":                  "a," + outside + " or " + outside,
		"see '/Volumes/My zebra/old stuff' now":         "see " + outside + " now",
		`see "/my zebra/old stuff" now`:                 "see " + outside + " now",
		`see /Volumes/My\ zebra/old\ stuff now`:         "see " + outside + " now",
		`leave passport\ zebra\ \(1\).jpg`:              "leave " + passport,
		"leave passport%20zebra%20%281%29.jpg":          "leave " + passport,
		`{year}/{month}/x, and/or/else, 1/2/2024, 5%20`: `{year}/{month}/x, and/or/else, 1/2/2024, 5%20`,
		"from https://example.org/a/b to ./Photos/a/b":  "from https://example.org/a/b to ./Photos/a/b",
	} {
		if got := f.Scrub(typed); got != want {
			t.Errorf("%s became %s, want %s", typed, got, want)
		}
	}
}

func TestPromise7TheUserNameIsHiddenInsideLongerNames(t *testing.T) {
	for user, names := range map[string][]string{
		"margarethe": {"margarethescv 1.pdf", "MargarethePhotos.zip", "oldmargarethe.txt"},
		"bob":        {"BobPhotos 1.zip", "BobPhotos 2.zip", "cvBob.pdf", "bob的照片.jpg"},
	} {
		f := newFixture(t, Options{}, names...)
		setUser(t, user)
		if text := f.do("list_directory", `{}`); strings.Contains(strings.ToLower(text), user) || f.Scrub("bobsleigh") != "bobsleigh" {
			t.Errorf("%s would be read in\n%s", user, text)
		}
	}
}

func TestAKindMayBeAnExtension(t *testing.T) {
	for selector, want := range map[string][]string{
		`"kind":"pdf"`:                  {"menu.pdf>X", "notes.PDF>X"},
		`"kind":".pdf","match":"menu*"`: {"menu.pdf>X"},
		`"kind":"ZIPs, video"`:          {"menu.zip>X", "tram.mov>X"},
	} {
		f := newFixture(t, Options{}, "menu.pdf", "notes.PDF", "menu.zip", "letter.docx", "tram.mov")
		f.do("move_files", `{"folder":"X","reason":"r",`+selector+`}`)
		f.want(want...)
	}
}

func TestAKindOfOnlyCommasChoosesNothing(t *testing.T) {
	f := newFixture(t, Options{}, "menu.pdf")
	for _, kind := range []string{",", "|,"} {
		if result := f.call("delete_files", `{"reason":"r","kind":"`+kind+`"}`); !result.Failed || !strings.Contains(result.Text, "is not a kind") {
			t.Errorf("%s: %s", kind, result.Text)
		}
	}
	f.want()
}

func TestAFileMayBeGivenByItsPath(t *testing.T) {
	for selector, want := range map[string][]string{
		`"ids":["plan.txt"]`:                  {"plan.txt>X"},
		`"ids":["Work/plan.txt"]`:             {"Work/plan.txt>X"},
		`"match":["Work/*.txt","Work/*.pdf"]`: {"Work/menu.pdf>X", "Work/plan.txt>X"},
		`"match":["Work/*.txt","*.txt"]`:      nil,
		`"ids":["*plan*"]`:                    nil,
		`"ids":["../plan.txt"]`:               nil,
	} {
		t.Run(selector, func(t *testing.T) {
			f := newFixture(t, Options{}, "plan.txt", "Work/plan.txt", "Work/menu.pdf", "Work/letter.docx")
			f.call("move_files", `{"folder":"X","reason":"r",`+selector+`}`)
			f.want(want...)
		})
	}
}

func TestASensitiveNameCannotBeConfirmedByGivingItAsAnID(t *testing.T) {
	f := newFixture(t, Options{}, "passport.pdf")
	there, absent := f.call("list_directory", `{"ids":["passport.pdf"]}`), f.call("list_directory", `{"ids":["passport2.pdf"]}`)
	if there.Text != strings.ReplaceAll(absent.Text, "passport2", "passport") {
		t.Errorf("a right guess gives\n%s\nand a wrong one\n%s", there.Text, absent.Text)
	}
}

func TestSpreadsheetsAndSlidesServeAsKindsAndAsExceptions(t *testing.T) {
	for selector, want := range map[string][]string{
		`"kind":"Spreadsheets"`:                       {"sums.xlsx>X"},
		`"kind":"presentation"`:                       {"talk.pptx>X"},
		`"match":"*","except":["spreadsheets"]`:       {"menu.pdf>X", "slides.pdf>X", "talk.pptx>X"},
		`"match":"*","except":["slides","sums.xlsx"]`: {"menu.pdf>X"},
	} {
		f := newFixture(t, Options{}, "menu.pdf", "slides.pdf", "sums.xlsx", "talk.pptx")
		f.do("move_files", `{"folder":"X","reason":"r",`+selector+`}`)
		f.want(want...)
	}
}

func TestANameGivenAsAnIDTakesNoNamesakeInASubfolder(t *testing.T) {
	f := newFixture(t, Options{}, "Thumbs.db", "Work/Thumbs.db", "Work/plan.txt")
	if result := f.call("delete_files", `{"reason":"r","category":"junk","ids":["Thumbs.db"]}`); !result.Failed {
		t.Errorf("the result is %s", result.Text)
	}
	f.want()
}
