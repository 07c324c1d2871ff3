package dialog

import (
	"neaten/sandbox"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen/theme"
)

// NewMark asks whether to mark an item as not sensitive, or whether to take its mark back.
func NewMark(change sandbox.MarkChange) *Question {
	title, verb, write := "Mark as not sensitive?", "mark it", markText
	if change.Unmarks {
		title, verb, write = "Protect it again?", "protect it", unmarkText
	}
	content := func(t *theme.Theme, width int) (lines []string) {
		for _, text := range write(t, change) {
			lines = append(append(lines, theme.Wrap(text, width)...), "")
		}
		return lines[:len(lines)-1]
	}
	return NewQuestion(title, content, List{}, verb, session.ChangeMark{Change: change})
}

func markText(t *theme.Theme, change sandbox.MarkChange) []string {
	item := change.Item
	why := markedName(t, item) + " is protected " + protectedBy(t, change) + "."
	if change.Asked != item.Path {
		why += " That protects " + format.Safe(string(change.Asked)) + " too, which holds it."
	}
	can := "trashed"
	if change.Cause.Protection.Secret() {
		can = "moved, trashed and previewed"
	}
	effect := "Once it is marked, it can be " + can + ", and a language model may see its name."
	if item.IsFolder() {
		effect += " So it is with everything inside, except what is protected by a name of its own."
	}
	paragraphs := []string{why, effect}
	if change.Remains.Protection.Sensitive() {
		paragraphs = append(paragraphs, t.Warn.Render(format.Safe(string(change.Asked)+" will still be protected, because of "+change.Remains.String()+".")))
	}
	return append(paragraphs, t.Dim.Render("The mark is saved, and follows it when it moves. m takes it back."))
}

func unmarkText(t *theme.Theme, change sandbox.MarkChange) []string {
	marked := "You marked " + markedName(t, change.Item) + " as not sensitive."
	if !change.Cause.Protection.Sensitive() {
		return []string{marked, "Nothing would protect it where it is now, so only the mark goes."}
	}
	never := "trashed"
	if change.Cause.Protection.Secret() {
		never = "moved or trashed"
	}
	return []string{marked + " Without the mark, it is protected " + protectedBy(t, change) + ".",
		"It is then never " + never + ", and a row that would do so is blocked. Its name is hidden from a language model from then on."}
}

func markedName(t *theme.Theme, item *sandbox.Item) string {
	name := format.Safe(string(item.Path))
	if item.IsFolder() {
		name += "/"
	}
	if more := len(item.Members) - 1; more > 0 {
		return t.Strong.Render(name) + " (with " + format.Count(more, "more file") + ")"
	}
	return t.Strong.Render(name)
}

func protectedBy(t *theme.Theme, change sandbox.MarkChange) string {
	cause, where := change.Cause, "its name"
	switch {
	case cause.Path == change.Item.Path:
	case cause.Folder:
		where = "the name of the folder " + format.Safe(string(cause.Path))
	default:
		where = format.Safe(cause.Path.Name())
	}
	return "(" + cause.Protection.String() + ") because of " + t.Strong.Render(`"`+format.Safe(cause.Word)+`"`) + " in " + where
}
