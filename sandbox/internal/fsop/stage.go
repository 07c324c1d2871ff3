package fsop

import (
	"errors"
	"fmt"
	"io/fs"
)

// A stage is a fresh private folder beside a file, for file systems that have no no-replace rename. Linking the file to
// its target and unlinking its old name could delete what an editor has just saved there. So it is first renamed into
// the stage, where nobody else writes, and linked from there: a link never replaces either.
const (
	stagePrefix = ".neaten-"
	stagedName  = "file"
	probeName   = "probe"
	longestName = 255
)

func (d *Disk) renameByLink(from, to spot, tag string) error {
	err := d.mkdir(from.folder, stagePrefix+tag, 0o700)
	if errors.Is(err, fs.ErrExist) && d.clearStage(from, to, tag) == nil { // an earlier try left it
		err = d.mkdir(from.folder, stagePrefix+tag, 0o700)
	}
	if errors.Is(err, fs.ErrExist) {
		return ErrNoSafeWay
	} else if err != nil {
		return err
	}
	err = d.passThrough(from, to, tag)
	left := d.clearStage(from, to, tag)
	if left != nil { // on a network, errors pass
		left = d.clearStage(from, to, tag)
	}
	if err != nil && errors.Is(left, ErrAstray) {
		return fmt.Errorf("%w, and %w", err, left)
	}
	return err
}

func (d *Disk) passThrough(from, to spot, tag string) error {
	stage, err := d.enter(from.folder, stagePrefix+tag)
	if err != nil {
		return err
	}
	defer stage.close()
	// Without links there would be no safe way out of the stage.
	if d.between("link", from, spot{stage, probeName}, link) != nil {
		return ErrNoSafeWay
	}
	if err := d.between("stage", from, spot{stage, stagedName}, renameReplacing); err != nil {
		return err
	}
	return d.between("link", spot{stage, stagedName}, to, link)
}

// Mend clears the stages that a crash in the middle of m, or of its opposite, left behind.
func (d *Disk) Mend(m Move) error {
	for _, m := range []Move{m, m.Back()} {
		if _, err := d.Stat(m.From.Folder().Join(stagePrefix + m.Tag)); Missing(err) {
			continue
		}
		from, to, err := d.spots(m)
		if from.folder != nil {
			err = d.clearStage(from, to, m.Tag)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// clearStage removes a stage, once the file in it has a name outside. to.folder may be nil.
func (d *Disk) clearStage(from, to spot, tag string) error {
	stage, err := d.enter(from.folder, stagePrefix+tag)
	if err != nil {
		return ErrAstray
	}
	defer stage.close()
	staged := spot{stage, stagedName}
	if _, err := stage.stat(stagedName); !errors.Is(err, fs.ErrNotExist) {
		if !d.linkOut(staged, from, to, tag) {
			return ErrAstray
		}
		if err := d.Sync(); err != nil {
			return err
		}
		if err := d.unlink(stage, stagedName); err != nil {
			return err
		}
	}
	_ = d.unlink(stage, probeName) // if it stays, the next call fails
	return d.rmdir(from.folder, stagePrefix+tag)
}

// linkOut gives a staged file its old name back unless it has arrived, or a marked one if that has been taken since.
func (d *Disk) linkOut(staged, from, to spot, tag string) bool {
	if to.folder != nil && sameFile(staged, to) {
		return true
	}
	for _, name := range []string{from.name, Mark(from.name, tag, longestName)} {
		out := spot{from.folder, name}
		err := d.between("link", staged, out, link)
		if err == nil || sameFile(staged, out) {
			return true
		}
		if !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	return false
}

func sameFile(a, b spot) bool {
	first, errA := a.stat(a.name)
	second, errB := b.stat(b.name)
	return errA == nil && errB == nil && first.SameFile(second)
}
