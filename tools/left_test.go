package tools

import (
	"slices"
	"testing"

	"neaten/sandbox"
)

func TestAFolderThatIsOnlyNamedLikeAKindIsLeftAlone(t *testing.T) {
	for _, inside := range [][]string{{"code/lib/a.go"}, {"code/go.mod", "code/a.go"}, {"code/app/go.mod", "code/a.go"}} {
		var left []sandbox.Path
		for _, l := range newFixture(t, Options{}, append(inside, "Images/a.jpg")...).LeftAlone() {
			left = append(left, l.Path)
		}
		if !slices.Equal(left, []sandbox.Path{"code"}) {
			t.Errorf("with %q, %q is left alone", inside, left)
		}
	}
}
