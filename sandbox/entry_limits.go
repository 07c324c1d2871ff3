package sandbox

// Hold says why no row may touch the entry, from what it is on the disk, or is empty. An item may have more reasons,
// which take a pass over its folder to find.
func (e Entry) Hold() string { return e.holdReason() }

// NamedProtection judges one entry of a folder by its own name and by the folders above it. It takes no pass over the
// folder, and so does not know of a set's other members.
func (s *Snapshot) NamedProtection(folder Folder, e Entry) Protection {
	return s.protector().at(folder.Path, e).Protection
}
