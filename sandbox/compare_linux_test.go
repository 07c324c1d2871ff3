package sandbox

import (
	"errors"
	"syscall"
	"testing"
)

func TestCompareSaysWhenItCannotOpenMoreFiles(t *testing.T) {
	s := scanned(t, tree(t, "a=1", "b=1"), Options{})
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Max: limit.Max}))
	_, err := s.Compare(t.Context(), nil)
	must(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit))
	if !errors.Is(err, errStarved) {
		t.Errorf("err = %v", err)
	}
}
