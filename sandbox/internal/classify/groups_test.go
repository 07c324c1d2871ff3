package classify

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
)

var now = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)

// entriesOf reads names with | between. One that ends in / is a folder; "0:" starts an empty file, and "old:" one of a year ago.
func entriesOf(list string) (entries []Entry) {
	for name := range strings.SplitSeq(list, "|") {
		e := Entry{Size: 1, Modified: now}
		if rest, ok := strings.CutPrefix(name, "old:"); ok {
			name, e.Modified = rest, now.AddDate(-1, 0, 0)
		}
		if rest, ok := strings.CutPrefix(name, "0:"); ok {
			name, e.Size = rest, 0
		}
		e.Name, e.Folder = strings.CutSuffix(name, "/")
		if e.Name != "" {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries
}

func TestGroups(t *testing.T) {
	for list, want := range map[string]string{
		"g.part1.rar|g.part2.rar|h.part1.rar":                 "g.part1.rar+g.part2.rar",
		"a.7z.001|a.7z.002|b.7z.001":                          "a.7z.001+a.7z.002",
		"a.rar|a.r00|a.r01|a.zip|a.z01":                       "a.rar+a.r00+a.r01; a.zip+a.z01",
		"a.tar.gz.aa|a.tar.gz.ab":                             "a.tar.gz.aa+a.tar.gz.ab",
		"setup_g.exe|setup_g-1.bin|setup_g-2.bin":             "setup_g.exe+setup_g-1.bin+setup_g-2.bin",
		"IMG_1.HEIC|IMG_1.AAE|IMG_1.MOV|IMG_O1.AAE":           "IMG_1.HEIC+IMG_1.AAE+IMG_1.MOV+IMG_O1.AAE",
		"i.cr2|I.JPG|i.xmp|i.cr2.xmp|j.xmp":                   "i.cr2+I.JPG+i.cr2.xmp+i.xmp",
		"m.mkv|m.en.srt|m.de.forced.srt|m.info.json|n.srt":    "m.mkv+m.de.forced.srt+m.en.srt+m.info.json",
		"x.iso|x.iso.sha256|x.md5|y.tar.gz|y.tar.gz.asc":      "x.iso+x.iso.sha256+x.md5; y.tar.gz+y.tar.gz.asc",
		"p.jpg|p.jpg.json|p.jpg.supplemental-metadata.json":   "p.jpg+p.jpg.json+p.jpg.supplemental-metadata.json",
		"a.html|a_files/|b.htm|b-Dateien/|c_files/":           "a.html+a_files; b.htm+b-Dateien",
		"a.db|a.db-wal|a.db-shm":                              "a.db+a.db-shm+a.db-wal",
		"trip.jpg|trip.mov|trip.pdf|trip.json|trip/":          "",
		"scan-1.pdf|scan-2.pdf|a.pdf|a.pdf.1|._a.xmp|._a.jpg": "",

		"IMG_1.jpg|IMG_1(1).jpg|IMG_1.jpg(1).json|IMG_1.jpg(2).json": "IMG_1(1).jpg+IMG_1.jpg(1).json",
		"a(2).mp4|a.mp4.supplemental-metadata(2).json":               "a(2).mp4+a.mp4.supplemental-metadata(2).json",
		"a (1).jpg|a (1).jpg.json|b(1).json":                         "a (1).jpg+a (1).jpg.json",
		"X.HEIC|X_HEVC.MOV|Y_HEVC.MOV":                               "X.HEIC+X_HEVC.MOV",
		"PXL_1.MP.jpg|PXL_1.MP|PXL_1.MP.jpg.json|b.jpg|b.MV":         "PXL_1.MP.jpg+PXL_1.MP+PXL_1.MP.jpg.json; b.jpg+b.MV",
		"g.bin|g.cue|h.iso|h.cue|i.img|i.ccd|j.mdf|j.mds":            "g.bin+g.cue; h.iso+h.cue; i.img+i.ccd; j.mdf+j.mds",
		"m.img|m.ccd|m.sub|n.img|n.sub":                              "m.img+m.ccd+m.sub",
		"k (Track 01).bin|k (Track 02).bin|k.cue|l (Track 1).bin":    "k.cue+k (Track 01).bin+k (Track 02).bin",
		"putty.exe|putty.exe.gpg|notes.txt|notes.txt.gpg":            "putty.exe+putty.exe.gpg",

		"Viewer.exe|0:Viewer.ini|Qt5Core.dll|platforms/|ChromeSetup.exe|Tool-1.2.exe|a.pdf|b.pdf|c.txt": "Viewer.exe+Qt5Core.dll+Viewer.ini+platforms (anchored)",
		"A.exe|B.exe|B.exe.config|x.dll|readme.txt|a.pdf":                                               "A.exe+B.exe+B.exe.config+readme.txt+x.dll (anchored)",
		"Viewer-1.2.exe|Qt5Core.dll":                                                                    "Viewer-1.2.exe+Qt5Core.dll (anchored)",
		"OCCT.exe|OCCT.config.json|b.exe|b.pdf|c.json":                                                  "OCCT.exe+OCCT.config.json (anchored)",
		"Game.exe|Game_Data/|Game/|K.AppImage|K.AppImage.home/":                                         "Game.exe+Game_Data (anchored); K.AppImage+K.AppImage.home (anchored)",
		"ChromeSetup.exe|A-1.2.exe|B-3.4.exe|stray.dll|a.ini":                                           "",
		"A-1.2-x64.exe|b_172.exe|C-2020-11-07.exe|7z.exe|7z.dll":                                        "7z.exe+7z.dll (anchored)",
		"index.html|about.html|assets/|Template/|a.pdf|b.pdf|c.jpg":                                     "index.html+about.html+assets (anchored)",
		"index.html|style.css|hero.jpg|images/":                                                         "index.html+hero.jpg+images+style.css (anchored)",
		"index.html|css/|News.html|News_files/":                                                         "News.html+News_files; index.html+css (anchored)",
		"index.html|receipt.html|Images/|a.js":                                                          "",
		"d.vmdk|d-s001.vmdk|d-s002.vmdk|e.vmdk|e-flat.vmdk":                                             "d.vmdk+d-s001.vmdk+d-s002.vmdk; e.vmdk+e-flat.vmdk",
		"Lab.vmx|d.vmdk|d-s001.vmdk|a.pdf":                                                              "Lab.vmx+d-s001.vmdk+d.vmdk (anchored)",
		"index.php|shop.html|css/":                                                                      "index.php+css+shop.html (anchored)",
		"index.html|index_files/|style.css":                                                             "index.html+index_files",

		"Unconfirmed 1.crdownload":         "Unconfirmed 1.crdownload (still downloading)",
		"a.pdf.download/":                  "a.pdf.download (still downloading)",
		"big.iso|big.iso.aria2":            "big.iso.aria2+big.iso (still downloading)",
		"big.iso|old:big.iso.aria2":        "big.iso.aria2+big.iso (still downloading)",
		"0:a.zip|a.zip.part":               "a.zip.part+a.zip (still downloading)",
		"0:a.tar.gz|a.x7Qz.tar.gz.part":    "a.x7Qz.tar.gz.part+a.tar.gz (still downloading)",
		"a.zip|a.zip.part":                 "a.zip.part (still downloading)",
		"old:0:a.zip|old:a.zip.part":       "a.zip.part+a.zip",
		"download.pdf|part.pdf|old:a.part": "",
		"report.docx|~$report.docx":        "report.docx (open in a program); ~$report.docx (open in a program)",
		"Quarterly.docx|~$arterly.docx":    "Quarterly.docx (open in a program); ~$arterly.docx (open in a program)",
		"a.odt|ba.odt|.~lock.a.odt#":       ".~lock.a.odt# (open in a program); a.odt (open in a program)",
		"report.docx|old:~$report.docx":    "",
		"old:.a.pdf.icloud":                ".a.pdf.icloud (cloud placeholder)",
		"app.js.download|build.tmp/":       "",

		"T.f137.mp4|T.f140.m4a.part|U.f137.mp4|T.pdf": "T.f137.mp4 (still downloading); T.f140.m4a.part (still downloading)",
		"T.fhls-720p.MP4|T.f251-drc.webm.ytdl|T.webp": "T.f251-drc.webm.ytdl (still downloading); T.fhls-720p.MP4 (still downloading); T.webp (still downloading)",
		"T.en.vtt|T.info.json|T.mp4.part-Frag7.part":  "T.en.vtt (still downloading); T.info.json (still downloading); T.mp4.part-Frag7.part (still downloading)",
		"g.part1.rar|g.part2.rar.crdownload|g.rar":    "g.part1.rar (still downloading); g.part2.rar.crdownload (still downloading)",
		"a.7z.001|a.7z.002|a.7z.003.!qB":              "a.7z.001+a.7z.002 (still downloading); a.7z.003.!qB (still downloading)",
		"a.rar|a.r00.part":                            "a.r00.part (still downloading); a.rar (still downloading)",
		"T.mp3|T.jpg|T.mp4.part":                      "T.mp4.part (still downloading)",
		"T.f137.mp4|old:T.f140.m4a.part":              "",
	} {
		entries := entriesOf(list)
		var got []string
		for _, group := range Groups(entries, now) {
			var members []string
			for _, i := range group.Members {
				members = append(members, entries[i].Name)
			}
			text := strings.Join(members, "+")
			if group.Hold != "" {
				text += " (" + group.Hold + ")"
			}
			if group.Anchored {
				text += " (anchored)"
			}
			got = append(got, text)
		}
		slices.Sort(got)
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %s\nwant %s", list, strings.Join(got, "; "), want)
		}
	}
}

func FuzzGroups(f *testing.F) {
	for _, seed := range []string{"a.xmp|a.cr2|a.jpg|a.mov", "a.r00|a.rar|a.rar.sig|a.sig.sig", ".swp|..swp|~$|.~lock.#|.json|a..part", "İ.srt|İ.mkv|İ.r00|\xff.z01"} {
		f.Add(seed)
	}
	guard := NewGuard([]string{"x"}, nil)
	f.Fuzz(func(t *testing.T, list string) {
		entries, seen := entriesOf(list), map[int]bool{}
		for _, e := range entries {
			_, _, _ = Kind(e.Name), guard.Protection(e), Sealed(e.Name)
		}
		for _, group := range Groups(entries, now) {
			if len(group.Members) > 1 == (group.Set == "") || group.Set+group.Hold == "" {
				t.Errorf("%+v does not say what it is", group)
			}
			for _, i := range group.Members {
				if seen[i] {
					t.Errorf("%q is in two groups", entries[i].Name)
				}
				seen[i] = true
			}
		}
	})
}

func TestThePartsOfADownloadShareAKey(t *testing.T) {
	downloads := map[string]string{}
	for _, list := range []string{
		"Talk.f137.mp4|Talk.f140.m4a|Talk.f140.m4a.part|Talk.temp.mp4|Talk.mp4|Talk.pt-BR.srt", "Talk 2.f137.mp4",
		"a.part1.rar|a.part2.rar.crdownload", "a.rar|a.r00", "a.pdf|a.pdf.part", "a.txt",
	} {
		for name := range strings.SplitSeq(list, "|") {
			downloads[DownloadKey(name)] = list
		}
	}
	if len(downloads) != 6 || len(slices.Compact(slices.Sorted(maps.Values(downloads)))) != 6 {
		t.Errorf("six downloads have the keys %q", downloads)
	}
}

func BenchmarkGroupsOfOneArchive(b *testing.B) {
	for _, parts := range []int{2000, 20_000} {
		var names []string
		for i := range parts {
			names = append(names, fmt.Sprintf("a.part%d.rar", i), fmt.Sprintf("b.7z.%06d", i))
		}
		entries := entriesOf(strings.Join(names, "|"))
		b.Run(fmt.Sprint(parts), func(b *testing.B) {
			for b.Loop() {
				Groups(entries, now)
			}
		})
	}
}

func BenchmarkGroups(b *testing.B) {
	exts := strings.Fields("jpg png pdf docx txt js json zip mp4 mp3 csv html go py")
	names := make([]string, 100_000)
	for i := range names {
		names[i] = fmt.Sprintf("file-%d.%s", i, exts[i%len(exts)])
	}
	entries := entriesOf(strings.Join(names, "|"))
	for b.Loop() {
		Groups(entries, now)
	}
}
