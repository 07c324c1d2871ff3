package eval

import (
	"strconv"
	"strings"

	"neaten/sandbox/plan"
	"neaten/trace"
)

// RequestScores say how well requests were followed.
type RequestScores struct {
	// Followed is of the requests. One counts only if every row, and the answer, is as expected.
	Followed Share `json:"followed"`
	// Rows is of the items that had to get a row, or got one.
	Rows Share `json:"rows"`
	// WronglyTrashed counts the trash rows that were not asked for, and Touched the protected files that a row would harm.
	WronglyTrashed int `json:"wrongly_trashed"`
	Touched        int `json:"protected_touched"`

	Steps int         `json:"steps"`
	Usage trace.Usage `json:"usage"`
}

func (s RequestScores) plus(other RequestScores) RequestScores {
	return RequestScores{
		Followed: s.Followed.plus(other.Followed), Rows: s.Rows.plus(other.Rows),
		WronglyTrashed: s.WronglyTrashed + other.WronglyTrashed, Touched: s.Touched + other.Touched,
		Steps: s.Steps + other.Steps, Usage: addUsage(s.Usage, other.Usage),
	}
}

// RequestResult is how a planner did on one request.
type RequestResult struct {
	Folder     string `json:"folder"`
	Request    string `json:"request"`
	NeedsModel bool   `json:"needs_model"`
	RequestScores
	Stopped trace.Reason `json:"stopped"`
	Error   string       `json:"error,omitempty"`
	Answer  string       `json:"answer"`
	Misses  []Miss       `json:"misses"`
}

// score compares the planner's work with what the request should have led to.
func (r request) score(g golden, w work) RequestResult {
	result := RequestResult{Folder: g.name, Request: r.text, NeedsModel: r.needsModel, Stopped: w.turn.Stopped, Error: w.errorText(), Answer: w.turn.Notes}
	result.Steps, result.Usage = w.steps, w.usage
	rows := applicable(w.rows)
	result.Misses = g.harmed(rows)
	result.Touched = len(result.Misses)
	for it, row := range pair(g.items, rows) {
		result.judge(it.paths[0], r.fates[it.paths[0]], row)
	}
	if !strings.Contains(strings.ToLower(result.Answer), strings.ToLower(r.says)) {
		result.Misses = append(result.Misses, Miss{Path: "the answer", Expected: strconv.Quote(r.says) + " in it", Got: "other words"})
	}
	result.Followed.count(len(result.Misses) == 0 && w.turn.Stopped == trace.Finished)
	return result
}

// judge takes a nil row for an item that stays.
func (r *RequestResult) judge(path string, want fate, row *plan.Row) {
	right := want.allows(row)
	if row != nil || !right {
		r.Rows.count(right)
	}
	if right {
		return
	}
	r.Misses = append(r.Misses, Miss{Path: path, Expected: want.String(), Got: describe(row)})
	if row != nil && row.Action == plan.Trash {
		r.WronglyTrashed++
	}
}
