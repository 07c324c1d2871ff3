package config

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"neaten/sandbox/hint"
	"neaten/tools"
)

const (
	keepsFile   = "kept.json"
	keepsFormat = 1
)

type storedKeeps struct {
	Format int          `json:"format"`
	Keeps  []tools.Keep `json:"keeps"`
}

// ReadKeeps returns what the person has asked to keep in the root whose state is in dir.
func ReadKeeps(dir string) ([]tools.Keep, error) {
	path := filepath.Join(dir, keepsFile)
	data, err := readLimited(path)
	if err == nil && len(data) == 0 {
		return nil, nil
	}
	var stored storedKeeps
	if err != nil || json.Unmarshal(data, &stored) != nil || stored.Format != keepsFormat {
		return nil, hint.Errorf("add --fresh to start again without it", "cannot read %s, the list of what you asked to keep", path)
	}
	return stored.Keeps, nil
}

// SaveKeeps replaces that list in one step. An empty one leaves no file.
func SaveKeeps(dir string, keeps []tools.Keep) error {
	path := filepath.Join(dir, keepsFile)
	if len(keeps) == 0 {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return writeError(path, err)
		}
		return nil
	}
	data, _ := json.Marshal(storedKeeps{keepsFormat, keeps}) // strings and numbers always encode
	draft, err := writeDraft(path, append(data, '\n'), 0o600)
	if err == nil {
		err = os.Rename(draft, path)
	}
	return writeError(path, err)
}
