package tools

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/plan"
	"neaten/tools/internal/choice"
	"neaten/tools/internal/family"
	"neaten/tools/internal/meaning"
	"neaten/tools/internal/page"
	"neaten/tools/internal/survey"
)

// maxUselessReplies is how many replies in a row may hold no usable answer.
const maxUselessReplies = 3

// The reasons for which sort_by_meaning leaves an item alone.
const (
	leftUnsure     = "no folder fits"
	leftUnanswered = "no usable answer"
	leftUnasked    = "not asked yet"
	leftPlanned    = "has a row or a rule already"
	leftHeld       = "cannot be moved"
)

type sortArguments struct {
	Folders []string `json:"folders"`
	Guide   string   `json:"guide,omitempty"`
	sandbox.Selector
}

func sortByMeaning() tool {
	t := defineWaiting("sort_by_meaning",
		"Reads each selected name (default: all), and proposes the best of folders. guide: what belongs where. "+
			"Call it once to sort by topic or subject. Never moves unsure or hidden names.",
		func(ctx context.Context, r request, args sortArguments) (Result, error) {
			return r.sortByMeaning(ctx, args)
		})
	t.NeedsModel = true
	return t
}

// sorting is one call of sort_by_meaning.
type sorting struct {
	request
	sorter       *meaning.Sorter
	destinations []sandbox.Destination
	rows         *batch
	// waiting has the families that are yet to be asked about, and again those that are waiting for the second time.
	waiting []*family.Family
	again   map[*family.Family]bool
	// left counts the items that get no row, by reason, and hidden those whose names may not be sent, by class.
	left, hidden survey.Tally
}

func (r request) sortByMeaning(ctx context.Context, args sortArguments) (Result, error) {
	if r.model == nil {
		return Result{}, hint.New("sorting by meaning needs a language model", "use move_files")
	}
	folder, chosen, err := r.choose(args.Selector)
	if err != nil {
		return Result{}, err
	}
	s := &sorting{request: r, rows: r.batch(), again: map[*family.Family]bool{}, left: survey.Tally{}, hidden: survey.Tally{}}
	if err := s.readFolders(args); err != nil {
		return Result{}, err
	}
	s.waiting = family.Gather(s.sortable(chosen), args.Folders...)
	err = s.askAll(ctx)
	return s.result(folder, chosen, err), nil
}

func (s *sorting) readFolders(args sortArguments) (err error) {
	var labels []string
	for _, text := range args.Folders {
		target, err := s.parseTarget(text)
		if err != nil {
			return err
		}
		if target.ByKind {
			return hint.New(`"auto" is no folder`, `name each folder, and use move_files with "auto" for what is left`)
		}
		s.names.Allow(text)
		s.destinations, labels = append(s.destinations, target.Destination), append(labels, s.label(text))
	}
	s.sorter, err = meaning.New(labels, args.Guide)
	return err
}

// label is a folder as the model wrote it, with a name for an id, and without the templates, which the answer must not fill in.
func (r request) label(folder string) string {
	names := strings.Split(strings.Join(strings.Fields(folder), " "), "/")
	if item, isID := r.snapshot.ItemMeant(names[0], r.sight); isID {
		names[0] = strings.Trim(r.names.Folder(item.Path), `"`)
	}
	if fixed := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.Contains(name, "{") }); len(fixed) > 0 {
		names = fixed
	}
	return strings.Join(names, "/")
}

// sortable yields the chosen items whose names are worth sending, and counts the others.
func (s *sorting) sortable(chosen *choice.Choice) iter.Seq[*sandbox.Item] {
	return func(yield func(*sandbox.Item) bool) {
		for item := range chosen.Items() {
			switch {
			case item.IsHeld():
				s.left.Add(leftHeld, item.Bytes)
			case s.isSpokenFor(item):
				s.left.Add(leftPlanned, item.Bytes)
			case item.Named.Sensitive():
				s.hidden.Add(item.Named.String(), item.Bytes)
			case !yield(item):
				return
			}
		}
	}
}

