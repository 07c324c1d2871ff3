package advice

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

func TestJunk(t *testing.T) {
	expect(t, map[string]string{
		".DS_Store|._a.jpg|THUMBS.DB|desktop.ini":                                                   ".DS_Store: junk safe | ._a.jpg: junk safe | THUMBS.DB: junk safe",
		"Trip/a.jpg|Trip/day/.DS_Store":                                                             "Trip/day/.DS_Store: junk safe",
		"__MACOSX/x/._a @9|__MACOSX/.DS_Store @9":                                                   "__MACOSX: junk safe",
		"__macosx/._a @9|SteamApps/x/Thumbs.db|NODE_MODULES/p/._a|$RECYCLE.BIN/":                    "__macosx: junk safe",
		"__MACOSX/._a|__MACOSX/thesis.pdf":                                                          "__MACOSX/._a: junk safe",
		"a.crdownload @40|b.crdownload @3|c.tmp @40|d.tmp|e.pdf.download/x @40|e.pdf.download/ @40": "a.crdownload: junk safe | c.tmp: junk safe | e.pdf.download: junk safe",
		"a.zip #0|a.x7Qz.zip.part":                                                                  "",
		"a.zip #0 @40|a.zip.part @40":                                                               "a.zip.part: junk safe",
		"big.iso @40|big.iso.aria2 @40":                                                             "big.iso.aria2: junk check",
		"a.docx|~$a.docx|b.docx|~$b.docx @20":                                                       "~$b.docx: junk safe",
		"a.txt|.a.txt.swp @40|.b.txt.swp @40":                                                       ".a.txt.swp: junk safe | .b.txt.swp: junk check",
		"a.txt|a.txt~ @40|b.txt~ @40|yarn.lock @400":                                                "a.txt~: junk safe",
		".a.pdf.icloud @400|build.tmp/a.c @400":                                                     "",
		"p.html|p_files/x.part @400|p_files/i/Thumbs.db":                                            "",
		"proj/.git/x|proj/.DS_Store|A.app/._v|node_modules/p/Thumbs.db|.cache/._a":                  "",
	})
}

func TestEmpty(t *testing.T) {
	expect(t, map[string]string{
		"a.txt #0 @8|new.txt #0 @6|d/|e/f/|.nomedia #0 @8|__init__.py #0 @8": "a.txt: empty safe | d: empty safe | e: empty safe",
		"d/.gitignore #0|Trip/a.txt #0 @8|Trip/e/|A.app/":                    "",
		"d/.DS_Store @9|d/e/Thumbs.db @9":                                    "d: empty safe",
		"Images/.DS_Store|Documents/a.txt #0 @8":                             "Documents/a.txt: empty safe | Images/.DS_Store: junk safe",
		"p.html|p_files/":                                                    "",
	})
}

func TestInstallers(t *testing.T) {
	expect(t, map[string]string{
		"vlc-3.0.9.dmg|vlc-3.0.18-arm64.dmg @30":                                                                              "vlc-3.0.9.dmg: installers safe > vlc-3.0.18-arm64.dmg",
		"Docker Desktop 4.12.0.dmg @700|Docker.Desktop-4.3.2.dmg @800":                                                        "Docker Desktop 4.12.0.dmg: installers check | Docker.Desktop-4.3.2.dmg: installers safe > Docker Desktop 4.12.0.dmg",
		"OperaGXSetup (3).exe @50|OperaGXSetup (4).exe @9":                                                                    "OperaGXSetup (3).exe: installers safe > OperaGXSetup (4).exe",
		"VSCodeSetup-x64-1.80.1.exe|VSCodeSetup-arm64-1.91.0.exe":                                                             "VSCodeSetup-x64-1.80.1.exe: installers safe > VSCodeSetup-arm64-1.91.0.exe",
		"code_1.80.1-1689183569_amd64.deb|code_1.9.0-1_amd64.deb":                                                             "code_1.9.0-1_amd64.deb: installers safe > code_1.80.1-1689183569_amd64.deb",
		"1Password-7.dmg|1Password-8.dmg|7z2301-x64.msi|7z2408-x64.msi":                                                       "1Password-7.dmg: installers check > 1Password-8.dmg | 7z2301-x64.msi: installers check > 7z2408-x64.msi",
		"jdk-8u371-x64.rpm|jdk-8u401-x64.rpm|R-4.2.1.pkg|R-4.3.0.pkg":                                                         "R-4.2.1.pkg: installers safe > R-4.3.0.pkg | jdk-8u371-x64.rpm: installers safe > jdk-8u401-x64.rpm",
		"Installers/Zoom.pkg @400|Zoom.pkg":                                                                                   "Installers/Zoom.pkg: installers safe > Zoom.pkg",
		"App-2.0-x64.dmg @2|App-2.0-arm64.dmg":                                                                                "App-2.0-x64.dmg: installers check > App-2.0-arm64.dmg",
		"rufus-3.1.exe|rufus-4.2.exe|K-1.AppImage|K-2.AppImage":                                                               "K-1.AppImage: installers check > K-2.AppImage | rufus-3.1.exe: installers check > rufus-4.2.exe",
		"setup.exe @9|setup (1).exe|App-1.dmg|App-2.msi":                                                                      "",
		"App-1.9.dmg|App-2.0-beta1.dmg|Office_7.5.msi|Office_7.6_helppack_de.msi":                                             "",
		"Photos 2019.dmg|Photos 2020.dmg|Game Disk 1.dmg|Game Disk 2.dmg|windows10.0-kb501-x64.msu|windows10.0-kb502-x64.msu": "",
		"setup_gate_2_2.5.exe|setup_gate_3_4.1.exe|installer_v1.msi|installer_v2.msi|app-release.apk|app-release (1).apk @1":  "",
		"Portal Setup.exe @9|Portal 2 Setup.exe|Jet_1020.pkg|Jet_2055.pkg":                                                    "Jet_1020.pkg: installers check > Jet_2055.pkg | Portal Setup.exe: installers check > Portal 2 Setup.exe",
		"Tool_v1.2.msi|tool-1.10.msi":                                                                                         "Tool_v1.2.msi: installers safe > tool-1.10.msi",
		"Kit/App-1.dmg @400|Kit/App-2.dmg @400":                                                                               "",
	})
}

