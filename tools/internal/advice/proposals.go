package advice

import (
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// Target is where a request or a rule sends items: to a destination, or each to the folder for its kind.
type Target struct {
	ByKind      bool
	Destination sandbox.Destination
}

// ParseTarget reads a destination, or the word "auto".
func ParseTarget(text string) (Target, error) {
	if strings.EqualFold(strings.TrimSpace(text), "auto") {
		return Target{ByKind: true}, nil
	}
	destination, err := sandbox.ParseDestination(text)
	return Target{Destination: destination}, err
}

// Expand fills in a destination's templates for one item.
func (a *Advisor) Expand(d sandbox.Destination, item *sandbox.Item) (sandbox.Place, error) {
	d, err := a.snapshot.Resolve(d)
	if err != nil {
		return sandbox.Place{}, err
	}
	values := sandbox.TemplateValues{Now: a.snapshot.Now()}
	if d.HasTemplates() {
		values.Date, _ = item.Date()
		values.Ext = sandbox.KnownExt(item.Path.Name())
		if item.Kind != sandbox.KindUnknown && !item.IsFolder() {
			values.Kind = a.KindFolder(item.Kind)
		}
	}
	return d.Expand(values)
}

// MoveTo is safe for a loose file. Moving a folder, or taking a file out of one, deserves a look.
func (a *Advisor) MoveTo(d sandbox.Destination, item *sandbox.Item, reason string) (plan.Proposal, error) {
	to, err := a.Expand(d, item)
	reason += DateRemark(d, item)
	proposal := plan.Proposal{Item: item, Action: plan.Move, Library: to.Library, To: to.Path, Confidence: plan.Safe, Reason: reason}
	if item.IsFolder() || leavesItsFolder(item, to) {
		proposal.Confidence = plan.Check
	}
	return proposal, err
}

// DateRemark ends a reason with the date that fills a destination's templates. It is empty if they use none.
func DateRemark(d sandbox.Destination, item *sandbox.Item) string {
	if !d.UsesDate() {
		return ""
	}
	switch _, source := item.Date(); {
	case source == sandbox.DateInName:
		return "; by the date in its name"
	case len(item.Members) > 1:
		return "; by the date on which its main file was last modified"
	}
	return "; by the date on which it was last modified"
}

func leavesItsFolder(item *sandbox.Item, to sandbox.Place) bool {
	from := item.Path.Folder()
	return from != "" && !to.Within(sandbox.Place{Path: from})
}

// MoveByKind returns the move to the folder for an item's kind, whatever else is known of it. Its error says why the item stays, and names no file.
func (a *Advisor) MoveByKind(item *sandbox.Item) (plan.Proposal, error) {
	h, err := a.kindHome(item, item.Path.Folder())
	if err != nil {
		return plan.Proposal{}, err
	}
	return a.MoveTo(sandbox.DestinationAt(h.folder), item, h.reason)
}

// ForCompanion marks the move of a set that was chosen for one of its companions, such as a film for its subtitles.
func ForCompanion(move plan.Proposal) plan.Proposal {
	move.Confidence = plan.Check
	move.Reason += "; " + move.Item.Path.Name() + " does not match, but moves with the files that belong to it"
	return move
}

// WithInstead notes where an item that is loose in a folder belongs, should its trash row be rejected.
func (a *Advisor) WithInstead(trash plan.Proposal, loose sandbox.Path) plan.Proposal {
	if trash.Item.Path.Folder() == loose {
		move, _ := a.MoveAsUsual(trash.Item) // an item that stays has no destination
		trash.Instead, trash.InsteadLibrary = move.To, move.Library
	}
	return trash
}

// TrashRequest makes trash proposals that rest only on someone having asked. Their sizes count each inode once.
type TrashRequest struct {
	advisor *Advisor
	reason  string
	counted map[uint64]bool
}

// RequestTrash starts a request whose proposals have this reason.
func (a *Advisor) RequestTrash(reason string) TrashRequest {
	return TrashRequest{advisor: a, reason: reason, counted: map[uint64]bool{}}
}

// For returns the proposal for one more item.
func (r TrashRequest) For(item *sandbox.Item) plan.Proposal {
	proposal := plan.Proposal{Item: item, Action: plan.Trash, Category: plan.Requested, Reason: r.reason, Bytes: item.Bytes}
	if remark := r.advisor.Arrival(item); remark != "" {
		proposal.Reason += "; " + remark
	}
	for _, m := range item.Members {
		inode, linked := linkedInode(m)
		if linked && r.counted[inode] {
			proposal.Bytes -= m.Bytes()
		} else if linked {
			r.counted[inode] = true
		}
	}
	return proposal
}

// linkedInode returns the number that a file shares with its other hard links, if it has any and the volume tells.
func linkedInode(e sandbox.Entry) (inode uint64, ok bool) {
	inode = e.Identity().Inode
	return inode, e.IsLinked() && inode != 0
}
