package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/internal/store"
)

const (
	marksFile   = "not-sensitive.json"
	marksFormat = 1
	// maxMarksSize has room for some 50,000 marks. A larger file counts as damaged.
	maxMarksSize = 8 << 20
)

var errNewerMarks = errors.New("only a newer neaten can read it")

// storedMarks is the content of marksFile.
type storedMarks struct {
	Format int           `json:"format"`
	Marks  sandbox.Marks `json:"marks"`
}

// LoadMarks gives the root the marks that the person has saved. It takes no lock. After an error the root has no marks,
// so that every sensitive name is protected.
func LoadMarks(root *sandbox.Root, state string) error {
	root.SetMarks(nil)
	home, found, _ := store.FindHome(state, store.RootOf(root)) // Open reports a state folder that cannot be read
	if !found {
		return nil
	}
	path := filepath.Join(home.Dir, marksFile)
	marks, err := readMarks(path)
	if err == nil {
		root.SetMarks(marks)
		return nil
	}
	advice := "mark them again with m in the screen, or remove that file"
	if errors.Is(err, errNewerMarks) {
		advice = newerMarksAdvice
	}
	return hint.Errorf(advice, "the files that you marked as not sensitive are protected again, since %s cannot be used: %w", path, err)
}

const newerMarksAdvice = "update neaten, or remove that file"

func readMarks(path string) (sandbox.Marks, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, errors.Unwrap(err) // without the path
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxMarksSize))
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	var stored storedMarks
	err = json.Unmarshal(data, &stored)
	switch {
	case stored.Format > marksFormat:
		return nil, fmt.Errorf("it has format %d, and %w", stored.Format, errNewerMarks)
	case err != nil || stored.Format != marksFormat:
		return nil, errors.New("it is damaged")
	}
	return stored.Marks, nil
}

// SaveMarks stores the person's marks, and then gives them to the root. It replaces a damaged file, but not a newer neaten's.
func (j *Journal) SaveMarks(marks sandbox.Marks) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.lock == nil {
		return errClosed
	}
	path := filepath.Join(j.dir, marksFile)
	if _, err := readMarks(path); errors.Is(err, errNewerMarks) {
		return hint.Errorf(newerMarksAdvice, "cannot change %s: %w", path, err)
	}
	data, err := json.Marshal(storedMarks{marksFormat, marks})
	if err == nil {
		err = store.Replace(path, append(data, '\n'))
	}
	if err == nil {
		err = store.SyncFolder(j.dir)
	}
	if err != nil {
		return cannotWrite(err, 0)
	}
	j.root.SetMarks(marks)
	return nil
}
