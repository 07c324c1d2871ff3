package plan

import (
	"cmp"
	"time"

	"neaten/sandbox"
)

// Action is what a row does to its item.
type Action string

// The actions.
const (
	Move  Action = "move"
	Trash Action = "trash"
)

// Confidence says whether a row may be approved without a look.
type Confidence string

// The confidences.
const (
	Safe  Confidence = "safe"
	Check Confidence = "check"
)

// Origin says who proposed a row. The person outranks rules, and rules the agent.
type Origin string

// The origins.
const (
	FromAgent  Origin = "agent"
	FromRule   Origin = "rule"
	FromPerson Origin = "person"
)

func (o Origin) rank() int {
	switch o {
	case FromPerson:
		return 2
	case FromRule:
		return 1
	default:
		return 0
	}
}

// Status is a row's decision, problem and outcome in one word.
type Status string

// The statuses.
const (
	Pending  Status = "pending"
	Approved Status = "approved"
	Rejected Status = "rejected"
	Blocked  Status = "blocked"
	Done     Status = "done"
	Failed   Status = "failed"
	Undone   Status = "undone"
	Purged   Status = "purged"
	Gone     Status = "gone"
	// Withdrawn rows have left the plan. Only Plan.Since returns them.
	Withdrawn Status = "withdrawn"
)

// Member is one file or folder of a row's item.
type Member struct {
	Path sandbox.Path `json:"path"`
	// As is its new name, if both files of a clash are kept.
	As       sandbox.Path     `json:"as,omitempty"`
	Identity sandbox.Identity `json:"id"`
}

// Keeper is what makes a trash row's item needless: the copy that stays, the newer installer, the extracted folder.
type Keeper struct {
	// Library is set if the keeper is in one. Path is then from its top.
	Library  sandbox.Library  `json:"library,omitempty"`
	Path     sandbox.Path     `json:"path"`
	Identity sandbox.Identity `json:"id"`
	// Equal is set when the item may go only if it has the keeper's bytes.
	Equal bool `json:"equal,omitempty"`
	// Bytes is a folder's sandbox.Entry.ContentBytes, or zero if that is not known.
	Bytes int64 `json:"bytes,omitempty"`
}

// Emptied reports that a folder with these content bytes has lost most of what made it the keeper.
// It allows for the copies inside it that a plan may trash.
func (k *Keeper) Emptied(bytes int64) bool { return bytes == 0 || bytes < k.Bytes/2 }

// Row is one proposal for one item. What it proposes never changes, and its ID is never reused.
// A Row that a Plan hands out is a copy, which later changes do not reach. Callers must not change its members or keeper.
type Row struct {
	ID      int      `json:"id"`
	Action  Action   `json:"action"`
	Members []Member `json:"members"`
	// To is the folder that a move goes to. It is a path from the top of Library, if that is set.
	To      sandbox.Path    `json:"to,omitempty"`
	Library sandbox.Library `json:"library,omitempty"`
	// LibraryID is the one that the library had when the row was proposed.
	LibraryID   *LibraryID  `json:"library_id,omitempty"`
	Suggestions Suggestions `json:"suggestions,omitzero"`
	Category    string      `json:"category"`
	Confidence  Confidence  `json:"confidence"`
	Reason      string      `json:"reason"`
	Origin      Origin      `json:"origin"`
	// Usual marks a move that the built-in judgement chose, and may choose again when it knows more.
	Usual bool `json:"usual,omitempty"`
	// Via names the outside agent that proposed the row. The built-in judgement leaves such a row as it is.
	Via string `json:"via,omitempty"`
	// Rule names the rule that made the row.
	Rule   string  `json:"rule,omitempty"`
	Keeper *Keeper `json:"keeper,omitempty"`
	// Instead is the folder that the item is proposed for if this trash row is rejected.
	Instead        sandbox.Path    `json:"instead,omitempty"`
	InsteadLibrary sandbox.Library `json:"instead_library,omitempty"`
	Kind           string          `json:"kind"`
	Bytes          int64           `json:"bytes"`
	State

	// newestInside is the time of the newest thing in the row's folders, in Unix nanoseconds. It is not saved.
	newestInside int64
}

