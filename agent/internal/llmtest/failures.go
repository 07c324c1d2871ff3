package llmtest

import (
	"fmt"
	"net/http"
)

func rawAnswer(status int, body string, header ...string) Answer {
	raw := &Raw{Status: status, Body: body, Header: map[string]string{}}
	for i := 0; i < len(header); i += 2 {
		raw.Header[header[i]] = header[i+1]
	}
	return Answer{Raw: raw}
}

// errorAnswer is an error in the dialect's own wrapping. extra is more fields, each with a leading comma.
func errorAnswer(dialect string, status int, message, extra string, header ...string) Answer {
	body := fmt.Sprintf(`{"error":{"message":%q%s}}`, message, extra)
	switch dialect {
	case "gemini":
		body = fmt.Sprintf(`[{"error":{"code":%d,"message":%q%s}}]`, status, message, extra)
	case "lmstudio":
		body = fmt.Sprintf(`{"error":%q}`, message)
	}
	return rawAnswer(status, body, header...)
}

// BadKey refuses a key, and echoes it as some providers do.
func BadKey(dialect, key string) Answer {
	if dialect == "gemini" {
		return errorAnswer(dialect, http.StatusBadRequest, "API key not valid: "+key, `,"status":"INVALID_ARGUMENT"`)
	}
	return errorAnswer(dialect, http.StatusUnauthorized, "Incorrect key provided: "+key, "")
}

// Overflow refuses a prompt of that many tokens for a context of that size.
func Overflow(dialect string, prompt, size int) Answer {
	message, extra := fmt.Sprintf("The maximum context length is %d tokens, and this is longer.", size), ""
	switch dialect {
	case "lmstudio":
		return rawAnswer(http.StatusOK, "data: {\"choices\":[{\"delta\":{},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n")
	case "openai":
		message, extra = "The input is too long for this model.", `,"code":"context_length_exceeded"`
	case "anthropic":
		message = fmt.Sprintf("prompt is too long: %d tokens > %d maximum", prompt, size)
	case "gemini":
		message = fmt.Sprintf("The input token count (%d) exceeds the maximum number of tokens allowed (%d).", prompt, size)
	case "llamacpp":
		message = "the request is larger than the context"
		extra = fmt.Sprintf(`,"code":400,"type":"exceed_context_size_error","n_prompt_tokens":%d,"n_ctx":%d`, prompt, size)
	}
	return errorAnswer(dialect, http.StatusBadRequest, message, extra)
}

// Failure is a way in which a provider fails, and what a client should make of it.
type Failure struct {
	Dialect, Name string
	Answer        Answer
	// Retried says that another attempt may help. Hint is part of what the person should be told.
	Retried bool
	Hint    string
}

