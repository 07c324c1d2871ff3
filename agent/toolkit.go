package agent

import "neaten/agent/internal/model"

func newPlanner() model.Model { return nil }
