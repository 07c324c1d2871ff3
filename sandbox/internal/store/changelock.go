package store

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

const changePause = 50 * time.Millisecond

// LockChanges waits until no other neaten is changing any of these real paths, or a folder inside or above one, and
// keeps others waiting until release is called. It calls waiting if it has to wait. Its only error is that of ctx.
//
// Unlike a root's Lock it is held only for one run, so that any number of sessions can share a library. It keeps their
// runs in order, and safety does not rest on it: a lock file that cannot be made, as on a full disk, is done without.
func LockChanges(ctx context.Context, state string, paths []string, waiting func()) (release func(), err error) {
	dir := filepath.Join(state, "locks", "changes")
	_ = os.MkdirAll(dir, 0o700) // without it no file can be locked
	exclusive := map[string]bool{}
	for _, path := range paths {
		exclusive[Digest(path)] = true
		for path != filepath.Dir(path) {
			path = filepath.Dir(path)
			if _, known := exclusive[Digest(path)]; !known {
				exclusive[Digest(path)] = false
			}
		}
	}
	for {
		if held, ok := takeAll(dir, exclusive); ok {
			return held.Release, nil
		}
		waiting()
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(changePause):
		}
	}
}

// takeAll takes all the locks or none, so that two who wait never hold each other up. It takes them in one order,
// so that of two who start together, one wins.
func takeAll(dir string, exclusive map[string]bool) (*Lock, bool) {
	held := &Lock{}
	for _, name := range slices.Sorted(maps.Keys(exclusive)) {
		file, locked, err := tryLock(filepath.Join(dir, name), exclusive[name])
		if err == nil && !locked {
			held.Release()
			return nil, false
		}
		held.files = append(held.files, file)
	}
	return held, true
}

func tryLock(path string, exclusive bool) (file *flock.Flock, locked bool, err error) {
	file = flock.New(path, flock.SetPermissions(0o600), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	if exclusive {
		locked, err = file.TryLock()
	} else {
		locked, err = file.TryRLock()
	}
	return file, locked, err
}
