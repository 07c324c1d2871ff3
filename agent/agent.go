// Package agent runs a model against the tools, one bounded turn at a time, and reports each step as an event.
// It can only propose: nothing that it reaches changes the disk.
package agent

import (
	"context"
	"sync"
	"time"

	"neaten/agent/internal/conversation"
	"neaten/agent/internal/llm"
	"neaten/agent/internal/planner"
	"neaten/sandbox/hint"
	"neaten/tools"
	"neaten/trace"
)

// Agent is a chat with one model about one folder. Its methods may be called from any goroutine.
type Agent struct {
	kit  *tools.Kit
	opts Options
	// firstRetryWait is the pause before the first retry.
	firstRetryWait time.Duration

	mu     sync.Mutex
	chat   *chat
	ledger *ledger
	// idle is closed when the latest turn has ended.
	idle chan struct{}
}

// chat is one conversation. Only the running turn touches it, except for client and offer, which Agent.mu guards.
type chat struct {
	// client is nil for the built-in planner.
	client *llm.Client
	// planner is the built-in planner's work on the last request, for as long as it can be resumed.
	planner *plannerRun
	// builtin remembers what its earlier requests were about, and offer is what its last answer offered.
	builtin *planner.Planner
	offer   Offer
	// candidates are the addresses where the server may be, until one has answered.
	candidates []llm.Client
	history    conversation.History
	window     window
	// request and stopped are the last turn's, so that an empty request can go on with it.
	request string
	stopped trace.Reason
}

// Info describes the model in use and its budgets.
type Info struct {
	// Model is empty until a server that chooses its own has been asked, in the first turn.
	// Host is where requests end up, which for one of Ollama's cloud models is not the server that neaten speaks to.
	Provider, Model, Host string
	// Remote says that requests leave this machine, or may. Unsure says that the server has not shown whether they do.
	Builtin, Remote, Unsure bool
	MaxTokens               int
	// MaxCost is zero when there is no such budget.
	MaxCost float64
	// BudgetUsed is the share of the tighter budget that this chat has spent, from 0 to 1.
	BudgetUsed float64
}

// Destination tells the person where requests go. It follows "sent to".
func (i Info) Destination() string {
	if i.Unsure {
		return i.Host + " and perhaps on to Ollama's cloud"
	}
	return i.Host
}

// New checks the options and returns at once, without using the network. Its errors match ErrOptions.
func New(_ context.Context, kit *tools.Kit, opts Options) (*Agent, error) {
	opts = opts.withDefaults()
	if err := opts.check(); err != nil {
		return nil, hint.Mark(err, ErrOptions)
	}
	chat, err := opts.newChat(opts.Provider, opts.Model)
	if err != nil {
		return nil, hint.Mark(err, ErrOptions)
	}
	return newAgent(kit, opts, chat), nil
}

func newAgent(kit *tools.Kit, opts Options, chat *chat) *Agent {
	idle := make(chan struct{})
	close(idle)
	return &Agent{
		kit: kit, opts: opts, firstRetryWait: 500 * time.Millisecond,
		chat: chat, ledger: &ledger{}, idle: idle,
	}
}

// WithTools returns a new agent for other tools, with the same model and what Inspect has found out about it.
func (a *Agent) WithTools(kit *tools.Kit) *Agent {
	a.mu.Lock()
	defer a.mu.Unlock()
	return newAgent(kit, a.opts, a.freshChat())
}

// Turn works on a request in its own goroutine, after any turn that is still running. The last event is
// trace.Stop, and then the channel is closed; the caller must read until then, also after cancelling ctx.
// An empty request goes on with a turn that stopped early.
//
// Text events are a draft: a ModelResponse has the step's final text, and voids the draft if it has an Error.
func (a *Agent) Turn(ctx context.Context, request string) <-chan trace.Event {
	events, ended := make(chan trace.Event, 64), make(chan struct{})
	a.mu.Lock()
	defer a.mu.Unlock()
	t := &turn{agent: a, chat: a.chat, ledger: a.ledger, events: events}
	previous := a.idle
	a.idle = ended
	go func() {
		<-previous
		stop := t.run(ctx, request)
		close(ended) // before Stop, so that whoever reads it finds the agent idle
		t.emit(stop)
		close(events)
	}()
	return events
}

// Info returns the model in use, and how much of the budget is spent.
func (a *Agent) Info() Info {
	a.mu.Lock()
	defer a.mu.Unlock()
	info := describe(a.chat.client)
	info.MaxTokens, info.MaxCost, info.BudgetUsed = a.opts.MaxTokens, a.opts.MaxCost, min(a.ledger.share(a.opts), 1)
	return info
}

func describe(client *llm.Client) Info {
	if client == nil {
		return Info{Provider: builtinName, Model: builtinName, Builtin: true}
	}
	host := client.Destination()
	return Info{
		Provider: client.Provider.Name, Model: client.Model, Host: host,
		Remote: client.Remote(), Unsure: client.Relay.Unsure && host == client.Host(),
	}
}

// Usage returns what this chat has spent.
func (a *Agent) Usage() trace.Usage {
	a.mu.Lock()
	defer a.mu.Unlock()
	_, known := a.pricing(a.chat.client)
	return a.ledger.total(known)
}

func (a *Agent) pricing(client *llm.Client) (price pricing, known bool) {
	if client == nil {
		return pricing{}, true
	}
	return a.opts.price(*client)
}

// Reset starts a fresh chat and budget with the same model. A turn that is running ends in the old chat.
func (a *Agent) Reset() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.chat, a.ledger = a.freshChat(), &ledger{}
}

// freshChat returns an empty chat with the model in use. The caller holds the lock.
func (a *Agent) freshChat() *chat {
	client := a.chat.client
	if client == nil {
		return &chat{}
	}
	fresh, err := a.opts.newChat(client.Provider.Name, client.Model)
	if err != nil { // the same choice passed these checks before; should the key have gone since, the old client stays
		return &chat{client: client, candidates: []llm.Client{*client}}
	}
	fresh.client.Relay = client.Relay
	return fresh
}

// Switch starts a new conversation with another model, and keeps the spend. An empty model means the provider's
// default. It uses no network, and after an error nothing has changed.
func (a *Agent) Switch(_ context.Context, provider, model string) error {
	provider = ProviderName(provider)
	if model == "" && provider == a.opts.Provider {
		model = a.opts.Model
	}
	chat, err := a.opts.newChat(provider, model)
	if err != nil {
		return hint.Mark(err, ErrOptions)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.isIdle() {
		return hint.New("the agent is still working", "press esc to stop it, then switch")
	}
	a.chat = chat
	return nil
}

// isIdle reports whether every turn has ended. The caller holds the lock.
func (a *Agent) isIdle() bool {
	select {
	case <-a.idle:
		return true
	default:
		return false
	}
}
