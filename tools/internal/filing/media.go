package filing

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"neaten/sandbox"
)

// Shelf is where a library keeps a kind of media.
type Shelf struct {
	Folder sandbox.Place
	// Final is set if the folder is as narrow as the person's own, such as one for a month, so that it needs no subfolders.
	Final bool
}

// ShelfFor finds the place of a camera's photo, a screenshot, music or a video, if there is a library for those.
func (l *Libraries) ShelfFor(item *sandbox.Item) (Shelf, bool) {
	switch {
	case len(l.scans) == 0:
		return Shelf{}, false
	case item.Kind == "screenshots":
		return l.photos().screenshotShelf()
	case item.Kind == "images" && item.FromCamera():
		return l.photos().shelfFor(item)
	case item.Kind == "video" && item.FromCamera() && (l.photos().hasVideos || !l.has(sandbox.VideosLibrary)):
		return l.photos().shelfFor(item)
	case item.Kind == "video":
		return l.shelfByTitle(sandbox.VideosLibrary, item.Path.Name())
	case item.Kind == "audio" && isMusic(item.Path.Name()):
		return l.shelfByTitle(sandbox.MusicLibrary, item.Path.Name())
	}
	return Shelf{}, false
}

func (l *Libraries) withRole(role sandbox.Role) (sandbox.LibraryScan, bool) {
	at := slices.IndexFunc(l.scans, func(scan sandbox.LibraryScan) bool { return scan.Role == role })
	if at < 0 {
		return sandbox.LibraryScan{}, false
	}
	return l.scans[at], true
}

func (l *Libraries) has(role sandbox.Role) bool {
	_, ok := l.withRole(role)
	return ok
}

func isMusic(name string) bool {
	name = sandbox.Fold(name)
	return slices.Contains(musicExts(), sandbox.Ext(name)) &&
		!slices.ContainsFunc(speechWords(), func(word string) bool { return strings.Contains(name, word) })
}

// shelfByTitle puts "Nina Simone - Sinnerman.mp3" in the folder Nina Simone if there is one, and otherwise at the top.
func (l *Libraries) shelfByTitle(role sandbox.Role, name string) (Shelf, bool) {
	library, ok := l.withRole(role)
	if !ok {
		return Shelf{}, false
	}
	if artist, _, named := strings.Cut(name, " - "); named {
		folder, err := library.Snapshot.FindFolder(artist)
		if err == nil && folder.Path != "" && IsOpen(library.Snapshot, folder) {
			return Shelf{Folder: sandbox.Place{Library: library.Library, Path: folder.Path}, Final: true}, true
		}
	}
	return Shelf{Folder: sandbox.Place{Library: library.Library}}, true
}

// photoLayout is how the pictures library is laid out. It is zero if there is none.
type photoLayout struct {
	library sandbox.Library
	dating
	screenshots sandbox.Path
	// hasVideos is set if videos are kept among the photos.
	hasVideos bool
	now       time.Time
}

// dating is a folder, and the layout, as package time writes it, of the dated folders beneath it.
type dating struct {
	base   sandbox.Path
	layout string
}

func (p photoLayout) screenshotShelf() (Shelf, bool) {
	return Shelf{Folder: sandbox.Place{Library: p.library, Path: cmp.Or(p.screenshots, "Screenshots")}}, p.library != ""
}

func (p photoLayout) shelfFor(item *sandbox.Item) (Shelf, bool) {
	shelf := Shelf{Folder: sandbox.Place{Library: p.library, Path: p.base}}
	if date, _ := item.Date(); p.layout != "" && sandbox.PlausibleDate(date, p.now) {
		shelf = Shelf{Folder: shelf.Folder.Join(date.Format(p.layout)), Final: p.layout != yearLayout}
	}
	return shelf, p.library != ""
}

// findPhotoLayout follows the layout that holds the most photos, if that is a fair part of them.
func (l *Libraries) findPhotoLayout() (p photoLayout) {
	library, ok := l.withRole(sandbox.PicturesLibrary)
	if !ok {
		return p
	}
	p.library, p.now = library.Library, library.Snapshot.Now()
	counts, photos, screenshots := map[dating]int{}, 0, -1
	eachOpen(library.Snapshot, library.Snapshot.Top(), func(folder sandbox.Folder) {
		if kind, _ := sandbox.KindNamed(folder.Path.Name()); kind == "screenshots" && folder.Files() > screenshots {
			p.screenshots, screenshots = folder.Path, folder.Files()
		}
		images, videos := countMedia(folder)
		p.hasVideos = p.hasVideos || images > 0 && videos > 0
		photos += images
		if d, ok := datingOf(folder.Path); ok {
			counts[d] += images
			if counts[d] > counts[p.dating] {
				p.dating = d
			}
		}
	})
	if counts[p.dating]*4 < photos {
		p.dating = dating{}
	}
	return p
}

func countMedia(folder sandbox.Folder) (images, videos int) {
	for e := range folder.Entries() {
		switch e.Kind() {
		case "images":
			images++
		case "video":
			videos++
		}
	}
	return images, videos
}

const yearLayout = "2006"

// The layouts of a folder's name that can start a date, that can follow a year, and that can follow a month.
var (
	dateLayouts  = []string{yearLayout, "2006-01", "2006_01", "2006.01", "200601", "2006-01-02", "2006_01_02", "2006.01.02", "20060102", "2006-01 January"}
	monthLayouts = append([]string{"01", "01 January", "01-January", "01 - January", "01_January", "January", "01 Jan", "01-Jan", "Jan", "01-02"}, dateLayouts[1:]...)
	dayLayouts   = []string{"02", "2006-01-02", "2006_01_02", "20060102"}
)

// datingOf reads a path such as Photos/2024/06. A folder for the camera with no dates beneath it has no layout.
func datingOf(folder sandbox.Path) (d dating, ok bool) {
	var found []string
	for name := range strings.SplitSeq(string(folder), "/") {
		layout := layoutOf(name, found)
		if layout == "" && found != nil {
			break
		}
		if layout == "" {
			d.base = d.base.Join(name)
		} else {
			found = append(found, layout)
		}
	}
	d.layout = strings.Join(found, "/")
	kind, _ := sandbox.KindNamed(d.base.Name())
	isForAll := kind == "images" || slices.Contains(cameraFolders(), sandbox.Fold(d.base.Name()))
	return d, isForAll || d.base == "" && found != nil
}

func layoutOf(name string, above []string) string {
	layouts := [][]string{dateLayouts, monthLayouts, dayLayouts, nil}[min(len(above), 3)]
	if len(above) == 1 && above[0] != yearLayout {
		layouts = dayLayouts
	}
	for _, layout := range layouts {
		date, err := time.Parse(layout, name)
		if err == nil && date.Format(layout) == name && (date.Year() == 0 || date.Year() > 1900 && date.Year() < 2100) {
			return layout
		}
	}
	return ""
}
