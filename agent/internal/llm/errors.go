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
	"strings"
	"unicode"

	"neaten/agent/internal/model"
	"neaten/sandbox"
	"neaten/sandbox/hint"
)

const checkPath = "check the base URL, which usually ends in /v1"

// explain turns whatever ended a request into one line with a hint.
func (c Client) explain(err error) *model.Error {
	var (
		refused     *serverError
		certificate *tls.CertificateVerificationError
		request     *url.Error
	)
	switch {
	case errors.Is(err, errIdle):
		idle := c.errorf("try again, use a smaller model, or raise idle_timeout in config.toml",
			"sent nothing for %s, not counting keep-alive messages", c.idleTimeout())
		idle.Transient = c.Provider.Hosted()
		return idle
	case errors.Is(err, errEndless), errors.Is(err, errTooLong):
		return c.errorf("try again, or use another model", "sent a reply that does not end")
	case errors.As(err, &refused):
		failure := cmp.Or(c.accountError(refused), c.allowanceError(refused), c.modelError(refused), c.statusError(refused))
		if !failure.Overflow && failure.MaxOutput == 0 {
			failure.MaxOutput, failure.Refused = refused.statedCap(), refused.refusedParameter()
		}
		return failure
	case errors.Is(err, errNotChat):
		return c.errorf(checkPath, "did not answer as a chat server")
	case errors.As(err, &certificate), errors.Is(err, http.ErrSchemeMismatch):
		return c.errorf("check the base URL, and the system's certificates", "offers no trusted https connection")
	case dialFailure(err) != nil:
		return c.dialError(dialFailure(err))
	case errors.As(err, &request): // no reply had begun
		return transient(c.errorf("try again, and check any proxy on the way", "did not answer (%s)", c.quote(request.Err.Error())))
	}
	return transient(c.errorf("try again", "stopped in the middle of its reply (%s)", c.quote(err.Error())))
}

// dialFailure returns the cause if no connection could be made, to the server or to a proxy, and otherwise nil.
func dialFailure(err error) *net.OpError {
	if dial, ok := errors.AsType[*net.OpError](err); ok && (dial.Op == "dial" || dial.Op == proxyDial) {
		return dial
	}
	return nil
}

// proxyDial is net/http's name for connecting to a proxy.
const proxyDial = "proxyconnect"

func (c Client) dialError(dial *net.OpError) *model.Error {
	if dial.Op == proxyDial {
		return c.errorf("check the proxy, which HTTPS_PROXY or HTTP_PROXY names", "is behind a proxy that does not answer (%s)", c.quote(dial.Err.Error()))
	}
	if c.OnThisMachine() || c.Provider.Local() {
		return c.errorf(cmp.Or(c.Provider.Start, "start it, or check the base URL"), "is not running")
	}
	err := c.errorf("check the network and the base URL", "cannot be reached (%s)", c.quote(dial.Err.Error()))
	lookup, isLookup := errors.AsType[*net.DNSError](dial)
	err.Transient = !isLookup || !lookup.IsNotFound
	return err
}

// statusError covers the errors that have no more specific cause.
func (c Client) statusError(r *serverError) (err *model.Error) {
	said := c.quote(cmp.Or(r.message, http.StatusText(r.status), "no reason given"))
	switch {
	case r.status == http.StatusTooManyRequests:
		err = transient(c.errorf("wait a little, then ask again", "is limiting requests (%s)", said))
	case r.status == http.StatusInternalServerError && c.Software() == LlamaCpp:
		// It answers 500 to a request that it cannot render, which will not get better.
		err = c.errorf("try again, or start a fresh chat with /new", "cannot process the chat (%s)", said)
	case r.status == http.StatusRequestTimeout, r.status >= http.StatusInternalServerError && r.status != http.StatusNotImplemented:
		err = transient(c.errorf("try again later", "is not available (HTTP %d: %s)", r.status, said))
	case r.code == "tool_use_failed":
		err = transient(c.errorf("try again, or use a stronger model", "rejected the model's tool call (%s: %s)", r.code, said))
	case r.status == http.StatusNotFound && contains(strings.ToLower(r.message), "model", "endpoints"):
		err = c.errorf("check the model's name and the base URL", "cannot serve the request (HTTP 404: %s)", said)
	case r.status < http.StatusBadRequest, r.status == http.StatusNotFound, r.status == http.StatusMethodNotAllowed:
		err = c.errorf(checkPath, "has no chat API at that address (HTTP %d)", r.status)
	default:
		err = c.errorf("try a fresh chat with /new, or another model", "refused the request (HTTP %d: %s)", r.status, said)
	}
	err.RetryAfter = r.retryAfter
	return err
}

