package llm

import (
	"encoding/json"
	"strings"
)

const thinkEnd = "</think>"

// speech is a reply's text. It shows fragments as they come, but holds back what starts like a <think> block or
// like a call written as text, until it is clear what that is.
type speech struct {
	show    func(fragment string)
	all     strings.Builder
	flowing bool
	// start is where the text begins, after any thinking.
	start int
}

func (s *speech) add(fragment string) {
	if fragment == "" {
		return
	}
	// The tag may have been split between fragments. Some templates write the opening one themselves.
	from := max(s.all.Len()-len(thinkEnd)+1, 0)
	s.all.WriteString(fragment)
	if at := strings.LastIndex(s.all.String()[from:], thinkEnd); at >= 0 {
		s.start, s.flowing = from+at+len(thinkEnd), false
	}
	if !s.flowing {
		fragment = strings.TrimLeft(s.all.String()[s.start:], " \t\r\n")
		s.flowing = fragment != "" && !strings.ContainsAny(fragment[:1], "<{[`")
	}
	if s.flowing && s.show != nil {
		s.show(fragment)
	}
}

// whole returns the text without the model's thinking.
func (s *speech) whole() string {
	text, _, _ := strings.Cut(s.all.String()[s.start:], "<think>")
	return strings.TrimSpace(text)
}

// flush shows text that was held back and turned out to be for the person.
func (s *speech) flush(text string) {
	if !s.flowing && text != "" && s.show != nil {
		s.show(text)
	}
}

// detail is an entry of OpenRouter's reasoning_details, or a fragment of one. Unknown fields are kept.
type detail map[string]json.RawMessage

// details joins fragments by index and type. The provider checks the result against its signature.
type details struct {
	all  []detail
	size int
}

func (d *details) add(parts []detail) {
	for _, part := range parts {
		entry := d.entry(part)
		for field, value := range part {
			d.size += len(value)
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

// entry finds or makes the entry for a fragment. Encrypted data always comes whole.
func (d *details) entry(part detail) detail {
	if part["data"] == nil {
		for _, entry := range d.all {
			if string(entry["index"]) == string(part["index"]) && string(entry["type"]) == string(part["type"]) {
				return entry
			}
		}
	}
	d.all = append(d.all, detail{})
	return d.all[len(d.all)-1]
}

func (d *details) joined() json.RawMessage {
	if len(d.all) == 0 {
		return nil
	}
	joined, _ := json.Marshal(d.all) // every value came from the decoder
	return joined
}

func isString(value json.RawMessage) bool { return len(value) > 0 && value[0] == '"' }
