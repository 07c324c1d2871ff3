package sandbox

import (
	"context"
	"errors"

	"neaten/sandbox/internal/scan"
)

// Inspection is what the disk says of one path now.
type Inspection struct {
	// Identity has a digest if it is a folder's.
	Identity Identity
	// Protection is the strictest of the folders above, the name, and everything inside.
	Protection Protection
	// Partial reports unreadable, ignored or mounted contents.
	Partial bool
}

// Unchanged reports whether the entry is the file that was, as it was. If was has a digest, so must all that it holds be.
func (e Entry) Unchanged(was Identity) bool {
	now := e.Identity()
	if was.Digest != "" && e.dir != nil {
		now.Digest = e.dir.Digest(was)
	}
	return was.Unchanged(now)
}

// ContentBytes is what a folder holds, without the files that systems and programs leave in folders. It walks the folder.
func (e Entry) ContentBytes() int64 {
	if e.dir == nil {
		return 0
	}
	return e.dir.ContentBytes()
}

// Inspect judges p afresh, given the identity that the caller has just read through a folder's handle.
// For a file it does not touch the disk. A folder is scanned again.
func (r *Root) Inspect(ctx context.Context, p Path, now Identity) (Inspection, error) {
	if !p.Valid() {
		return Inspection{}, errors.New("the path is not inside the root")
	}
	e, protector := Entry{Name: p.Name(), raw: scan.EntryOf(now)}, r.protector()
	cause := protector.at(p.Folder(), e)
	found := Inspection{Identity: now, Protection: cause.Protection}
	if now.Type != scan.Folder {
		return found, nil
	}
	ignored, err := r.readIgnores()
	if err != nil {
		return Inspection{}, err
	}
	e.dir, err = scan.Scan(ctx, r.Abs(p), scan.Options{Prefix: string(p), Ignore: ignored.matcher(), Exact: true})
	if err != nil {
		return Inspection{}, err
	}
	found.Identity.Digest, found.Partial = e.dir.Digest(now), e.dir.Partial
	found.Protection = protector.deepest(p.Folder(), e, cause).Protection
	return found, nil
}
