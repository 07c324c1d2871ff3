// Package desktop hands an item to the person's other programs: it opens the item, or copies its path.
package desktop

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"neaten/sandbox"
	"neaten/ui/internal/screen"
)

// viewableKinds are those that an opener shows, rather than runs or installs.
var viewableKinds = []string{"images", "screenshots", "documents", "data", "audio", "video", "books", "fonts", "archives"}

// importedExts belong to viewable kinds, but opening one installs a certificate or a virtual machine.
var importedExts = []string{"crt", "cer", "der", "p7b", "p7c", "ova"}

func isViewable(name string) bool {
	return slices.Contains(viewableKinds, sandbox.KindOf(name)) && !slices.Contains(importedExts, sandbox.Ext(name))
}

// Absolute is the whole path of an item in a root.
func Absolute(root string, path sandbox.Path) string {
	return filepath.Join(root, filepath.FromSlash(string(path)))
}

// Open shows an item on the desktop, or with an empty path the root. For anything that an opener might run, install
// or follow, it shows the folder instead.
func Open(root string, item sandbox.Path) tea.Cmd {
	path := Absolute(root, item)
	return func() tea.Msg {
		info, err := os.Lstat(path)
		if err != nil {
			return screen.Warn("It is no longer there.")
		}
		name := filepath.Base(path)
		if path == root || info.IsDir() && filepath.Ext(name) == "" || info.Mode().IsRegular() && isViewable(name) {
			return launch(path, "Opened "+name+".")
		}
		return launch(filepath.Dir(path), "Opened its folder, since opening the item might run it.")
	}
}

// launch starts the system's opener with no shell between, and away from the terminal. It outlives the screen.
func launch(path, success string) tea.Msg {
	opener := cmp.Or(map[string]string{"darwin": "open", "windows": "explorer"}[runtime.GOOS], "xdg-open")
	process := exec.Command(opener, path)
	if err := process.Start(); err != nil {
		return screen.Warn(opener + " cannot be started. Install it to open files from here.")
	}
	return screen.Batch{screen.Say(success), tea.Cmd(func() tea.Msg {
		// Explorer exits with 1 even when it has opened the file.
		if err := process.Wait(); err != nil && runtime.GOOS != "windows" {
			return screen.Warn(opener + " could not open it. Is a program set for this type?")
		}
		return nil
	})}
}
