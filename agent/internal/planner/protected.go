package planner

import (
	"slices"

	"neaten/sandbox"
)

func (s *summary) addProtected(causes []sandbox.Cause) {
	for _, cause := range causes {
		if !slices.Contains(s.protected, cause) {
			s.protected = append(s.protected, cause)
		}
	}
}

// whyProtected names the first few files that were refused as protected, each with its word.
func (s summary) whyProtected() string {
	var lines []string
	for _, cause := range s.protected[:min(len(s.protected), maxLines)] {
		lines = append(lines, `"`+escape(cause.Word)+`" in `+code(cause.Path))
	}
	return section("**Protected by a name**, until you mark it as not sensitive with `m` in the screen", lines)
}
