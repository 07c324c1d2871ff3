//go:build unix

package ui_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	pty "neaten/ui/internal/dev/ptytest"
)

// ollama serves one model, which is a cloud model while isCloud is set, and counts the chat requests.
func (h *home) ollama(isCloud *atomic.Bool) *atomic.Int32 {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/v1/chat/completions":
			requests.Add(1)
			says("All tidy.")(w, r)
		case isCloud.Load():
			fmt.Fprint(w, `{"data":[{"id":"helper"}],"models":[{"name":"helper","remote_host":"https://ollama.com:443"}]}`)
		default:
			fmt.Fprint(w, `{"data":[{"id":"helper"}],"models":[{"name":"helper"}]}`)
		}
	}))
	h.t.Cleanup(server.Close)
	h.env = append(h.env, "OLLAMA_HOST="+strings.TrimPrefix(server.URL, "http://"))
	return &requests
}

func TestACloudModelIsAnnouncedBeforeAnythingIsSent(t *testing.T) {
	for way, choose := range map[string]func(h *home, isCloud *atomic.Bool) *pty.Terminal{
		"at the start": func(h *home, isCloud *atomic.Bool) *pty.Terminal {
			isCloud.Store(true)
			s := h.start(pty.Options{Width: 200, Height: 50}, "--provider", "ollama", "--model", "helper")
			s.See("ollama.com", "Left alone", "not on this machine", "not $0.00")
			return s
		},
		"with /model": func(h *home, isCloud *atomic.Bool) *pty.Terminal {
			s := h.start(pty.Options{Width: 200, Height: 50}, "--provider", "ollama")
			s.See("on this machine", "Left alone")
			isCloud.Store(true)
			s.Press("/model ollama helper", pty.Enter)
			return s
		},
		"after it was shown as local": func(h *home, isCloud *atomic.Bool) *pty.Terminal {
			s := h.start(pty.Options{Width: 200, Height: 50}, "--provider", "ollama", "--model", "helper")
			s.See("on this machine", "Left alone")
			isCloud.Store(true)
			s.Press(pty.Enter)
			s.See("nothing was sent", "not working")
			return s
		},
	} {
		t.Run(way, func(t *testing.T) {
			var isCloud atomic.Bool
			h := newHome(t, smallMess...)
			requests := h.ollama(&isCloud)
			s := choose(h, &isCloud)
			s.See("Your requests, and the names", "ollama.com")
			if requests.Load() != 0 {
				t.Fatal("a request went out before the person agreed")
			}
			s.Press(pty.Enter)
			s.See("All tidy.")
		})
	}
}
