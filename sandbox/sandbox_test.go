package sandbox

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tree makes a folder from "path" or "path=contents"; a path that ends in / is a folder.
func tree(t testing.TB, specs ...string) string {
	dir := t.TempDir()
	for _, spec := range specs {
		path, contents, given := strings.Cut(spec, "=")
		if !given {
			contents = path
		}
		must(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(path)), 0o755))
		if !strings.HasSuffix(path, "/") {
			must(t, os.WriteFile(filepath.Join(dir, path), []byte(contents), 0o644))
		}
	}
	return dir
}

func scanned(t testing.TB, dir string, opts Options) *Snapshot {
	root, err := Open(dir, opts)
	must(t, err)
	t.Cleanup(func() { must(t, root.Close()) })
	s, err := root.Scan(t.Context())
	must(t, err)
	return s
}

func visible(s *Snapshot) (paths []string) {
	s.Top().Walk(func(f Folder) bool {
		for e := range f.Entries() {
			if e.IsFile() {
				paths = append(paths, string(f.Path.Join(e.Name)))
			}
		}
		return true
	})
	slices.Sort(paths)
	return paths
}

func TestPathsKeepTheirBytesInJSON(t *testing.T) {
	for _, p := range []Path{"a.txt", "\xff.txt", "d/new\nline", "日本語/\xc3", ""} {
		data, err := json.Marshal(p)
		must(t, err)
		var back Path
		must(t, json.Unmarshal(data, &back))
		if back != p {
			t.Errorf("%q came back as %q", p, back)
		}
	}
}

func TestWithin(t *testing.T) {
	if !Path("a/b").Within("a") || !Path("a").Within("a") || !Path("a").Within("") || Path("a-evil/b").Within("a") || Path("a").Within("a/b") {
		t.Error("Within goes by whole names")
	}
}

func TestPromise2DestinationsStayInsideTheRoot(t *testing.T) {
	for _, text := range []string{
		"../x", "a/../../x", "/tmp/x", "~/x", ".git", "a/.hidden", "misc.", "NUL", "com1.txt", "a:b", `a\b`, "a//b", "a /b", "x\x1b[0m", "x\u202e",
		"\xff", strings.Repeat("n", 256),
	} {
		if p, err := ParseFolder(text); err == nil {
			t.Errorf("%q was read as %q", text, p)
		}
	}
	dir := tree(t, "Docs/Sub/", "file", "A.app/", "proj/.git/", "private/", ".neatenignore=private\nlater")
	s := scanned(t, dir, Options{})
	for to, want := range map[Path]Path{
		"docs/sub/New": "Docs/Sub/New", "New/Deep": "New/Deep", "Comics": "Comics",
		"file": "", "FILE/x": "", "A.app/x": "", "New.app": "", "proj": "", "private": "", "later/x": "", "../x": "",
	} {
		if got, err := s.Destination(to); got != want || (err == nil) != (want != "") {
			t.Errorf("%s: %q, %v", to, got, err)
		}
	}
}

func TestTakenFoldsCaseAndFormAndSeesIgnoredNames(t *testing.T) {
	s := scanned(t, tree(t, "d/Caf\u00e9.txt", "d/x.log", ".neatenignore=*.log"), Options{})
	if !s.Taken("d/CAFE\u0301.TXT") || !s.Taken("d/x.log") || s.Taken("d/cafe.txt") || s.Taken("new/x.log") {
		t.Error("wrong answer")
	}
}

