package chatpane

import (
	"slices"

	"github.com/charmbracelet/lipgloss"

	"neaten/sandbox"
	"neaten/tools"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen/theme"
)

const (
	maxKinds        = 6
	sideBySideWidth = 72
)

// overview is what the person is shown once: some tips, and where the space is.
type overview struct {
	survey *tools.Survey
	tips   []tip
	// underHeadline is set for the built-in planner's opening report, which starts with a headline for the bars.
	// Any other answer is shown whole, before the overview.
	underHeadline bool
}

// tip says what a key of the plan does.
type tip struct{ key, text string }

func (o *overview) lines(as drawing) []string {
	var tips []string
	for _, tip := range o.tips {
		tips = append(tips, theme.Wrap("In the plan, "+as.theme.Key.Render(tip.key)+" "+tip.text, as.width)...)
	}
	return paragraphs(tips, surveyLines(as.theme, o.survey, as.width))
}

// surveyLines shows where the space is, by kind and by age, side by side if there is room.
func surveyLines(t *theme.Theme, survey *tools.Survey, width int) []string {
	if survey.Bytes == 0 {
		return nil
	}
	kinds := slices.Clone(survey.Kinds)
	if len(kinds) > maxKinds {
		rest := tools.Share{Label: "the rest"}
		for _, share := range kinds[maxKinds-1:] {
			rest.Count, rest.Bytes = rest.Count+share.Count, rest.Bytes+share.Bytes
		}
		kinds = append(kinds[:maxKinds-1], rest)
	}
	if width < sideBySideWidth {
		label := max(labelWidth(kinds), labelWidth(survey.Ages))
		return paragraphs(shareLines(t, t.Move, "Space by kind", kinds, label, width), shareLines(t, t.Accent, "Space by age", survey.Ages, label, width))
	}
	half := (width - 3) / 2
	left := shareLines(t, t.Move, "Space by kind", kinds, labelWidth(kinds), half)
	for i, line := range shareLines(t, t.Accent, "Space by age", survey.Ages, labelWidth(survey.Ages), half) {
		if i == len(left) {
			left = append(left, "")
		}
		left[i] = theme.Fit(left[i], width-half) + line
	}
	return left
}

func labelWidth(shares []tools.Share) (width int) {
	for _, share := range shares {
		width = max(width, theme.Width(share.Label))
	}
	return width
}

func shareLines(t *theme.Theme, style lipgloss.Style, title string, shares []tools.Share, label, width int) []string {
	var biggest int64
	for _, share := range shares {
		biggest = max(biggest, share.Bytes)
	}
	lines := []string{t.Strong.Render(title)}
	for _, share := range shares {
		if share.Count > 0 {
			lines = append(lines, t.Dim.Render(theme.Fit(format.Safe(share.Label), label))+" "+
				t.Bar(style, share.Bytes, biggest, width-label-theme.SizeColumn-1)+theme.Right(sandbox.FormatSize(share.Bytes), theme.SizeColumn))
		}
	}
	return lines
}
