// Package store keeps neaten's own state: append-only logs, a folder per root, and locks.
package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
)

// Log is a file of lines that only grows, readable by its owner alone.
type Log struct{ file *os.File }

// ReadLog returns a log's whole lines, without their newlines. A last line that a crash cut short is left out.
func ReadLog(path string) ([][]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lines := bytes.Split(data, []byte{'\n'})
	return lines[:len(lines)-1], nil
}

// OpenLog opens or creates a log for appending, and cuts off a torn last line. The caller must hold the root's lock.
func OpenLog(path string) (*Log, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := cutTornLine(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Log{file: file}, nil
}

// cutTornLine leaves the file's offset just after its last newline, and nothing behind that.
func cutTornLine(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	whole, buffer := info.Size(), make([]byte, 4096)
	for whole > 0 {
		tail := buffer[:min(whole, int64(len(buffer)))]
		if _, err := file.ReadAt(tail, whole-int64(len(tail))); err != nil {
			return err
		}
		newline := bytes.LastIndexByte(tail, '\n')
		if whole -= int64(len(tail) - newline - 1); newline >= 0 {
			break
		}
	}
	if whole < info.Size() {
		if err := file.Truncate(whole); err != nil {
			return err
		}
	}
	_, err = file.Seek(whole, 0)
	return err
}

// Append writes lines, each with its newline, in one call. After an error the log must be opened again before more is written.
func (l *Log) Append(lines []byte) error {
	_, err := l.file.Write(lines)
	return err
}

// Sync returns once what was appended is on the disk.
func (l *Log) Sync() error { return l.file.Sync() }

// Close does not sync.
func (l *Log) Close() error { return l.file.Close() }

// Replace swaps a file of neaten's own for one with this data, so that a crash leaves the old or the new.
func Replace(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.new")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}
