package sandbox

import (
	"os"
	"path/filepath"
	"testing"
)

func toggled(t *testing.T, s *Snapshot, path Path) (*Snapshot, MarkChange) {
	t.Helper()
	change, err := s.ToggleMark(path)
	must(t, err)
	s.Root().SetMarks(change.Marks)
	return s.WithMarks(change.Marks), change
}

// wantCauses checks the snapshot, and that the check before a row is carried out agrees with it.
func wantCauses(t *testing.T, s *Snapshot, causes map[Path]string) {
	t.Helper()
	for path, want := range causes {
		item, ok := s.Item(path)
		if !ok {
			t.Fatalf("%s is missing", path)
		}
		got := ""
		if cause := item.Cause(); cause != (Cause{}) {
			got = cause.String()
		}
		found, err := s.Root().Inspect(t.Context(), path, item.Members[0].Identity())
		must(t, err)
		if got != want || item.Protection().Sensitive() != (want != "") || found.Protection != item.Protection() {
			t.Errorf("%s: %q for %q, and at apply %q; want %q", path, item.Protection(), got, found.Protection, want)
		}
	}
}

func TestACauseNamesTheFileAndTheWordButItsRefusalDoesNot(t *testing.T) {
	s := scanned(t, tree(t, "Tax/a/b.jpg", "old/deep/me.pem", "old/invoice.pdf", "lib/key/key.go", "app/invoices/a.py", "app2/invoices/a.pdf", "app3/secrets/a.py"), Options{})
	wantCauses(t, s, map[Path]string{
		"Tax/a/b.jpg": `"tax" in Tax/`, "old": `".pem" in old/deep/me.pem`, "lib": "", "lib/key/key.go": "",
		"app": "", "app2": `"invoice" in app2/invoices/`, "app3": `"secret" in app3/secrets/`,
	})
	cause := s.CauseAt("old/deep/me.pem")
	if err := cause.Refusal("never trashed"); err.Error() != "protected (secret: key), never trashed" || CauseOf(err) != cause {
		t.Errorf("%v, for %v", err, CauseOf(err))
	}
}

func TestPromise7AMarkedFolderLeavesTheNamesInsideProtected(t *testing.T) {
	before := scanned(t, tree(t, "Tax/Bank/a.jpg", "Tax/Bank/sub/b.jpg", "Tax/Bank/id_rsa", "Tax/c.jpg"), Options{})
	s, change := toggled(t, before, "Tax/Bank")
	wantCauses(t, s, map[Path]string{
		"Tax/Bank/a.jpg": "", "Tax/Bank/sub/b.jpg": "", "Tax/c.jpg": `"tax" in Tax/`, "Tax/Bank": `"id rsa" in Tax/Bank/id_rsa`,
	})
	if change.Remains.Path != "Tax/Bank/id_rsa" || !before.ProtectionOf("Tax/Bank/a.jpg").Sensitive() {
		t.Errorf("what remains is %v, and the earlier snapshot has %v", change.Remains, before.CauseAt("Tax/Bank/a.jpg"))
	}
	s, _ = toggled(t, s, "Tax/Bank")
	wantCauses(t, s, map[Path]string{"Tax/Bank/a.jpg": `"tax" in Tax/`})
}

func TestMarkingAFolderForWhatItHoldsMarksThatItem(t *testing.T) {
	s := scanned(t, tree(t, "old/passport.jpg", "old/passport.xmp", "a.txt"), Options{})
	s, change := toggled(t, s, "old")
	if change.Item.Path != "old/passport.jpg" || len(change.Marks) != 2 {
		t.Errorf("%s is marked, with %v", change.Item.Path, change.Marks)
	}
	wantCauses(t, s, map[Path]string{"old": ""})
	if _, err := s.ToggleMark("a.txt"); err == nil {
		t.Error("an ordinary file can be marked")
	}
}

func TestPromise7AMarkFollowsItsFileAndNoOther(t *testing.T) {
	dir := tree(t, "tax a.pdf", "tax b.pdf", "tax c.pdf", "Out/")
	s := scanned(t, dir, Options{})
	for _, path := range []Path{"tax a.pdf", "tax b.pdf", "tax c.pdf"} {
		s, _ = toggled(t, s, path)
	}
	must(t, os.Rename(filepath.Join(dir, "tax a.pdf"), filepath.Join(dir, "Out", "tax a (2).pdf")))
	must(t, os.WriteFile(filepath.Join(dir, "tax a.pdf"), []byte("another"), 0o644))
	must(t, os.Rename(filepath.Join(dir, "tax b.pdf"), filepath.Join(dir, "passport.pdf")))
	s, err := s.Root().Scan(t.Context())
	must(t, err)
	wantCauses(t, s, map[Path]string{"Out/tax a (2).pdf": "", "tax a.pdf": `"tax" in tax a.pdf`, "passport.pdf": `"passport" in passport.pdf`, "tax c.pdf": ""})
}

func TestAMarkOutlastsAnEditOnlyWhereIdentityIsCertain(t *testing.T) {
	for was, want := range map[Identity]bool{{Inode: 1, Born: 2}: true, {Inode: 1}: false, {Inode: 1, Born: 2, WeakInode: true}: false} {
		mark, edited := Mark{Name: "a", Identity: was}, was
		edited.Modified++
		if !mark.covers("a", was) || mark.covers("a", edited) != want {
			t.Errorf("%+v: want %v after an edit", was, want)
		}
	}
}
