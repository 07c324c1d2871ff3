package filing

import (
	_ "embed" // for the list
	"sync"

	"neaten/sandbox/wordlist"
)

//go:embed lists/libraries.txt
var libraryList string

// The sections of the list, which explains them.
var (
	unsortedNames = section("unsorted folders")
	cameraFolders = section("camera folders")
	seasonWords   = section("seasons")
	musicExts     = section("music")
	speechWords   = section("speech")
)

func section(heading string) func() []string {
	return sync.OnceValue(func() []string { return wordlist.Section(libraryList, heading) })
}
