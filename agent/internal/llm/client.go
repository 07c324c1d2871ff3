package llm

import (
	"context"
	"errors"
	"io"
	"net"
	"net/url"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"neaten/agent/internal/model"
)

const (
	// A local server can be silent for minutes while it loads a model, reads the prompt or writes a call.
	localIdle  = 10 * time.Minute
	hostedIdle = 2 * time.Minute
	// longestStep ends a reply that keep-alives would hold open for ever.
	longestStep = time.Hour
)

// Client is one model on one server. It makes one attempt at a step, and leaves retrying to its caller.
type Client struct {
	Provider Provider
	// URL is the base URL, without a final slash.
	URL     string
	Model   string
	Key     string
	Headers map[string]string
	// Idle is how long the server may stay silent; zero means a default that suits the provider.
	Idle time.Duration
}

// Reply streams one answer. Its error is the context's, or a *model.Fault.
func (c Client) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	body, err := c.Encode(request)
	if err != nil {
		return model.Reply{}, err
	}
	watched, dog := watch(ctx, c.idle())
	defer dog.stop()
	wire := &wire{client: c, body: body, dog: dog}
	assembly := newAssembly(request)

	err = c.stream(watched, wire, assembly)
	switch {
	case ctx.Err() != nil:
		return model.Reply{Usage: assembly.spent(wire.accepted)}, ctx.Err()
	case err != nil:
		return model.Reply{Usage: assembly.spent(assembly.generated > 0)}, c.explain(err, context.Cause(watched))
	}
	reply := assembly.reply()
	// A model with nothing to say still spends a token on saying so.
	if c.Provider.Name == LMStudio && assembly.generated == 0 && reply.Usage.Output == 0 {
		return model.Reply{}, c.overflow("")
	}
	return reply, nil
}

// stream feeds the server's chunks to the assembly, and returns nil only for a reply that is complete.
func (c Client) stream(ctx context.Context, wire *wire, assembly *assembly) error {
	config := openai.DefaultConfig(c.Key)
	config.BaseURL, config.HTTPClient = c.URL, wire
	stream, err := openai.NewClientWithConfig(config).CreateChatCompletionStream(ctx, openai.ChatCompletionRequest{Model: c.Model})
	if err != nil {
		return err
	}
	defer func() { _ = stream.Close() }()
	for {
		raw, err := stream.RecvRaw()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = assembly.add(raw)
		}
		if err != nil {
			return err
		}
	}
	if !wire.done && assembly.finish == "" {
		return io.ErrUnexpectedEOF
	}
	return nil
}

func (c Client) idle() time.Duration {
	switch {
	case c.Idle > 0:
		return c.Idle
	case c.Provider.Hosted():
		return hostedIdle
	}
	return localIdle
}

// Host is the server's host and port.
func (c Client) Host() string {
	parsed, err := url.Parse(c.URL)
	if err != nil {
		return ""
	}
	return parsed.Host
}

// Remote reports whether requests leave this machine.
func (c Client) Remote() bool {
	name := (&url.URL{Host: c.Host()}).Hostname()
	ip := net.ParseIP(name)
	here := strings.EqualFold(name, "localhost") || ip.IsLoopback() || ip.IsUnspecified()
	return !here || c.Provider.Relayed(c.Model)
}

// Redact removes the key from what the person or the model wrote.
func (c Client) Redact(text string) string {
	// Anything shorter is a placeholder, such as "lm-studio", and could be a word that someone means.
	const shortestKey = 12
	return hide(text, c.Key, shortestKey)
}

// redactAll is for a server's error, where it is better to lose a word than to show a secret.
func (c Client) redactAll(text string) string {
	const shortestSecret = 4
	text = hide(text, c.Key, shortestSecret)
	for _, value := range c.Headers {
		text = hide(text, strings.TrimPrefix(value, "Bearer "), shortestSecret)
	}
	return text
}

func hide(text, secret string, shortest int) string {
	if len(secret) < shortest {
		return text
	}
	return strings.ReplaceAll(text, secret, "[redacted]")
}
