package sandbox

import "errors"

// Cause is the name that protects something: its own, a folder's above it, or one inside it. It is for the person, and
// no language model may be given it. The zero value is that of an ordinary file.
type Cause struct {
	Protection Protection
	Path       Path
	Folder     bool
	// Word is what was recognised in the name, such as "tax" or ".pem".
	Word string
}

// String reads as in: "tax" in Work/Tax 2024/.
func (c Cause) String() string {
	if c.Folder {
		return `"` + c.Word + `" in ` + string(c.Path) + "/"
	}
	return `"` + c.Word + `" in ` + string(c.Path)
}

// Explain adds the cause to the text of a refusal.
func (c Cause) Explain(refusal string) string {
	if !c.Protection.Sensitive() {
		return refusal
	}
	return refusal + ", because of " + c.String()
}

func (c Cause) stricter(other Cause) Cause {
	if other.Protection.of.Level > c.Protection.of.Level {
		return other
	}
	return c
}

// Cause says why the item has its Protection. It walks a folder each time.
func (it *Item) Cause() Cause {
	cause, p := it.namedCause(), it.snapshot.protector()
	for _, e := range it.Members {
		cause = p.deepest(it.Path.Folder(), e, cause)
	}
	return cause
}

// namedCause says why the item has the protection in Named.
func (it *Item) namedCause() (cause Cause) {
	for i := 0; i < len(it.Members) && it.Named.Sensitive(); i++ {
		cause = cause.stricter(it.snapshot.protector().at(it.Path.Folder(), it.Members[i]))
	}
	return cause
}

// CauseAt says why ProtectionOf gives the entry at p its protection.
func (s *Snapshot) CauseAt(p Path) Cause {
	e, ok := s.Entry(p)
	if !ok {
		return Cause{}
	}
	return s.protector().at(p.Folder(), e)
}

// protectedError has a text that names only the level and the class, so that a model may read it.
type protectedError struct {
	cause       Cause
	consequence string
}

func (e *protectedError) Error() string {
	text := "protected (" + e.cause.Protection.String() + ")"
	if e.consequence != "" {
		text += ", " + e.consequence
	}
	return text
}

// Refusal is the error for something that the cause forbids. The consequence, such as "never trashed", may be empty.
// The error's text names no file and no word.
func (c Cause) Refusal(consequence string) error { return &protectedError{c, consequence} }

// CauseOf returns the cause of a Refusal, and the zero Cause for any other error.
func CauseOf(err error) Cause {
	if refusal, ok := errors.AsType[*protectedError](err); ok {
		return refusal.cause
	}
	return Cause{}
}
