package scan

// Identity tells one file from another that later took its name. It holds no device number, since those change
// between mounts.
type Identity struct {
	Inode    uint64 `json:"ino"`
	Born     int64  `json:"born,omitempty"`
	Type     Type   `json:"type,omitempty"`
	Size     int64  `json:"size,omitempty"`
	Modified int64  `json:"mtime"`
	// Digest is set for a folder that is to be trashed.
	Digest string `json:"digest,omitempty"`
}

// Identity is the entry's, without a digest.
func (e Entry) Identity() Identity {
	return Identity{Inode: e.Inode, Born: e.Born, Type: e.Type, Size: e.Size, Modified: e.Modified}
}

// SameFile reports whether both are one file, though it may have been edited.
func (id Identity) SameFile(other Identity) bool {
	return id.Inode == other.Inode && id.Type == other.Type && (id.Born == other.Born || id.Born == 0 || other.Born == 0)
}

// Unchanged reports whether now is the file that id was taken from, as it was then.
// A folder is unchanged whatever it holds, unless id has a digest.
func (id Identity) Unchanged(now Identity) bool {
	if !id.SameFile(now) {
		return false
	}
	if id.Type == Folder {
		return id.Digest == "" || id.Digest == now.Digest
	}
	return id.Size == now.Size && id.Modified == now.Modified
}
