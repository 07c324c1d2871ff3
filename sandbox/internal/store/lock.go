package store

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"neaten/sandbox/hint"
)

// A lock is tried a few times, since one who only asks who holds it takes it for a moment.
const (
	lockTries   = 4
	lockPause   = 10 * time.Millisecond
	holderNotes = ".holder"
	// briefWait is how long a holder that has promised to be brief is waited for.
	briefWait = 10 * time.Second
)

// ErrHeld matches the error of a lock that another process has.
var ErrHeld = errors.New("another neaten is using the folder")

// Lock is the right to write to a root. The system gives it up when its process dies.
//
// It is an exclusive lock on a file that stands for the root's path, and a shared one for each folder above. So a root
// excludes the folders inside and above it, and no others.
type Lock struct {
	state string
	me    holder
	files []*flock.Flock
	notes []string
}

// holder is the note beside an exclusive lock.
type holder struct {
	PID     int    `json:"pid"`
	Command string `json:"command"`
	Root    []byte `json:"root"`
	Brief   bool   `json:"brief,omitempty"`
}

// HeldError is in the chain of an error that matches ErrHeld, if the holder is known. It names no path.
type HeldError struct {
	PID     int
	Command string
}

func (e HeldError) Error() string {
	if e.Command == "" {
		return fmt.Sprintf("another neaten (process %d)", e.PID)
	}
	return fmt.Sprintf("another neaten (`%s`, process %d)", e.Command, e.PID)
}

func heldBy(by holder) error {
	const advice = "let it finish, or quit it"
	if by.PID == 0 {
		return hint.Errorf(advice, "%w, or one inside or above it", ErrHeld)
	}
	return hint.Mark(hint.Errorf(advice, "%w holds %s", HeldError{by.PID, by.Command}, by.Root), ErrHeld)
}

// Take locks the root at this real path. It waits only for a holder that used TakeBriefly.
func Take(state, root, command string) (*Lock, error) {
	return takeAs(state, holder{PID: os.Getpid(), Command: command, Root: []byte(root)})
}

// TakeBriefly is Take for one who gives the lock up within moments, and so is worth waiting for.
func TakeBriefly(state, root, command string) (*Lock, error) {
	return takeAs(state, holder{PID: os.Getpid(), Command: command, Root: []byte(root), Brief: true})
}

func takeAs(state string, me holder) (*Lock, error) {
	if err := MakeFolder(filepath.Join(state, "locks")); err != nil {
		return nil, err
	}
	l, root := &Lock{state: state, me: me}, string(me.Root)
	err := l.take(l.fileFor(root), true)
	for path := root; err == nil && path != filepath.Dir(path); {
		path = filepath.Dir(path)
		err = l.take(l.fileFor(path), false)
	}
	if err != nil {
		l.Release()
		return nil, err
	}
	return l, nil
}

// Extend also locks a root's state folder, which may be held under another path: the root's earlier one, or a bind mount.
func (l *Lock) Extend(dir string) error { return l.take(filepath.Join(dir, "lock"), true) }

// Borrow locks another state folder for a moment.
func (l *Lock) Borrow(dir string) (release func(), err error) {
	other := &Lock{state: l.state, me: l.me}
	return other.Release, other.Extend(dir)
}

// Release may be called twice.
func (l *Lock) Release() {
	for _, note := range l.notes {
		_ = os.Remove(note) // one that stays is not believed, since its lock is free
	}
	for _, file := range l.files {
		_ = file.Close()
	}
	l.files, l.notes = nil, nil
}

func (l *Lock) fileFor(path string) string { return filepath.Join(l.state, "locks", Digest(path)) }

// Digest is a short file name that stands for a real path.
func Digest(path string) string {
	if runtime.GOOS != "linux" {
		path = strings.ToLower(path)
	}
	sum := sha256.Sum256([]byte(path))
	return hex.EncodeToString(sum[:8])
}

func (l *Lock) take(path string, exclusive bool) error {
	file, locked, err := tryLock(path, exclusive)
	for tries, began := 1, time.Now(); !locked && err == nil; tries++ {
		by := l.whoHolds(path)
		if by.Brief && time.Since(began) < briefWait {
			tries = 0
		}
		if tries == lockTries {
			return heldBy(by)
		}
		time.Sleep(lockPause)
		file, locked, err = tryLock(path, exclusive)
	}
	if err != nil {
		return err
	}
	l.files = append(l.files, file)
	if exclusive {
		note, _ := json.Marshal(l.me)
		_ = os.WriteFile(path+holderNotes, note, 0o600) // a full disk must not keep anyone from purging
		l.notes = append(l.notes, path+holderNotes)
	}
	return nil
}

// whoHolds finds the one who has the lock at path, or else one who shares it from a folder inside our root.
func (l *Lock) whoHolds(path string) holder {
	if by, ok := liveHolder(path); ok {
		return by
	}
	notes, _ := os.ReadDir(filepath.Dir(path))
	for _, note := range notes {
		name, isNote := strings.CutSuffix(note.Name(), holderNotes)
		if !isNote {
			continue
		}
		by, ok := liveHolder(filepath.Join(filepath.Dir(path), name))
		if rel, err := filepath.Rel(string(l.me.Root), string(by.Root)); ok && err == nil && rel != "." && filepath.IsLocal(rel) {
			return by
		}
	}
	return holder{}
}

func liveHolder(path string) (by holder, ok bool) {
	note, err := os.ReadFile(path + holderNotes)
	if err != nil || json.Unmarshal(note, &by) != nil {
		return holder{}, false
	}
	probe := flock.New(path)
	free, err := probe.TryRLock()
	_ = probe.Close()
	return by, err == nil && !free
}
