package journal

import (
	"testing"
)

func TestApplyAndUndoRestoreTheTreeExactly(t *testing.T) {
	w := newWorld(t, "a.jpg", "a.aae", "b.txt", "old.dmg", "images/logo.png", "stuff/deep/x.txt", "junk/y.tmp")
	before := w.tree()
	w.complete(w.apply(w.move("Archive", "stuff"), w.move("images", "a.jpg", "a.aae"), w.move("Documents/2026", "b.txt"),
		w.move("Archive/Deep", "stuff/deep"), w.trash("old.dmg"), w.trash("junk")))
	w.wantFiles("images/a.jpg=a.jpg", "images/a.aae=a.aae", "images/logo.png", "Documents/2026/b.txt=b.txt",
		"Archive/Deep/deep/x.txt=stuff/deep/x.txt")
	w.reopen()
	w.complete(w.undo(Pick{}))
	w.wantTree(before)
	w.wantEmptyBins()
}