func TestWhatMayBeTheOnlyCopyIsNotSafe(t *testing.T) {
	for _, mess := range []string{
		"CUSA00001.pkg|CUSA00002.pkg", "HPLJ1020Setup.exe|HPLJ1320Setup.exe", "Portal_Setup.exe @9|Portal_2_Setup.exe", "FIFA19.msi|FIFA20.msi",
		"Scan_1.0_L3150.pkg @9|Scan_1.0_L4160.pkg", "tool-1.0-1.el8.rpm|tool-1.1-1.el9.rpm", "Game Patch 1.1.msi|Game Patch 1.2.msi",
		"Work-2020.01.05.dmg|Work-2021.03.09.dmg", "SuiteOfflineSetup.exe #900MB @9|SuiteSetup.exe #2MB",
		"~WRL0003.tmp @40", "thesis.docx.tmp @40", "engine.part @40", "photos.1.part @60", "photos.zip.002.part @60", "photos.part3.part @60", "f.bmp #9|f-1.bmp #9", ".a.txt.swo @40", "~$ ideas.docx #40kB @40", "Geneva #0 @8|._Geneva #90kB",
		"Screenshot (12).png #9|Screenshot (13).png #9", "Scan (1).bmp #9|Scan (2).bmp #9",
	} {
		if got := findingsOf(scan(t, write(t, mess), sandbox.Options{})); len(got) != 1 || got[0].Confidence != plan.Check {
			t.Errorf("%s: got %s, want one row to check", mess, summary(got))
		}
	}
	expect(t, map[string]string{
		"note.textClipping #0 @8":                          "",
		"a.docx|a.docx.tmp @40|b.mp4.part @40":             "a.docx.tmp: junk safe | b.mp4.part: junk safe",
		"Screenshot (2).png #9|Screenshot (2) copy.png #9": "Screenshot (2) copy.png: duplicates safe > Screenshot (2).png",
		"Tool_v11.msi|Tool_v12.msi":                        "Tool_v11.msi: installers check > Tool_v12.msi",
	})
}

func TestDuplicates(t *testing.T) {
	for copied := range strings.SplitSeq("a (1).pdf|a(2).pdf|a copy.pdf|A copy 2.PDF|a - Copy.pdf|a - Copy (2).pdf|a.pdf.1|a (1) (1).pdf|a 2.pdf|a-1.pdf|a_1.pdf|"+
		"Copy of a.pdf|a (another copy).pdf|a - Kopie.pdf|a - copie.pdf|a - co\u0301pia.pdf|a — копия.pdf|aのコピー.pdf|a - コピー.pdf|a 副本.pdf|a（1）.pdf", "|") {
		expect(t, map[string]string{"a.pdf #9|" + copied + " #9 @5": copied + ": duplicates safe > a.pdf"})
	}
	expect(t, map[string]string{
		"a.tar.gz #9|a.tar (1).gz #9|a (2).tar.gz #9": "a (2).tar.gz: duplicates safe > a.tar.gz | a.tar (1).gz: duplicates safe > a.tar.gz",
		"a (1).pdf #9|a (2).pdf #9 @5":                "a (1).pdf: duplicates safe > a (2).pdf",
		"a.pdf #9 @5|Trip/a (1).pdf #9":               "a.pdf: duplicates safe > Trip/a (1).pdf",
		"A/a.pdf #9|B/a.pdf #9|B/a copy.pdf #9":       "B/a copy.pdf: duplicates safe > B/a.pdf",
		"setup.exe #9|setup (1).exe #9":               "setup (1).exe: duplicates safe > setup.exe",
		"a.pdf|a (1).pdf|b.pdf #9|b (1).txt #9":       "",
		"scan-1.pdf #9|scan-2.pdf #9|scan.pdf #8|Chapter.pdf #9|Chapter 2.pdf #8|Chapter 02.pdf #9|Chapter (2019).pdf #9|photocopy.pdf #9|photo.pdf #9": "",
		"g.part1.rar #9|g.part2.rar #9|a.7z #9|a.7z.001 #9|a.7z.002 #9|a.log #9|a.log.1 #9":                                                             "",
		"A.app/v.plist #9|B.app/v.plist #9|v.plist #9|p.html|p_files/logo.png #9|logo.png #9":                                                           "",
		"i.jpg #9|i (1).jpg #9|i (1).xmp": "",
	})
}

