package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"neaten/sandbox/hint"
	"neaten/sandbox/plan"
	"neaten/trace"
	"neaten/ui/internal/core/session"
)

const (
	// screenPatience is how long a request waits in a screen that is occupied. Many clients give a call one minute.
	screenPatience = 15 * time.Second
	// answerPatience is how long a screen has to answer beyond that. One that is suspended never does.
	answerPatience = 5 * time.Second
)

var (
	errNoScreen = errors.New("no screen is open on the folder")
	errSilent   = plainError("neaten's screen does not answer", "ask the person whether it is suspended, and then call review_plan to see what stands")
)

// request is all that a screen can be asked, with one of Record, Share and Merge set. Each has a connection of its own.
type request struct {
	Version string       `json:"version"`
	Record  *trace.Event `json:"record,omitempty"`
	Share   bool         `json:"share,omitempty"`
	Merge   *plan.Draft  `json:"merge,omitempty"`
	// Via names the agent whose draft it is.
	Via string `json:"via,omitempty"`
}

type answer struct {
	session.Shared
	session.Merged
	// Problem is an error in words for the agent.
	Problem string `json:"problem,omitempty"`
}

// screen is the server's way to the screen, which may or may not be open.
type screen struct{ socket string }

// ask returns errNoScreen also for a socket that a crash left, and for a screen that closed before it answered.
func (s screen) ask(ctx context.Context, r request) (a answer, err error) {
	patience := answerPatience
	if r.Record == nil {
		patience += screenPatience
	}
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errSilent)
	defer cancel()
	conn, err := dial(ctx, s.socket)
	if err == nil {
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		r.Version = session.Version()
		err = json.NewEncoder(conn).Encode(r)
	}
	if err == nil {
		err = json.NewDecoder(conn).Decode(&a)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return answer{}, context.Cause(ctx)
	case err != nil:
		return answer{}, errNoScreen
	case a.Problem != "":
		return answer{}, hint.Mark(errors.New(a.Problem), errPlain)
	}
	return a, nil
}
