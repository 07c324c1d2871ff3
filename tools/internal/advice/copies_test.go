package advice

import (
	"strings"
	"testing"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

func TestABareNumberMarksACopyOnlyOfANameWithout(t *testing.T) {
	expect(t, map[string]string{
		"List 1.pdf #9|List 1-1.pdf #9 @5|List 1-2.pdf #9|List 2.pdf #9":    "List 1-1.pdf: duplicates safe > List 1.pdf | List 1-2.pdf: duplicates safe > List 1.pdf",
		"a.tar.gz #9|a-1.tar.gz #9":                                         "a-1.tar.gz: duplicates safe > a.tar.gz",
		"a 2.pdf #9|Trip/a.pdf #9|b.wav #9|b 2.wav #9":                      "a 2.pdf: duplicates safe > Trip/a.pdf | b 2.wav: duplicates check > b.wav",
		"a.pdf #9|a 2.pdf #8|a2.pdf #9|a 2019.pdf #9|b 1.pdf #9|b 2.pdf #9": "",
	})
}

func TestCopiedFoldersAndUnpackedFiles(t *testing.T) {
	expect(t, map[string]string{
		"X/a #9|X/b/c #8|X/d|X 2/a #9|X 2/b/c #8|X 2/.DS_Store": "X 2: duplicates check > X",
		"v1.2/a #9|v1.2 copy/a #9|v1.2 (1)/a #9":                "v1.2 (1): duplicates check > v1.2 | v1.2 copy: duplicates check > v1.2",
		"X/a #9|X 2/a #8|Y/a #7|Y 2/a #7|Y 2/b/new":             "",
		"Day 1/a #9|Day 2/a #9|tmp/a #8|tmp 2/a #8":             "",
		"Zed.app/x #9|Zed 2.app/x #9":                           "Zed 2.app: duplicates check > Zed.app",
		"Zed.app/x @50|Zed 2.app/x":                             "Zed.app: installers check > Zed 2.app",
		"data.csv|data.csv.gz|r.pdf|r.pdf.zip":                  "data.csv.gz: extracted check > data.csv | r.pdf.zip: extracted check > r.pdf",
		"a.csv #9|a.csv.gz #900|b.7z|b.7z.001":                  "",
	})
}

func TestComparedBytesDecideForACopiedFolder(t *testing.T) {
	snapshot := scan(t, write(t, "X/a =one|X 2/a =one|Y/b =two|Y 2/b =six"), sandbox.Options{})
	if got := summary(findingsOf(must(snapshot.Compare(t.Context(), nil)))); got != "X 2: duplicates check > X" {
		t.Error(got)
	}
}

func TestProgramsAndSitesStayWhole(t *testing.T) {
	for _, mess := range []string{
		"Viewer.exe @200|Viewer.ini #0 @200|Qt5Core.dll|plugins/", "OCCT.exe @200|OCCT.config.json",
		"index.html|about.html #9|assets/a.css|Template/about.html #9",
	} {
		snapshot := scan(t, write(t, mess), sandbox.Options{})
		advisor := New(snapshot, Options{})
		if got := summary(advisor.Findings(snapshot.Top())); got != "" {
			t.Errorf("%s: %s", mess, got)
		}
		for item := range snapshot.AllItems(snapshot.Top()) {
			if move, err := advisor.MoveAsUsual(item); err == nil {
				t.Errorf("%s moves to %s", item.Path, move.To)
			}
		}
	}
}

func TestAProgramAmongStrayLibrariesNeedsALook(t *testing.T) {
	snapshot := scan(t, write(t, "Viewer-1.2.exe|Zed-3.4.exe|ZedSetup.exe|Qt5Core.dll"), sandbox.Options{})
	for name, want := range map[sandbox.Path]plan.Confidence{"Viewer-1.2.exe": plan.Check, "ZedSetup.exe": plan.Safe} {
		item, _ := snapshot.Item(name)
		if move := must(New(snapshot, Options{}).MoveAsUsual(item)); move.Confidence != want {
			t.Errorf("%s is %s: %s", name, move.Confidence, move.Reason)
		}
	}
}

func TestANewEmptyFileIsSorted(t *testing.T) {
	snapshot := scan(t, write(t, "call dentist.txt #0"), sandbox.Options{})
	item, _ := snapshot.Item("call dentist.txt")
	if move := must(New(snapshot, Options{}).MoveAsUsual(item)); move.To != "Documents" || len(findingsOf(snapshot)) > 0 {
		t.Errorf("it goes to %q, and the findings are %q", move.To, summary(findingsOf(snapshot)))
	}
}

func TestAMoveByDateSaysWhichDate(t *testing.T) {
	snapshot := scan(t, write(t, "DSC_1.NEF @1500|DSC_1.xmp @2|20200807_155642.jpg @3|a.jpg @800"), sandbox.Options{})
	for name, want := range map[sandbox.Path][2]string{
		"DSC_1.NEF":           {snapshot.Now().Add(-1500*day - day/24).Format("2006"), "its main file was last modified"},
		"20200807_155642.jpg": {"2020", "the date in its name"},
		"a.jpg":               {snapshot.Now().Add(-800*day - day/24).Format("2006"), "it was last modified"},
	} {
		item, _ := snapshot.Item(name)
		move := must(New(snapshot, Options{}).MoveTo(must(sandbox.ParseDestination("{year}")), item, "asked"))
		if string(move.To) != want[0] || !strings.HasSuffix(move.Reason, want[1]) {
			t.Errorf("%s goes to %s: %s", name, move.To, move.Reason)
		}
	}
}