func TestABinOrCacheNeverHoldsTheKeeper(t *testing.T) {
	for bin := range strings.SplitSeq("#recycle|#snapshot/GMT-2024|@Recycle|@Recently-Snapshot|@eaDir|RECYCLER/S-1-5|Recycled|FOUND.000|lost+found|LOST.DIR|"+
		"Trash|Trash-1000/files|Network Trash Folder|Recycle Bin|Bin|Deleted Items|tmp|TEMP|old_tmp|tmpk2x9|Temporary Items|cache|Caches|GPUCache|"+
		"Work/2024/tmp|Work/Cache/a/b|Papierkorb|Corbeille|Корзина|ゴミ箱", "|") {
		snapshot := scan(t, write(t, "thesis.pdf =text|"+bin+"/thesis.pdf @9 =text|"+bin+"/thesis (1).pdf =text"), sandbox.Options{})
		for _, s := range []*sandbox.Snapshot{snapshot, must(snapshot.Compare(t.Context(), nil))} {
			if got := summary(findingsOf(s)); got != "" {
				t.Errorf("%s: %s", bin, got)
			}
		}
	}
	expect(t, map[string]string{
		"a.pdf #9|a (1).pdf #9|#recycle/a.pdf #9 @5": "a (1).pdf: duplicates safe > a.pdf",
		"a.pdf #9|Templates/a.pdf #9":                "a.pdf: duplicates safe > Templates/a.pdf",
		"tmp.zip|tmp/x|Cache.7z|Cache/x":             "",
		"a.zip|a/tmp/x":                              "",
	})
	snapshot := scan(t, write(t, "App-1.dmg|tmp/new/App-2.dmg|a.zip|tmp/new/a/x"), sandbox.Options{})
	advisor := New(snapshot, Options{Folders: map[string]string{"installers": "tmp/new", "archives": "tmp/new"}})
	if got := summary(advisor.Findings(snapshot.Top())); got != "" {
		t.Errorf("with tmp as the folder to sort into: %s", got)
	}
}

func TestAFolderWithANewFileInsideIsNeverSafe(t *testing.T) {
	expect(t, map[string]string{
		"a.pdf.download/x/y @1|a.pdf.download/x/ @200|a.pdf.download/ @200": "",
		"d/e/.DS_Store @1|d/e/ @200|d/ @200":                                "d: empty check",
		"__MACOSX/._a @1|__MACOSX/ @200":                                    "__MACOSX: junk check",
		"d/a.part @1|d/ @200":                                               "",
		"d/e/note.txt #0 @1|d/e/ @200|d/ @200":                              "",
		"a.pdf.download/y @200|a.pdf.download/ @200":                        "a.pdf.download: junk safe",
	})
}