// askAll proposes rows after each reply, so that they stay if it is stopped.
func (s *sorting) askAll(ctx context.Context) error {
	total, replies, useless := len(s.waiting), 0, 0
	for ; len(s.waiting) > 0 && useless < maxUselessReplies; replies++ {
		s.model.Progress(fmt.Sprintf("sorted %s of %s", humanize.Comma(int64(total-len(s.waiting))), sandbox.FormatCount(total, "name")))
		question, names := s.sorter.Question(len(s.waiting), func(i int) string { return s.names.Quote(s.waiting[i].Example.Name()) })
		answer, err := s.model.Ask(ctx, Question{Instructions: meaning.Instructions(), Example: meaning.Example, ExampleAnswer: meaning.ExampleAnswer, Text: question})
		if err != nil {
			return err
		}
		choices := s.sorter.Read(names, answer.Text, answer.Cut)
		s.settle(choices)
		useless++
		if slices.ContainsFunc(choices, func(c meaning.Choice) bool { return c != meaning.Unanswered }) {
			useless = 0
		}
	}
	if useless > 0 && (useless == replies || len(s.waiting) > 0) {
		return hint.New("the replies held no usable answer", `list with view "names", and use move_files`)
	}
	return nil
}

// settle takes the choices for the first families that wait. One that got no answer is asked about once more.
func (s *sorting) settle(choices []meaning.Choice) {
	// The person may have applied or decided rows while the model was answering.
	s.view = s.latest()
	s.rows.view = s.view
	asked := s.waiting[:len(choices)]
	s.waiting = s.waiting[len(choices):]
	for i, f := range asked {
		switch c := choices[i]; {
		case c == meaning.Unanswered && !s.again[f]:
			s.waiting, s.again[f] = append(s.waiting, f), true
		case c == meaning.Unanswered:
			s.leave(f, leftUnanswered)
		case c == meaning.Unsure:
			s.leave(f, leftUnsure)
		default:
			s.propose(f, s.destinations[c])
		}
	}
	s.rows.flush()
}

func (s *sorting) leave(f *family.Family, why string) {
	for item := range s.itemsAt(f.Members) {
		s.left.Add(why, item.Bytes)
	}
}

func (s *sorting) propose(f *family.Family, to sandbox.Destination) {
	for item := range s.itemsAt(f.Members) {
		if s.isSpokenFor(item) {
			s.left.Add(leftPlanned, item.Bytes)
		} else if move, err := s.moveByMeaning(to, item, item.Path == f.Example); err != nil {
			s.rows.refuse(item, err)
		} else {
			s.rows.ask(move)
		}
	}
}

// moveByMeaning is safe only if a tidy would move the item to the same folder: a name is thin evidence, and it may
// have been written to mislead a model.
func (r request) moveByMeaning(to sandbox.Destination, item *sandbox.Item, nameWasRead bool) (plan.Proposal, error) {
	reason := "a model chose the folder by its name"
	if !nameWasRead {
		reason = "a model chose the folder by a name like its own"
	}
	move, err := r.moveTo(to, item, r.reasonOf(reason))
	if usual, stays := r.advisor.MoveAsUsual(item); stays != nil || usual.Confidence != plan.Safe || usual.Place() != move.Place() {
		move.Confidence = plan.Check
	}
	return move, err
}

// result has failed if stopped, the error that ended the asking, is not nil.
func (s *sorting) result(folder sandbox.Folder, chosen *choice.Choice, stopped error) Result {
	for _, f := range s.waiting {
		s.leave(f, leftUnasked)
	}
	p := page.New(s.limit)
	if stopped != nil {
		p.Line("error: stopped early: " + stopped.Error())
	}
	p.Line(fmt.Sprintf("added %d pending rows", len(s.rows.added)))
	p.Shares("left alone", 35, s.left.BiggestFirst())
	p.Shares("hidden names were not read; move_files can select them by kind", 40, s.hidden.BiggestFirst())
	result := s.conclude(p, s.rows, folder, chosen)
	result.Failed = stopped != nil
	return result
}
