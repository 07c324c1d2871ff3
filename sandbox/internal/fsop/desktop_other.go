//go:build !linux

package fsop

// desktopBins has none to offer: Windows may delete for good what it was asked to recycle, and macOS has no call that
// restores.
func desktopBins(_, _ string) []Bin { return nil }

func topOf(string) (string, bool) { return "", false }

func isOwn(string) bool { return false }
