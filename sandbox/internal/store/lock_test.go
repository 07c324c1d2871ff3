package store

import (
	"errors"
	"testing"
	"time"
)

func TestOnlyABriefHolderIsWaitedFor(t *testing.T) {
	state, root := t.TempDir(), t.TempDir()
	brief, err := TakeBriefly(state, root, "neaten mcp")
	if err != nil {
		t.Fatal(err)
	}
	released := make(chan struct{})
	time.AfterFunc(5*lockTries*lockPause, func() { brief.Release(); close(released) })
	lasting, err := Take(state, root, "neaten apply")
	<-released
	if err != nil {
		t.Fatal(err)
	}
	defer lasting.Release()
	_, err = TakeBriefly(state, root, "neaten mcp")
	if held, _ := errors.AsType[HeldError](err); !errors.Is(err, ErrHeld) || held.Command != "neaten apply" {
		t.Errorf("the error is %v", err)
	}
}
