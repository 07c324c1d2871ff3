// Package mcpserver serves the tools to an outside agent over the Model Context Protocol.
//
//	agent ─stdio─▶ Serve ─▶ the tools ─▶ the saved plan, locked for one call
//	                                 └─▶ a copy of the screen's plan ─socket─▶ Host ─▶ the screen's plan
//
// The tools always run in the server's process, with one kit and one table of ids for the whole connection.
// So what an id means, and what the masking has learnt, do not depend on whether a screen is open.
package mcpserver

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"neaten/sandbox"
	"neaten/tools"
	"neaten/ui/internal/core/config"
	"neaten/ui/internal/core/session"
)

// maxAgentName bounds the name that a client gives itself, which each of its rows stores.
const maxAgentName = 32

//go:embed instructions.md
var instructions string

// Options say which folder to serve.
type Options struct {
	Dir string
	// Force serves a folder that sandbox.Root.Risk warns of.
	Force bool
	// Command names the command, for the trace and for whoever finds the lock held.
	Command string
	// Settings is asked before each call, since a client may keep its server for days.
	Settings func() (config.Settings, error)
}

// Serve answers one client on standard input and output, until it leaves or ctx ends.
func Serve(ctx context.Context, opts Options) error {
	c, err := connect(opts)
	if err != nil {
		return err
	}
	return errors.Join(newServer(c).Run(ctx, &mcp.StdioTransport{}), c.close())
}

func newServer(c *connection) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "neaten", Version: session.Version()}, &mcp.ServerOptions{
		Instructions: fmt.Sprintf(instructions, c.folder.name),
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	for _, spec := range c.folder.kit.Specs() {
		if !spec.NeedsModel {
			server.AddTool(describe(spec), c.handle)
		}
	}
	return server
}

func describe(spec tools.Spec) *mcp.Tool {
	return &mcp.Tool{
		Name: spec.Name, Description: spec.Description, InputSchema: spec.Schema,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: spec.ReadOnly, DestructiveHint: new(false), OpenWorldHint: new(false)},
	}
}

// handle leaves the arguments to the tools, which correct what is clear and explain what is not.
func (c *connection) handle(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	result := c.call(ctx, agentName(request.ClientInfo()), request.Params.Name, cmp.Or(string(request.Params.Arguments), "{}"))
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: result.Text}}, IsError: result.Failed}, nil
}

func agentName(client *mcp.Implementation) string {
	var name string
	if client != nil {
		name = strings.Join(strings.Fields(cmp.Or(client.Title, client.Name)), " ")
	}
	return sandbox.Shorten(cmp.Or(name, "unnamed"), maxAgentName)
}
