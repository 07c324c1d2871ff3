package tools

import (
	"cmp"
	"fmt"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/plan"
	"neaten/tools/internal/advice"
	"neaten/tools/internal/choice"
	"neaten/tools/internal/page"
	"neaten/tools/internal/redact"
	"neaten/tools/internal/rules"
	"neaten/tools/internal/survey"
)

// maxReason bounds a model's reason, which every row of the call stores.
const maxReason = 200

var errEmptySelector = hint.New("the selector is empty, so nothing was proposed", `give ids, match (["*"] is every loose file), kind, a size or an age`)

// request is one call, with the view that it is answered from.
type request struct {
	*view
	// latest returns the view as it is by now, for a call that takes long.
	latest            func() *view
	calls             *rules.Calls
	model             Model
	known             *knownToModel
	limit, namesLimit int
	sight             sandbox.Sight
	// filter is set if the built-in planner narrows the call.
	filter *filter
}

// open finds the folder that a call names, unless it is one that is only measured.
func (r request) open(path string) (sandbox.Folder, error) {
	folder, err := r.snapshot.FolderNamed(path, r.sight)
	if err != nil {
		return folder, cmp.Or(r.refuseStandIn(path), err)
	}
	if folder.IsSealed() {
		return folder, hint.Errorf("leave it, or move the whole folder", "that folder is a %s or inside one, so its contents are left as they are", folder.Sealed)
	}
	return folder, nil
}

// choose opens a selector's folder, and reads the selector.
func (r request) choose(sel sandbox.Selector) (sandbox.Folder, *choice.Choice, error) {
	if r.sight == sandbox.Masked {
		sel = choice.WithPaths(sel)
	}
	return r.chooseAsWritten(sel)
}

func (r request) chooseAsWritten(sel sandbox.Selector) (sandbox.Folder, *choice.Choice, error) {
	folder, err := r.open(sel.Path)
	if err != nil {
		return folder, nil, err
	}
	chosen, err := r.newChoice(sel)
	return folder, chosen, err
}

// parseTarget lets a model start a destination with a folder's id.
func (r request) parseTarget(text string) (advice.Target, error) {
	text = r.names.WithLibraryNames(text)
	if err := r.refuseStandIn(text); err != nil {
		return advice.Target{}, err
	}
	first, rest, _ := strings.Cut(strings.TrimSpace(text), "/")
	item, isID := r.snapshot.ItemMeant(first, r.sight)
	if !isID {
		return r.resolveTarget(text)
	}
	if !item.IsFolder() {
		return advice.Target{}, hint.New("that id is a file's", "give a folder's id, or a path from the root")
	}
	destination, err := sandbox.ParseDestination(rest)
	return advice.Target{Destination: destination.Under(item.Path)}, err
}

// resolveTarget refuses a destination that is outside the root and every library.
func (r request) resolveTarget(text string) (advice.Target, error) {
	target, err := advice.ParseTarget(text)
	if err != nil {
		return advice.Target{}, err
	}
	target.Destination, err = r.snapshot.Resolve(target.Destination)
	return target, err
}

func (r request) refuseStandIn(text string) error {
	if r.sight == sandbox.Whole {
		return nil
	}
	return redact.RefuseStandIns(text)
}

// reasonOf makes a model's words one short line, which is never empty, and lets the model read it again.
func (r request) reasonOf(text string) string {
	reason := cmp.Or(sandbox.Shorten(strings.Join(strings.Fields(text), " "), maxReason), "no reason was given")
	if r.sight == sandbox.Masked {
		r.known.addReason(reason)
	}
	return reason
}

// moveTo lets a model see again the folders that its own templates made, as it sees those that it wrote out.
func (r request) moveTo(to sandbox.Destination, item *sandbox.Item, reason string) (plan.Proposal, error) {
	move, err := r.advisor.MoveTo(to, item, reason)
	if templates := to.Templates(); templates != "" && err == nil && r.sight == sandbox.Masked {
		names := strings.Split(string(move.To), "/")
		r.names.Allow(strings.Join(names[max(len(names)-1-strings.Count(templates, "/"), 0):], "/"))
	}
	return move, err
}

func (v *view) groupName(key plan.GroupKey) string {
	if key.Action == plan.Trash {
		return "trash " + key.Name
	}
	return "move to " + v.names.Place(key.Place())
}

func (v *view) groupText(g plan.Group) string {
	text := v.groupName(g.GroupKey) + " " + page.Amount(survey.Share{Count: g.Count, Bytes: g.Bytes})
	if g.Approved > 0 {
		text += fmt.Sprintf(" (%d approved)", g.Approved)
	}
	if g.Blocked > 0 {
		text += fmt.Sprintf(" (%d blocked, for the person to resolve)", g.Blocked)
	}
	return text
}

// listedText writes an item's id, name, size and date.
func (v *view) listedText(item *sandbox.Item, listed survey.Listed, within sandbox.Path) string {
	return v.names.Item(item, within) + " " + sandbox.FormatSize(listed.Bytes) + " " + survey.Date(listed.Modified, v.snapshot.Now())
}
