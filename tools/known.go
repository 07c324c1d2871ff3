package tools

import (
	"sync"

	"neaten/sandbox"
)

// knownToModel is what a language model has read or written in its calls. It is safe for concurrent use.
type knownToModel struct {
	// paths holds the items whose name, or whose family's, a listing has shown.
	paths sync.Map
	// reasons holds the first clause of each reason that the model's own rows were given.
	reasons sync.Map
}

func (k *knownToModel) addNames(entries []entry) {
	for _, e := range entries {
		for _, path := range e.paths {
			k.paths.Store(path, nil)
		}
	}
}

func (k *knownToModel) hasName(item *sandbox.Item) bool {
	_, ok := k.paths.Load(item.Path)
	return ok
}

func (k *knownToModel) addReason(reason string) { k.reasons.Store(firstClause(reason), nil) }

func (k *knownToModel) hasReason(reason string) bool {
	_, ok := k.reasons.Load(firstClause(reason))
	return ok
}
