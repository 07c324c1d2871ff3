package journal

import (
	"fmt"
	"os/exec"
	"testing"

	"neaten/sandbox/plan"
)

const benchRows = 10_000

func benchWorld(b *testing.B) (w *world, names []string, rows []*plan.Row) {
	for i := range benchRows {
		names = append(names, fmt.Sprintf("holiday photo %05d.jpg", i))
	}
	w = newWorld(b, names...)
	for _, name := range names {
		rows = append(rows, w.move("Images", name))
	}
	return w, names, rows
}

func BenchmarkApply(b *testing.B) {
	w, _, rows := benchWorld(b)
	for b.Loop() {
		w.reopen()
		w.complete(w.apply(rows...))
		b.StopTimer()
		w.undo(Pick{})
		b.StartTimer()
	}
}

func BenchmarkUndo(b *testing.B) {
	w, _, rows := benchWorld(b)
	for b.Loop() {
		b.StopTimer()
		w.apply(rows...)
		b.StartTimer()
		w.reopen()
		w.complete(w.undo(Pick{}))
	}
}

func BenchmarkTrash(b *testing.B) {
	w, _, rows := benchWorld(b)
	for _, row := range rows {
		row.Action, row.To = plan.Trash, ""
	}
	for b.Loop() {
		w.complete(w.apply(rows...))
		b.StopTimer()
		w.undo(Pick{})
		b.StartTimer()
	}
}

// BenchmarkMv is the yardstick for apply and undo.
func BenchmarkMv(b *testing.B) {
	if _, err := exec.LookPath("mv"); err != nil {
		b.Skip("there is no mv")
	}
	w, names, _ := benchWorld(b)
	w.write("Images/", "")
	mv := func(dir, to string) {
		cmd := exec.Command("mv", append(append([]string{"-n"}, names...), to)...)
		cmd.Dir = dir
		w.check(cmd.Run())
	}
	for b.Loop() {
		mv(w.dir, "Images")
		b.StopTimer()
		mv(w.abs("Images"), "..")
		b.StartTimer()
	}
}

func BenchmarkOpenAfterAThousandRuns(b *testing.B) {
	w := worldIn(b, quickFolder(b))
	for i := range 1000 {
		name := fmt.Sprintf("%d.txt", i)
		w.write(name, name)
		w.apply(w.move("Documents", name))
	}
	for b.Loop() {
		w.reopen()
	}
}
