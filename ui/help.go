package ui

import (
	"slices"

	"neaten/ui/internal/look"
)

const helpColumn = 50

func (m *model) showHelp() {
	m.showDialog(newSheet("Keys", 2*helpColumn+2+look.BoxMargin, func(m *model, width int) []string {
		t, keys := m.theme, m.plan.keys
		legend := []string{t.Strong.On("Marks"),
			"✓ approved  ✗ rejected  · undecided  ± partly",
			"! blocked   +2 two more files go with it"}
		left := helpLines(t, keys[:len(keys)-1]...)
		right := helpLines(t, keys[len(keys)-1], m.plan.shared)
		if width < 2*helpColumn {
			return slices.Concat(left, right, legend)
		}
		left, right = append(left, legend...), right[:len(right)-1]
		lines := make([]string, max(len(left), len(right)))
		for i := range lines {
			left, right = append(left, ""), append(right, "")
			lines[i] = look.Fit(left[i], width-helpColumn) + right[i]
		}
		return lines
	}))
}

func helpLines(t *look.Theme, sections ...section) (lines []string) {
	for _, s := range sections {
		lines = append(lines, t.Strong.On(s.title))
		for _, b := range s.bindings {
			if help := b.Help(); help.Key != "" {
				lines = append(lines, t.Accent.On(look.Fit(help.Key, 11))+help.Desc)
			}
		}
		lines = append(lines, "")
	}
	return lines
}
