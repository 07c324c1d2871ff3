//go:build !linux

package scan

import "os"

func openNative(path string) (handle, error) { return openPortable(path) }

func preferHugePages([]byte) {}

// Lstat returns the identity of what is at path, without following a symlink in its last name.
func Lstat(path string) (Identity, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return Identity{}, err
	}
	return IdentityOf(info), nil
}
