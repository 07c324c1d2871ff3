package agent

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"neaten/agent/internal/llmtest"
	"neaten/trace"
)

// topics is what a model knows about words. It does not know which of them are in a folder.
var topics = map[string][]string{
	"Astronomy": {"galaxy", "nebula", "comet", "telescope", "pulsar"},
	"Cooking":   {"sourdough", "risotto", "curry", "dumplings", "pastry"},
	"Gardening": {"compost", "pruning", "seedlings", "orchard", "mulch"},
	"Music":     {"sonata", "chords", "violin", "fugue", "melody"},
	"Software":  {"compiler", "kubernetes", "debugging", "refactoring", "database"},
	"Travel":    {"lisbon", "kyoto", "hiking", "ferry", "itinerary"},
}

var frequentWord = regexp.MustCompile(`(\pL+)×\d+`)

// sortByTopic lists what has no row yet, files the words that it is shown, and goes round until none are left.
func sortByTopic(r llmtest.Request) llmtest.Answer {
	if r.Number%2 == 1 {
		return llmtest.Calls("list_directory", `{"unplanned":true}`)
	}
	var moves llmtest.Answer
	for _, topic := range slices.Sorted(maps.Keys(topics)) {
		var shown []string
		for _, match := range frequentWord.FindAllStringSubmatch(r.Last(), -1) {
			if slices.Contains(topics[topic], match[1]) {
				shown = append(shown, fmt.Sprintf(`"*%s*"`, match[1]))
			}
		}
		if shown != nil {
			args := fmt.Sprintf(`{"folder":%q,"reason":"its name says so","match":[%s]}`, topic, strings.Join(shown, ","))
			moves = together(moves, llmtest.Calls("move_files", args))
		}
	}
	if moves.Calls == nil {
		return finish
	}
	return moves
}

func TestRequestSizeForSixTopicsInASmallContext(t *testing.T) {
	filler := strings.Fields("guide notes introduction advanced handbook survey draft final slides lecture overview")
	want := map[string]string{}
	for topic, words := range topics {
		for i := range 100 {
			want[fmt.Sprintf("%s %s %s %d.pdf", filler[i%len(filler)], words[i%len(words)], filler[i/len(filler)], 1900+i)] = topic
		}
	}
	f := newFolder(t, slices.Collect(maps.Keys(want))...)
	a, server := f.served(Options{Context: 4096}, 4096, sortByTopic)
	turn := ask(t, a, "sort the PDFs by topic").wantStop(t, trace.Finished, "")
	if got := f.destinations(); !maps.Equal(got, want) || len(turn.of(trace.Retry)) > 0 {
		t.Errorf("%d of %d files were sorted, with %d retries", len(got), len(want), len(turn.of(trace.Retry)))
	}
	total, largest := 0, 0
	for _, request := range server.Requests() {
		total, largest = total+len(request.Body), max(largest, len(request.Body))
	}
	t.Logf("600 PDFs with --context 4096: %d requests, %d bytes in all, the largest %d", len(server.Requests()), total, largest)
}

var (
	listedID   = regexp.MustCompile(`(?m)^[fg]\d+`)
	nextOffset = regexp.MustCompile(`offset=(\d+)$`)
)

func TestTheNamesViewIsPagedToFitASmallContext(t *testing.T) {
	const files = 400
	f := newFolder(t, topicalNames(files)...)
	a, _ := f.served(Options{Context: 4096}, 4096, func(r llmtest.Request) llmtest.Answer {
		ids, next := listedID.FindAllString(r.Last(), -1), nextOffset.FindStringSubmatch(r.Last())
		move := llmtest.Calls("move_files", `{"folder":"Lab","reason":"r","ids":["`+strings.Join(ids, `","`)+`"]}`)
		switch {
		case r.Number == 1:
			return llmtest.Calls("list_directory", `{"view":"names"}`)
		case next == nil:
			return together(move, finish)
		}
		return together(move, llmtest.Calls("list_directory", `{"view":"names","unplanned":true,"offset":`+next[1]+`}`))
	})
	turn := ask(t, a, "sort by topic").wantStop(t, trace.Finished, "")
	if f.rows() != files || len(turn.of(trace.Retry)) > 0 {
		t.Errorf("%d of %d files were reached, with %d retries", f.rows(), files, len(turn.of(trace.Retry)))
	}
}

// destinations maps each planned file to its folder, or to "" for the trash.
func (f *folder) destinations() map[string]string {
	rows, _ := f.plan.Rows()
	found := map[string]string{}
	for _, row := range rows {
		found[string(row.Path())] = string(row.To)
	}
	return found
}

func TestOneCallIsEnough(t *testing.T) {
	dir, year := filepath.Join(t.TempDir(), "Downloads"), time.Now().Year()
	for name, file := range map[string]struct {
		size  int64
		years int
	}{
		"old.mkv": {2e9, 4}, "old.zip": {3e9, 5}, "old.ISO": {2e9, 4}, "new.mkv": {2e9, 1}, "small.mkv": {1e6, 4}, "a.jpg": {1e6, 4}, "b.HEIC": {1e6, 1},
	} {
		writeFiles(t, dir, name)
		path, when := filepath.Join(dir, name), time.Date(year-file.years, time.June, 1, 0, 0, 0, 0, time.UTC)
		if err := cmp.Or(os.Truncate(path, file.size), os.Chtimes(path, when, when)); err != nil {
			t.Fatal(err)
		}
	}
	for request, c := range map[string]struct {
		call llmtest.Answer
		want map[string]string
	}{
		"bin everything over 1 GB and older than 2 years except ISOs": {
			llmtest.Calls("delete_files", `{"reason":"big and old","larger_than":"1GB","older_than":"2y","except":["*.iso"]}`),
			map[string]string{"old.mkv": "", "old.zip": ""},
		},
		"photos by year": {
			llmtest.Calls("move_files", `{"reason":"by year","kind":"images","folder":"Photos/{year}"}`),
			map[string]string{"a.jpg": fmt.Sprint("Photos/", year-4), "b.HEIC": fmt.Sprint("Photos/", year-1)},
		},
	} {
		f := openFolder(t, dir)
		a, _ := f.scripted(Options{}, c.call, finish)
		ask(t, a, request).wantStop(t, trace.Finished, "")
		if !maps.Equal(f.destinations(), c.want) {
			t.Errorf("%s: got %v, want %v", request, f.destinations(), c.want)
		}
	}
}
