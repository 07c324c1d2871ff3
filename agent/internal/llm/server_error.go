package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// serverError is an error that a server sent, as a status or inside a stream.
type serverError struct {
	status  int
	message string
	code    string
	// param is the parameter that the error is about, if the server says so apart from its message.
	param string
	// body is all of it in lower case, since providers put the word that names the cause in different fields.
	body       string
	retryAfter *time.Duration
}

func (r *serverError) Error() string { return fmt.Sprintf("HTTP %d: %s", r.status, r.message) }

// errorIn returns a body's "error" value, or nil. Gemini wraps its body in an array.
func errorIn(body []byte) json.RawMessage {
	var outer struct{ Error json.RawMessage }
	body = bytes.TrimPrefix(bytes.TrimSpace(body), []byte("["))
	if json.NewDecoder(bytes.NewReader(body)).Decode(&outer) != nil || string(outer.Error) == "null" {
		return nil
	}
	return outer.Error
}

// errorValue is errorIn, or the whole body if it has no such field.
func errorValue(body []byte) json.RawMessage {
	if inner := errorIn(body); inner != nil {
		return inner
	}
	return body
}

// reason finds the words in an error. OpenRouter wraps its provider's whole error in metadata.raw, and Mistral's message
// is an object with a list of the fields that it refuses.
func reason(value json.RawMessage) string { return nestedReason(value, 0) }

func nestedReason(value json.RawMessage, depth int) string {
	const maxDepth = 5
	var (
		text   string
		list   []json.RawMessage
		fields struct {
			Message, Detail json.RawMessage
			Metadata        struct{ Raw json.RawMessage }
			Loc             []json.RawMessage
			Msg             string
		}
	)
	inside := func(value json.RawMessage) string { return nestedReason(errorValue(value), depth+1) }
	switch {
	case len(value) == 0 || depth > maxDepth:
		return ""
	case json.Unmarshal(value, &text) == nil:
		return cmp.Or(inside([]byte(text)), text)
	case json.Unmarshal(value, &list) == nil && len(list) > 0:
		return inside(list[0])
	}
	_ = json.Unmarshal(value, &fields) // whichever fields have the expected type are enough
	if fields.Msg != "" && len(fields.Loc) > 0 {
		return string(fields.Loc[len(fields.Loc)-1]) + ": " + fields.Msg
	}
	return cmp.Or(inside(fields.Metadata.Raw), inside(fields.Message), inside(fields.Detail), fields.Msg)
}

func parseServerError(status int, header http.Header, body []byte) *serverError {
	r := &serverError{status: status, body: strings.ToLower(string(body)), retryAfter: retryAfter(header, body)}
	inner := errorValue(body)
	r.message = reason(inner)
	var fields struct {
		Code   json.RawMessage
		Param  string
		Status int `json:"status_code"`
	}
	_ = json.Unmarshal(inner, &fields) // whichever fields have the expected type are enough
	r.param = fields.Param
	if !json.Valid(body) && !bytes.Contains(body, []byte("<")) {
		r.message = string(body) // plain text, but not a proxy's web page
	}
	number, err := strconv.Atoi(string(fields.Code))
	if err != nil {
		_ = json.Unmarshal(fields.Code, &r.code) // absent or null
	}
	if status == http.StatusOK {
		// An error inside a stream that gives no status came after the request was accepted: the server failed.
		r.status = cmp.Or(number, fields.Status, http.StatusBadGateway)
	}
	return r
}

var retryDelay = regexp.MustCompile(`"retryDelay":\s*"([0-9.]+)s"`)

// retryAfter returns the wait that the server asked for, in any of its four forms, or nil.
func retryAfter(header http.Header, body []byte) *time.Duration {
	value, unit := header.Get("Retry-After"), time.Second
	if millis := header.Get("Retry-After-Ms"); millis != "" {
		value, unit = millis, time.Millisecond
	} else if match := retryDelay.FindSubmatch(body); value == "" && match != nil {
		value = string(match[1])
	}
	if count, err := strconv.ParseFloat(value, 64); err == nil && count >= 0 {
		return new(time.Duration(min(count, 1e9) * float64(unit)))
	}
	if when, err := http.ParseTime(value); err == nil {
		return new(max(time.Until(when), 0))
	}
	return nil
}
