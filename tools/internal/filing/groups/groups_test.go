package groups

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"neaten/sandbox"
	"neaten/sandbox/wordlist"
)

// byName has a group of every sort that is found from names.
var byName = folders{
	"Documents/CS229: 6 files named cs229": append(numbered("cs229-ps%d.pdf", 4), "Notes for CS 229.docx", "cs229_data.csv"),
	"Documents/CS231":                      numbered("CS231n lecture %d.pdf", 4),
	"Documents/Math3":                      numbered("Math3_Ch0%d.pdf", 4),
	"Documents/Kitchen renovation":         {"Kitchen renovation.pdf", "Kitchen renovation quote.pdf", "kitchen_renovation.png", "Kitchen renovation 2.docx"},
	"Documents/Data Mining":                numbered("Data_Mining_Lecture_%d.pptx", 4),
	"Documents/OOAD":                       {"1 OOAD.pdf", "Lecture02_OOAD.pdf", "Group 4 OOAD assignment.pdf", "ooad final.pdf"},
	"Documents/CV":                         numbered("CV Lecture %d.pdf", 4),
	"Documents/COMP2011":                   numbered("comp2011_hw%d.pdf", 4),
	"Documents/回归分析":                       numbered("回归分析第%d章.pdf", 4),
	"Documents/三国演义":                       {"三国演义第一回.pdf", "三国演义第二回.pdf", "三国演义第十二回.pdf", "三国演义笔记.pdf"},
	"Documents/日本史":                        numbered("日本史 第%d回.pdf", 4),
	"Documents/IT":                         numbered("IT_Lecture %d.pdf", 4),
	"Documents/DocScanner":                 numbered("DocScanner 1%d-05-2024.pdf", 4),
	"Documents/74HC":                       {"74HC00.pdf", "74HC14.pdf", "74hc245.pdf", "74HC595.pdf"},
	"Documents/Lectures":                   numbered("lec%d.pdf", 4),
	"Documents/Problem sheets":             numbered("Problem Sheet %d.pdf", 4),
	"Documents/Spring 23":                  {"Adders_Spring23.pdf", "Counters_Spring23.pdf", "Latches spring 23.pdf", "Timers_Spring23.pdf"},
	"Documents/Größenlehre":                append(numbered("Größenlehre %d.pdf", 3), "Gro\u0308ßenlehre Skript.pdf"),
	"Documents/Физика":                     numbered("физика лекция %d.pdf", 4),
	"Documents/数据结构":                       {"数据结构实验报告1.docx", "2015年数据结构试卷.doc", "数据结构第五章.pdf", "数据结构.docx"},
	"Documents/マーケティング":                    numbered("マーケティング第%d回.pdf", 4),
	"Documents/운영체제":                       numbered("운영체제 %d주차.pdf", 4),
	"Documents/CVs":                        {"JaneDoeCV.pdf", "Resume.docx", "Lebenslauf 2024.pdf", "cover-letter.docx"},
	"Documents/Papers":                     {"2403.11840.pdf", "1-s2.0-S0022309321-main.pdf", "s41586-021-03819-2.pdf", "Okafor et al 2019.pdf"},
	"Documents/Invoices":                   {"invoice-0921.pdf", "Rechnung_Mai.pdf", "Receipt Acme.jpg", "請求書.pdf"},
	"Documents/Bank statements":            numbered("BankStatement_2024_0%d.pdf", 4),

	"Video/The Office: 4 episodes of The Office": numbered("The.Office.S01E0%d.720p.mkv", 4),
	"Video/Paper Lanterns":                       numbered("[Hoshi] Paper Lanterns - 0%d [720p].mkv", 4),
}

func TestFilesThatBelongTogetherGetAFolder(t *testing.T) { expect(t, byName) }

func TestWhatIsSharedByChanceMakesNoGroup(t *testing.T) {
	expect(t, folders{
		"Documents: ": slices.Concat(
			numbered("Bassoon %d.pdf", minGroup-1),
			[]string{"Final report.pdf", "Final notes.pdf", "Final copy.pdf", "final draft.pdf"},
			[]string{"Data on owls.pdf", "Data for Kim.pdf", "Data of rivers.pdf", "data and you.pdf"},
			numbered("fe3a9c0%db7d1.pdf", 4),
			numbered("Vaccine trial %d.pdf", 4),
		),
		"Installers: ":  numbered("Bassoon %d.0.dmg", 4),
		"Screenshots: ": numbered("Screenshot_Bassoon_%d.png", 4),
	}, padding()...)
}

func TestTwoPatternsOfOneWordStayApart(t *testing.T) {
	expect(t, folders{
		"Documents/Lectures: 5 files named like Lecture 1": numbered("Lecture %d.pdf", 5),
		"Documents": numbered("Lecture_0%d.pdf", 4),
	}, padding()...)
}