// Failures lists the failures that providers are known for, apart from an overflow.
func Failures() []Failure {
	retried := func(dialect, name string, status int, message, extra string, header ...string) Failure {
		return Failure{dialect, name, errorAnswer(dialect, status, message, extra, header...), true, message}
	}
	final := func(dialect, name string, status int, message, extra, hint string) Failure {
		return Failure{dialect, name, errorAnswer(dialect, status, message, extra), false, hint}
	}
	const comment = ": OPENROUTER PROCESSING\n\n"
	return []Failure{
		retried("openai", "rate limit", 429, "Slow down", `,"code":"rate_limit_exceeded"`, "Retry-After-Ms", "2"),
		retried("openai", "overloaded", 503, "Overloaded", ""),
		final("openai", "no credit", 429, "Quota exceeded", `,"code":"insufficient_quota"`, "add credit"),
		final("openai", "no such model", 404, "No such thing", `,"code":"model_not_found"`, "--model"),
		{"openai", "bad key", BadKey("openai", Key), false, "check OPENAI_API_KEY"},
		retried("anthropic", "rate limit", 429, "Slow down", "", "Retry-After", "0"),
		retried("anthropic", "server error", 500, "Internal error", ""),
		retried("anthropic", "overloaded", 529, "Overloaded", ""),
		final("anthropic", "billing", 402, "Billing problem", "", "add credit"),
		final("anthropic", "spending cap", 429, "Limit reached", "", "spending limit"),
		final("anthropic", "low credit", 400, "Your credit balance is too low", "", "add credit"),
		retried("gemini", "overloaded", 503, "High demand", ""),
		retried("gemini", "rate limit", 429, "Slow down", `,"details":[{"quotaId":"RequestsPerMinute"},{"retryDelay":"0.002s"}]`),
		final("gemini", "daily quota", 429, "Quota", `,"details":[{"quotaId":"RequestsPerDay"},{"retryDelay":"3s"}]`, "try tomorrow"),
		{"gemini", "bad key", BadKey("gemini", Key), false, "check GEMINI_API_KEY"},
		retried("openrouter", "timeout", 408, "Timed out", `,"code":408`),
		retried("openrouter", "rate limit", 429, "Slow down", `,"code":429`),
		retried("openrouter", "model down", 502, "Upstream is down", `,"code":502`),
		retried("openrouter", "no provider", 503, "No provider", `,"code":503`),
		final("openrouter", "bad key", 401, "No user", `,"code":401`, "check OPENROUTER_API_KEY"),
		final("openrouter", "no credit", 402, "Top up", `,"code":402`, "add credit"),
		final("openrouter", "forbidden", 403, "Flagged", `,"code":403`, "does not allow"),
		{"openrouter", "error in a stream", rawAnswer(200, comment+`data: {"choices":[],"error":{"code":502,"message":"Lost it"}}`), true, "Lost it"},
		{"openrouter", "error under 200", rawAnswer(200, `{"error":{"code":402,"message":"Top up"}}`), false, "add credit"},
		final("openrouter", "wrapped cause", 400, "Provider returned error", `,"metadata":{"raw":"{\"error\":{\"message\":\"Bad image\"}}"}`, "Bad image"),
		final("openrouter", "plain cause", 400, "Provider returned error", `,"metadata":{"raw":"Bad input"}`, "Bad input"),
		final("openrouter", "data policy", 404, "No endpoints found matching your data policy (Paid model training)", "", "data policy"),
		final("anthropic", "no such model", 404, "model: claude-1", `,"type":"not_found_error"`, "has no model called"),
		final("gemini", "no such model", 404, "models/gemini-1 is not found for API version v1main", "", "has no model called"),
		final("openai", "not for chat", 404, "This is not a chat model and thus not supported in the v1/chat/completions endpoint", "", "not a chat model"),
		{"custom", "message as an object", rawAnswer(422, extraField("seed")), false, `"seed": Extra inputs are not permitted`},
		final("custom", "no deployment", 404, "The API deployment does not exist", `,"code":"DeploymentNotFound"`, "has no model called"),
		retried("ollama", "busy", 503, "server busy", ""),
		final("ollama", "not pulled", 404, `model "small" not found`, "", "ollama pull small"),
		final("ollama", "no tools", 400, "small does not support tools", "", "supports tool calling"),
		retried("llamacpp", "loading", 503, "Loading model", `,"code":503`),
		final("llamacpp", "wants a key", 401, "Invalid API Key", `,"code":401`, "set LLAMA_API_KEY"),
		final("llamacpp", "bad history", 500, "Cannot parse the arguments", `,"code":500`, "Cannot parse the arguments"),
		final("lmstudio", "string error", 400, "Nothing is loaded", "", "Nothing is loaded"),
		{"custom", "web page", rawAnswer(200, "<html>\n<body>Sign in</body></html>"), false, "ends in /v1"},
		{"custom", "wrong path", rawAnswer(404, "404 page not found"), false, "ends in /v1"},
		{"custom", "proxy error", rawAnswer(502, "<html>nginx</html>"), true, "Bad Gateway"},
		{"custom", "cut stream", Answer{Text: "Half a", Drop: true}, true, "in the middle of its reply"},
		{"custom", "garbled stream", rawAnswer(200, "data: {\"choices\":[{\n\n"), true, "garbled"},
		{"custom", "error event", rawAnswer(200, "event: error\ndata: {\"error\":{\"message\":\"Worker died\"}}\n\n"), true, "Worker died"},
		{"custom", "escape and key", rawAnswer(400, "bad\x1b[2J\nkey "+Key), false, "bad [2J key [redacted]"},
	}
}
