package classify

import (
	"slices"
	"strings"
	"sync"

	"neaten/sandbox/wordlist"
)

// bond says which files a companion belongs with: those of its stem that have one of these kinds or extensions.
type bond struct {
	set   string
	mains []string
}

// tags counts the dotted parts that a companion's name may add, as in film.en.forced.srt.
func (b *bond) tags() int {
	if b.set == videoSet {
		return 3
	}
	return 0
}

const (
	videoSet  = "video with its subtitles or sidecars"
	volumeSet = "archive in several parts"
	discSet   = "disc image with its cue sheet"
	pageSet   = "saved page with its folder"
	anyFile   = "*"
)

// bondOfExt reads headings of the form "what the set is called: main main".
var bondOfExt = sync.OnceValue(func() map[string]*bond {
	table := map[string]*bond{}
	for heading, ext := range wordlist.Words(sidecarList) {
		set, mains, _ := strings.Cut(heading, ":")
		table[ext] = &bond{set: set, mains: strings.Fields(mains)}
	}
	return table
})

var isRaw = sync.OnceValue(func() map[string]bool { return wordlist.Set(rawPhotoList, "") })

// pageSuffixes are what browsers add to the name of a saved page's folder.
var pageSuffixes = sync.OnceValue(func() []string { return wordlist.Section(pageFolderList, "") })

func (g *grouper) joinCompanions() {
	// Raw photos go first, so that each leads its set.
	for i, e := range g.entries {
		if !e.Folder && lookUp(isRaw(), lastExt(e.Name)) {
			stem, _ := split(e.Name)
			if developed, ok := g.fileWith(stem, "jpg", "jpeg", "heic", "hif"); ok {
				g.join(developed, i, "raw photo with its JPEG or sidecars")
			}
		}
	}
	for i, e := range g.entries {
		if strings.HasPrefix(e.Name, "._") {
			continue
		}
		if main, set := g.mainOf(e); set != "" {
			g.join(i, main, set)
		}
	}
}

// mainOf finds the entry that e belongs with, and says what the two are; set is empty if there is none.
func (g *grouper) mainOf(e Entry) (main int, set string) {
	ext := lastExt(e.Name)
	stem, ok := strings.TrimSuffix(e.Name[:len(e.Name)-len(ext)], "."), false
	switch b := lookUp(bondOfExt(), ext); {
	case e.Folder:
		main, ok = g.pageOf(e.Name)
		set = pageSet
	case b != nil:
		main, ok = g.bonded(stem, b)
		if ok {
			set = b.setWith(g.entries[main])
		} else if strings.EqualFold(ext, "sub") { // CloneCD's subchannel data has the extension of subtitles
			main, ok = g.fileWith(stem, "ccd")
			set = discSet
		}
	case strings.EqualFold(ext, "mov") || strings.EqualFold(ext, "mp4") && isCameraName(stem):
		main, ok = g.stillOf(stem)
		set = "live photo"
	case strings.EqualFold(ext, "mp") || strings.EqualFold(ext, "mv"):
		main, ok = g.motionPhotoOf(stem, e.Name)
		set = "live photo"
	case strings.EqualFold(ext, "bin") || strings.EqualFold(ext, "iso"):
		main, ok = g.cueSheetOf(stem)
		set = discSet
	case strings.EqualFold(ext, "json"):
		main, ok = g.describedBy(stem)
		set = "media with its metadata"
	case strings.HasSuffix(ext, "-wal") || strings.HasSuffix(ext, "-shm") || strings.HasSuffix(ext, "-journal"):
		main, ok = g.named(e.Name[:strings.LastIndexByte(e.Name, '-')])
		set = "database with its journal"
	}
	if !ok {
		return 0, ""
	}
	return main, set
}

// bonded tries a companion's stem as a whole name, as in a.cr2.xmp, and then as a stem, as in a.xmp.
func (g *grouper) bonded(stem string, b *bond) (int, bool) {
	if i, ok := g.named(stem); ok && (b.takes(g.entries[i]) || !g.entries[i].Folder && slices.Contains(b.mains, anyFile)) {
		return i, true
	}
	if hasPrefixFold(stem, "IMG_O") { // iOS's name for the edits of the original
		stem = "IMG_" + stem[len("IMG_O"):]
	}
	for range b.tags() + 1 {
		for i := range g.withStem(stem) {
			if b.takes(g.entries[i]) {
				return i, true
			}
		}
		stem, _ = split(stem)
	}
	return 0, false
}

// setWith names the set that a companion makes with this main file.
func (b *bond) setWith(main Entry) string {
	switch kind := main.Kind(); {
	case kind == video && slices.Contains(b.mains, video):
		return videoSet
	case kind != audio && slices.Contains(b.mains, audio):
		return discSet
	}
	return b.set
}

func (b *bond) takes(e Entry) bool {
	return !e.Folder && lookUp(bondOfExt(), lastExt(e.Name)) == nil &&
		(slices.Contains(b.mains, e.Kind()) || slices.Contains(b.mains, Ext(e.Name)))
}

