// Package tools is what a model may call. A tool reads a snapshot and proposes rows; none can approve a row or
// change the disk.
package tools

import (
	"cmp"
	"context"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/hint"
	"neaten/sandbox/plan"
	"neaten/tools/internal/redact"
	"neaten/tools/internal/rules"
	"neaten/tools/internal/schema"
)

// Bounds on a result's text, in bytes.
const (
	defaultLimit  = 2400
	minLimit      = 400
	maxNamesLimit = 12_000
)

// Kit is the tools, bound to one plan. It is safe for concurrent use.
type Kit struct {
	tools []tool
	views views
	calls rules.Calls
	known knownToModel
}

type tool struct {
	Spec
	run func(context.Context, request, string) Result
}

// New binds the tools to a plan.
func New(proposer plan.Proposer, opts Options) *Kit {
	return &Kit{views: views{plan: proposer, opts: opts, mask: redact.NewMask()}, tools: []tool{
		readOnly(listDirectory()), readOnly(analyzeDirectory()), readOnly(findOldFiles()), readOnly(suggestDeletions()),
		moveFiles(), sortByMeaning(), deleteFiles(), readOnly(reviewPlan()), withdrawRows(), finish(),
	}}
}

// define makes a tool whose schema comes from A, and whose arguments are checked against it.
func define[A any](name, description string, run func(request, A) (Result, error)) tool {
	return defineWaiting(name, description, func(_ context.Context, r request, args A) (Result, error) { return run(r, args) })
}

// defineWaiting is define for a tool that waits for something, and so can be cancelled.
func defineWaiting[A any](name, description string, run func(context.Context, request, A) (Result, error)) tool {
	arguments := schema.For[A]()
	return tool{
		Spec: Spec{Name: name, Description: description, Schema: arguments.JSON()},
		run: func(ctx context.Context, r request, raw string) Result {
			args, err := arguments.Decode(raw)
			if err != nil {
				return failure(err)
			}
			result, err := run(ctx, r, args)
			if err != nil {
				return failure(err)
			}
			return result
		},
	}
}

func readOnly(t tool) tool {
	t.ReadOnly = true
	return t
}

func failure(err error) Result {
	return Result{Text: "error: " + err.Error(), Failed: true, Facts: Facts{Error: err.Error(), Err: err}}
}

// Specs describes the tools.
func (k *Kit) Specs() []Spec {
	specs := make([]Spec, len(k.tools))
	for i, t := range k.tools {
		specs[i] = t.Spec
	}
	return specs
}

// Call runs a tool.
func (k *Kit) Call(ctx context.Context, call Call) Result {
	r := request{
		view: k.views.current(), latest: k.views.current, calls: &k.calls, known: &k.known, model: call.Model,
		limit: max(cmp.Or(call.Limit, defaultLimit), minLimit), sight: sandbox.Masked,
	}
	r.namesLimit = max(min(cmp.Or(call.NamesLimit, call.Limit, maxNamesLimit), maxNamesLimit), r.limit)
	dispatch := k.dispatch
	if call.Local {
		r.sight, dispatch = sandbox.Whole, k.dispatchLocal
	}
	result := dispatch(ctx, r, call)
	result.Text = sandbox.Shorten(strings.TrimSpace(r.names.WithoutPaths(result.Text)), max(result.limit, r.limit))
	if !call.Local {
		result.Facts = Facts{}
	}
	return result
}

func (k *Kit) dispatch(ctx context.Context, r request, call Call) Result {
	if err := ctx.Err(); err != nil {
		return failure(err)
	}
	var names []string
	for _, t := range k.tools {
		if t.Name == call.Name {
			return t.run(ctx, r, call.Args)
		}
		names = append(names, t.Name)
	}
	return failure(hint.Errorf("the tools are "+strings.Join(names, ", "), "there is no tool %.40q", call.Name))
}

// Revision grows whenever the plan, the snapshot or the rules change: until then, a call would give the same result again.
func (k *Kit) Revision() int {
	v := k.views.current()
	return v.number + v.plan.Revision()
}

// Scrub makes a person's own words fit to send: it takes out absolute paths and the user name, and puts
// an id and a class in place of the name of a sensitive file.
func (k *Kit) Scrub(text string) string { return k.views.current().names.Scrub(text) }

// Survey says where the root's space is.
func (k *Kit) Survey() Survey {
	v := k.views.current()
	s := exportSurvey(v.surveys.Of(v.snapshot.Top()))
	s.Deep = k.AtStake()
	return s
}
