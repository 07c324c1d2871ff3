// Package settings reads what a person chose in flags, NEATEN_* variables, config.toml and rules.toml, and turns it
// into the option structs of the other packages.
package settings

import (
	"errors"

	"neaten/agent"
	"neaten/sandbox"
	"neaten/tools"
)

// ErrFlag matches the error for a flag's bad value, which is bad usage.
var ErrFlag = errors.New("bad flag value")

// Settings are the choices in force. A zero field of an option struct means its package's default.
type Settings struct {
	Places  Places
	Sandbox sandbox.Options
	Tools   tools.Options
	Agent   agent.Options
	// Theme is "auto", "dark" or "light".
	Theme string
	ASCII bool
	// Folder is the one to tidy when none is named.
	Folder string
}

// Value is one setting in force, for `neaten config`.
type Value struct {
	Key    string `json:"key"`
	Value  string `json:"value"`
	Source string `json:"source"`
}

// Defaults are the settings of a person who has chosen nothing.
func Defaults(places Places) Settings {
	return Settings{Places: places, Sandbox: sandbox.Options{Exclude: places.own()}, Theme: "auto", Folder: places.Downloads}
}

// Load reads the settings.
func Load(_ map[string]string) (Settings, error) { return Defaults(Locate()), nil }

// Values lists every setting.
func (s Settings) Values() []Value { return nil }

// Init writes the template.
func Init(p Places) (path string, err error) { return p.ConfigFile(), errors.ErrUnsupported }

// AddRule appends a rule to rules.toml.
func AddRule(Places, tools.Rule) error { return errors.ErrUnsupported }

// Describe puts a rule in one line.
func Describe(r tools.Rule) string { return r.Name }
