package family

import (
	"slices"
	"strings"
)

// Unlike picks up to count families that show the range of them all: the first, and then each time the one that has
// least in common with those picked.
func Unlike(families []*Family, count int) (picked []*Family) {
	families, seen := slices.Clone(families), map[string]bool{}
	for len(picked) < count && len(families) > 0 {
		best, least := 0, families[0].likeness(seen)
		for i, f := range families {
			if likeness := f.likeness(seen); likeness < least {
				best, least = i, likeness
			}
		}
		for _, trait := range families[best].traits() {
			seen[trait] = true
		}
		picked, families = append(picked, families[best]), slices.Delete(families, best, best+1)
	}
	return picked
}

func (f *Family) traits() []string { return append(strings.Fields(f.key.words), "."+f.key.ext) }

// likeness is the share of a family's traits that have been seen.
func (f *Family) likeness(seen map[string]bool) float64 {
	traits, shared := f.traits(), 0
	for _, trait := range traits {
		if seen[trait] {
			shared++
		}
	}
	return float64(shared) / float64(len(traits))
}
