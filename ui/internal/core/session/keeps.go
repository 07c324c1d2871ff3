package session

import (
	"reflect"

	"neaten/tools"
	"neaten/ui/internal/core/config"
)

// loadKeeps gives the tools what the person asked to keep in an earlier session. A fresh start forgets it.
func (s *Session) loadKeeps() error {
	dir := s.Disk.journal.Dir()
	if s.opts.Fresh {
		return config.SaveKeeps(dir, nil)
	}
	keeps, err := config.ReadKeeps(dir)
	s.current.kit().SetKeeps(keeps)
	return err
}

// saveKeeps stores the keeps beside the plan, if they are no longer those of before.
func (s *Session) saveKeeps(before []tools.Keep) error {
	keeps := s.current.kit().Keeps()
	if s.opts.Scratch || reflect.DeepEqual(keeps, before) {
		return nil
	}
	return config.SaveKeeps(s.Disk.journal.Dir(), keeps)
}
