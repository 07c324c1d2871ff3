package mcpserver

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"neaten/agent"
	"neaten/sandbox/hint"
	"neaten/sandbox/journal"
	"neaten/tools"
	"neaten/trace"
	"neaten/ui/internal/core/session"
)

// resultLimit caps a result's text, in bytes. The agents that speak MCP have large contexts.
const resultLimit = 8000

// howToReview answers finish. Here that ends nothing: the agent may go on with the person's next request.
const howToReview = "Nothing has been moved or deleted. Tell the person that the rows wait for them in neaten: " +
	"they run `neaten` on this folder unless it is open, press y to approve a row, and x to apply."

// errPlain matches an error that was written for the agent, and so names no path, person or file.
var errPlain = errors.New("fit for the agent")

// connection bounds, traces and answers the calls of one client, one at a time.
type connection struct {
	mu     sync.Mutex
	folder *folder
	calls  int
}

func connect(opts Options) (*connection, error) {
	f, err := openFolder(opts)
	return &connection{folder: f}, err
}

func (c *connection) call(ctx context.Context, via, tool, args string) tools.Result {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.calls++
	id := "mcp_" + strconv.Itoa(c.calls)
	record := func(e trace.Event) {
		e.Via, e.Tool, e.Call = via, tool, id
		c.folder.record(context.WithoutCancel(ctx), e)
	}
	record(trace.Event{Kind: trace.ToolCall, Args: agent.ArgsForTrace(args)})
	started := time.Now()
	result, err := c.run(ctx, via, tools.Call{Name: tool, Args: args, Limit: resultLimit})
	if err != nil {
		result = tools.Result{Text: "error: " + forAgent(err), Failed: true}
	} else if result.Finished {
		result.Text = howToReview
	}
	answered := agent.ResultEvent(result, started)
	if err != nil {
		answered.SetErr(err) // the trace is the person's, and gets the whole cause
	}
	record(answered)
	if result.Finished {
		record(trace.Event{Kind: trace.Stop, Stopped: trace.Finished, Text: result.Notes})
	}
	return result
}

func (c *connection) run(ctx context.Context, via string, call tools.Call) (tools.Result, error) {
	if len(call.Args) > agent.MaxArgsBytes {
		return tools.Result{}, plainError("the arguments are too long", "select by pattern rather than by id")
	}
	return c.folder.run(ctx, via, call)
}

func (c *connection) close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.folder.log.close()
}

func plainError(problem, advice string) error { return hint.Mark(hint.New(problem, advice), errPlain) }

// forAgent words an error of neaten's own. Most such errors hold a path or a line of the settings, so only those
// that are known not to are passed on.
func forAgent(err error) string {
	switch {
	case errors.Is(err, errPlain), errors.Is(err, session.ErrOccupied):
		return err.Error()
	case errors.Is(err, journal.ErrHeld):
		return journal.Holder(err) + " is using the folder, so nothing was done; try again, or ask the person to let it finish or quit it"
	case errors.Is(err, context.Canceled):
		return "the call was cancelled"
	}
	return "neaten cannot use the folder, its settings or its saved plan; ask the person to run `neaten trace`, which says why"
}
