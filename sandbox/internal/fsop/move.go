package fsop

import (
	"errors"
	"fmt"
	"io/fs"

	"neaten/sandbox/internal/scan"
)

// The ways in which a move is refused, beside the system's own errors.
var (
	ErrSwapped     = errors.New("it, or a folder on the way, was changed just as it moved")
	ErrNoSafeWay   = errors.New("this file system cannot move it without the risk of overwriting")
	ErrOtherVolume = errors.New("the two places are on different volumes, and neaten never copies")
	// ErrAstray matches a move that went wrong and could not be taken back: the file is no longer at From.
	ErrAstray = errors.New("it could not be put back")
)

// Move is one rename.
type Move struct {
	From, To Place
	// Is is the identity of what is to move.
	Is scan.Identity
	// Tag is unique to the file and its row, and follows from the journal. It names what the move may leave behind.
	Tag string
}

// Back is the opposite move.
func (m Move) Back() Move {
	m.From, m.To = m.To, m.From
	return m
}

// spot is a name in an open folder.
type spot struct {
	*folder
	name string
}

func (d *Disk) spots(m Move) (from, to spot, err error) {
	from.name, to.name = m.From.Path.Name(), m.To.Path.Name()
	if !m.To.Path.Valid() {
		return from, to, fs.ErrInvalid
	}
	if from.folder, err = d.holder(m.From); err == nil {
		to.folder, err = d.folder(m.To.Folder())
	}
	return from, to, err
}

// Move never replaces anything: a taken name is fs.ErrExist. No system can rename on condition that a name still means
// the same file, or a handle the same path, so both are checked again afterwards, and a wrong move is taken back.
func (d *Disk) Move(m Move) error {
	if m.Is.Type == scan.Folder {
		d.unpin()
	}
	from, to, err := d.spots(m)
	if err != nil {
		return err
	}
	if err := d.rename(from, to, m); err != nil && !happened(from, to, m.Is) {
		return err
	}
	now, err := to.stat(to.name)
	if (err != nil || Resembles(m.Is, now)) && to.inPlace() {
		return nil
	}
	if err := d.rename(to, from, m); err != nil {
		return fmt.Errorf("%w, and %w", ErrSwapped, ErrAstray)
	}
	return ErrSwapped
}

// happened catches a network file system that renamed, lost its answer, and failed when asked again.
func happened(from, to spot, is scan.Identity) bool {
	if _, err := from.stat(from.name); !errors.Is(err, fs.ErrNotExist) {
		return false
	}
	now, err := to.stat(to.name)
	return err == nil && is.SameFile(now) && Resembles(is, now)
}

func (d *Disk) rename(from, to spot, m Move) error {
	err := d.between("rename", from, to, renameNoReplace)
	switch {
	case err == nil:
		return nil
	case crossesVolumes(err):
		return ErrOtherVolume
	case !unsupported(err):
		return err
	case m.Is.Type == scan.Folder: // which cannot be linked; EINVAL is also the answer to a folder into itself
		return ErrNoSafeWay
	}
	return d.renameByLink(from, to, m.Tag)
}

func (d *Disk) between(step string, from, to spot, do func(from handle, name string, to handle, as string) error) error {
	if err := d.hook.Ask(step, from.name); err != nil {
		return err
	}
	from.changed, to.changed = true, true
	return Bare(do(from.handle, from.name, to.handle, to.name))
}
