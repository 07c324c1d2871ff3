package mcpserver

import (
	"os"
	"path/filepath"
	"strconv"

	"neaten/sandbox"
)

// idBits keeps a damaged number from using up all the ids.
const idBits = 30

// idLedger holds a connection's ids, and notes in a file how far they have got. A client may restart its server in
// the middle of a chat: the old ids then mean nothing, where counting from 1 again would give them to other files.
type idLedger struct {
	table sandbox.IDs
	path  string
}

func (l *idLedger) skipUsed() { l.table.SkipPast(l.used()) }

// used is zero if there is no note that can be read.
func (l *idLedger) used() int {
	text, _ := os.ReadFile(l.path)
	number, err := strconv.ParseUint(string(text), 10, idBits)
	if err != nil {
		return 0
	}
	return int(number)
}

// noteUsed gives up in silence, since the ids of this connection hold without the note.
func (l *idLedger) noteUsed() {
	if last := l.table.Last(); last > l.used() && os.MkdirAll(filepath.Dir(l.path), 0o700) == nil {
		_ = os.WriteFile(l.path, []byte(strconv.Itoa(last)), 0o600)
	}
}
