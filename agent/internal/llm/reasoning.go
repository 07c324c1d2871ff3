package llm

import (
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strings"

	"neaten/agent/internal/model"
)

// reasoningPart is an entry of OpenRouter's reasoning_details, or a fragment of one. Unknown fields are kept.
type reasoningPart map[string]json.RawMessage

func (p reasoningPart) hasOutput() bool {
	return slices.ContainsFunc([]string{"text", "summary", "data"}, func(field string) bool {
		var text string
		return json.Unmarshal(p[field], &text) == nil && !isBlank(text)
	})
}

// reasoningBuilder joins fragments by index and type. The provider checks the result against its signature.
type reasoningBuilder struct {
	all  []reasoningPart
	size int
	// text is reasoning_content, and hasText says that the server sent that field.
	text    strings.Builder
	hasText bool
}

func (b *reasoningBuilder) add(parts []reasoningPart) {
	for _, part := range parts {
		entry := b.entry(part)
		for field, value := range part {
			b.size += len(value)
			old := entry[field]
			switch {
			case old != nil && (string(value) == "null" || string(value) == `""`):
			case (field == "text" || field == "summary") && isString(old) && isString(value):
				entry[field] = append(old[:len(old)-1], value[1:]...)
			default:
				entry[field] = value
			}
		}
	}
}

func (b *reasoningBuilder) addText(fragment *content) {
	if fragment != nil {
		b.text.WriteString(string(*fragment))
		b.hasText = true
	}
}

// entry finds or makes the entry for a fragment. Encrypted data always comes whole.
func (b *reasoningBuilder) entry(part reasoningPart) reasoningPart {
	if part["data"] == nil {
		for _, entry := range b.all {
			if string(entry["index"]) == string(part["index"]) && string(entry["type"]) == string(part["type"]) {
				return entry
			}
		}
	}
	b.all = append(b.all, reasoningPart{})
	return b.all[len(b.all)-1]
}

func (b *reasoningBuilder) joined() json.RawMessage {
	if len(b.all) == 0 {
		return nil
	}
	joined, _ := json.Marshal(b.all) // every value came from the decoder
	return joined
}

// signsHistory reports whether the reasoning is Claude's, which holds only while no earlier message changes. Gemini's
// is not, and must go back whatever has changed.
func (b *reasoningBuilder) signsHistory() bool {
	return slices.ContainsFunc(b.all, func(part reasoningPart) bool { return strings.HasPrefix(string(part["format"]), `"anthropic`) })
}

// keptReasoning returns what must go back to the server with the reply to this request.
func (c Client) keptReasoning(b *reasoningBuilder, request model.Request) model.Reasoning {
	kept := model.Reasoning{Details: b.joined()}
	if b.signsHistory() {
		kept.SignedAfter = digest(c.messages(request))
	}
	// The local servers do without it, and their contexts are small.
	if b.hasText && c.Software() == "" {
		kept.Text = new(b.text.String())
	}
	return kept
}

func digest(messages []message) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(messages) // Encode refuses the same messages
	return string(hash.Sum(nil))
}

func isString(value json.RawMessage) bool { return len(value) > 0 && value[0] == '"' }
