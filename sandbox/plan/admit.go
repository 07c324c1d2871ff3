package plan

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"neaten/sandbox"
)

var errRejected = errors.New("this was rejected in the review")

// admit returns the row that a proposal would become and the rows that it would replace, or says why it is refused.
func (c *checker) admit(proposal Proposal, origin Origin) (row Row, replaced []int, err error) {
	row, err = c.draft(proposal, origin)
	if err != nil {
		return Row{}, nil, err
	}
	if origin != FromPerson && c.wasRejected(&row) {
		return Row{}, nil, errRejected
	}
	replaced, err = c.inTheWay(&row)
	return row, replaced, err
}

// draft builds a row, if the promises allow it.
func (c *checker) draft(proposal Proposal, origin Origin) (row Row, err error) {
	item := proposal.Item
	row = Row{
		Action: proposal.Action, Category: item.Kind, Confidence: cmp.Or(proposal.Confidence, Check), Reason: proposal.Reason,
		Origin: origin, Rule: proposal.Rule, Kind: item.Kind, Bytes: item.Bytes, Suggestions: proposal.Suggestions,
		Usual: proposal.Usual && origin == FromAgent, Via: proposal.Via,
	}
	if row.Action == Move {
		err = c.draftMove(&row, proposal)
	} else {
		err = c.draftTrash(&row, proposal)
	}
	if err := cmp.Or(c.permitDraft(&row, item, cmp.Or(row.Place(), proposal.Place())), err); err != nil {
		return Row{}, err
	}
	if link, ok := c.snapshot.LinkTo(item); ok {
		row.Confidence = Check
		row.Reason = strings.TrimPrefix(row.Reason+`; the symbolic link "`+string(link)+`" points to it and would break`, "; ")
	}
	identity := sandbox.Entry.Identity
	if row.Action == Trash {
		identity = sandbox.Entry.DeepIdentity
	}
	row.Members = make([]Member, len(item.Members))
	for i, e := range item.Members {
		row.Members[i] = Member{Path: item.Path.Folder().Join(e.Name), Identity: identity(e)}
	}
	return row, nil
}

func (c *checker) draftMove(row *Row, proposal Proposal) error {
	onDisk := c.destination(proposal.Place())
	if onDisk.err == nil {
		row.Library, row.LibraryID, row.To = proposal.Library, onDisk.libraryID, c.spell(onDisk.place)
	}
	return onDisk.err
}

func (c *checker) draftTrash(row *Row, proposal Proposal) error {
	row.Action, row.Category, row.Instead, row.Bytes = Trash, cmp.Or(proposal.Category, Requested), proposal.Instead, proposal.Bytes
	row.InsteadLibrary = proposal.InsteadLibrary
	if row.Category == Requested || IsDeep(row.Category) {
		row.Confidence = Check
	}
	if proposal.Keeper == "" {
		return nil
	}
	base, err := c.snapshot.In(proposal.KeeperLibrary)
	if err != nil {
		return err
	}
	e, ok := base.Entry(proposal.Keeper)
	if !ok || base == c.snapshot && proposal.Keeper.Within(proposal.Item.Path) || proposal.Equal && len(proposal.Item.Members) > 1 {
		return keeperGone
	}
	row.Keeper = &Keeper{Library: proposal.KeeperLibrary, Path: proposal.Keeper, Identity: e.Identity(), Equal: proposal.Equal, Bytes: e.ContentBytes()}
	return nil
}

// spell writes a new folder as an earlier row does, so that Papers and papers are one folder.
func (c *checker) spell(to sandbox.Place) sandbox.Path {
	base, err := c.snapshot.In(to.Library)
	if err != nil || c.rows.index.receiving[to] > 0 {
		return to.Path
	}
	for folder := range above(to) {
		if _, exists := base.Folder(folder.Path); exists {
			break
		}
		if planned, ok := c.rows.index.spellings[folded(folder)]; ok {
			return planned.Path + to.Path[len(folder.Path):]
		}
	}
	return to.Path
}

func (c *checker) wasRejected(row *Row) bool {
	return slices.ContainsFunc(c.rows.rememberedLike(row), func(old Row) bool {
		return old.Decision == Rejected && old.Action == row.Action && old.Library == row.Library && strings.EqualFold(string(old.To), string(row.To))
	})
}

// inTheWay lists the rows that must go for row to be added, or says why one of them must stay.
func (c *checker) inTheWay(row *Row) ([]int, error) {
	ids := c.rows.rivals(row)
	for _, id := range ids {
		rival := c.rows.get(id)
		if err := mayReplace(row, &rival); err != nil {
			return nil, err
		}
	}
	if row.Action != Trash || !c.holdsOthers(row) {
		return ids, nil
	}
	for _, m := range row.Members {
		inside, ok := c.trashRowsInside(m.Path, row.Origin)
		if !ok {
			return nil, holdsOthers
		}
		ids = append(ids, inside...)
	}
	return ids, nil
}

func mayReplace(row, old *Row) error {
	switch {
	case row.Origin == FromPerson:
		return nil
	case old.Via != "" && row.Via == "" && row.Unasked() && old.Action == row.Action && old.Place() == row.Place():
		return ErrSame
	case old.Via != "" && row.Via == "" && row.Unasked():
		return errors.New("an outside agent has proposed something else for it")
	case old.Usual && !row.Usual && old.Decision == "":
		return nil
	case old.Action == row.Action && old.Place() == row.Place() && old.Category == row.Category && old.Confidence == row.Confidence &&
		old.KeeperPlace() == row.KeeperPlace() && (old.Rule == row.Rule || row.Rule == "") && !bringsSuggestions(row, old):
		return ErrSame
	case old.Decision == Approved:
		return errors.New("another row for it is approved")
	case old.Origin == FromPerson:
		return errors.New("it already has a row that was made by hand")
	case old.Origin.rank() > row.Origin.rank():
		return errors.New("a saved rule covers it")
	}
	return nil
}

// bringsSuggestions reports that the agent has new folders to suggest for an undecided row of its own.
func bringsSuggestions(row, old *Row) bool {
	return old.Origin == FromAgent && old.Decision == "" && row.Suggestions != old.Suggestions && row.Suggestions != Suggestions{}
}

// trashRowsInside lists the undecided trash rows inside a folder that this origin may replace, which go with the folder
// anyway. It reports false if any other row needs the folder.
func (c *checker) trashRowsInside(path sandbox.Path, origin Origin) (ids []int, ok bool) {
	index := &c.rows.index
	if top, isFolder := c.snapshot.Folder(path); isFolder {
		top.Walk(func(folder sandbox.Folder) bool {
			for e := range folder.Entries() {
				source := folder.Path.Join(e.Name)
				row := c.rows.get(index.sources[source])
				if row.Action == Trash && row.Decision == "" && row.Origin.rank() <= origin.rank() && row.Path() == source {
					ids = append(ids, row.ID)
				}
			}
			return true
		})
	}
	needs := index.receiving[inRoot(path)] + index.holding[inRoot(path)] - len(ids)
	for _, id := range ids {
		if row := c.rows.get(id); row.KeeperPlace().Folder().Within(inRoot(path)) {
			needs--
		}
	}
	return ids, needs == 0
}