// State is the part of a row that changes.
type State struct {
	// Decision is Approved, Rejected, Withdrawn or empty.
	Decision Status `json:"decision,omitempty"`
	// Problem says why the row cannot be carried out as things stand. It names no file.
	Problem string `json:"problem,omitempty"`
	// Code is the kind of the problem, and is empty if there is none.
	Code ProblemCode `json:"code,omitempty"`
	// Outcome is Done, Failed, Undone, Purged, Gone or empty.
	Outcome Status `json:"outcome,omitempty"`
	// Error says why the row failed or is gone.
	Error string `json:"error,omitempty"`
	Run   string `json:"run,omitempty"`
	// KeeperAt is where the keeper is, if a run has moved it.
	KeeperAt        sandbox.Path    `json:"keeper_at,omitempty"`
	KeeperAtLibrary sandbox.Library `json:"keeper_at_library,omitempty"`
}

// Status sums up the state.
func (s State) Status() Status {
	switch {
	case s.Decision == Withdrawn:
		return Withdrawn
	case s.Outcome != "":
		return s.Outcome
	case s.Decision != Rejected && s.Problem != "":
		return Blocked
	}
	return cmp.Or(s.Decision, Pending)
}

// Open reports a row that is pending, approved or blocked. An item has at most one.
func (s State) Open() bool {
	return s.Outcome == "" && (s.Decision == "" || s.Decision == Approved)
}

// Live reports a row that is open or rejected: one that a person can still decide.
func (s State) Live() bool { return s.Outcome == "" && s.Decision != Withdrawn }

// decidable reports a row that is live, or that has failed and may be tried again.
func (s State) decidable() bool { return s.Live() || s.Status() == Failed }

// canBecome reports whether a decision would change the row.
func (s State) canBecome(decision Status) bool {
	return s.decidable() && (!s.Live() || s.Decision != decision)
}

// awaitsApply reports an approval that has not been carried out.
func (s State) awaitsApply() bool { return s.Open() && s.Decision == Approved }

// remembered reports a row that keeps its file from being proposed in the same way again.
func (s State) remembered() bool {
	return s.Decision == Rejected || s.Outcome == Undone && s.Decision != Withdrawn
}

// Clashes reports a row that is blocked by a name clash, which Plan.KeepBoth resolves.
func (s State) Clashes() bool {
	return s.Open() && (s.Code == NameTaken || s.Code == NameClaimed)
}

// Stale reports a row that is blocked by something that no decision on another row can fix.
func (s State) Stale() bool {
	return s.Status() == Blocked && !s.Clashes() && s.Code != KeeperGoes && s.Code != HoldsOthers && s.Code != LibraryAway
}

// Unasked reports a row of the built-in judgement's own, which no request, rule or correction led to.
func (r *Row) Unasked() bool {
	return r.Origin == FromAgent && (r.Usual || r.Action == Trash && r.Category != Requested)
}

// Path is where the main member was when the row was proposed.
func (r *Row) Path() sandbox.Path { return r.Members[0].Path }

// Place is the folder that a move goes to.
func (r *Row) Place() sandbox.Place { return sandbox.Place{Library: r.Library, Path: r.To} }

// TargetPlace is where a move puts a member.
func (r *Row) TargetPlace(m Member) sandbox.Place {
	return sandbox.Place{Library: r.Library, Path: r.Target(m)}
}

// Target is the path of TargetPlace.
func (r *Row) Target(m Member) sandbox.Path { return r.To.Join(cmp.Or(string(m.As), m.Path.Name())) }

// KeeperPlace is where the keeper is now, or zero if the row has none.
func (r *Row) KeeperPlace() sandbox.Place {
	switch {
	case r.Keeper == nil:
		return sandbox.Place{}
	case r.KeeperAt != "":
		return sandbox.Place{Library: r.KeeperAtLibrary, Path: r.KeeperAt}
	}
	return sandbox.Place{Library: r.Keeper.Library, Path: r.Keeper.Path}
}

// KeeperPath is the path of KeeperPlace.
func (r *Row) KeeperPath() sandbox.Path { return r.KeeperPlace().Path }

// keeperOf returns s with the keeper where it is in another state.
func (s State) keeperOf(other State) State {
	s.KeeperAt, s.KeeperAtLibrary = other.KeeperAt, other.KeeperAtLibrary
	return s
}

func inRoot(path sandbox.Path) sandbox.Place { return sandbox.Place{Path: path} }

// Modified is the newest member's modification time. In a row that a Plan handed out, a folder is as new as
// the newest thing in it.
func (r *Row) Modified() time.Time {
	newest := cmp.Or(r.newestInside, r.Members[0].Identity.Modified)
	for _, m := range r.Members {
		newest = max(newest, m.Identity.Modified)
	}
	return time.Unix(0, newest)
}