func TestComparedContentsDecide(t *testing.T) {
	snapshot := scan(t, write(t, "r.pdf =one|r (1).pdf =two|x.pdf @5 =same|y.pdf =same|Zed-2.dmg =app|Zed-1.dmg|Kit/k.dmg =app"), sandbox.Options{})
	got := summary(findingsOf(must(snapshot.Compare(t.Context(), nil))))
	if want := "Zed-1.dmg: installers check > Kit/k.dmg | Zed-2.dmg: duplicates safe > Kit/k.dmg | y.pdf: duplicates safe > x.pdf"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestArchivesAndMedia(t *testing.T) {
	expect(t, map[string]string{
		"a.tar.gz|a/x|Photos.zip|photos/x|g.part1.rar|g.part2.rar|g/x": "Photos.zip: extracted check > photos | a.tar.gz: extracted check > a | g.part1.rar: extracted check > g",
		"a.zip|a/.DS_Store @9": "a: empty safe",
		"a.zip|Archives/a/x":   "a.zip: extracted check > Archives/a",
		"a.zip @181|b.zip @179|Archives/c.7z @400|Kit/d.zip @400":                             "Archives/c.7z: archives check | a.zip: archives check",
		"a.mkv #101MB @181|b.mkv #99MB @400|c.mkv #1GB|Filme/d.mp4 #1GB @400|e.csv #1GB @400": "Filme/d.mp4: large_media check | a.mkv: large_media check",
	})
	backup := findingsOf(scan(t, write(t, "Sicherung-2020.zip @400"), sandbox.Options{}))[0]
	if want := "archive, untouched for 13 months; it looks like a backup"; backup.Reason != want {
		t.Errorf("the reason is %q", backup.Reason)
	}
}

func TestPromise7NothingSensitiveIsSuggested(t *testing.T) {
	expect(t, map[string]string{
		"accounts.zip @400|invoice.pdf #9|invoice (1).pdf #9|id_rsa #0 @8|Tax/.DS_Store|Tax/a.pdf #8|Tax/a (1).pdf #8|Bank/|__MACOSX/._tax.pdf": "",
	})
}

func TestHardLinksFreeTheirSizeOnce(t *testing.T) {
	dir := write(t, "a.pdf|both.zip #500 @400|one.zip #70 @400|Kit/")
	for from, to := range map[string]string{"a.pdf": "a (1).pdf", "both.zip": "other.zip", "one.zip": "Kit/one.zip"} {
		check(t, os.Link(filepath.Join(dir, from), filepath.Join(dir, to)))
	}
	snapshot := scan(t, dir, sandbox.Options{})
	findings, freed := findingsOf(snapshot), int64(0)
	for _, f := range findings {
		freed += f.Bytes
	}
	if got := summary(findings); got != "both.zip: archives check | one.zip: archives check | other.zip: archives check" || freed != 500 {
		t.Errorf("%s frees %d", got, freed)
	}
}

func TestAnOldFileThatHasJustArrived(t *testing.T) {
	dir := write(t, "Zed-1.1.dmg @900|Zed-1.2.dmg")
	snapshot := scan(t, dir, sandbox.Options{})
	if f := findingsOf(snapshot)[0]; f.Confidence != plan.Safe {
		t.Errorf("in a new root: %s, %s", f.Confidence, f.Reason)
	}
	if snapshot.Root().Identity().Born == 0 {
		t.Skip("the file system keeps no birth times")
	}
	time.Sleep(30 * time.Millisecond) // birth times tick coarsely
	late := filepath.Join(dir, "Zed-1.0.dmg")
	check(t, os.WriteFile(late, []byte("x"), 0o644))
	check(t, os.Chtimes(late, time.Time{}, time.Date(2019, 3, 1, 12, 0, 0, 0, time.Local)))
	e, _ := scan(t, dir, sandbox.Options{}).Entry("Zed-1.0.dmg")
	if runtime.GOOS == "windows" && e.Identity().Born == e.Identity().Modified {
		t.Skip("Wine lists the modification time as the birth time")
	}
	weekLater := func() time.Time { return time.Unix(0, e.Identity().Born).Add(week - time.Millisecond) }
	findings := findingsOf(scan(t, dir, sandbox.Options{Now: weekLater}))
	if got := summary(findings); got != "Zed-1.0.dmg: installers check > Zed-1.2.dmg | Zed-1.1.dmg: installers safe > Zed-1.2.dmg" ||
		!strings.HasSuffix(findings[0].Reason, "it arrived only this week, though it is dated 2019-03-01") {
		t.Errorf("%s: %s", got, findings[0].Reason)
	}
}

func TestOptionsMoveTheThresholds(t *testing.T) {
	snapshot := scan(t, write(t, "a.dmg @11|b.zip @21|c.mp4 #2MB @31"), sandbox.Options{})
	opts := Options{InstallerAge: 10 * day, ArchiveAge: 20 * day, MediaAge: 30 * day, MediaSize: 1e6}
	if got := New(snapshot, opts).Findings(snapshot.Top()); len(got) != 3 || len(findingsOf(snapshot)) != 0 {
		t.Errorf("got %s", summary(got))
	}
}

func BenchmarkFindings(b *testing.B) {
	exts, files := strings.Fields("jpg png pdf docx txt js json zip mp4 mp3 csv html go py"), make([]string, 50_000)
	for i := range files {
		files[i] = fmt.Sprintf("a%d/b%d/file-%d.%s", i/25%40, i/25, i, exts[i%len(exts)])
	}
	snapshot := scan(b, write(b, strings.Join(files, "|")), sandbox.Options{})
	for b.Loop() {
		findingsOf(snapshot)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(files)), "ns/file")
}
