package scan

// Identity tells one file from another that later took its name. It holds no device number, since those change
// between mounts. An Inode or a Born of zero is not known.
type Identity struct {
	Inode uint64 `json:"ino"`
	Born  int64  `json:"born,omitempty"`
	Type  Type   `json:"type,omitempty"`
	// WeakInode and WeakBirth say that the volume may give the same file another inode number or birth time later.
	WeakInode bool  `json:"weak_ino,omitempty"`
	WeakBirth bool  `json:"weak_born,omitempty"`
	Size      int64 `json:"size,omitempty"`
	Modified  int64 `json:"mtime"`
	// Digest is set for a folder that is to be trashed.
	Digest string `json:"digest,omitempty"`
}

// Identity is the entry's, without a digest.
func (e Entry) Identity() Identity {
	return Identity{Inode: e.Inode, Born: e.Born, Type: e.Type, Size: e.Size, Modified: e.Modified}.On(e.Flags)
}

// EntryOf is an entry that has this identity.
func EntryOf(id Identity) Entry {
	e := Entry{Inode: id.Inode, Born: id.Born, Type: id.Type, Size: id.Size, Modified: id.Modified}
	if id.WeakInode {
		e.Flags |= WeakInode
	}
	if id.WeakBirth {
		e.Flags |= WeakBirth
	}
	return e
}

// On returns the identity as it is on a volume with this Weakness.
func (id Identity) On(weakness Flags) Identity {
	id.WeakInode, id.WeakBirth = weakness&WeakInode != 0, weakness&WeakBirth != 0
	return id
}

// IsFolder reports a folder, and not a symlink to one.
func (id Identity) IsFolder() bool { return id.Type == Folder }

// HasInode reports an inode number that is known, and lasts through a rename and a new mount.
func (id Identity) HasInode() bool { return id.Inode != 0 && !id.WeakInode }

// HasBirth reports a birth time that is known, and lasts.
func (id Identity) HasBirth() bool { return id.Born != 0 && !id.WeakBirth }

// SameFile reports whether both are one file, though it may have been edited. With neither inode numbers nor birth
// times to go by, an edited file counts as another one, and all folders are alike.
func (id Identity) SameFile(other Identity) bool {
	byInode, byBirth := id.HasInode() && other.HasInode(), id.HasBirth() && other.HasBirth()
	if id.Type != other.Type || byInode && id.Inode != other.Inode || byBirth && id.Born != other.Born {
		return false
	}
	return byInode || byBirth || id.Type == Folder || id.sameSizeAndTime(other)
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
	return id.sameSizeAndTime(now)
}

func (id Identity) sameSizeAndTime(other Identity) bool {
	return id.Size == other.Size && id.Modified == other.Modified
}
