package mcpserver

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestASocketWorksAtAPathOfAnyLength(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a link needs a privilege there")
	}
	// With no parent, the path is short wherever the temporary folder is.
	t.Chdir(t.TempDir())
	long, err := filepath.Abs(strings.Repeat("long", 40))
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{"short", long} {
		path := filepath.Join(folder, "a.sock")
		if err := os.Mkdir(folder, 0o755); err != nil {
			t.Fatal(err)
		}
		for range 2 { // the second listener finds the socket that the first has left
			listener, err := listen(path)
			if err != nil {
				t.Fatal(err)
			}
			conn, err := dial(t.Context(), path)
			if err != nil {
				t.Fatal(err)
			}
			_, _ = conn.Close(), listener.Close()
		}
		if info, err := os.Stat(folder); err != nil || info.Mode().Perm() != 0o700 {
			t.Errorf("the folder is %v, %v", info, err)
		}
		if _, err := (screen{path}).ask(t.Context(), request{Share: true}); !errors.Is(err, errNoScreen) {
			t.Errorf("a socket that nobody listens on gives %v", err)
		}
	}
}
