package chatpane

import (
	"cmp"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"neaten/agent"
	"neaten/ui/internal/core/session"
	"neaten/ui/internal/format"
	"neaten/ui/internal/screen"
	"neaten/ui/internal/screen/dialog"
	"neaten/ui/internal/screen/theme"
)

const chatHelp = "Say what you want in plain words, such as *delete installers* or *group photos by year*. " +
	"That only adds rows to the plan. No file changes until you approve and apply them.\n\n" +
	"- `/model` chooses another model\n" +
	"- `/new` starts a fresh chat and budget, and keeps the plan\n" +
	"- `/cost` says what has been spent\n" +
	"- `/quit` leaves neaten\n" +
	"- `esc` stops the agent, or goes to the plan\n" +
	"- `↑` `↓` scroll, and `ctrl+p` brings back an earlier request\n\n" +
	"In the plan, `?` lists every key."

const howToApply = "Nothing is applied from the chat. Press `esc` to go to the plan. There, `y` approves a row or a group, " +
	"`a` approves all the safe rows, and `x` applies what you have approved."

func (m *Model) command(words []string) tea.Msg {
	switch name, status := strings.ToLower(words[0]), m.frame.Status; {
	case name == "/help" || name == "/?":
		m.log.add(guide, chatHelp)
	case name == "/quit" || name == "/exit":
		return screen.Quit{}
	case name == "/cost":
		m.log.add(note, costs(status))
	case name != "/new" && name != "/model":
		m.log.add(failure, words[0]+" is not a command. The commands are /model, /new, /cost, /help and /quit.")
	case !status.Loaded() || status.Turn != session.NoTurn:
		m.log.add(warning, name+" must wait until the scan and the agent have finished. Press esc to stop the agent.")
	case name == "/new":
		return session.NewChat{}
	case len(words) > 1:
		return session.SwitchModel{Provider: words[1], Model: strings.Join(words[2:], " ")}
	default:
		return session.ListModels{}
	}
	return nil
}

func costs(status session.Status) string {
	budget := format.Count(status.Model.MaxTokens, "token")
	if status.Model.MaxCost > 0 {
		budget += fmt.Sprintf(" or $%.4g", status.Model.MaxCost)
	}
	text := fmt.Sprintf("This chat: %s. That is %.0f%% of its budget of %s.", format.Usage(status.Usage), status.Model.BudgetUsed*100, budget)
	if status.TotalUsage.Calls > status.Usage.Calls {
		text += " With the chats before it: " + format.Usage(status.TotalUsage) + "."
	}
	return text
}

// disclose says what a model will be sent, and where.
func (m *Model) disclose(model agent.Info) {
	m.toldRemote = model.Remote
	switch {
	case model.Remote:
		m.log.add(warning, "Your requests, and the names, sizes and dates of files in this folder, will be sent to "+
			model.Destination()+" ("+model.Provider+"). Contents, sensitive names and the folder's own path are never sent.")
	case !model.Builtin:
		m.log.add(note, "Requests go to "+cmp.Or(model.Host, model.Provider)+", on this machine.")
	}
}

func modelMenu(t *theme.Theme, models []agent.Choice) *dialog.Menu {
	choices, current := make([]dialog.Choice, len(models)), 0
	for i, model := range models {
		what, where := format.Safe(model.Model), "on this machine"
		if model.Provider == "builtin" {
			what = t.Dim.Render("planner, not a language model")
		}
		if model.Remote {
			where = "sends names to " + format.Safe(model.Destination())
		}
		if model.Current {
			current, where = i, format.Dotted("in use", where)
		}
		choices[i] = dialog.Choice{Label: t.Strong.Render(format.Safe(model.Provider)) + " " + what, Remark: where,
			Reply: session.SwitchModel{Provider: model.Provider, Model: model.Model}}
	}
	const intro = "These are the providers that you have set a key for, and the local servers that are running. For another model, type /model PROVIDER NAME."
	return dialog.NewMenu("Model", intro, "switch", choices, current)
}
