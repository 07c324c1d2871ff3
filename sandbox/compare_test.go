package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func exact(s *Snapshot) (lines []string) {
	groups, _ := s.Exact()
	for _, group := range groups {
		lines = append(lines, fmt.Sprint(group))
	}
	slices.Sort(lines)
	return lines
}

func TestFilesAreEqualOnlyOnAllTheirBytes(t *testing.T) {
	const size = 3*chunk + 17
	with := func(at int) string { return strings.Repeat("x", at) + "y" + strings.Repeat("x", size-at-1) }
	specs := []string{"a=" + with(size/2), "sub/b=" + with(size/2), "c=" + with(chunk), "d=" + with(chunk), "e=1", "f=1", "g=22", "h=23"}
	for _, at := range []int{0, end - 1, end, size - end - 1, size - end, size - 1} {
		specs = append(specs, fmt.Sprintf("odd%d=%s", at, with(at)))
	}
	dir := tree(t, append(specs, "empty1=", "empty2=", "id_rsa=1", "proj/.git/x=1", "proj/y=1", "alone=333")...)
	must(t, os.Link(filepath.Join(dir, "alone"), filepath.Join(dir, "link")))
	s, err := scanned(t, dir, Options{}).Compare(t.Context(), nil)
	must(t, err)
	if got, want := exact(s), []string{"[a sub/b]", "[c d]", "[e f]"}; !slices.Equal(got, want) {
		t.Errorf("groups = %q", got)
	}

	must(t, os.WriteFile(filepath.Join(dir, "d"), nil, 0o644))
	s, err = s.Refresh(t.Context(), nil)
	must(t, err)
	if got, want := exact(s), []string{"[a sub/b]", "[e f]"}; !slices.Equal(got, want) {
		t.Errorf("after a change, groups = %q", got)
	}
}

func TestAThousandFilesOfOneSize(t *testing.T) {
	var specs []string
	for i := range 1000 {
		specs = append(specs, fmt.Sprintf("f%d=%s%04d%[2]s", i, strings.Repeat("x", 2*end), i/2))
	}
	s := scanned(t, tree(t, specs...), Options{})
	open := func() int { entries, _ := os.ReadDir("/dev/fd"); return len(entries) }
	before, most, done := open(), 0, make(chan *Snapshot)
	go func() {
		compared, _ := s.Compare(t.Context(), nil)
		done <- compared
	}()
	var compared *Snapshot
	for compared == nil {
		select {
		case compared = <-done:
		default:
			most = max(most, open())
		}
	}
	if groups := len(exact(compared)); groups != 500 || most > before+2*mostComparers+2 {
		t.Errorf("%d groups, with %d more files open", groups, most-before)
	}
}

func TestAFileThatChangedIsNotCompared(t *testing.T) {
	dir := tree(t, "a=1", "b=1")
	s := scanned(t, dir, Options{})
	a, _ := s.Entry("a")
	b, _ := s.Entry("b")
	if same, err := s.Root().SameBytes(t.Context(), "a", a.Identity(), "b", b.Identity()); !same || err != nil {
		t.Fatalf("same = %v, %v", same, err)
	}
	must(t, os.Remove(filepath.Join(dir, "b")))
	must(t, os.Symlink("a", filepath.Join(dir, "b")))
	if same, err := s.Root().SameBytes(t.Context(), "a", a.Identity(), "b", b.Identity()); same || err == nil {
		t.Errorf("a symlink to the file passed for its copy: %v, %v", same, err)
	}
}

func TestCompareCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := scanned(t, tree(t, "a=1", "b=1", "c=22", "d=22"), Options{}).Compare(ctx, func(int64, int64) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("err = %v", err)
	}
}
