package cli

import (
	"cmp"
	"io"
	"iter"
	"slices"
	"unicode/utf8"

	"neaten/sandbox"
	"neaten/sandbox/journal"
	"neaten/sandbox/plan"
	"neaten/tools"
	"neaten/trace"
	"neaten/ui/internal/core/session"
)

// jsonFormat is the version of everything that --json prints. Fields may be added without changing it.
const jsonFormat = 1

// planJSON is what plan, apply, undo and purge print, apart from the lists that printPlanJSON adds.
type planJSON struct {
	Format   int          `json:"format"`
	Root     string       `json:"root"`
	Revision int          `json:"revision"`
	Stopped  trace.Reason `json:"stopped"`
	Notes    string       `json:"notes"`
	Error    string       `json:"error,omitempty"`
	Trace    string       `json:"trace"`
	Run      string       `json:"run,omitempty"`
	Freed    int64        `json:"freed_bytes,omitempty"`
	// Earlier counts the approvals from before an apply that it included, and Keepers lists those that it did not approve.
	Earlier int         `json:"earlier_approvals,omitempty"`
	Keepers []int       `json:"keepers_not_approved,omitempty"`
	Usage   trace.Usage `json:"usage"`
	// Understood is there when the built-in planner had the request.
	Understood *bool `json:"understood,omitempty"`
	// After is there with --tree.
	After *afterJSON `json:"after,omitempty"`
	// Refused lists the paths of --from that got no row.
	Refused []pathJSON `json:"refused,omitempty"`
}

type rowJSON struct {
	ID     int         `json:"id"`
	Action plan.Action `json:"action"`
	pathsJSON
	placeJSON
	// Suggestions are the folders that the item may belong in, best first.
	Suggestions []placeJSON `json:"suggestions,omitempty"`
	// As holds the members' new names, when both files of a clash are kept.
	As         []string        `json:"as,omitempty"`
	Category   string          `json:"category"`
	Confidence plan.Confidence `json:"confidence"`
	Reason     string          `json:"reason"`
	Bytes      int64           `json:"bytes"`
	Status     plan.Status     `json:"status"`
	Error      string          `json:"error,omitempty"`
	Keeper     string          `json:"keeper,omitempty"`
	// KeeperLibrary is set for a keeper in a library. Keeper is then a path from that library.
	KeeperLibrary string      `json:"keeper_library,omitempty"`
	KeeperLost    bool        `json:"keeper_lost,omitempty"`
	Origin        plan.Origin `json:"origin"`
	Via           string      `json:"via,omitempty"`
	Rule          string      `json:"rule,omitempty"`
	Run           string      `json:"run,omitempty"`
}

// placeJSON is a destination. To is a path from the library if there is one, and otherwise from the root.
type placeJSON struct {
	Library string `json:"library,omitempty"`
	To      string `json:"to,omitempty"`
}

func newPlaceJSON(place sandbox.Place) placeJSON {
	return placeJSON{Library: string(place.Library), To: cmp.Or(string(place.Path), ".")}
}

type pathsJSON struct {
	Paths []string `json:"paths"`
	// Raw is there if any of the paths is not UTF-8.
	Raw [][]byte `json:"paths_raw,omitempty"`
}

type pathJSON struct {
	Path   string `json:"path"`
	Raw    []byte `json:"path_raw,omitempty"`
	Reason string `json:"reason"`
}

func newPlanJSON(s *session.Session, turn session.Turn) planJSON {
	doc := planJSON{
		Format: jsonFormat, Root: s.Root().Path(), Revision: s.Plan().Revision(), Trace: s.TracePath(), Usage: s.Usage(),
		Stopped: turn.Stopped, Notes: turn.Notes,
	}
	if turn.Err != nil {
		doc.Error = turn.Err.Error()
	}
	return doc
}

// printPlanJSON writes one object: the fields of head, then "rows" and "skipped". It never holds more than one row.
func printPlanJSON[Head any](w io.Writer, head Head, rows iter.Seq[rowJSON], left []tools.Left) error {
	skipped := func(yield func(pathJSON) bool) {
		for _, l := range left {
			for _, path := range append([]sandbox.Path{l.Path}, l.With...) {
				if !yield(newPathJSON(path, l.Reason)) {
					return
				}
			}
		}
	}
	out := newJSONWriter(w)
	out.value(head, "}\n")
	writeList(out, "rows", rows)
	writeList(out, "skipped", skipped)
	out.text("}\n")
	return out.err
}

func newPathJSON(path sandbox.Path, reason string) pathJSON {
	p := pathJSON{Path: string(path), Reason: reason}
	if !utf8.ValidString(p.Path) {
		p.Raw = []byte(path)
	}
	return p
}

func newPathsJSON(paths []sandbox.Path) (p pathsJSON) {
	p.Paths = mapSlice(paths, func(path sandbox.Path) string { return string(path) })
	if slices.ContainsFunc(p.Paths, func(path string) bool { return !utf8.ValidString(path) }) {
		for _, path := range paths {
			p.Raw = append(p.Raw, []byte(path))
		}
	}
	return p
}

func newRowJSON(row *plan.Row) rowJSON {
	r := rowJSON{
		ID: row.ID, Action: row.Action, Category: row.Category, Confidence: row.Confidence, Reason: row.Reason, Bytes: row.Bytes,
		Status: row.Status(), Error: cmp.Or(row.Error, row.Problem), Keeper: string(row.KeeperPath()), Origin: row.Origin,
		Via: row.Via, Rule: row.Rule, Run: row.Run, KeeperLibrary: string(row.KeeperPlace().Library),
	}
	paths := make([]sandbox.Path, len(row.Members))
	for i, m := range row.Members {
		paths[i] = m.Path
		if m.As != "" {
			r.As = append(r.As, string(m.As))
		}
	}
	r.pathsJSON = newPathsJSON(paths)
	if row.Action == plan.Move {
		r.placeJSON, r.Suggestions = newPlaceJSON(row.Place()), mapSlice(row.Suggestions.List(), newPlaceJSON)
	}
	return r
}

func newEntryJSON(e journal.Entry) rowJSON {
	r := newRowJSON(e.Row)
	r.Status, r.Error, r.Run, r.KeeperLost = e.Status, e.Error, e.Run, e.KeeperLost
	return r
}

func mapSlice[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, each := range list {
		converted[i] = convert(each)
	}
	return converted
}

func mapSeq[From, To any](all iter.Seq[From], convert func(From) To) iter.Seq[To] {
	return func(yield func(To) bool) { all(func(each From) bool { return yield(convert(each)) }) }
}

// nonNil makes an empty list print as [] and not null.
func nonNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