// accountError is nil unless the key or the credit is the problem. It never quotes the server, which may echo part of the key.
func (c Client) accountError(r *serverError) *model.Error {
	limited := r.status == http.StatusTooManyRequests
	variable := cmp.Or(c.Provider.KeyVariable, "an Authorization header in the settings")
	switch {
	case r.status == http.StatusUnauthorized && c.Key == "":
		return c.errorf("set "+variable, "needs an API key")
	case r.status == http.StatusUnauthorized, contains(r.body, "api key not valid", "api_key_invalid", "valid api key", "invalid_api_key"):
		return c.errorf("check "+variable, "did not accept the API key")
	case r.status == http.StatusPaymentRequired, contains(r.body, "insufficient_quota", "credit balance"),
		limited && c.Provider.Name == Anthropic && r.retryAfter == nil:
		return c.errorf("add credit or raise its spending limit", "says that the account is out of credit")
	case limited && contains(r.body, "perday", "per day", "per-day"):
		return c.errorf("try tomorrow, or use another model", "says that today's quota is used up")
	case r.status == http.StatusForbidden:
		return c.errorf("check that the key in "+variable+" may use "+c.quote(c.Model), "does not allow this request (HTTP 403)")
	}
	return nil
}

var missingModel = regexp.MustCompile(`(?i)^model: |\bmodels?\b.{0,200}(not found|does not exist)|(no such|unknown|invalid) model`)

// modelError is nil unless the model is missing, or cannot take the request.
func (c Client) modelError(r *serverError) *model.Error {
	name := c.quote(c.Model)
	missing := contains(r.body, "model_not_found", "not a valid model", "deploymentnotfound") ||
		r.status == http.StatusNotFound && missingModel.MatchString(r.message)
	switch {
	case contains(r.body, "context_length_exceeded", "exceed_context_size", "prompt is too long", "maximum context length",
		"exceeds the maximum number of tokens", "context length of only", "context size has been exceeded", "exceeds the context"),
		r.status == http.StatusRequestEntityTooLarge:
		return c.overflow(r.body)
	case contains(r.body, "not support tools", "support tool use", "requires --jinja", "function tools with reasoning_effort"):
		return c.errorf("choose a model that supports tool calling", "cannot use tools with %s", name)
	case missing && c.Software() == Ollama:
		return c.errorf("run `ollama pull "+name+"`", "does not have %s", name)
	case missing:
		return c.errorf("name another with --model", "has no model called %s", name)
	}
	return nil
}

// errorf states a problem as the rest of a sentence that starts with the server's name.
func (c Client) errorf(advice, format string, args ...any) *model.Error {
	name := c.Provider.Name
	if name == Custom {
		name = "the server"
	}
	return &model.Error{Err: hint.Errorf(advice, "%s at %s %s", name, c.Host(), fmt.Sprintf(format, args...))}
}

func transient(err *model.Error) *model.Error {
	err.Transient = true
	return err
}

// quote makes a server's words safe to show: short, on one line, with no key and no control character.
func (c Client) quote(text string) string {
	const maxBytes = 200
	words := strings.FieldsFunc(c.redactAll(text), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return sandbox.Shorten(strings.Join(words, " "), maxBytes)
}