// stillOf finds a live photo's picture. A JPEG must have a camera's name: trip.jpg and trip.mov are two things.
// An export from iCloud adds _HEVC to the clip's name.
func (g *grouper) stillOf(stem string) (int, bool) {
	if hasSuffixFold(stem, "_HEVC") {
		stem = stem[:len(stem)-len("_HEVC")]
	}
	if isCameraName(stem) {
		return g.fileWith(stem, "heic", "heif", "jpg", "jpeg")
	}
	return g.fileWith(stem, "heic", "heif")
}

// motionPhotoOf finds the picture of the clip that Google Takeout splits off: PXL_1.MP.jpg for PXL_1.MP.
func (g *grouper) motionPhotoOf(stem, clip string) (int, bool) {
	if i, ok := g.fileWith(clip, "jpg", "jpeg"); ok {
		return i, true
	}
	return g.fileWith(stem, "jpg", "jpeg")
}

// cueSheetOf finds the sheet of one of a disc's tracks: Game.cue for "Game (Track 2).bin".
func (g *grouper) cueSheetOf(stem string) (int, bool) {
	const track = " (track "
	bare := strings.TrimRight(strings.TrimSuffix(stem, ")"), "0123456789")
	if !hasSuffixFold(bare, track) {
		return 0, false
	}
	return g.fileWith(bare[:len(bare)-len(track)], "cue")
}

func isCameraName(stem string) bool {
	return hasPrefixFold(stem, "IMG") || hasPrefixFold(stem, "PXL_") || hasPrefixFold(stem, "MVIMG") ||
		len(stem) >= 8 && allDigits(stem[:4]) || len(stem) == 36 && strings.Count(stem, "-") == 4
}

// describedBy finds the media of Google Takeout's a.jpg.json, or of a video downloader's a.info.json.
// Takeout puts a second a.jpg's number in different places: a(1).jpg and a.jpg(1).json.
func (g *grouper) describedBy(stem string) (int, bool) {
	dot, number := strings.LastIndexByte(stem, '.'), ""
	if at := strings.LastIndexByte(stem, '('); at > dot && strings.HasSuffix(stem, ")") {
		stem, number = stem[:at], stem[at:]
	}
	switch tag := stem[dot+1:]; {
	case dot < 1:
		return 0, false
	case tag == "info":
		return g.bonded(stem[:dot], &bond{mains: []string{video, audio}})
	case strings.HasPrefix(tag, "supp"): // supplemental-metadata, which Takeout may cut short
		stem = stem[:dot]
	}
	if at := strings.LastIndexByte(stem, '.'); number != "" && at > 0 {
		stem = stem[:at] + number + stem[at:]
	}
	i, ok := g.named(stem)
	return i, ok && (&bond{mains: []string{images, screenshots, video}}).takes(g.entries[i])
}

func (g *grouper) pageOf(folder string) (int, bool) {
	stem, ok := PageStem(folder)
	if !ok {
		return 0, false
	}
	return g.fileWith(stem, "html", "htm", "xhtml")
}

// PageStem returns the name that a saved page would have, without its extension, if a folder is named like that of one.
func PageStem(folder string) (string, bool) {
	at := strings.LastIndexAny(folder, "_-.")
	if at < 1 || !slices.ContainsFunc(pageSuffixes(), func(suffix string) bool { return strings.EqualFold(suffix, folder[at+1:]) }) {
		return "", false
	}
	return folder[:at], true
}

// joinVolumes joins a split archive's parts, behind the one that a program opens.
func (g *grouper) joinVolumes() {
	first := map[string]int{}
	for i, e := range g.entries {
		whole, opener := volumeOf(e)
		if whole == "" {
			continue
		}
		if _, ok := first[whole]; !ok {
			first[whole] = i
			if opener == "" {
				continue
			}
			if main, ok := g.fileWith(whole[:len(whole)-len(opener)], opener); ok {
				first[whole] = main
			}
		}
		g.join(i, first[whole], volumeSet)
	}
}

// volumeOf returns what the names of all the parts share, or "". It ends in opener, if the first part has that
// extension rather than a number.
func volumeOf(e Entry) (whole, opener string) {
	ext := lastExt(e.Name)
	if e.Folder || ext == "" || strings.HasPrefix(e.Name, "._") {
		return "", ""
	}
	stem := e.Name[:len(e.Name)-len(ext)-1]
	bare := strings.TrimRight(stem, "0123456789")
	switch {
	case isVolumeNumber(ext) && (len(ext) == 3 || isVolume(stem, ext)):
		return strings.ToLower(stem) + "/", ""
	case isVolume(stem, ext) && lower(ext[0]) == 'r':
		return strings.ToLower(stem) + "rar", "rar"
	case isVolume(stem, ext):
		return strings.ToLower(stem) + "zip", "zip"
	case bare != stem && hasSuffixFold(bare, ".part") && (strings.EqualFold(ext, "rar") || strings.EqualFold(ext, "exe")):
		return strings.ToLower(bare) + "/", ""
	case bare != stem && strings.HasSuffix(bare, "-") && ext == "bin" && hasPrefixFold(bare, "setup"):
		return strings.ToLower(bare[:len(bare)-1]) + "exe", "exe"
	case ext == "vmdk" && (bare != stem && (strings.HasSuffix(bare, "-s") || strings.HasSuffix(bare, "-f")) || strings.HasSuffix(stem, "-flat")):
		return strings.ToLower(stem[:strings.LastIndexByte(stem, '-')]) + "vmdk", "vmdk"
	}
	return "", ""
}
