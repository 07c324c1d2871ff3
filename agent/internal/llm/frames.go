package llm

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
)

// Limits on what a server may send for one step, far above any real reply.
const (
	longestLine   = 4 << 20
	longestStream = 64 << 20
)

var (
	errNotChat = errors.New("the answer is not a chat completion")
	errTooLong = errors.New("the reply is too long")
)

// frames passes on a response's data lines and nothing else. The library counts keep-alives as faults and loses
// an error that follows one, so comments stop here and an error frame becomes a read error.
type frames struct {
	body  io.ReadCloser
	wire  *wire
	lines *bufio.Scanner

	pending  bytes.Buffer
	streamed bool   // a data line or a comment was seen
	other    []byte // the body so far, in case it is no event stream
	size     int
}

func newFrames(body io.ReadCloser, wire *wire) *frames {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, longestLine)
	return &frames{body: body, wire: wire, lines: lines}
}

func (f *frames) Close() error { return f.body.Close() }

func (f *frames) Read(into []byte) (int, error) {
	for f.pending.Len() == 0 {
		if err := f.advance(); err != nil {
			return 0, err
		}
	}
	return f.pending.Read(into)
}

func (f *frames) advance() error {
	if f.wire.done {
		return io.EOF
	}
	if !f.lines.Scan() {
		return f.end()
	}
	f.wire.dog.heard()
	if f.size += len(f.lines.Bytes()) + 1; f.size > longestStream || len(f.other) > longestLine {
		return errTooLong
	}
	line := bytes.TrimSpace(bytes.TrimPrefix(f.lines.Bytes(), []byte("\ufeff")))
	field, value, isField := bytes.Cut(line, []byte(":"))
	switch {
	case isField && string(field) == "data":
		f.streamed = true
		return f.pass(bytes.TrimSpace(value))
	case isField && string(field) == "error": // older llama-servers
		return readRefusal(http.StatusOK, nil, value)
	case isField && len(field) == 0:
		f.streamed = true
	case !f.streamed:
		f.other = append(f.other, line...)
	}
	return nil
}

// end accepts a whole completion from a server that ignored "stream".
func (f *frames) end() error {
	switch err := f.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return errTooLong
	case err != nil:
		return err
	case f.streamed || len(f.other) == 0:
		return io.EOF
	case !json.Valid(f.other) || !isError(f.other) && !bytes.Contains(f.other, []byte(`"choices"`)):
		return errNotChat
	}
	f.wire.done = true
	return f.pass(f.other)
}

func (f *frames) pass(data []byte) error {
	switch {
	case string(data) == "[DONE]":
		f.wire.done = true
	case isError(data):
		return readRefusal(http.StatusOK, nil, data)
	case len(data) > 0:
		// The leading space keeps a harmless `{"error":null` from the library's own test for errors.
		f.pending.WriteString("data: ")
		f.pending.Write(bytes.Replace(data, []byte("{"), []byte("{ "), 1))
		f.pending.WriteByte('\n')
	}
	return nil
}

func isError(data []byte) bool {
	return bytes.Contains(data, []byte(`"error"`)) && errorIn(data) != nil
}
