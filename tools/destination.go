package tools

import (
	"cmp"
	"errors"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

const autoFolder = "auto"

// destination is a folder as someone typed it, which may hold {year}, {month}, {kind} and {ext}.
type destination struct {
	// base is the folder whose id the text started with.
	base     sandbox.Path
	template sandbox.Path
}

func (v *view) parseDestination(text string) (d destination, err error) {
	first, rest, _ := strings.Cut(strings.TrimSpace(text), "/")
	if item, ok := v.snapshot.ItemWithID(first); ok {
		if !item.IsFolder() {
			return d, errors.New("that id is a file's; give a folder's id, or a path from the root")
		}
		d.base, text = item.Path, rest
	}
	d.template, err = parseTemplate(text)
	return d, err
}

func parseTemplate(text string) (sandbox.Path, error) {
	template, err := sandbox.ParseFolder(text)
	if err == nil && strings.ContainsAny(fill(template, "", "", "", ""), "{}") {
		err = errors.New("a destination can hold only {year}, {month}, {kind} and {ext} in braces; write it like Photos/{year}")
	}
	return template, err
}

func fill(template sandbox.Path, year, month, kind, ext string) string {
	text := string(template)
	for _, pair := range [...][2]string{{"{year}", year}, {"{month}", month}, {"{kind}", kind}, {"{ext}", ext}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

// expand checks the result again, since an extension is part of a name that anyone may have chosen.
func (v *view) expand(d destination, item *sandbox.Item) (path sandbox.Path, err error) {
	if path = d.template; strings.Contains(string(path), "{") {
		kind, ext := "Other", cmp.Or(sandbox.KnownExt(item.Path.Name()), "other")
		if item.Kind != sandbox.KindUnknown && !item.IsFolder() {
			kind = v.advisor.KindFolder(item.Kind)
		}
		path, err = sandbox.ParseFolder(fill(path, item.Modified.Format("2006"), item.Modified.Format("01"), kind, ext))
	}
	if path == "" {
		return d.base, err
	}
	return d.base.Join(string(path)), err
}

// moveTo is safe for a loose file. Moving a folder, or taking a file out of one, deserves a look.
func (v *view) moveTo(d destination, item *sandbox.Item, reason string) (plan.Proposal, error) {
	to, err := v.expand(d, item)
	proposal := plan.Proposal{Item: item, Action: plan.Move, To: to, Confidence: plan.Safe, Reason: reason}
	if item.IsFolder() || !to.Within(item.Path.Folder()) {
		proposal.Confidence = plan.Check
	}
	return proposal, err
}

// sortByKind returns an item's ordinary move, or why it has none.
func (v *view) sortByKind(item *sandbox.Item, standing plan.Standing) (proposal plan.Proposal, why string) {
	if item.Hold != "" {
		return proposal, item.Hold
	}
	if item.Named.Secret() {
		return proposal, "protected (" + item.Named.String() + ")"
	}
	to, reason := v.advisor.Sort(item)
	switch {
	case to == "":
		return proposal, reason
	case standing.RejectedMove:
		return proposal, "its move was rejected"
	}
	return plan.Proposal{Item: item, Action: plan.Move, To: to, Confidence: plan.Safe, Reason: reason}, ""
}
