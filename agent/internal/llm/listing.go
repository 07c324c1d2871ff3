package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

const probeTimeout = 10 * time.Second

// listing is the union of what servers say about themselves.
type listing struct {
	Data     []listedModel `json:"data"`
	Models   []listedModel `json:"models"`
	Settings struct {
		Context int `json:"n_ctx"`
	} `json:"default_generation_settings"`
}

type listedModel struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Key   string `json:"key"`
	Owner string `json:"owned_by"`

	Type         string       `json:"type"`
	Capabilities capabilities `json:"capabilities"`
	Details      struct {
		Family     string `json:"family"`
		Parameters string `json:"parameter_size"`
	} `json:"details"`
	Meta struct {
		Parameters float64 `json:"n_params"`
	} `json:"meta"`
	Digest     string `json:"digest"`
	RemoteHost string `json:"remote_host"`

	Context       int `json:"context_length"`
	LoadedContext int `json:"loaded_context_length"`
	MaxLength     int `json:"max_model_len"`
}

func (m listedModel) name() string { return cmp.Or(m.ID, m.Name, m.Key) }

// parameters is the model's size, or zero. llama-server gives a number, and Ollama a text such as "3.1B" or "752M".
func (m listedModel) parameters() float64 {
	written, _, _ := humanize.ParseSI(strings.Replace(m.Details.Parameters, "B", "G", 1))
	return cmp.Or(m.Meta.Parameters, written)
}

// find returns a model's entry, or one with only its name.
func find(models []listedModel, name string) listedModel {
	if at := slices.IndexFunc(models, func(m listedModel) bool { return sameModel(m.name(), name) }); at >= 0 {
		return models[at]
	}
	return listedModel{ID: name}
}

// sameModel compares names as Ollama does: in any case, and with the tag "latest" if there is none.
func sameModel(a, b string) bool {
	bare := func(name string) string { return strings.TrimSuffix(strings.ToLower(name), ":latest") }
	return bare(a) == bare(b)
}

// chats is false for a model that only embeds or ranks text. Older servers show that only by its family or its name.
func (m listedModel) chats() bool {
	switch {
	case m.Capabilities.tools:
		return true
	case m.Capabilities.noText, strings.HasPrefix(m.Type, "embedding"), strings.HasSuffix(m.Details.Family, "bert"):
		return false
	}
	return !contains(strings.ToLower(m.name()), "embed", "rerank")
}

// capabilities are a list of words at Ollama, and an object at LM Studio. Any other shape says nothing.
type capabilities struct{ tools, noText bool }

func (c *capabilities) UnmarshalJSON(data []byte) error {
	var words []string
	var flags struct {
		Tools bool `json:"trained_for_tool_use"`
	}
	if json.Unmarshal(data, &words) == nil && len(words) > 0 {
		c.tools, c.noText = slices.Contains(words, "tools"), !slices.Contains(words, "completion")
	} else if json.Unmarshal(data, &flags) == nil {
		c.tools = flags.Tools
	}
	return nil
}

// root is the address beneath which a local server has its own API.
func (c Client) root() string { return strings.TrimSuffix(c.URL, "/v1") }

func (c Client) get(ctx context.Context, address string) (listing, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return listing{}, err
	}
	response, err := c.send(request)
	if err != nil {
		return listing{}, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxLineBytes))
	if err != nil {
		return listing{}, cmp.Or(ctx.Err(), err)
	}
	if !json.Valid(body) {
		return listing{}, errNotChat
	}
	var listed listing
	_ = json.Unmarshal(body, &listed) // one field of an unexpected type must not hide the others
	return listed, nil
}
