package tools

import "testing"

func TestAWordIsFoundWholeInAName(t *testing.T) {
	for _, test := range []struct {
		name, word string
		want       bool
	}{
		{"CS-229 notes.pdf", "cs229", true}, {"CS-229 notes.pdf", "note", true}, {"myTaxes2024.zip", "tax", true}, {"東京の地図.pdf", "地図", true},
		{"boardingpass.pdf", "boarding", true}, {"taxi.jpg", "tax", false}, {"syntax.pdf", "tax", false}, {"cs2290.pdf", "cs229", false}, {"a-b.pdf", "-", false},
	} {
		if got := HasWord(test.name, test.word); got != test.want {
			t.Errorf("HasWord(%q, %q) = %v", test.name, test.word, got)
		}
	}
}
