package plan

import (
	"os"

	"neaten/sandbox/internal/store"
)

// behindSuffix names an empty file, which a full disk still has room for. It says that the saved plan holds an approval
// that has ended since, and that nobody knows which.
const behindSuffix = ".behind"

func (s State) awaitsApply() bool { return s.Open() && s.Decision == Approved }

func (p *Plan) endsApproval(e earlier) bool {
	return e.state.awaitsApply() && !p.row(e.id).awaitsApply()
}

// markBehind need not report a failure, since Err already says that the plan is not being saved.
func (f *file) markBehind() { _ = os.WriteFile(f.path+behindSuffix, nil, 0o600) }

// replace saves the plan whole, so that it is behind no more.
func (f *file) replace(whole []byte) error {
	err := store.Replace(f.path, whole)
	if err == nil {
		_ = os.Remove(f.path + behindSuffix) // if it stays, approvals are asked for once more
	}
	return err
}

// doubt makes every approved row pending again if the plan that was just read is behind, and reports whether it is.
func (p *Plan) doubt() bool {
	if _, err := os.Stat(p.file.path + behindSuffix); err != nil {
		return false
	}
	for _, row := range p.rows {
		if row.awaitsApply() {
			row.Decision = ""
			p.doubted++
		}
	}
	p.revision++
	p.unsettled = true
	return true
}

// Doubted counts the approvals that Open took away, because a change that ended one could not be saved.
func (p *Plan) Doubted() int { return p.doubted }
