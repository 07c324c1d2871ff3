package llm

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"neaten/agent/internal/model"
)

// explain turns whatever ended a request into one line with a hint. cause is the watchdog's verdict, if any.
func (c Client) explain(err, cause error) *model.Fault {
	var (
		refused     *refusal
		dial        *net.OpError
		certificate *tls.CertificateVerificationError
		request     *url.Error
	)
	switch {
	case errors.Is(cause, errSilent):
		fault := c.fault("sent nothing for %s; try again, or use a smaller model", c.idle())
		fault.Transient = c.Provider.Hosted()
		return fault
	case errors.Is(cause, errEndless), errors.Is(err, errTooLong):
		return c.fault("sent a reply that does not end; try again, or use another model")
	case errors.As(err, &refused):
		return c.refused(refused)
	case errors.Is(err, errNotChat):
		return c.fault("did not answer as a chat server; check the base URL, which usually ends in /v1")
	case errors.As(err, &certificate), errors.Is(err, http.ErrSchemeMismatch):
		return c.fault("offers no trusted https connection; check the base URL, and the system's certificates")
	case errors.As(err, &dial) && dial.Op == "dial":
		return c.unreachable(dial)
	case errors.As(err, &request):
		err = request.Err
	}
	return transient(c.fault("broke off its reply (%s); try again", c.quote(err.Error())))
}

func (c Client) unreachable(err *net.OpError) *model.Fault {
	if !c.Remote() || c.Provider.Local() {
		return c.fault("is not running; %s", cmp.Or(c.Provider.Start, "start it, or check the base URL"))
	}
	fault := c.fault("cannot be reached (%s); check the network and the base URL", c.quote(err.Err.Error()))
	var lookup *net.DNSError
	fault.Transient = !errors.As(err, &lookup) || !lookup.IsNotFound
	return fault
}

func (c Client) refused(r *refusal) *model.Fault {
	said := c.quote(cmp.Or(r.message, http.StatusText(r.status), "no reason given"))
	if fault := cmp.Or(c.accountFault(r), c.modelFault(r)); fault != nil {
		return fault
	}
	var fault *model.Fault
	switch {
	case r.status == http.StatusTooManyRequests:
		fault = transient(c.fault("is limiting requests (%s); wait a little, then ask again", said))
	case r.status == http.StatusInternalServerError && c.Provider.Name == LlamaCpp:
		// It answers 500 to a request that it cannot render, which will not get better.
		fault = c.fault("cannot process the chat (%s); try again, or start a fresh chat with /new", said)
	case r.status == http.StatusRequestTimeout, r.status >= http.StatusInternalServerError && r.status != http.StatusNotImplemented:
		fault = transient(c.fault("is not available (HTTP %d: %s); try again later", r.status, said))
	case r.code == "tool_use_failed":
		fault = transient(c.fault("rejected the model's own call (%s: %s); try again, or use a stronger model", r.code, said))
	case r.status < http.StatusBadRequest, r.status == http.StatusNotFound, r.status == http.StatusMethodNotAllowed:
		fault = c.fault("has no chat endpoint there (HTTP %d); check the base URL, which usually ends in /v1", r.status)
	default:
		fault = c.fault("refused the request (HTTP %d: %s); try a fresh chat with /new, or another model", r.status, said)
	}
	fault.After = r.after
	return fault
}

// accountFault covers keys and credit. It never quotes the server, which may echo part of the key.
func (c Client) accountFault(r *refusal) *model.Fault {
	limited := r.status == http.StatusTooManyRequests
	variable := cmp.Or(c.Provider.KeyVariable, "an Authorization header in the settings")
	switch {
	case r.status == http.StatusUnauthorized && c.Key == "":
		return c.fault("wants a key; set %s", variable)
	case r.status == http.StatusUnauthorized, contains(r.body, "api key not valid", "api_key_invalid", "valid api key", "invalid_api_key"):
		return c.fault("did not accept the key; check %s", variable)
	case r.status == http.StatusPaymentRequired, contains(r.body, "insufficient_quota", "credit balance"),
		limited && c.Provider.Name == Anthropic && r.after == nil:
		return c.fault("says that the account is out of credit; add credit or raise its spending limit")
	case limited && contains(r.body, "perday", "per day", "per-day"):
		return c.fault("says that today's quota is used up; try tomorrow, or use another model")
	case r.status == http.StatusForbidden:
		return c.fault("does not allow this request (HTTP 403); check that the key in %s may use %s", variable, c.quote(c.Model))
	}
	return nil
}

func (c Client) modelFault(r *refusal) *model.Fault {
	missing := contains(r.body, "model_not_found", "not a valid model") || r.status == http.StatusNotFound && contains(r.body, "model")
	switch {
	case contains(r.body, "context_length_exceeded", "exceed_context_size", "prompt is too long", "maximum context length",
		"exceeds the maximum number of tokens", "context length of only", "context size has been exceeded", "exceeds the context"),
		r.status == http.StatusRequestEntityTooLarge:
		return c.overflow(r.body)
	case contains(r.body, "not support tools", "support tool use", "requires --jinja"):
		return c.fault("cannot use tools with %s; choose a model that supports tool calling", c.quote(c.Model))
	case missing && c.Provider.Name == Ollama:
		return c.fault("does not have %s; run `ollama pull %[1]s`", c.quote(c.Model))
	case missing:
		return c.fault("has no model called %s; name another with --model", c.quote(c.Model))
	}
	return nil
}

var (
	statedWindow = regexp.MustCompile(`(?:"n_ctx":\s*|context length (?:is|of only) |tokens > |tokens allowed \()(\d+)`)
	statedPrompt = regexp.MustCompile(`(?:"n_prompt_tokens":\s*|messages resulted in |too long: |token count \()(\d+)`)
)

func (c Client) overflow(body string) *model.Fault {
	number := func(pattern *regexp.Regexp) (n int) {
		if match := pattern.FindStringSubmatch(body); match != nil {
			parsed, _ := strconv.ParseInt(match[1], 10, 30) // too large a figure comes back as the largest
			n = int(parsed)
		}
		return n
	}
	fault := c.fault("says that the chat does not fit the model's context; give the model a larger one, or start afresh with /new")
	fault.Overflow, fault.Window, fault.Prompt = true, number(statedWindow), number(statedPrompt)
	return fault
}

// fault starts a line with the server's name.
func (c Client) fault(format string, args ...any) *model.Fault {
	name := c.Provider.Name
	if name == Custom {
		name = "the server"
	}
	return &model.Fault{Text: fmt.Sprintf("%s at %s %s", name, c.Host(), fmt.Sprintf(format, args...))}
}

func transient(fault *model.Fault) *model.Fault {
	fault.Transient = true
	return fault
}

// quote makes a server's words safe to show: short, on one line, with no key and no control character.
func (c Client) quote(text string) string {
	const longest = 200
	words := strings.FieldsFunc(c.redactAll(text), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	text = strings.Join(words, " ")
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}