func TestASmallFolderGetsNoGroups(t *testing.T) {
	course := numbered("cs229-ps%d.pdf", minLoose)
	expect(t, folders{"Documents": course[1:]})
	expect(t, folders{"Documents/CS229": course})
}

func TestANameThatCannotBeAFolderIsNotUsed(t *testing.T) {
	expect(t, folders{
		"Documents": slices.Concat(
			numbered("nul %d.pdf", 4), numbered("Cache %d.pdf", 4), numbered("Bilder %d.pdf", 4), numbered("Oboe %d.pdf", 4), numbered("steamapps %d.pdf", 4),
		),
		"Audio": numbered("Wallet %d.mp3", 4),
	}, append(padding(), "Documents/oboe")...)
}

func TestPromise7NoWordOfASensitiveNameReachesAFolderOrAReason(t *testing.T) {
	expect(t, folders{
		"Documents/Invoices: 4 invoices and receipts": numbered("Acme invoice %d.pdf", 4),
		"Documents/Acme: 4 files named Acme":          numbered("Acme brochure %d.pdf", 4),
		"Documents: ": slices.Concat(
			numbered("Acme passport %d.pdf", 4), numbered("Zebedee diary %d.pdf", 4), numbered("Oboe passport %d.pdf", 4),
		),
		"Images: ": numbered("IMG_20240612_10150%d passport.jpg", 4),
	}, append(padding(), "Documents/Oboe/")...)
}

func TestCameraFilesCloseInTimeAreATrip(t *testing.T) {
	expect(t, folders{
		"Images/2026-06-12 to 14: 7 photos and videos from 12 to 14 June 2026": slices.Concat(
			numbered("IMG_20260612_10150%d.jpg", 3), numbered("DSC_100%d.NEF @2026-06-14", 3), []string{"VID_20260614_120000.mp4"},
		),
		"Images/2026-06-17: 4 photos from 17 June 2026": numbered("PXL_20260617_10150%d.jpg", 4),
		"Images/2026-04-30 to 05-01":                    append(numbered("20260430_10150%d.jpg", 2), numbered("20260501_10150%d.jpg", 2)...),
		"Images/2025-12-31 to 2026-01-01":               append(numbered("20251231_23590%d.jpg", 2), numbered("20260101_00010%d.jpg", 2)...),
		"Images":                                        append(numbered("IMG_2026020%d_101500.jpg", 9), "owl.jpg @2026-06-13"),
	}, padding()...)
}

func TestAHeapIsSplitByYearAndThenByMonth(t *testing.T) {
	expect(t, folders{"Documents": numbered("%d.pdf @2024-03-01", maxHeap)})
	expect(t, folders{
		"Documents/2024: from 2024":            append(numbered("1%d.pdf @2024-03-01", 30), numbered("2%d.txt @2024-04-01", 30)...),
		"Documents/2025/01: from January 2025": numbered("3%d.pdf @2025-01-01", 30),
		"Documents/2025/02":                    numbered("4%d.pdf @2025-02-01", 30),
		"Documents/2025":                       numbered("5%d.pdf @2025-03-01", minGroup-1),
		"Documents":                            append(numbered("6%d.pdf @2019-03-01", minGroup-1), numbered("7%d.pdf @2090-01-01", minGroup)...),
		"Documents/Invoices/2023":              numbered("invoice %d.pdf @2023-01-01", 40),
		"Documents/Invoices/2024":              numbered("receipt %d.pdf @2024-01-01", 40),
		"Documents/CS229":                      numbered("cs229-%d.pdf @2024-01-01", maxHeap+1),
	})
}

func TestFilesThatAreThereAlreadyCountTowardsAHeap(t *testing.T) {
	expect(t, folders{"Documents/2024": numbered("%d.pdf @2024-03-01", minLoose)}, numbered("Documents/%d.txt", maxHeap-minLoose+1)...)
}

func TestALaterArrivalJoinsTheFolderThatItsGroupGot(t *testing.T) {
	for folder, names := range byName {
		folder, _, _ = strings.Cut(folder, ": ")
		for _, name := range names {
			expect(t, folders{folder: {name}}, folder+"/")
		}
	}
}

