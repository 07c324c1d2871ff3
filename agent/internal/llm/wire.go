package llm

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"time"
)

// longestError is how much of a refusal's body is read, in bytes.
const longestError = 64 << 10

var (
	errSilent  = errors.New("the server went silent")
	errEndless = errors.New("the reply never ended")
)

// web follows no redirect, which would carry the request and its headers to a place that nobody chose.
var web = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// wire is the library's HTTP client for one request. It sends our body, and sees what the library hides: the
// headers and body of a refusal, and how the stream ended.
type wire struct {
	client Client
	body   []byte
	dog    *watchdog

	accepted bool // the server answered 200
	done     bool // the server marked the end of its reply
}

// Do implements openai.HTTPDoer.
func (w *wire) Do(request *http.Request) (*http.Response, error) {
	request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(w.body)), nil }
	request.Body, _ = request.GetBody()
	request.ContentLength = int64(len(w.body))

	response, err := w.client.send(request)
	if err != nil {
		return nil, err
	}
	w.accepted = true
	response.Body = newFrames(response.Body, w)
	return response, nil
}

// send signs a request and turns any answer but a success into a *refusal.
func (c Client) send(request *http.Request) (*http.Response, error) {
	request.Header.Set("User-Agent", "neaten")
	// llama-server drops a connection soon after a stream without saying so, which breaks a next step that comes at once.
	request.Header.Del("Connection")
	request.Close = !c.Provider.Hosted()
	if c.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.Key)
	}
	for name, value := range c.Headers {
		request.Header.Set(name, value)
	}
	response, err := web.Do(request)
	if err != nil || response.StatusCode < http.StatusMultipleChoices {
		return response, err
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(io.LimitReader(response.Body, longestError)) // the status alone is enough to go on
	return nil, readRefusal(response.StatusCode, response.Header, body)
}

// watchdog cancels a request whose server stays silent, or never finishes.
type watchdog struct {
	idle           time.Duration
	silence, total *time.Timer
	cancel         context.CancelCauseFunc
}

func watch(ctx context.Context, idle time.Duration) (context.Context, *watchdog) {
	ctx, cancel := context.WithCancelCause(ctx)
	return ctx, &watchdog{
		idle:    idle,
		cancel:  cancel,
		silence: time.AfterFunc(idle, func() { cancel(errSilent) }),
		total:   time.AfterFunc(max(longestStep, 2*idle), func() { cancel(errEndless) }),
	}
}

func (d *watchdog) heard() { d.silence.Reset(d.idle) }

func (d *watchdog) stop() {
	d.silence.Stop()
	d.total.Stop()
	d.cancel(nil)
}
