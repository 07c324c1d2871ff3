package agent

import (
	"bytes"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"neaten/trace"
)

// outline writes each event's kind, step, tool and call id.
func (e events) outline() (lines []string) {
	for _, event := range e {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(event.Kind, " ", event.Step, " ", event.Tool, " ", event.Call)))
	}
	return lines
}

func (e events) calls() (lines []string) {
	for _, event := range e.of(trace.ToolCall) {
		lines = append(lines, fmt.Sprint(event.Call, event.Tool, string(event.Args)))
	}
	return lines
}

func TestThePlannerIsTracedLikeAModel(t *testing.T) {
	got := ask(t, newFolder(t, smallMess...).agent(Options{}), "delete junk and duplicates").outline()
	want := []string{
		"turn 0", "model_request 1", "model_response 1",
		"tool_call 1 delete_files call00001", "tool_result 1 delete_files call00001",
		"tool_call 1 delete_files call00002", "tool_result 1 delete_files call00002",
		"model_request 2", "model_response 2", "tool_call 2 finish call00003", "tool_result 2 finish call00003", "stop 2",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePlannerResumesWhereTheStepLimitStoppedIt(t *testing.T) {
	const request = "tidy and delete *.csv"
	whole, paused := newFolder(t, smallMess...), newFolder(t, smallMess...)
	want := ask(t, whole.agent(Options{}), request).wantStop(t, trace.Finished, "")

	a := paused.agent(Options{MaxSteps: 2})
	got := ask(t, a, request).wantStop(t, trace.MaxSteps, "--max-steps")
	for range len(want) {
		if got.stop().Stopped == trace.MaxSteps {
			got = append(got, ask(t, a, "")...)
		}
	}
	if !slices.Equal(got.calls(), want.calls()) || !maps.Equal(paused.destinations(), whole.destinations()) {
		t.Errorf("with pauses the calls are\n%q\nand without\n%q", got.calls(), want.calls())
	}
}

func TestANewRequestReplacesAPausedOne(t *testing.T) {
	f := newFolder(t, smallMess...)
	a := f.agent(Options{MaxSteps: 2})
	ask(t, a, "tidy").wantStop(t, trace.MaxSteps, "")
	ask(t, a, "move *.csv to Tables").wantStop(t, trace.Finished, "")
	if got := f.destinations(); !maps.Equal(got, map[string]string{"sales.csv": "Tables"}) {
		t.Errorf("planned %v", got)
	}
}

func TestADroppedPlannerIsStopped(t *testing.T) {
	paused := func() int {
		stacks := make([]byte, 1<<20)
		return bytes.Count(stacks[:runtime.Stack(stacks, true)], []byte("planner.(*Planner).Run("))
	}
	a := newFolder(t, smallMess...).agent(Options{MaxSteps: 1})
	ask(t, a, "tidy").wantStop(t, trace.MaxSteps, "")
	if paused() == 0 {
		t.Fatal("no planner is paused")
	}
	a.Reset()
	for tries := 0; paused() > 0; tries++ {
		if tries == 1000 {
			t.Fatal("the planner's goroutine is still there")
		}
		runtime.GC()
		time.Sleep(10 * time.Millisecond)
	}
}

func TestThePlannerMayLookAtThePlanTwice(t *testing.T) {
	turn := ask(t, newFolder(t, smallMess...).agent(Options{}), "tidy and show the plan").wantStop(t, trace.Finished, "")
	if notes := turn.stop().Text; !strings.Contains(notes, "The plan has **5 rows**") {
		t.Errorf("the notes are\n%s", notes)
	}
}
