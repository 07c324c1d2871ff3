package llm

import (
	"net/http"
	"regexp"
	"slices"

	openai "github.com/sashabaranov/go-openai"

	"neaten/agent/internal/model"
)

// parameterWords are the words by which a server's error names each parameter.
var parameterWords = []struct {
	parameter model.Parameter
	words     *regexp.Regexp
}{
	{model.Effort, regexp.MustCompile(`reasoning_effort`)},
	{model.OutputCap, regexp.MustCompile(`max_(completion_)?tokens`)},
	{model.StreamOptions, regexp.MustCompile(`stream_options|include_usage`)},
	{model.Sampling, regexp.MustCompile(`temperature|top_p`)},
	{model.ReasoningText, regexp.MustCompile(`reasoning_content`)},
}

var refusal = regexp.MustCompile(`(?i)unsupported|not (support|permitted|allowed)|unknown|unrecogni|unexpected|extra|invalid param`)

// refusedParameter returns the parameter that the server does not take as it was sent, or zero.
func (r *serverError) refusedParameter() model.Parameter {
	if r.status != http.StatusBadRequest && r.status != http.StatusUnprocessableEntity || !refusal.MatchString(r.message+" "+r.code) {
		return 0
	}
	for _, known := range parameterWords {
		if known.words.MatchString(r.message + " " + r.param) {
			return known.parameter
		}
	}
	return 0
}

// Adjust returns a client that sends a refused parameter in its other form. It reports false if that has been tried.
func (c Client) Adjust(refused model.Parameter) (Client, bool) {
	if refused == 0 || c.isAdjusted(refused) {
		return c, false
	}
	c.adjusted = append(slices.Clip(c.adjusted), refused)
	return c, true
}

func (c Client) isAdjusted(parameter model.Parameter) bool {
	return slices.Contains(c.adjusted, parameter)
}

// setParameters gives each parameter the form that the provider usually takes, or the other one once that was refused.
func (c Client) setParameters(body *openai.ChatCompletionRequest, maxOutput int) {
	isOpenAI := c.Provider.Name == OpenAI
	if isOpenAI != c.isAdjusted(model.OutputCap) {
		body.MaxCompletionTokens = maxOutput
	} else {
		body.MaxTokens = maxOutput //nolint:staticcheck // the only limit that local servers read
	}
	// Some of OpenAI's models, the default among them, take tools only without reasoning. Others refuse to be told so.
	if isDefault := isOpenAI && c.Model == c.Provider.Model; isDefault != c.isAdjusted(model.Effort) {
		body.ReasoningEffort = "none"
	}
	if !c.isAdjusted(model.StreamOptions) {
		body.StreamOptions = &openai.StreamOptions{IncludeUsage: true}
	}
	// Ollama sets both to 1 when they are absent, whatever the model's own settings, which makes a small model erratic.
	if c.Software() == Ollama && !c.Relayed() && !c.isAdjusted(model.Sampling) {
		body.Temperature, body.TopP = 0.6, 0.9
	}
}
