package llm

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"neaten/agent/internal/model"
)

// Client is one model on one server. It makes one attempt at a step, and leaves retrying to its caller.
type Client struct {
	Provider Provider
	// URL is the base URL, without a final slash.
	URL     string
	Model   string
	Key     string
	Headers map[string]string
	// IdleTimeout is how long a reply may go without growing; zero means a default that suits the provider.
	IdleTimeout time.Duration

	// Relay, detected, statedContext and parameters are what Inspect or Models found out.
	Relay         Relay
	detected      string
	statedContext int
	parameters    float64
	// adjusted are the parameters that the server has refused.
	adjusted []model.Parameter
}

// Reply streams one answer. Its error is the context's, or a *model.Error.
func (c Client) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	body, err := c.Encode(request)
	if err != nil {
		return model.Reply{}, err
	}
	transport, builder := &transport{client: c, body: body}, newReplyBuilder(request)
	builder.small = c.Small()
	err = c.streamWithTimeout(ctx, transport, builder)
	switch {
	case ctx.Err() != nil:
		return model.Reply{Usage: builder.spent(transport.events != nil)}, ctx.Err()
	case err != nil:
		return model.Reply{Usage: builder.spent(builder.generated > 0)}, c.explain(err)
	}
	reply := builder.reply()
	reply.Reasoning = c.keptReasoning(&builder.reasoning, request)
	// A model with nothing to say still spends a token on saying so.
	if c.Software() == LMStudio && builder.generated == 0 && reply.Usage.Output == 0 {
		return model.Reply{}, c.overflow("")
	}
	return reply, nil
}

// streamWithTimeout accepts a reply that has its finish reason, even if the server then never ends the response.
func (c Client) streamWithTimeout(ctx context.Context, transport *transport, builder *replyBuilder) error {
	ctx, watchdog := startWatchdog(ctx, c.idleTimeout())
	defer watchdog.stop()
	builder.onOutput = watchdog.reset
	err := c.stream(ctx, transport, builder)
	switch cause := context.Cause(ctx); {
	case err == nil || cause == nil:
		return err
	case errors.Is(cause, errIdle) && builder.finish != "":
		return nil
	default:
		return cause
	}
}

// stream feeds the server's chunks to the builder, and returns nil only for a reply that is complete.
func (c Client) stream(ctx context.Context, transport *transport, builder *replyBuilder) error {
	config := openai.DefaultConfig(c.Key)
	config.BaseURL, config.HTTPClient = c.URL, transport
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
			err = builder.add(raw)
		}
		if err != nil {
			return err
		}
	}
	if !transport.events.done && builder.finish == "" {
		return io.ErrUnexpectedEOF
	}
	return nil
}

func (c Client) idleTimeout() time.Duration {
	switch {
	case c.IdleTimeout > 0:
		return c.IdleTimeout
	case c.Provider.Hosted():
		return hostedIdleTimeout
	}
	return localIdleTimeout
}

// Software is Ollama, LlamaCpp or LMStudio if the server has shown itself to be one, or was chosen as one. Otherwise it is empty.
func (c Client) Software() string {
	if c.detected == "" && c.Provider.Local() {
		return c.Provider.Name
	}
	return c.detected
}

// Redact removes the key from what the person or the model wrote.
func (c Client) Redact(text string) string {
	// Anything shorter is a placeholder, such as "lm-studio", and could be a word that someone means.
	const minKeyLength = 12
	return redactSecret(text, c.Key, minKeyLength)
}

// redactAll is for a server's error, where it is better to lose a word than to show a secret.
func (c Client) redactAll(text string) string {
	const minSecretLength = 4
	text = redactSecret(text, c.Key, minSecretLength)
	for _, value := range c.Headers {
		text = redactSecret(text, strings.TrimPrefix(value, "Bearer "), minSecretLength)
	}
	return text
}

func redactSecret(text, secret string, minLength int) string {
	if len(secret) < minLength {
		return text
	}
	return strings.ReplaceAll(text, secret, "[redacted]")
}
