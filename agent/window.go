package agent

import (
	"cmp"
	"math"

	"neaten/agent/internal/model"
	"neaten/sandbox/hint"
)

// Sizes in tokens.
const (
	// defaultWindow bounds the requests to a model whose context nobody has stated.
	defaultWindow = 32_000
	// minRoom is the smallest conversation that can hold a request, a call and its result.
	minRoom = 400
	// minOutput is the smallest reply worth paying for, and maxOutput leaves a model room to think.
	minOutput = 128
	maxOutput = 8192
)

// Sizes of a tool result, in bytes.
const (
	minResultBytes     = 400
	defaultResultBytes = 2400
)

// window fits requests to a model's context. Text is weighed in the units of model.Tokens, and converted to the
// model's own tokens by what the server has reported so far.
type window struct {
	// size is the context as the person or the server stated it, or zero.
	size int
	// guess stands in for an unstated size.
	guess int
	// scale is the model's tokens for each estimated one. It stays at 1 or above, since servers can count low:
	// Ollama leaves out what it cached or dropped.
	scale float64
	// outputCap is the longest reply that the server allows, or zero if it has not objected.
	outputCap int
}

func (w window) limit() int { return cmp.Or(w.size, w.guess, defaultWindow) }

// tokens converts an estimate to the model's tokens.
func (w window) tokens(estimate int) int { return int(math.Ceil(float64(estimate) * max(w.scale, 1))) }

// learn compares a request's estimate with the server's count, and keeps a margin.
func (w *window) learn(estimate, counted int) {
	const margin, maxScale = 1.05, 16
	if counted > 0 {
		w.scale = min(margin*float64(counted)/float64(estimate), maxScale)
	}
}

func (w window) reserve() int { return min(max(w.limit()/8, minOutput), w.longestOutput()) }

func (w window) longestOutput() int { return cmp.Or(w.outputCap, maxOutput) }

// room returns the estimate that the conversation may reach, beside the fixed part and a reply.
func (w window) room(fixed int) int {
	return max(int(float64(w.limit()-w.reserve())/max(w.scale, 1))-fixed, minRoom)
}

// check refuses a stated context that cannot hold this request, or leaves no room for the tools' results.
func (w window) check(fixed, input int) error {
	if need := max(input, w.tokens(fixed+minRoom)) + minOutput; w.size > 0 && need > w.size {
		return hint.Errorf("shorten it, or give the model a larger context and say so with --context",
			"the request needs about %d tokens, but the model's context holds only %d", need, w.size)
	}
	return nil
}

// output returns how long a reply may be after this many tokens. A guess never forbids one.
func (w window) output(input int) int {
	left := min(w.limit()-input, w.longestOutput())
	if w.size == 0 {
		return max(left, w.reserve())
	}
	return left
}

// resultLimit caps each of a reply's results so that all of them, or two in a row, fit whole. Zero means the default.
func (w window) resultLimit(fixed, calls int) int {
	// A listing has a little over two bytes a token; the rest is for the request and the calls themselves.
	limit := 2 * w.room(fixed) / max(calls, 2)
	if limit >= defaultResultBytes {
		return 0
	}
	return max(limit, minResultBytes)
}

// lowerOutput takes in a server's limit on the reply. It reports false if the limit is no use, or one is already known.
func (w *window) lowerOutput(refusal *model.Error) bool {
	if w.outputCap > 0 || refusal.MaxOutput < minOutput {
		return false
	}
	w.outputCap = min(refusal.MaxOutput, maxOutput)
	if refusal.Window > 0 {
		w.size = min(refusal.Window, w.limit())
	}
	return true
}

// overflowed takes in a server's refusal of a request with this estimate.
func (w *window) overflowed(overflow *model.Error, estimate int) {
	w.learn(estimate, overflow.Prompt)
	switch {
	case overflow.Window > 0:
		w.size = min(overflow.Window, cmp.Or(w.size, overflow.Window))
	case overflow.Prompt == 0:
		w.size, w.guess = 0, min(w.limit(), w.tokens(estimate))
	}
}
