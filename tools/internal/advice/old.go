package advice

import (
	"cmp"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

const kindArchives = "archives"

// findExtracted also looks in the folder that a loose archive is about to be sorted into.
func (s *search) findExtracted() {
	folders := map[sandbox.Path]*sandbox.Item{}
	for _, item := range s.pool {
		if item.IsFolder() && item.Bytes > 0 && !item.IsHeld() && s.holdsContent(item) {
			folders[item.Path.Folder().Join(strings.TrimSuffix(sandbox.Fold(item.Path.Name()), ".app"))] = item
		}
	}
	for _, item := range s.pool {
		if item.Kind != kindArchives || len(folders) == 0 {
			continue
		}
		var unpacked *sandbox.Item
		for _, name := range unpackedNames(item.Path.Name()) {
			unpacked = cmp.Or(unpacked, folders[item.Path.Folder().Join(name)])
			if s.isLoose(item.Path) {
				unpacked = cmp.Or(unpacked, folders[s.layout.folders[kindArchives].Join(name)])
			}
		}
		if unpacked != nil {
			reason := withBackupRemark("unpacked into "+shown(unpacked.Path, item)+"/, which stays", item)
			s.add(plan.Proposal{Item: item, Category: plan.Extracted, Confidence: plan.Check, Reason: reason, Keeper: unpacked.Path})
		}
	}
}

// findDecompressed finds data.csv.gz beside data.csv. A file far smaller than its archive was not unpacked in full.
func (s *search) findDecompressed() {
	for _, item := range s.pool {
		if item.Kind != kindArchives || sandbox.IsTransient(item.Path.Folder()) {
			continue
		}
		name, _ := splitExt(item.Path.Name())
		file, ok := s.snapshot.Item(item.Path.Folder().Join(name))
		if !ok || file.Path.Name() != name || file.IsFolder() || file.IsHeld() || !isArchiveExt(sandbox.Ext(item.Path.Name())) {
			continue
		}
		if size := file.Members[0].Bytes(); size > 0 && size >= item.Members[0].Bytes()/2 {
			reason := withBackupRemark("unpacked as "+name+", which stays", item)
			s.add(plan.Proposal{Item: item, Category: plan.Extracted, Confidence: plan.Check, Reason: reason, Keeper: file.Path})
		}
	}
}

// isArchiveExt is false for the number of a part, as in a.7z.001.
func isArchiveExt(ext string) bool { return sandbox.KindOf("a."+ext) == kindArchives }

// holdsContent reports a folder with bytes in it that are not junk, and not in a bin, cache or temporary folder.
func (s *search) holdsContent(item *sandbox.Item) (holds bool) {
	top, _ := s.snapshot.Folder(item.Path)
	top.Walk(func(folder sandbox.Folder) bool {
		if holds || sandbox.IsTransient(folder.Path) {
			return false
		}
		for e := range folder.Entries() {
			if hasContent(e) && !mayBeJunk(e) {
				holds = true
				break
			}
		}
		return true
	})
	return holds
}

// unpackedNames are the names, folded, that an archive's folder may have, the likeliest first.
func unpackedNames(archive string) []string {
	archive = sandbox.Fold(archive)
	if ext := sandbox.Ext(archive); !isArchiveExt(ext) { // a.7z.001
		archive = strings.TrimSuffix(archive, "."+ext)
	}
	stem := strings.TrimSuffix(archive, "."+sandbox.Ext(archive))
	return []string{stem, withoutPart(stem), unmark(archive).stem}
}

func (s *search) findOld() {
	for _, item := range s.pool {
		if category, what := s.oldKind(item); category != "" && item.Path.Name()[0] != '.' {
			reason := withBackupRemark(what+", "+s.untouched(item), item)
			if category == plan.Installers {
				reason = s.oldInstallerReason(item)
			}
			s.add(plan.Proposal{Item: item, Category: category, Confidence: plan.Check, Reason: reason})
		}
	}
}

// oldInstallerReason says that there is no newer one only if the name could have shown it.
func (s *search) oldInstallerReason(item *sandbox.Item) string {
	switch in := parseInstaller(item); {
	case in.isStandalone():
		return s.untouched(item) + mayBeProgram
	case in.isComparable():
		return withBackupRemark("installer with no newer one here, "+s.untouched(item), item)
	}
	return withBackupRemark("installer, "+s.untouched(item), item)
}

// oldKind gives the category and a description of an item that is past its kind's age.
func (s *search) oldKind(item *sandbox.Item) (category, what string) {
	switch age := s.age(item); item.Kind {
	case kindInstallers:
		if age > s.opts.InstallerAge {
			return plan.Installers, "installer"
		}
	case kindArchives:
		if age > s.opts.ArchiveAge {
			return plan.Archives, cmp.Or(item.Set, "archive")
		}
	case "video", "audio", "images":
		if age > s.opts.MediaAge && item.Bytes > s.opts.MediaSize {
			return plan.LargeMedia, sandbox.FormatSize(item.Bytes) + " " + singular(item.Kind)
		}
	}
	return "", ""
}

func withoutPart(stem string) string {
	if whole, ok := strings.CutSuffix(trimDigits(stem), ".part"); ok {
		return whole
	}
	return stem
}
