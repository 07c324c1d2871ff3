package classify

import (
	"strings"
	"sync"

	"neaten/sandbox/wordlist"
)

const (
	images      = "images"
	screenshots = "screenshots"
	documents   = "documents"
	data        = "data"
	audio       = "audio"
	video       = "video"
	archives    = "archives"
	installers  = "installers"
	books       = "books"
	fonts       = "fonts"
	code        = "code"
	models      = "models"
	torrents    = "torrents"
)

// Kinds lists every kind.
func Kinds() []string {
	return []string{images, screenshots, documents, data, audio, video, archives, installers, books, fonts, code, models, torrents}
}

var kindOfExt = sync.OnceValue(func() map[string]string {
	table := wordlist.Index(extensionList)
	for ext := range isRaw() {
		table[ext] = images
	}
	return table
})

// Kind is the kind of a file, such as "images" or "screenshots"; "" when it is unknown. It runs on every file of a scan.
// A project's manifest has none: sorted into a folder, it would turn that folder into a project.
func Kind(name string) string {
	ext := rawExt(name)
	if ext == "" || name[0] == '.' && name[1] == '_' || name[0] == '~' && name[1] == '$' {
		return ""
	}
	switch kind := lookUp(kindOfExt(), ext); {
	case kind == "" && isVolume(name[:len(name)-len(ext)-1], ext):
		return archives
	case kind == images && isScreenshot(name):
		return screenshots
	case (kind == code || kind == data || kind == documents) && MarksProject(name):
		return ""
	default:
		return kind
	}
}

// Kind is the kind of a file whose size is known. Only the size tells a recording from TypeScript, since both end in .ts or .mts.
func (e Entry) Kind() string {
	kind := Kind(e.Name)
	if kind != code && kind != video || !hasSuffixFold(e.Name, ".ts") && !hasSuffixFold(e.Name, ".mts") {
		return kind
	}
	if isStreamSize(e.Size) && !hasSuffixFold(e.Name, ".d.ts") && !hasSuffixFold(e.Name, ".d.mts") {
		return video
	}
	return code
}

// isStreamSize reports a size that source code seldom reaches, or a short clip's whole number of packets.
func isStreamSize(size int64) bool {
	const maxSource, minClip, packet, camcorderPacket = 1 << 20, 64 << 10, 188, 192
	return size > maxSource || size > minClip && (size%packet == 0 || size%camcorderPacket == 0)
}

// isVolume reports the later names of a split archive: a.7z.001, a.r00, a.z01, a.tar.gz.ab.
func isVolume(stem, ext string) bool {
	if len(ext) == 3 && (lower(ext[0]) == 'r' || lower(ext[0]) == 'z') && allDigits(ext[1:]) {
		return true
	}
	return isVolumeNumber(ext) && lookUp(kindOfExt(), rawExt(stem)) == archives
}

// isVolumeNumber reports the suffixes that 7-Zip and split give, and not the ".1" of a second download.
func isVolumeNumber(ext string) bool {
	if rest, ok := strings.CutPrefix(ext, "part"); ok {
		ext = strings.TrimLeft(rest, "-_")
	}
	return allDigits(ext) && (len(ext) == 3 || ext[0] == '0') || len(ext) == 2 && ext[0] == 'a' && isLetter(ext[1])
}

// KindNamed finds the kind that a person's word means: "photo" and "Pictures" are "images".
// Numbers and signs around the word do not count, so "01_Bilder" is "images" too, but a year does.
func KindNamed(word string) (string, bool) {
	var buffer [nameRoom]byte
	letters := strings.TrimLeft(string(squash(buffer[:0], word)), "0123456789")
	if len(word) >= 4 && allDigits(word[:4]) {
		return "", false
	}
	table := kindOfWord()
	for _, form := range []string{letters, letters + "s", strings.TrimPrefix(letters, "my"), strings.TrimSuffix(letters, "files"),
		strings.TrimSuffix(letters, "files") + "s"} {
		if kind, ok := table[form]; ok {
			return kind, true
		}
	}
	return "", false
}

var kindOfWord = sync.OnceValue(func() map[string]string {
	table := map[string]string{}
	for kind, word := range wordlist.Words(kindFolderList) {
		table[string(squash(nil, word))] = kind
	}
	return table
})
