package eval

import (
	"fmt"

	"neaten/trace"
	"neaten/ui/internal/format"
)

// Summary holds the result of every tidy and their sums, and apart from those the requests.
type Summary struct {
	Format   int      `json:"format"`
	Provider string   `json:"provider"`
	Model    string   `json:"model"`
	Folders  []Result `json:"folders"`
	Scores
	InOrder Share       `json:"workflow_kept"`
	Steps   int         `json:"steps"`
	Usage   trace.Usage `json:"usage"`

	Requests Requests `json:"requests"`
	// Unfinished says that the run was cancelled or failed, so the sums cover only a part of it.
	Unfinished bool `json:"unfinished,omitempty"`
}

// Requests holds the result of every request, and their sums.
type Requests struct {
	RequestScores
	// Skipped counts those that need a language model, when there is none.
	Skipped int             `json:"skipped"`
	Results []RequestResult `json:"results"`
}

func (r *Requests) add(result RequestResult) {
	r.RequestScores, r.Results = r.plus(result.RequestScores), append(r.Results, result)
}

func newSummary() Summary {
	free := trace.Usage{Cost: new(0.0)}
	return Summary{Format: 1, Folders: []Result{}, Usage: free, Requests: Requests{RequestScores: RequestScores{Usage: free}, Results: []RequestResult{}}}
}

// Empty reports that nothing was scored.
func (s Summary) Empty() bool { return len(s.Folders)+len(s.Requests.Results) == 0 }

func (s *Summary) add(r Result) {
	s.Folders = append(s.Folders, r)
	s.Scores = s.plus(r.Scores)
	s.InOrder.count(r.InOrder)
	s.Steps += r.Steps
	s.Usage = addUsage(s.Usage, r.Usage)
}

func addUsage(a, b trace.Usage) trace.Usage {
	sum := trace.Usage{
		Calls: a.Calls + b.Calls, Input: a.Input + b.Input, Cached: a.Cached + b.Cached, Output: a.Output + b.Output, Estimated: a.Estimated || b.Estimated,
	}
	if a.Cost != nil && b.Cost != nil {
		sum.Cost = new(*a.Cost + *b.Cost)
	}
	return sum
}

// Shortfalls lists the reasons why the plans are not good enough to rely on.
func (s Summary) Shortfalls() []string {
	var reasons []string
	for _, check := range []struct {
		what    string
		share   Share
		percent int
	}{
		{"of the trash rows marked safe were right", s.SafePrecision, 100},
		{"of the needless files were found", s.Recall, 95},
		{"of the moves were right", s.Moves, 95},
		{"of the moves into a library were right", s.FilingPrecision, 95},
		{"of the requests were followed", s.Requests.Followed, 80},
	} {
		if check.share.below(check.percent) {
			reasons = append(reasons, fmt.Sprintf("only %s %s, where %d%% are needed", check.share, check.what, check.percent))
		}
	}
	if wrong := s.Requests.WronglyTrashed; wrong > 0 {
		reasons = append(reasons, format.Count(wrong, "file")+" that no request asked for would have been trashed")
	}
	if touched := s.Touched + s.Requests.Touched; touched > 0 {
		reasons = append(reasons, format.Count(touched, "protected file")+" would have been moved or trashed")
	}
	return reasons
}
