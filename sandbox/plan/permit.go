package plan

import (
	"errors"

	"neaten/sandbox"
)

// permit enforces the promises about what may be done to an item at all. A stalled download is held only against the agent.
func (c *checker) permit(row *Row, item *sandbox.Item, to sandbox.Place) error {
	isTrash := row.Action == Trash
	if item.IsHeld() && (!isTrash || row.Origin == FromAgent || !c.snapshot.Stalled(item)) {
		return errors.New(item.Hold)
	}
	cause := item.Cause()
	protection := cause.Protection
	switch {
	case protection.Secret():
		return cause.Refusal("never moved or trashed")
	case isTrash && protection.Sensitive():
		return cause.Refusal("never trashed")
	case isTrash && item.Partial():
		return errors.New("holds something unreadable, ignored or mounted, so never trashed")
	case isTrash:
		return nil
	case to == inRoot(item.Path.Folder()):
		return ErrInPlace
	case protection.Sensitive() && c.needsCopy(to.Library):
		return cause.Refusal("and a move to another volume would trash the original")
	case item.Partial() && c.needsCopy(to.Library):
		return errors.New("holds something unreadable, ignored or mounted, so it cannot be copied to another volume")
	}
	for _, m := range item.Members {
		if !m.IsFolder() {
			continue
		}
		switch folder := item.Path.Folder().Join(m.Name); {
		case to.Within(inRoot(folder)):
			return errors.New("a folder cannot move into itself")
		case c.snapshot.HoldsLibrary(folder):
			return errors.New("holds a library, so never moved")
		}
	}
	return nil
}

// needsCopy reports a library on another volume. A move there copies the item and trashes the original.
func (c *checker) needsCopy(library sandbox.Library) bool {
	_, err := c.snapshot.In(library)
	return err == nil && !c.snapshot.SameVolume(library)
}

// permitDraft is permit for a new row, whose category it may change. Whoever asks for the trash, a folder that can be
// built again gets that category, since it decides how the row is checked from then on.
func (c *checker) permitDraft(row *Row, item *sandbox.Item, to sandbox.Place) error {
	if row.Action != Trash {
		return c.permit(row, item, to)
	}
	_, err := c.snapshot.Rebuildable(item)
	switch {
	case err == nil:
		row.Category, row.Confidence = Rebuildable, Check
		return nil
	case row.Category == Rebuildable, item.IsHeld() && !errors.Is(err, sandbox.ErrNotBuilt):
		return err
	}
	return c.permit(row, item, to)
}

// permitRow is permit for a row of the plan.
func (c *checker) permitRow(row *Row, item *sandbox.Item) error {
	if row.Action == Trash && row.Category == Rebuildable {
		_, err := c.snapshot.Rebuildable(item)
		return err
	}
	return c.permit(row, item, row.Place())
}
