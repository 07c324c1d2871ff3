package classify

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"neaten/sandbox/wordlist"
)

// each calls check with every name of a list that has | between its names, composed and as macOS decomposes it.
func each(list string, check func(name string)) {
	for name := range strings.SplitSeq(list, "|") {
		name = strings.TrimSpace(name)
		check(name)
		if decomposed := norm.NFD.String(name); decomposed != name {
			check(decomposed)
		}
	}
}

func TestExt(t *testing.T) {
	for name, want := range map[string]string{
		"a.PDF": "pdf", "a.TAR.GZ": "tar.gz", "a.tar.zst": "tar.zst", "guitar.gz": "gz", "a.tar.pdf": "pdf", ".tar.gz": "gz",
		".bashrc": "", "README": "", "a.": "", "Dr. Who": "", "a.\xff": "", "": "", ".a.pdf.icloud": "icloud",
	} {
		if got := Ext(name); got != want {
			t.Errorf("Ext(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestKind(t *testing.T) {
	for want, names := range map[string]string{
		images:     "holiday.JPG|a.cr3|screen.png|sunscreen.jpg|Capture the flag.jpg|\xff.png|-.png",
		documents:  "cv.docx|a.pdf|Screenshot guide.pdf|page.html|a.pkpass|a.pdf.p7m|a.mbox|a.ris|a.enw",
		data:       "sales.csv|a.xlsx|a.json|a.crt|a.cer|a.bed|a.gmt",
		archives:   "a.tar.gz|a.7z.001|a.zip.002|a.r00|a.z01|a.tar.gz.aa|g.part1.rar|a.vmdk|a.vdi|a.qcow2|a.ova",
		installers: "a.dmg|a.AppImage|a.exe",
		video:      "Screen Recording 2024-01-01.mov|a.3gpp",
		audio:      "a.m3u8",
		"":         "notes.xyz|README|.jpg|._a.jpg|~$a.docx|package.json|requirements.txt|a.pdf.1|a.001|a.zip.part",
		screenshots: `Screenshot 2024-05-01 at 10.00.00` + "\u202f" + `AM.png|Screen Shot 2019.png|Screenshot_20240501.jpg|
			Simulator Screenshot - iPhone.png|CleanShot 2024.png|Bildschirmfoto 2024.png|Capture d’écran 2024.png|Captura de pantalla.png|
			スクリーンショット 2024.png|截屏2024.png|스크린샷 1.png|Снимок экрана 1.png|Skärmavbild 2024.png|SCR-20240501-abc.png|Capture.PNG`,
	} {
		each(names, func(name string) {
			if got := Kind(name); got != want {
				t.Errorf("Kind(%q) = %q, want %q", name, got, want)
			}
		})
	}
}

func TestSizeTellsARecordingFromTypeScript(t *testing.T) {
	for want, entries := range map[string][]Entry{
		video: {{Name: "recording.ts", Size: 900e6}, {Name: "00001.MTS", Size: 40e6}, {Name: "segment7.ts", Size: 188 * 2000}, {Name: "a.mp4", Size: 4}},
		code:  {{Name: "util.mts", Size: 400}, {Name: "a.ts", Size: 188}, {Name: "a.ts", Size: 300_001}, {Name: "lib.dom.d.ts", Size: 2e6}, {Name: "a.js", Size: 9e6}},
	} {
		for _, e := range entries {
			if got := e.Kind(); got != want {
				t.Errorf("%s of %d bytes is %q, want %q", e.Name, e.Size, got, want)
			}
		}
	}
}

func TestNoWordHasTwoKinds(t *testing.T) {
	for _, list := range []string{extensionList, kindFolderList} {
		seen := map[string]string{}
		for kind, word := range wordlist.Words(list) {
			if !slices.Contains(Kinds(), kind) {
				t.Errorf("%q stands under %q, which is no kind", word, kind)
			}
			key := string(squash(nil, word))
			if other, ok := seen[key]; ok && other != kind {
				t.Errorf("%q is both %s and %s", word, kind, other)
			}
			seen[key] = kind
		}
	}
}

// An entry that is misspelt, or stands under the wrong heading, would be passed over in silence.
func TestEveryListedWordTakesEffect(t *testing.T) {
	for list, works := range map[string]func(section, word string) bool{
		extensionList:  func(kind, ext string) bool { return Kind("a."+strings.ToUpper(ext)) == kind },
		rawPhotoList:   func(_, ext string) bool { return len(Groups(entriesOf("a.jpg|a."+ext), now)) == 1 },
		kindFolderList: func(kind, name string) bool { got, _ := KindNamed(name); return got == kind },
		screenshotList: func(_, start string) bool { return Kind(start+" 1.png") == screenshots },
		leftoverList:   func(kind, ext string) bool { return leftoverOrStub("a."+ext).String() == kind },
		transientList:  func(_, word string) bool { return Transient("old " + strings.ToLower(word)) },
		bundleList:     func(_, ext string) bool { return IsBundle("a." + ext) },
		sealedList:     func(reason, name string) bool { return reason != "" && Sealed(name) == reason },
		projectList:    func(_, word string) bool { return MarksProject(word) || MarksProject("a."+word) },
		pageFolderList: func(_, suffix string) bool { _, ok := PageStem("a_" + suffix); return ok },
		sidecarList:    bindsToItsMainFiles,
		programList:    isPatternUnder("main installers own signs parts extras"),
		machineList:    isPatternUnder("main signs parts extras"),
		siteList:       isPatternUnder("main signs parts extras"),
	} {
		for section, word := range wordlist.Words(list) {
			if !works(section, word) {
				t.Errorf("%q under [%s] has no effect", word, section)
			}
		}
	}
}

func bindsToItsMainFiles(heading, ext string) bool {
	_, mains, _ := strings.Cut(heading, ":")
	for main := range strings.FieldsSeq(mains) {
		if exts := wordlist.Section(extensionList, main); len(exts) > 0 {
			main = exts[0]
		}
		if main != anyFile && main != screenshots && len(Groups(entriesOf("a."+main+"|a."+ext), now)) != 1 {
			return false
		}
	}
	return mains != ""
}

func isPatternUnder(sections string) func(section, word string) bool {
	return func(section, word string) bool {
		name := strings.TrimSuffix(strings.TrimPrefix(word, "*."), "/")
		return slices.Contains(strings.Fields(sections), section) && name == strings.ToLower(name) && !strings.ContainsAny(name, "*/") && len(name) <= maxKey
	}
}

func TestKindNamed(t *testing.T) {
	for want, words := range map[string]string{
		images: "images|Image|PICTURES|photo|My Pictures|01_Bilder|Imágenes|写真|📷 Photos", video: "video|Videos|Vidéos|Filme",
		audio: "Music|audio files|Música", books: "E-Books|Bücher", models: "3D Models|models", screenshots: "Screen Shots",
		"": "PDFs|Photos 2019|2019 Photos|Old Stuff|Holiday photos|Backups|s|files|",
	} {
		each(words, func(word string) {
			if got, ok := KindNamed(word); got != want || ok != (want != "") {
				t.Errorf("KindNamed(%q) = %q, %v, want %q", word, got, ok, want)
			}
		})
	}
}

func TestSealed(t *testing.T) {
	for want, names := range map[string]string{
		"bundle": "A.app|A.APP|X.photoslibrary|a.pdf.download|Deck.key", "project": "node_modules|__pycache__",
		"hidden folder": ".git|.config", "": "app|Trip|v1.2|__MACOSX|build",
	} {
		each(names, func(name string) {
			if got := Sealed(name); got != want {
				t.Errorf("Sealed(%q) = %q, want %q", name, got, want)
			}
		})
	}
}

func TestMarksProject(t *testing.T) {
	for want, names := range map[bool]string{
		true:  ".git|go.mod|package.json|App.sln|App.csproj|x.cabal|x.uproject|x.lrcat|x.vbox|x.slnx|x.cosessiondb",
		false: "README.md|main.go|.gitignore|package.json.txt|a.html|",
	} {
		each(names, func(name string) {
			if MarksProject(name) != want {
				t.Errorf("MarksProject(%q) is not %v", name, want)
			}
		})
	}
}

var commonNames = []string{"IMG_20240501_1234.JPG", "file-123456.pdf", "Quarterly Report (final).docx", "index.js", "backup.tar.gz", "notes"}

func TestCommonNamesCostNoAllocation(t *testing.T) {
	guard := NewGuard([]string{"acme"}, nil)
	allocations := testing.AllocsPerRun(10, func() {
		for _, name := range commonNames {
			_, _, _, _, _ = Kind(name), MarksProject(name), Leftover(name), Sealed(name), guard.Protection(Entry{Name: name})
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkKind(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		Kind(commonNames[i%len(commonNames)])
	}
}

func BenchmarkMarksProject(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		MarksProject(commonNames[i%len(commonNames)])
	}
}
