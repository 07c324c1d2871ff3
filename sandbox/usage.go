package sandbox

import (
	"slices"
	"time"

	"neaten/sandbox/internal/classify"
)

// stallTime is how long a download or a temporary file must be untouched to count as stopped.
const stallTime = day

// Added is when the item's newest member was created on this volume. Not every file system knows that.
func (it *Item) Added() (added time.Time, known bool) {
	var newest int64
	for _, e := range it.Members {
		if e.raw.Born == 0 {
			return time.Time{}, false
		}
		newest = max(newest, e.raw.Born)
	}
	return time.Unix(0, newest), true
}

// Recent reports an item that was changed or added within this time before now. A download may keep an old
// modification time, so that alone would not tell.
func (it *Item) Recent(within time.Duration, now time.Time) bool {
	isRecent := func(t time.Time) bool { return PlausibleDate(t, now) && now.Sub(t) < within }
	added, known := it.Added()
	return within > 0 && (isRecent(it.Modified) || known && isRecent(added))
}

// Stalled reports a partial download or a temporary file that is held only because of its name, and that nothing has
// written to for a day. neaten's own judgement waits longer, but a rule or a person may trash it.
func (s *Snapshot) Stalled(item *Item) bool {
	if !item.IsHeld() || Age(item.Modified, s.now) < stallTime {
		return false
	}
	if kind := classify.Leftover(item.Path.Name()); kind != classify.PartialDownload && kind != classify.TemporaryFile {
		return false
	}
	folder, ok := s.Folder(item.Path.Folder())
	return ok && !folder.IsSealed() && !slices.ContainsFunc(item.Members, func(e Entry) bool { return e.holdReason() != "" })
}

// UsedSince reports whether any file of an item, at any depth, was changed, added or read since a moment. The scan
// keeps no access times, so this asks the disk, though only if the other times leave it open. What cannot be looked
// at counts as used.
func (s *Snapshot) UsedSince(item *Item, moment time.Time) bool {
	return slices.ContainsFunc(item.Members, func(e Entry) bool { return addedSince(e, moment) }) || s.OpenedSince(item, moment)
}

// OpenedSince is UsedSince, whenever the files were added.
func (s *Snapshot) OpenedSince(item *Item, moment time.Time) bool {
	if !item.Modified.Before(moment) || !PlausibleDate(item.Modified, s.now) || item.Partial() {
		return true
	}
	return slices.ContainsFunc(item.Members, func(e Entry) bool { return s.root.readSince(item.Path.Folder(), e, moment) })
}

func addedSince(e Entry, moment time.Time) bool {
	if e.raw.Born != 0 && !time.Unix(0, e.raw.Born).Before(moment) {
		return true
	}
	if e.dir != nil {
		for inner := range (Folder{dir: e.dir}).Entries() {
			if addedSince(inner, moment) {
				return true
			}
		}
	}
	return false
}

// readSince passes over a folder's own access time, which every scan sets.
func (r *Root) readSince(folder Path, e Entry, moment time.Time) bool {
	path := folder.Join(e.Name)
	if e.dir != nil {
		for inner := range (Folder{dir: e.dir}).Entries() {
			if r.readSince(path, inner, moment) {
				return true
			}
		}
	}
	if !e.IsFile() {
		return false
	}
	info, err := r.files.Lstat(string(path))
	return err != nil || !accessTime(info).Before(moment)
}

// RecordsReads is false for a volume that is known not to note when a file is read.
func (r *Root) RecordsReads() bool { return recordsReads(r.path) }

// RecordsBirths reports whether the root's volume notes when a file is created.
func (r *Root) RecordsBirths() bool { return r.identity.Born != 0 }
