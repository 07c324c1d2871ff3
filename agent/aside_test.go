package agent

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"neaten/agent/internal/llmtest"
	"neaten/trace"
)

// topicalNames are in as many families as there are names, but for the last fifth, which are numbered copies.
func topicalNames(count int) (names []string) {
	words := strings.Fields("kinase assay budget lecture garden recipe cohort figure draft poster itinerary sample heatmap minutes")
	kinds, n := []string{"pdf", "xlsx", "png", "tsv", "docx"}, len(words)
	for i := range count {
		j := i % (count * 4 / 5)
		names = append(names, fmt.Sprintf("%s_%s_%s_%d.%s", words[j%n], words[j/n%n], words[j/n/n%n], i-j, kinds[j%len(kinds)]))
	}
	return names
}

// sortsByMeaning calls the tool, and answers each of its questions with one folder.
func sortsByMeaning(r llmtest.Request) llmtest.Answer {
	switch {
	case len(r.Tools) == 0:
		return llmtest.Says(strings.ReplaceAll(r.Last()+"\n", "\n", " -> Lab\n"))
	case r.Number == 1:
		return llmtest.Calls("sort_by_meaning", `{"folders":["Lab","Teaching","Travel","Home","Software"]}`)
	}
	return finish
}

func TestSortingALargeFolderByMeaningFitsASmallContext(t *testing.T) {
	const files = 1495
	f := newFolder(t, topicalNames(files)...)
	a, server := f.served(Options{Context: 4096}, 4096, sortsByMeaning)
	events := ask(t, a, "sort by topic").wantStop(t, trace.Finished, "")
	requests, used := server.Requests(), a.Usage()
	if f.rows() != files || used.Calls != len(requests) || used.Input > 60_000 {
		t.Errorf("%d rows from %d requests, which used %+v", f.rows(), len(requests), used)
	}
	asides := requests[1 : len(requests)-1]
	for _, r := range asides {
		if len(r.Messages) != 4 || !reflect.DeepEqual(r.Messages[:3], asides[0].Messages[:3]) {
			t.Fatalf("request %d is not fresh, or starts in its own way: %s", r.Number, r.Body)
		}
	}
	marked := 0
	for _, e := range events.of(trace.ModelResponse) {
		if e.Tool == "sort_by_meaning" && e.Usage != nil {
			marked++
		}
	}
	if progress := events.of(trace.Progress); marked != len(asides) || len(progress) != len(asides) || len(events.of(trace.Text)) > 0 {
		t.Errorf("%d questions gave %d responses, %d reports of progress and %d texts", len(asides), marked, len(progress), len(events.of(trace.Text)))
	}
}

func TestSortingByMeaningIsRetriedCancelledAndBudgeted(t *testing.T) {
	names := topicalNames(300)
	t.Run("retried", func(t *testing.T) {
		f := newFolder(t, names...)
		a, _ := f.served(Options{}, 0, func(r llmtest.Request) llmtest.Answer {
			if r.Number == 3 {
				return llmtest.Answer{Raw: &llmtest.Raw{Status: 503, Body: `{"error":{"message":"busy"}}`}}
			}
			return sortsByMeaning(r)
		})
		if retries := ask(t, a, "sort").wantStop(t, trace.Finished, "").of(trace.Retry); len(retries) != 1 || f.rows() != len(names) {
			t.Errorf("%d rows after %d retries", f.rows(), len(retries))
		}
	})
	t.Run("cancelled", func(t *testing.T) {
		f, questions := newFolder(t, names...), 0
		a, _ := f.served(Options{}, 0, func(r llmtest.Request) llmtest.Answer {
			if r.Number == 3 {
				return llmtest.Answer{Stall: true}
			}
			return sortsByMeaning(r)
		})
		askUntil(t, a, "sort", func(e trace.Event) bool {
			if e.Kind == trace.Progress {
				questions++
			}
			return questions == 2
		}).wantStop(t, trace.Cancelled, "")
		if f.rows() != 60 {
			t.Errorf("%d rows, want those of the first 30 pairs", f.rows())
		}
	})
	t.Run("budgeted", func(t *testing.T) {
		f := newFolder(t, names...)
		a, _ := f.served(Options{MaxTokens: 6000}, 0, sortsByMeaning)
		ask(t, a, "sort").wantStop(t, trace.Budget, "--max-tokens")
		if f.rows() == 0 || f.rows() == len(names) {
			t.Errorf("%d rows", f.rows())
		}
	})
}
