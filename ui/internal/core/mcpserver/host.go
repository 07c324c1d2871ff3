package mcpserver

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"os"

	"neaten/ui/internal/core/session"
)

var errVersion = plainError("the screen and this server are different versions of neaten", "ask the person to restart the older one")

// Host lets the servers of the session's root reach the screen, until live is closed.
//
// Where no socket can be made, the person is not troubled with it: most never connect an agent, and one that does
// connect is told that the screen holds the folder.
func Host(live *session.Live, s *session.Session) {
	live.Go(func(ctx context.Context) {
		path := socketPath(s.Places(), s.Root().Path())
		listener, err := listen(path)
		if err != nil {
			return
		}
		defer func() { _ = os.Remove(path) }() // the next screen removes one that stays
		defer func() { _ = listener.Close() }()
		context.AfterFunc(ctx, func() { _ = listener.Close() })
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			live.Go(func(ctx context.Context) { serveRequest(ctx, live, conn) })
		}
	})
}

// serveRequest gives no answer once the screen is closing, so that the server makes its call again by itself.
func serveRequest(open context.Context, live *session.Live, conn net.Conn) {
	ctx, hangUp := context.WithCancel(open)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	var r request
	if json.NewDecoder(conn).Decode(&r) != nil {
		return
	}
	go func() { // a call that the agent has cancelled must stop waiting
		_, _ = io.Copy(io.Discard, conn)
		hangUp()
	}()
	a, err := carryOut(ctx, live, r)
	if err != nil {
		a.Problem = forAgent(err)
	}
	if ctx.Err() == nil {
		_ = json.NewEncoder(conn).Encode(a) // only a server that has gone fails to get it
	}
}

func carryOut(ctx context.Context, live *session.Live, r request) (a answer, err error) {
	ctx, cancel := context.WithTimeout(ctx, screenPatience)
	defer cancel()
	switch {
	case r.Version != session.Version():
		err = errVersion
	case r.Record != nil:
		live.Record(*r.Record)
	case r.Share:
		a.Shared, err = live.Share(ctx)
	case r.Merge != nil:
		a.Merged, err = live.Merge(ctx, r.Via, *r.Merge)
	}
	return a, err
}
