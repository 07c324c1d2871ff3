package advice

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

func TestSort(t *testing.T) {
	for _, c := range []struct{ mess, path, want string }{
		{"a.jpg", "a.jpg", "Images"},
		{"a.csv|images/x.png", "a.csv", "data"},
		{"a.csv|trip/x|work/x|Misc/x", "a.csv", "data"},
		{"a.csv|Bilder/x|trip/x|work/x", "a.csv", "Data"},
		{"a.csv|DOCS/x", "a.csv", "DATA"},
		{"a.csv|DCIM/x|node-v18/x|p.html|p_files/x|proj/go.mod", "a.csv", "Data"},
		{"a.jpg|pictures/", "a.jpg", "pictures"},
		{"a.jpg|写真/", "a.jpg", "写真"},
		{"a.jpg|Fotos/x|Pictures/x|Pictures/y", "a.jpg", "Pictures"},
		{"a.jpg|Image/|Pictures/x", "a.jpg", "Image"},
		{"a.pdf|docs/.git/x", "a.pdf", "Documents"},
		{"Screenshot 1.png|Pictures/", "Screenshot 1.png", "Screenshots"},
		{"Screenshot 1.png|Pictures/Screenshots/", "Screenshot 1.png", "Pictures/Screenshots"},
		{"IMG_1.HEIC|IMG_1.MOV", "IMG_1.MOV", "Images"},
		{"g.bin|g.cue", "g.bin", "Archives"},
		{"g (Track 1).bin|g (Track 2).bin|g.cue", "g.cue", "Archives"},
		{"g.bin|h.cue", "g.bin", "stays: unknown type"},
		{"invoice.pdf", "invoice.pdf", "Documents"},
		{"Old Stuff/a.jpg|Images/", "Old Stuff/a.jpg", "Old Stuff/Images"},

		{"Images/2020/a.jpg", "Images/2020/a.jpg", "stays: already sorted"},
		{"notes.xyz", "notes.xyz", "stays: unknown type"},
		{"package.json", "package.json", "stays: part of a project"},
		{"Trip/a.jpg", "Trip", "stays: folder, left as it is"},
		{"A.app/x", "A.app", "stays: bundle, kept whole"},
		{"passwords.txt", "passwords.txt", "stays: protected (secret: passwords)"},
		{"Thumbs.db", "Thumbs.db", "stays: made by a program for its own use"},
		{".a.jpg", ".a.jpg", "stays: hidden file"},
		{"a.docx|~$a.docx", "a.docx", "stays: open in a program"},
		{"a.jpg|Images", "a.jpg", "stays: a file has the destination's name"},
	} {
		snapshot := scan(t, write(t, c.mess), sandbox.Options{})
		item, _ := snapshot.Item(sandbox.Path(c.path))
		to, reason := New(snapshot, Options{}).SortFrom(item, item.Path.Folder())
		if to == "" {
			to = sandbox.Path("stays: " + reason)
		}
		if string(to) != c.want || reason == "" {
			t.Errorf("%s: got %q (%s), want %q", c.mess, to, reason, c.want)
		}
	}
}

func TestAFolderNamedInTheSettingsIsUsedAndCleaned(t *testing.T) {
	snapshot := scan(t, write(t, "kit/setups/a.dmg @400|Installers/"), sandbox.Options{})
	a := New(snapshot, Options{Folders: map[string]string{"installers": "Kit/Setups"}})
	got := summary(a.Findings(snapshot.Top()))
	if a.KindFolder("installers") != "kit/setups" || got != "Installers: empty safe | kit/setups/a.dmg: installers check" {
		t.Errorf("%s; %s", a.KindFolder("installers"), got)
	}
}

// tidy carries out the moves and those of the findings that approve accepts, and lists what was proposed.
func tidy(t *testing.T, dir string, approve func(plan.Proposal) bool) (proposed []string) {
	t.Helper()
	snapshot := scan(t, dir, sandbox.Options{})
	a, taken := New(snapshot, Options{}), map[sandbox.Path]bool{}
	findings := a.Findings(snapshot.Top())
	for _, f := range findings {
		taken[f.Item.Path], proposed = true, append(proposed, "trash "+string(f.Item.Path))
		for _, m := range f.Item.Members {
			if approve(f) {
				check(t, os.RemoveAll(filepath.Join(dir, string(f.Item.Path.Folder()), m.Name)))
			}
		}
	}
	for _, f := range findings {
		if _, err := os.Lstat(filepath.Join(dir, string(f.Keeper))); err != nil && f.Confidence == plan.Safe && !approve(plan.Proposal{}) {
			t.Errorf("%s went, though it was to stay for %s", f.Keeper, f.Item.Path)
		}
	}
	for _, item := range snapshot.Items(snapshot.Top()) {
		to, _ := a.SortFrom(item, item.Path.Folder())
		if to == "" || taken[item.Path] {
			continue
		}
		proposed = append(proposed, "move "+string(item.Path))
		if !slices.ContainsFunc(item.Members, func(m sandbox.Entry) bool { return snapshot.Taken(to.Join(m.Name)) }) {
			check(t, os.MkdirAll(filepath.Join(dir, string(to)), 0o755))
			for _, m := range item.Members {
				check(t, os.Rename(filepath.Join(dir, m.Name), filepath.Join(dir, string(to), m.Name)))
			}
		}
	}
	return proposed
}

func randomMess(random *rand.Rand) string {
	pick := func(list string) string {
		all := strings.Split(list, "|")
		return all[random.IntN(len(all))]
	}
	files := make([]string, 4+random.IntN(20))
	for i := range files {
		files[i] = pick("||||Archives/|Programme/|docs/|Bilder/|a/|Archives/a/|Trip/day/") +
			pick("a.pdf|a (1).pdf|a copy.pdf|a.zip|a (1).zip|Zed-1.1.dmg|Zed-1.2.dmg|Zed-1.2 (1).dmg|Zed.dmg|a 2.pdf|.DS_Store|._a|a.zip.part|"+
				"a.jpg|a.xmp|a.mov|a.xyz|go.sum|setup.exe|setup (1).exe") + pick(" #0| #5| #5| #5| #7| #200MB") +
			" @" + strconv.Itoa(i+[]int{0, 50, 400}[random.IntN(3)])
	}
	return strings.Join(files, "|")
}

func TestASecondRunProposesNothingNew(t *testing.T) {
	seeds := uint64(400)
	if testing.Short() {
		seeds = 40
	}
	for seed := range seeds {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			mess := randomMess(rand.New(rand.NewPCG(seed, 1)))
			dir := write(t, mess)
			approve := func(f plan.Proposal) bool { return seed%2 == 0 || f.Confidence == plan.Safe }
			first := tidy(t, dir, approve)
			for _, again := range tidy(t, dir, approve) {
				// An installer whose trash row was not approved is sorted, once the newer one has gone as a copy of a filed one.
				wasOffered := slices.Contains(first, strings.Replace(again, "move Zed", "trash Zed", 1))
				if !slices.Contains(first, again) && !wasOffered {
					t.Errorf("%s is new, in %s", again, mess)
				}
			}
		})
	}
}
