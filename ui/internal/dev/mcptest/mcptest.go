// Package mcptest plays an outside agent: it drives `neaten mcp` with the official SDK's client.
package mcptest

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Name is what the agent calls itself.
const Name = "test-agent"

// Agent is a client with a server of its own.
type Agent struct {
	*mcp.ClientSession
	t testing.TB
}

// Start runs the server, until the test ends or the agent is closed.
func Start(t testing.TB, server *exec.Cmd) *Agent {
	t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: Name}, nil)
	session, err := client.Connect(context.Background(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() }) // a test that cares how the server ends closes it itself
	return &Agent{session, t}
}

// Try calls a tool, and reports whether that worked. It may be called from any goroutine.
func (a *Agent) Try(ctx context.Context, tool, args string) (text string, ok bool) {
	result, err := a.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(args)})
	if err != nil {
		return err.Error(), false
	}
	return result.Content[0].(*mcp.TextContent).Text, !result.IsError
}

// Call calls a tool that must work, and whose result must hold the texts.
func (a *Agent) Call(tool, args string, want ...string) string {
	a.t.Helper()
	return a.expect(true, tool, args, want)
}

// Fail is Call for a call that must fail.
func (a *Agent) Fail(tool, args string, want ...string) string {
	a.t.Helper()
	return a.expect(false, tool, args, want)
}

func (a *Agent) expect(wantOK bool, tool, args string, want []string) string {
	a.t.Helper()
	text, ok := a.Try(a.t.Context(), tool, args)
	if ok != wantOK {
		a.t.Fatalf("%s %s: success is %v, with\n%s", tool, args, ok, text)
	}
	for _, part := range want {
		if !strings.Contains(text, part) {
			a.t.Fatalf("%s %s lacks %q:\n%s", tool, args, part, text)
		}
	}
	return text
}

// ID finds the id that a result gives to the item or family whose name starts so.
func (a *Agent) ID(result, name string) string {
	a.t.Helper()
	match := regexp.MustCompile(`\b([fg]\d+) "` + regexp.QuoteMeta(name)).FindStringSubmatch(result)
	if match == nil {
		a.t.Fatalf("%s has no id in\n%s", name, result)
	}
	return match[1]
}

// Move proposes a folder for one id, which must add that many rows.
func (a *Agent) Move(id, folder string, rows int) {
	a.t.Helper()
	a.Call("move_files", MoveArgs(id, folder), fmt.Sprintf("added %d ", rows))
}

// MoveArgs are the arguments of Move.
func MoveArgs(id, folder string) string {
	return fmt.Sprintf(`{"ids": [%q], "folder": %q, "reason": "it belongs there"}`, id, folder)
}
