package wordlist

import (
	"maps"
	"slices"
	"testing"
)

func TestAListIsReadAsEditorsSaveIt(t *testing.T) {
	const list = "\ufeff# A comment.\r\nloose\r\n\r\n[ two words ]\r\n  a\tc#  \r\n  # Another.\r\n[b]\r\n\"b c \"\n[two words]\nlast"
	index := map[string]string{"loose": "", "a": "two words", "c#": "two words", "last": "two words"}
	index["b c "] = "b" // an entry in quotes keeps its spaces
	if got := Index(list); !maps.Equal(got, index) {
		t.Errorf("Index = %q, want %q", got, index)
	}
	if got, want := Section(list, "two words"), []string{"a", "c#", "last"}; !slices.Equal(got, want) {
		t.Errorf("Section = %q, want %q", got, want)
	}
	if got, want := Set(list, ""), map[string]bool{"loose": true}; !maps.Equal(got, want) {
		t.Errorf("Set = %v, want %v", got, want)
	}
}
