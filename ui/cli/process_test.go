package cli

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// workDir is a folder for a test that starts the program itself. It holds the root D, and the person's own folders.
type workDir struct {
	*testing.T
	path string
}

func newWorkDir(t *testing.T) workDir {
	w := workDir{t, t.TempDir()}
	w.check(errors.Join(os.Mkdir(w.in("D"), 0o700), os.Mkdir(w.in("home"), 0o700)))
	return w
}

func (w workDir) in(name string) string { return filepath.Join(w.path, name) }

func (w workDir) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// command is killed if it is still running after two minutes, or when the test ends.
func (w workDir) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(w.Context(), 2*time.Minute)
	w.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = w.path
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "NEATEN_") || strings.HasPrefix(entry, "OLLAMA_") || strings.HasPrefix(entry, "OPENAI_")
	})
	for variable, name := range ownFolders {
		cmd.Env = append(cmd.Env, variable+"="+w.in(name))
	}
	return cmd
}

func binary() string { return filepath.Join(binDir, "neaten") }
