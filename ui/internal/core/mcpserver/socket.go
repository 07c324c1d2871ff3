package mcpserver

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"

	"neaten/sandbox/journal"
	"neaten/ui/internal/core/config"
)

// maxAddress is the longest path of a socket on macOS, whose 104 bytes include a final zero. Others allow four more.
const maxAddress = 103

// meetingPath names a file that the screen and the servers of one root all find. It is in the state folder beside the
// lock, and not in a temporary folder, since a client starts its servers with few of the person's variables.
func meetingPath(places config.Places, root, extension string) string {
	return filepath.Join(places.State, "mcp", journal.LockName(root)+extension)
}

func socketPath(places config.Places, root string) string { return meetingPath(places, root, ".sock") }

// listen makes a socket that only its owner can reach. The caller holds the root's lock, so any socket that is
// there already was left by a crash. The caller removes the new one.
func listen(path string) (listener *net.UnixListener, err error) {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	if err := os.Chmod(folder, 0o700); err != nil {
		return nil, err
	}
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	err = withAddress(path, func(address string) (err error) {
		listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: address, Net: "unix"})
		return err
	})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false)
	if runtime.GOOS == "windows" { // there the socket has the access list of the person's own folder
		return listener, nil
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

func dial(ctx context.Context, path string) (conn net.Conn, err error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	err = withAddress(path, func(address string) (err error) {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", address)
		return err
	})
	return conn, err
}

// withAddress gives use a short way to a socket. If its path is too long, that is a link to its folder, in a private
// temporary folder that lasts only as long as use does.
func withAddress(path string, use func(address string) error) error {
	if len(path) <= maxAddress {
		return use(path)
	}
	parent := "/tmp" // TMPDIR may be as long as the path
	if runtime.GOOS == "windows" {
		parent = os.TempDir()
	}
	private, err := os.MkdirTemp(parent, "neaten-")
	if err != nil {
		return err
	}
	link := filepath.Join(private, "s")
	defer func() {
		_ = os.Remove(link) // what stays behind is a link in a temporary folder, which does no harm
		_ = os.Remove(private)
	}()
	if err := os.Symlink(filepath.Dir(path), link); err != nil {
		return err
	}
	return use(filepath.Join(link, filepath.Base(path)))
}
