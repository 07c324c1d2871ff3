package llm

import (
	"net/http"
	"regexp"
	"strconv"

	"neaten/agent/internal/model"
)

// Each of these finds a number of tokens in a server's error.
var (
	statedWindow    = regexp.MustCompile(`(?:"n_ctx":\s*|context length (?:is|of only) |tokens > |tokens allowed \()(\d+)`)
	statedPrompt    = regexp.MustCompile(`(?:"n_prompt_tokens":\s*|messages resulted in |too long: |token count \()(\d+)`)
	statedAllowance = regexp.MustCompile(`limit (\d+), requested`)
	statedOutput    = regexp.MustCompile(`max_(?:completion_)?tokens.*?(?:at most|less than or equal to|\d >|is \[1,) \W?(\d+)`)
)

func number(pattern *regexp.Regexp, text string) int {
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	parsed, _ := strconv.ParseInt(match[1], 10, 30) // too large a figure comes back as the largest
	return int(parsed)
}

func (c Client) overflow(body string) *model.Error {
	err := c.errorf("give the model a larger one, or start a fresh chat with /new", "says that the chat does not fit the model's context")
	err.Overflow, err.Window, err.Prompt = true, number(statedWindow, body), number(statedPrompt, body)
	return err
}

// allowanceError is nil unless the prompt and the cap on the reply are together more than the account may use in a
// minute, as Groq counts it. Waiting does not help with that, and the context is not the cause.
func (c Client) allowanceError(r *serverError) *model.Error {
	const usualCap = 1024
	if !contains(r.body, "rate_limit_exceeded") || r.status != http.StatusRequestEntityTooLarge && !contains(r.body, "request too large") {
		return nil
	}
	err := c.errorf("use another model, or raise the account's rate limit", "allows too few tokens a minute (%s)", c.quote(r.message))
	err.Window, err.MaxOutput = number(statedAllowance, r.body), usualCap
	// The whole cap counts against the minute, so a small one leaves room for the next step.
	err.MaxOutput = max(err.MaxOutput, err.Window/4)
	return err
}

// statedCap returns the longest reply that the server says the model can give, or zero.
func (r *serverError) statedCap() int { return number(statedOutput, r.message) }
