package session

import (
	"context"
	"errors"
	"testing"

	"neaten/sandbox/plan"
)

func TestAnOutsideAgentWaitsForTheScanAndForAQuestion(t *testing.T) {
	r := startLive(t, mess(t, "a.pdf"), Tidy)
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	draft := plan.Draft{Withdrawn: []int{1}}
	_, shareErr := r.Share(impatient)
	_, mergeErr := r.Merge(impatient, "helper", draft)
	if !errors.Is(shareErr, errWorking) || !errors.Is(mergeErr, errWorking) {
		t.Fatalf("during the scan: %v and %v", shareErr, mergeErr)
	}

	close(r.scan)
	next[TurnEnded](r)
	r.PauseRefresh(true)
	_, mergeErr = r.Merge(impatient, "helper", draft)
	if shared, err := r.Share(t.Context()); err != nil || len(shared.Rows) != 1 || !errors.Is(mergeErr, errAsking) {
		t.Fatalf("during a question: %+v, %v and %v", shared, err, mergeErr)
	}

	r.PauseRefresh(false)
	_, err := r.Merge(t.Context(), "helper", draft)
	must(t, err)
	next[PlanChanged](r)
	if r.rows[1].Status() != plan.Withdrawn {
		t.Errorf("the row is %+v", r.rows[1])
	}
}
