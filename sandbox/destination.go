package sandbox

import (
	"cmp"
	"strings"
	"time"

	"neaten/sandbox/hint"
)

// Destination is a folder that items are to be moved to, in the root or in a library. Its names may hold the templates
// {year}, {month}, {day}, {kind} and {ext}, which are filled in for each item. The zero Destination is the root.
type Destination struct {
	// parent is taken as it is, so its names may hold braces.
	parent   Place
	template Path
	// absolute is the path, with / between names, of a destination that Snapshot.Resolve has yet to place.
	absolute string
}

// TemplateValues are what one item gives to a destination's templates.
type TemplateValues struct {
	// Date gives {year}, {month} and {day}. Now is the time against which it is checked.
	Date, Now time.Time
	// Kind is the folder of the item's kind, and Ext its extension. Either may be empty.
	Kind, Ext string
}

// ParseDestination reads a destination as a person or a model types it. It refuses what ParseFolder refuses, and
// templates that it does not know. An absolute path, or one from the home folder, is of use only after Snapshot.Resolve.
func ParseDestination(text string) (Destination, error) {
	absolute, err := absolutePath(text)
	if err != nil {
		return Destination{}, err
	}
	if absolute != "" {
		return Destination{absolute: absolute}, checkTemplates(Path(absolute))
	}
	template, err := ParseFolder(text)
	if err := cmp.Or(err, checkTemplates(template)); err != nil {
		return Destination{}, err
	}
	return Destination{template: template}, nil
}

func checkTemplates(template Path) error {
	if strings.ContainsAny(fillTemplates(template, time.Time{}, "", ""), "{}") {
		return hint.New("a destination can hold only {year}, {month}, {day}, {kind} and {ext} in braces", "write it like Photos/{year}")
	}
	return nil
}

// DestinationAt is the destination that is just this place, whatever its names hold.
func DestinationAt(place Place) Destination { return Destination{parent: place} }

// Under returns the same destination beneath a folder of the root that exists. An absolute one stays as it is.
func (d Destination) Under(parent Path) Destination {
	if d.IsAbsolute() {
		return d
	}
	return Destination{parent: Place{Path: parent}, template: d.template}
}

// IsAbsolute reports a destination that is in a library, or that was written as an absolute path and is not yet resolved.
func (d Destination) IsAbsolute() bool { return d.absolute != "" || d.parent.Library != "" }

// Library is empty for the root, and before Snapshot.Resolve.
func (d Destination) Library() Library { return d.parent.Library }

// HasTemplates reports whether the folder depends on the item.
func (d Destination) HasTemplates() bool { return strings.Contains(string(d.template)+d.absolute, "{") }

// Templates is the end of a resolved destination, from its first template on.
func (d Destination) Templates() string {
	at := strings.IndexByte(string(d.template), '{')
	if at < 0 {
		return ""
	}
	return string(d.template[at:])
}

// String is the destination as a person would type it, with its templates unfilled.
func (d Destination) String() string {
	if d.absolute != "" {
		return Library(d.absolute).Name()
	}
	return d.join(d.template).String()
}

// Expand fills in the templates. It checks the result again, since an extension is part of a name that anyone may have chosen.
func (d Destination) Expand(values TemplateValues) (Place, error) {
	switch {
	case d.absolute != "":
		return Place{}, outside(d.absolute)
	case !d.HasTemplates():
		return d.join(d.template), nil
	case d.UsesDate() && !PlausibleDate(values.Date, values.Now):
		return Place{}, hint.New("its date cannot be right, so it cannot be filed by year or month", "correct the date, or choose a folder for it")
	}
	path, err := ParseFolder(fillTemplates(d.template, values.Date, cmp.Or(values.Kind, "Other"), cmp.Or(values.Ext, "other")))
	if err != nil {
		return Place{}, err
	}
	return d.join(path), nil
}

// UsesDate reports whether the folder depends on the item's date.
func (d Destination) UsesDate() bool {
	text := string(d.template) + d.absolute
	return strings.Contains(text, "{year}") || strings.Contains(text, "{month}") || strings.Contains(text, "{day}")
}

func (d Destination) join(path Path) Place {
	if path == "" {
		return d.parent
	}
	return d.parent.Join(string(path))
}

func fillTemplates(template Path, date time.Time, kind, ext string) string {
	text := string(template)
	for _, pair := range [...][2]string{
		{"{year}", date.Format("2006")}, {"{month}", date.Format("01")}, {"{day}", date.Format("02")}, {"{kind}", kind}, {"{ext}", ext},
	} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}