func TestIgnoreFile(t *testing.T) {
	files := []string{"a.log", "keep.log", "sub/B.LOG", "top.txt", "sub/top.txt", "build/x", "sub/build", "#1", "{a,b}", "a", "state/s", "logs/in", "logs/stay"}
	patterns := "# comment\n*.log\n!keep.log\n/top.txt\nbuild/\n\\#1\n{a,b}\nlogs/**\n!logs/stay\n"
	utf16 := "\xff\xfe"
	for _, b := range []byte(strings.ReplaceAll(patterns, "\n", "\r\n")) {
		utf16 += string([]byte{b, 0})
	}
	for name, text := range map[string]string{"clean": patterns, "bom": "\ufeff" + patterns[10:], "notepad": utf16} {
		dir := tree(t, append(files, ".neatenignore="+text)...)
		got := visible(scanned(t, dir, Options{Exclude: []string{filepath.Join(dir, "state")}}))
		if want := []string{"a", "keep.log", "logs/stay", "sub/build", "sub/top.txt"}; !slices.Equal(got, want) {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestABadIgnoreFileStopsTheScan(t *testing.T) {
	root, err := Open(tree(t, ".neatenignore=ok\n[open"), Options{})
	must(t, err)
	defer root.Close()
	if _, err := root.Scan(t.Context()); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("err = %v", err)
	}
}

func TestRefreshSeesANewIgnoreFileAndKeepsIDs(t *testing.T) {
	dir := tree(t, "a.txt", "b.txt", "sub/c.log")
	s := scanned(t, dir, Options{})
	a, _ := s.Item("a.txt")
	b, _ := s.Item("b.txt")
	idA, idB := a.ID(), b.ID()
	must(t, os.WriteFile(filepath.Join(dir, ".neatenignore"), []byte("*.log"), 0o644))
	must(t, os.Rename(filepath.Join(tree(t, "new"), "new"), filepath.Join(dir, "b.txt")))
	s, err := s.Refresh(t.Context(), nil)
	must(t, err)
	if item, ok := s.ItemWithID(idA); !ok || item.Path != "a.txt" || len(visible(s)) != 2 {
		t.Errorf("%s is %v among %q", idA, item, visible(s))
	}
	if _, ok := s.ItemWithID(idB); ok {
		t.Error("an id passed to the file that took its name")
	}
}

func TestPromise7AFolderTakesTheStrictestProtectionInside(t *testing.T) {
	s := scanned(t, tree(t, "plain/a.txt", "mixed/a/b/invoice.pdf", "keys/invoice.pdf", "keys/z/id_rsa", "Tax/b.pdf", "mine/zebra.txt", "part/x.log"),
		Options{PersonalWords: []string{"zebra"}, Ignore: []string{"*.log"}})
	for path, want := range map[Path]string{"plain": "", "mixed": "personal", "keys": "secret", "Tax/b.pdf": "personal", "mine": "personal"} {
		item, _ := s.Item(path)
		found, err := s.Root().Inspect(t.Context(), path, item.Members[0].Identity())
		must(t, err)
		if level, _, _ := strings.Cut(item.Protection().String(), ":"); level != want || found.Protection != item.Protection() {
			t.Errorf("%s: %q, and at apply %q; want %q", path, item.Protection(), found.Protection, want)
		}
		if found.Identity != item.Members[0].DeepIdentity() {
			t.Errorf("%s: the identity at apply is %+v", path, found.Identity)
		}
	}
	if item, _ := s.Item("part"); !item.Partial() {
		t.Error("a folder with an ignored file is not partial")
	}
}

func TestSelect(t *testing.T) {
	dir := tree(t, "A.JPG", "b.png", "big.iso="+strings.Repeat("x", 3000), "old.pdf", "invoice-1.pdf", "IMG_1.HEIC", "IMG_1.AAE", ".hidden.pdf", "Trip/c.jpg", "[1].txt")
	past := time.Date(2020, 6, 1, 12, 0, 0, 0, time.Local)
	must(t, os.Chtimes(filepath.Join(dir, "old.pdf"), past, past))
	s := scanned(t, dir, Options{})
	trip, _ := s.Item("Trip")
	for _, c := range []struct {
		sel   Selector
		sight Sight
		want  string
	}{
		{Selector{Match: []string{"*.{jpg,png}"}}, Masked, "A.JPG b.png"},
		{Selector{Match: []string{"*.pdf"}}, Masked, "invoice-1.pdf old.pdf"},
		{Selector{Match: []string{"inv*"}}, Masked, ""},
		{Selector{Match: []string{"inv*"}}, Whole, "invoice-1.pdf"},
		{Selector{Match: []string{"*.aae"}}, Masked, "IMG_1.HEIC"},
		{Selector{Match: []string{".*"}}, Masked, ".hidden.pdf"},
		{Selector{Match: []string{QuoteGlob("[1].txt")}}, Masked, "[1].txt"},
		{Selector{Kind: "photos", Except: []string{"*.png", "*.aae"}}, Masked, "A.JPG"},
		{Selector{Kind: "folders"}, Masked, "Trip"},
		{Selector{LargerThan: "2 kB"}, Masked, "big.iso"},
		{Selector{OlderThan: "2y"}, Masked, "old.pdf"},
		{Selector{NewerThan: "2020-06-01", OlderThan: "2020-06-02"}, Masked, "old.pdf"},
		{Selector{Path: "trip"}, Masked, "Trip/c.jpg"},
		{Selector{Path: trip.ID()}, Masked, "Trip/c.jpg"},
		{Selector{IDs: []string{trip.ID(), trip.ID()}}, Masked, "Trip"},
	} {
		items, err := s.Select(c.sel, c.sight)
		must(t, err)
		var got []string
		for _, item := range items {
			got = append(got, string(item.Path))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v chose %q, want %q", c.sel, got, c.want)
		}
	}
	for _, bad := range []Selector{
		{Path: ".."}, {Path: "/etc"}, {Path: "nowhere"}, {IDs: []string{"../outside.txt"}}, {IDs: []string{"f999"}}, {Match: []string{"../*"}},
		{Match: []string{"[a"}}, {Match: []string{strings.Repeat("{a,b}", 30)}}, {Kind: "stuff"}, {LargerThan: "big"}, {OlderThan: "5m"},
	} {
		if _, err := s.Select(bad, Masked); err == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}

func TestSizesAndAges(t *testing.T) {
	for text, want := range map[string]int64{
		"1.5GB": 15e8, "500 mb": 5e8, "1,5 GB": 15e8, "1,000 kB": 1e6, "2 GiB": 2 << 30, "3 gigabytes": 3e9, "12": 12, "100M": 1e8,
		"": -1, "-1GB": -1, "GB": -1, "5 apples": -1, "1e99": -1, "99999999999 TB": -1,
	} {
		if got, err := ParseSize(text); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("ParseSize(%q) = %d, %v", text, got, err)
		}
	}
	for text, want := range map[string]time.Duration{
		"90d": 90 * day, "2 years": 2 * year, "a year": year, "6 Months": 6 * month, "1.5y": 3 * year / 2, "0": 0, "5m": -1, "90": -1, "9999y": -1,
	} {
		if got, err := ParseAge(text); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("ParseAge(%q) = %v, %v", text, got, err)
		}
	}
	if _, err := ParseAge("30m"); err == nil || !strings.Contains(err.Error(), "30min or 30mo") {
		t.Errorf("30m: %v", err)
	}
	for size, want := range map[int64]string{0: "0 B", 999: "999 B", 3_400_000: "3.4 MB", 52e6: "52 MB", 999_999: "1.0 MB", 14e9: "14.0 GB"} {
		if got := FormatSize(size); got != want {
			t.Errorf("FormatSize(%d) = %q", size, got)
		}
	}
}
