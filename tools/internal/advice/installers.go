package advice

import (
	"cmp"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

const kindInstallers = "installers"

// No installer that holds its whole program, as one over minFullInstaller does, shrinks by muchSmaller in one version.
const (
	minFullInstaller = 10e6
	muchSmaller      = 10
)

// findOldInstallers leaves the copies of an installer that stays to findDuplicates, which keeps the clean name.
func (s *search) findOldInstallers() {
	originals := s.installerOriginals()
	old := s.findSuperseded(kindInstallers, func(item *sandbox.Item) bool { return !s.has(item.Path) && originals[item.Path] == "" })
	for _, item := range s.pool {
		if pair, ok := old[originals[item.Path]]; ok {
			twin := *pair.old
			twin.item = item
			s.add(s.superseded(&twin, pair.newer))
		}
	}
}

// installerOriginals maps each copy of an installer to the best of its twins, if that is in the pool and the copy may go for it.
func (s *search) installerOriginals() map[sandbox.Path]sandbox.Path {
	pooled, originals := map[sandbox.Path]bool{}, map[sandbox.Path]sandbox.Path{}
	for _, item := range s.pool {
		if item.Kind == kindInstallers {
			pooled[item.Path] = true
		}
	}
	groups, _ := s.duplicateGroups()
	for _, group := range groups {
		if !slices.ContainsFunc(group, func(path sandbox.Path) bool { return pooled[path] }) {
			continue
		}
		twins := s.twins(group)
		for i := 1; i < len(twins) && pooled[twins[0].path]; i++ {
			if path := twins[i].path; s.isLoose(path) || path.Folder() == twins[0].path.Folder() {
				originals[path] = twins[0].path
			}
		}
	}
	return originals
}

// findOldPrograms judges programs that come in archives. One that is unpacked, and so has a row, can still be the newest.
func (s *search) findOldPrograms() {
	s.findSuperseded(kindArchives, func(item *sandbox.Item) bool {
		at, found := s.at[item.Path]
		return strings.ContainsAny(item.Path.Name(), "0123456789") && (!found || s.found[at].Category == plan.Extracted)
	})
}

// succession is an installer, and the one that makes it needless.
type succession struct{ old, newer *installer }

// findSuperseded keeps one of each product among the items of a kind that count. It returns the others by their paths.
func (s *search) findSuperseded(kind string, counts func(*sandbox.Item) bool) map[sandbox.Path]succession {
	old := map[sandbox.Path]succession{}
	for _, all := range s.products(kind, counts) {
		keepers := s.keepersOf(all)
		for _, in := range all {
			if newer := keepers.of(in); !isSameFile(in.item, newer.item) {
				old[in.item.Path] = succession{in, newer}
				s.add(s.superseded(in, newer))
			}
		}
	}
	return old
}

func (s *search) products(kind string, counts func(*sandbox.Item) bool) (products [][]*installer) {
	at := map[product]int{}
	for _, item := range s.pool {
		if item.Kind != kind || item.IsHeld() || item.Bytes == 0 || item.Path.Name()[0] == '.' || !counts(item) {
			continue
		}
		in := parseInstaller(item)
		if !in.isComparable() || sandbox.IsTransient(item.Path.Folder()) {
			continue
		}
		key := in.product()
		if _, ok := at[key]; !ok {
			at[key], products = len(products), append(products, nil)
		}
		products[at[key]] = append(products[at[key]], in)
	}
	return products
}

// isSameFile reports one item, or two hard links to one file.
func isSameFile(a, b *sandbox.Item) bool {
	inodeA, linkedA := linkedInode(a.Members[0])
	inodeB, linkedB := linkedInode(b.Members[0])
	return a.Path == b.Path || linkedA && linkedB && inodeA == inodeB
}

// keepers are the best of one product: the highest version, the highest that is no beta, and the latest that shows no version.
// Each is nil if there is none.
type keepers struct{ highest, release, unversioned *installer }

func (s *search) keepersOf(all []*installer) (k keepers) {
	better := func(best, in *installer) *installer {
		if best == nil || cmp.Or(in.compare(best), s.later(in, best)) > 0 {
			return in
		}
		return best
	}
	for _, in := range all {
		if !in.version.exists() {
			k.unversioned = better(k.unversioned, in)
			continue
		}
		k.highest = better(k.highest, in)
		if in.isRelease() {
			k.release = better(k.release, in)
		}
	}
	return k
}

// of returns what stays in place of an installer, which may be that installer. A beta replaces no release.
// Only dates can decide between the best with a version and the best without.
func (k keepers) of(in *installer) *installer {
	best, other := k.unversioned, k.release
	if in.version.exists() {
		best, other = k.highest, k.unversioned
		if in.isRelease() {
			best = k.release
		}
	}
	if best != in || other == nil || in.isRelease() != other.isRelease() {
		return best
	}
	if order := other.item.Modified.Compare(in.item.Modified); order > 0 || order == 0 && other.version.exists() {
		return other
	}
	return in
}

// later orders by date. Between equals it favours the one that is filed, and then the unmarked name.
func (s *search) later(a, b *installer) int {
	return cmp.Or(a.item.Modified.Compare(b.item.Modified), falseFirst(s.isLoose(b.item.Path), s.isLoose(a.item.Path)),
		falseFirst(unmark(b.item.Path.Name()).marked, unmark(a.item.Path.Name()).marked), cmp.Compare(a.item.Path, b.item.Path))
}

const (
	mayBeNewer   = "one that may be a newer version stays"
	cutShort     = "a smaller one stays, which may be a stub or cut short"
	mayBeProgram = "; it may be the program itself"
)

func (s *search) superseded(old, newer *installer) plan.Proposal {
	confidence, reason := plan.Check, s.doubtAbout(old, newer)
	if reason == "" {
		confidence, reason = plan.Safe, "a newer one stays"
		if old.version.exists() && old.compare(newer) == 0 || !old.version.exists() && old.item.Modified.Equal(newer.item.Modified) {
			reason = "another download of it stays"
		}
	}
	reason += ": " + shown(newer.item.Path, old.item)
	if old.isStandalone() {
		reason += mayBeProgram
	}
	if old.isStandalone() || newer.isStandalone() || old.isArchive() {
		confidence = plan.Check
	}
	return plan.Proposal{Item: old.item, Category: plan.Installers, Confidence: confidence, Keeper: newer.item.Path, Reason: reason}
}

// doubtAbout says why the names, sizes and dates do not prove that newer replaces old. It is empty if they do.
func (s *search) doubtAbout(old, newer *installer) string {
	switch {
	case old.item.Bytes > minFullInstaller && newer.item.Bytes < old.item.Bytes/muchSmaller:
		return cutShort
	case hasSameName(old.item.Path.Name(), newer.item.Path.Name()):
		return s.doubtAboutDownloads(old, newer)
	case !slices.Equal(old.variant, newer.variant):
		return "one that may be for another model or system stays"
	case old.compare(newer) == 0 && old.arch != newer.arch:
		return "one for another processor stays"
	case !old.hasPlainVersion() || !newer.hasPlainVersion() || !old.version.isClearlyBefore(newer.version):
		return mayBeNewer
	case old.twoVersions && slices.CompareFunc(old.build, newer.build, compareNumbers) > 0:
		return mayBeNewer
	case compareNumbers(old.version.parts[0], newer.version.parts[0]) != 0 && !old.raisesMajorOften():
		return "another major version stays, and you may need both"
	}
	return ""
}

// doubtAboutDownloads judges two downloads under one name, of which the later stays.
func (s *search) doubtAboutDownloads(old, newer *installer) string {
	switch {
	case old.version.exists() && newer.item.Bytes < old.item.Bytes:
		return cutShort
	case old.version.exists():
		return ""
	case !s.isDated(old.item) || !s.isDated(newer.item):
		return "a date cannot be right, so it is not certain that a newer one stays"
	case old.item.Path.Folder() == newer.item.Path.Folder() && compareNumbers(copyNumber(old.item.Path.Name()), copyNumber(newer.item.Path.Name())) > 0:
		return "the one with the later date stays, though its name says that it was downloaded first"
	}
	return ""
}