func TestALaterArrivalJoinsAFolderThatThePersonMade(t *testing.T) {
	expect(t, folders{
		"Documents/CS229 Machine learning: named like the folder CS229 Machine learning": {"cs229-ps9.pdf", "cs229.csv"},
		"Documents/Rechnungen/2024: an invoice or a receipt":                             {"invoice 7.pdf @2024-05-01"},
		"Documents/Oboe reeds":       {"Making oboe reeds.pdf"},
		"Documents/Oboe":             {"Oboe sonata.pdf"},
		"Documents/2023":             {"a.pdf @2023-01-05"},
		"Documents/2023/02 February": {"b.pdf @2023-02-05"},
		"Images/2026-06-12 to 19 Lisbon: taken from 12 to 19 June 2026": {"IMG_20260619_101500.jpg", "VID_20260613_101500.mp4"},
		"Images":    {"IMG_20260620_101500.jpg"},
		"Documents": {"Reeds.pdf", "New plan.pdf", "Tuba.pdf", "Viola.pdf", "Owls.pdf"},
	}, "Documents/CS229 Machine learning/", "Documents/Rechnungen/2024/", "Documents/Oboe reeds/", "Documents/Oboe/", "Documents/New/",
		"Documents/2023/02 February/", "Images/2026-06-12 to 19 Lisbon/", "Documents/Tuba/go.mod", "Documents/.Viola/",
		"Documents/Owls.html", "Documents/Owls_files/")
}

func TestALibraryTakesOnlyItsOwnKindIntoItsFolders(t *testing.T) {
	dir, pictures := t.TempDir(), t.TempDir()
	write(t, pictures, "Lisbon/", "2024/")
	write(t, dir, slices.Concat(padding(), numbered("IMG_20260612_10150%d.jpg", 4), []string{"IMG_20240101_101500.jpg", "Lisbon tram.pdf"})...)
	library := sandbox.Place{Library: sandbox.Library(pictures)}
	got := placeAll(scan(t, dir, library.Library), func(item *sandbox.Item) sandbox.Place {
		if item.FromCamera() {
			return library
		}
		return byKind(item)
	})
	for name, want := range map[string]sandbox.Place{
		"IMG_20260612_101501.jpg": library.Join("2026-06-12"), "IMG_20240101_101500.jpg": library.Join("2024"), "Lisbon tram.pdf": {Path: "Documents"},
	} {
		if got[name].to != want {
			t.Errorf("%s goes to %s, want %s", name, got[name].to, want)
		}
	}
}

func TestAnyNamesGiveTheSameValidFoldersEachTime(t *testing.T) {
	pieces := []string{
		"cs", "229", "CON", "Lecture", "é", "e\u0301", "数据", "第", "三", "章", "の", "ー", "S01E02", "1x02", "[", "]", " - ", "_", " ", ".", "'", "&",
		"Spring", "23", "Oboe", "AI", "74", "HC", "IMG_20260612", "\u202e", "ǅ", "🎉", "{year}", "~", "$",
	}
	stem := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 7), func(s []string) string { return strings.Join(s, "") })
	parent := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		dir, err := os.MkdirTemp(parent, "")
		check(t, err)
		for _, start := range rapid.SliceOfN(stem, 8, 8).Draw(r, "starts") {
			for _, end := range numbered("%d.pdf", minGroup) {
				_ = os.WriteFile(filepath.Join(dir, start+end), nil, 0o644) // a system may refuse such a name
			}
		}
		snapshot := scan(t, dir)
		first := placeAll(snapshot, byKind)
		if !maps.Equal(first, placeAll(snapshot, byKind)) {
			r.Fatal("two runs differ")
		}
		sizes := map[sandbox.Place]int{}
		for _, p := range first {
			sizes[p.to]++
		}
		for place, files := range sizes {
			if _, err := sandbox.ParseFolder(string(place.Path)); err != nil || files < minGroup && place.Path != "Documents" {
				r.Fatalf("%q gets %d files: %v", place, files, err)
			}
		}
	})
}

func TestEveryListedWordCanBeFoundInAName(t *testing.T) {
	for _, list := range []string{fillerList, formsList, everydayList} {
		for line := range wordlist.Lines(list) {
			for text := range strings.FieldsSeq(line[strings.Index(line, ":")+1:]) {
				var n name
				n.read(text)
				if _, isListed := listed()[keyOf(text)]; n.count != 1 || !isListed {
					t.Errorf("%q is not read as one listed word", text)
				}
			}
		}
	}
}

// BenchmarkFindAndPlace groups folders of two sizes. The time for a file should not grow with the folder.
func BenchmarkFindAndPlace(b *testing.B) {
	for name, files := range map[string]int{"10k": 10_000, "100k": 100_000} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			for _, format := range []string{"cs229 notes %d.pdf", "IMG_1%05d.jpg", "Quarterly report on item %xq final.docx", "export-%d.csv", "实验报告%d.doc"} {
				write(b, dir, numbered(format, files/5)...)
			}
			snapshot := scan(b, dir)
			items := snapshot.Items(snapshot.Top())
			homes := make([]sandbox.Place, len(items))
			for i, item := range items {
				homes[i] = byKind(item)
			}
			b.ReportAllocs()
			for b.Loop() {
				groups := Find(snapshot, nil, func(yield func(*sandbox.Item, sandbox.Place) bool) {
					for i, item := range items {
						if !yield(item, homes[i]) {
							return
						}
					}
				})
				for i, item := range items {
					groups.Place(item, homes[i])
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*files), "ns/file")
		})
	}
}
