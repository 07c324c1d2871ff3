package conversation

import (
	"fmt"
	"slices"
	"strings"

	"neaten/sandbox"
)

const (
	// wholeResults is how many of the latest results are not shortened.
	wholeResults = 2
	// maxOldResultBytes is how much a shortened result keeps.
	maxOldResultBytes = 800
	// minSavingBytes is the smallest saving for which old results are shortened while there is still room:
	// a change costs the provider's cache everything after it.
	minSavingBytes = 2000
	// minResultBytes is where cutting the latest results stops.
	minResultBytes = 100

	cutMark = "\n[shortened]"
	// namesCutMark keeps a model from paging on past names that it can no longer see.
	namesCutMark = "\n[names were cut; list with unplanned for them]"
)

// Fit compresses the conversation towards room tokens, and says what it did, or "" for nothing. It shortens old
// results but for the names that have no row yet, then drops old turns, then cuts those names, then drops the current
// turn's old exchanges, and last cuts the latest results. The current request always stays, so the conversation may
// still be over.
func (h *History) Fit(room int) string {
	var did []string
	report := func(count int, what string) {
		if count > 0 {
			did = append(did, fmt.Sprintf("%s: %d", what, count))
		}
	}
	old := h.oldResults()
	if briefs, saving := briefsOf(old); saving >= minSavingBytes || h.Tokens() > room {
		report(replace(old, briefs), "old results shortened")
	}
	if h.Tokens() > room {
		// Going well below the limit lets the next few requests share a prefix.
		target := room * 3 / 4
		report(h.dropTurns(target), "old turns dropped")
		report(h.cutOldNames(target), "old lists of names cut")
		report(h.dropExchanges(target, wholeResults)+h.dropExchanges(room, 1), "old exchanges dropped")
		report(h.cutLatest(room), "latest results cut")
		report(h.dropExchanges(room, 0), "oversized exchanges dropped")
	}
	return strings.Join(did, ", ")
}

// oldResults leaves out the latest results, and any that the model has not read yet.
func (h *History) oldResults() []*result {
	keep := wholeResults
	if exchanges := h.current().exchanges; len(exchanges) > 0 {
		keep = max(keep, len(exchanges[len(exchanges)-1].results))
	}
	all := h.results()
	return all[:max(len(all)-keep, 0)]
}

// briefsOf returns what each old result is to keep while there is room, and the bytes that this saves.
func briefsOf(results []*result) (briefs []string, saving int) {
	for _, r := range results {
		brief := r.cutTo(maxOldResultBytes)
		if r.outstanding != nil {
			brief = r.outstanding()
		}
		briefs, saving = append(briefs, brief), saving+max(len(r.Text)-len(brief), 0)
	}
	return briefs, saving
}

// replace gives each result its text where that is shorter, and returns how many it changed.
func replace(results []*result, texts []string) (changed int) {
	for i, r := range results {
		if len(texts[i]) < len(r.Text) {
			r.Text, r.shortened = texts[i], true
			changed++
		}
	}
	return changed
}

// shorten cuts each result to a limit, and returns how many it changed.
func shorten(results []*result, limit int) int {
	texts := make([]string, len(results))
	for i, r := range results {
		texts[i] = r.cutTo(limit)
	}
	return replace(results, texts)
}

// cutTo keeps a result's head, where a tool puts its totals, and the line that says how to get the next page.
func (r *result) cutTo(limit int) string {
	if len(r.Text) <= limit {
		return r.Text
	}
	tail := cutMark
	if r.outstanding != nil {
		tail = namesCutMark
	}
	if r.next != "" {
		tail += "\n" + r.next
	}
	head := sandbox.CutText(r.Text, max(limit-len(tail), 0))
	if end := strings.LastIndexByte(head, '\n'); end > len(head)/2 {
		head = head[:end]
	}
	return head + tail
}

// cutOldNames cuts the oldest lists first, and no more of them than it must.
func (h *History) cutOldNames(room int) (cut int) {
	for _, r := range h.oldResults() {
		if h.Tokens() > room {
			cut += shorten([]*result{r}, maxOldResultBytes)
		}
	}
	return cut
}

func (h *History) dropTurns(room int) int {
	dropped := 0
	for ; len(h.turns) > 1 && h.Tokens() > room; dropped++ {
		h.turns = slices.Delete(h.turns, 0, 1)
	}
	return dropped
}

// dropExchanges drops the current turn's oldest exchanges, but not its last keep.
func (h *History) dropExchanges(room, keep int) int {
	t, dropped := h.current(), 0
	for ; len(t.exchanges) > keep && h.Tokens() > room; dropped++ {
		if dropped == 0 && h.Progress != nil {
			t.progress = h.Progress()
		}
		t.remember(t.exchanges[0])
		t.exchanges = slices.Delete(t.exchanges, 0, 1)
	}
	return dropped
}

func (h *History) cutLatest(room int) int {
	cut := 0
	for limit := 4 * maxOldResultBytes; limit >= minResultBytes && h.Tokens() > room; limit = limit * 3 / 4 {
		cut = max(cut, shorten(h.results(), limit))
	}
	return cut
}

// remember notes what the reminder must say of an exchange that is dropped.
func (t *turn) remember(dropped *exchange) {
	for i, call := range dropped.reply.Calls {
		t.droppedTools = append(t.droppedTools, call.Name)
		if r := dropped.results[i]; r.outstanding != nil {
			t.nextPage = r.next
		}
	}
}

// reminder keeps a model that has lost its early steps from starting over.
func (t *turn) reminder() string {
	const maxNames = 12
	var names []string
	for _, name := range t.droppedTools {
		if len(names) < maxNames && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	text := fmt.Sprintf("Already called, no longer shown: %s. Any rows that they added are in the plan.", strings.Join(names, ", "))
	if t.nextPage != "" {
		text += " The last list among them ended with " + t.nextPage + "."
	}
	return text + "\n" + t.progress
}
