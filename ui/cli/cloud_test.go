package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPlanAnnouncesACloudModelBeforeItSendsAnything(t *testing.T) {
	w := newWorkDir(t)
	server := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			fmt.Fprint(reply, `{"models":[{"name":"helper:latest","remote_host":"https://ollama.com:443"}]}`)
			return
		}
		if said, _ := os.ReadFile(w.in("stderr")); !strings.Contains(string(said), "sending names, sizes and dates to ollama.com") {
			t.Errorf("a request came after only %q", said)
		}
		fmt.Fprint(reply, `{"choices":[{"message":{"content":"All tidy."}}]}`)
	}))
	defer server.Close()
	stderr, err := os.Create(w.in("stderr"))
	w.check(err)
	cmd := w.command(filepath.Join(binDir, "neaten"), "plan", "D", "--force", "--base-url", server.URL+"/v1", "--model", "helper")
	cmd.Stderr = stderr
	out, err := cmd.Output()
	w.check(stderr.Close())
	if err != nil || !strings.Contains(string(out), "1 call") || !strings.Contains(string(out), "cost unknown") {
		t.Errorf("got %v:\n%s", err, out)
	}
}
