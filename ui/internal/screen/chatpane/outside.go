package chatpane

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"neaten/sandbox/plan"
	"neaten/trace"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen"
)

const findOutsideRows = "To see only such rows, type /" + plan.ViaMCP + " in the plan."

// reportOutside introduces an outside agent at its first event, and shows the notes that it finishes with.
// It flashes nothing, since that would hide the keys of an open dialog.
func (m *Model) reportOutside(e trace.Event) {
	if !slices.Contains(m.introduced, e.Via) {
		m.introduced = append(m.introduced, e.Via)
		m.log.add(note, "An outside agent, "+format.Safe(e.Via)+", is proposing rows over MCP. "+
			"It sees names, sizes and dates, and cannot approve or apply. "+findOutsideRows)
	}
	if notes := strings.TrimSpace(e.Text); e.Kind == trace.Stop && notes != "" {
		heading := m.log.add(note, "The outside agent "+format.Safe(e.Via)+" says:")
		m.log.add(fromAgent, notes)
		m.log.anchor = heading
	}
}

func (m *Model) reportOutsideRows(e session.OutsideRowsFound) tea.Msg {
	text := format.Safe(strings.Join(e.Agents, " and ")) + " proposed " + format.Count(e.Rows, "row") + ". " + findOutsideRows
	m.log.add(note, text)
	return screen.Say(text)
}
