package llmtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
)

// describe answers what servers say about themselves.
func (s *Server) describe(r *http.Request) *Raw {
	config := s.config
	switch at := config.Dialect + r.URL.Path; {
	case r.URL.Path == "/v1/models":
		return s.list("data", s.compatibleEntry)
	case r.URL.Path == "/api/tags" && config.Tags != nil:
		return config.Tags
	case at == "ollama/api/tags":
		return s.list("models", s.ollamaEntry)
	case at == "ollama/api/generate":
		return s.load(r)
	case at == "ollama/api/ps" && !s.hasLoaded():
		return &Raw{Body: `{"models":[]}`}
	case at == "ollama/api/ps":
		return s.list("models", func(name string) object { return object{"name": name, "context_length": config.Context} })
	case at == "lmstudio/api/v0/models":
		return s.list("data", func(name string) object {
			return object{"id": name, "max_context_length": 131072, "loaded_context_length": config.Context}
		})
	case at == "lmstudio/api/v1/models":
		return s.list("models", s.lmStudioEntry)
	case at == "llamacpp/props" && config.Router && !slices.Contains(config.Models, r.URL.Query().Get("model")):
		return jsonBody(object{"role": "router", "default_generation_settings": object{"n_ctx": 0}})
	case at == "llamacpp/props":
		return jsonBody(object{"default_generation_settings": object{"n_ctx": config.Context}})
	case config.Dialect == "lmstudio":
		return jsonBody(object{"error": "Unexpected endpoint or method."})
	}
	return &Raw{Status: http.StatusNotFound, Body: "404 page not found"}
}

func (s *Server) list(key string, entry func(name string) object) *Raw {
	entries := []object{}
	for _, name := range s.config.Models {
		entries = append(entries, entry(name))
	}
	return jsonBody(object{key: entries})
}

func (s *Server) compatibleEntry(name string) object {
	if s.config.Dialect == "vllm" {
		return object{"id": name, "owned_by": "vllm", "max_model_len": s.config.Context}
	}
	owners := map[string]string{"ollama": "library", "llamacpp": "llamacpp", "lmstudio": "organization_owner"}
	entry := object{"id": name, "owned_by": cmp.Or(owners[s.config.Dialect], "system")}
	if s.config.Dialect == "llamacpp" {
		entry["meta"] = object{"n_params": s.config.Billions * 1e9}
	}
	return entry
}

func (s *Server) ollamaEntry(name string) object {
	entry := object{"name": name, "digest": "5eed", "capabilities": []string{"completion", "tools"}}
	entry["details"] = object{"parameter_size": fmt.Sprintf("%.1fB", s.config.Billions)}
	switch {
	case slices.Contains(s.config.Cloud, name):
		entry["remote_model"], entry["remote_host"] = "big", "https://ollama.com:443"
	case slices.Contains(s.config.Embedding, name):
		entry["capabilities"] = []string{"embedding"}
	case slices.Contains(s.config.NoTools, name):
		entry["capabilities"] = []string{"completion"}
	}
	return entry
}

func (s *Server) lmStudioEntry(name string) object {
	if slices.Contains(s.config.Embedding, name) {
		return object{"key": name, "type": "embedding"}
	}
	return object{"key": name, "type": "llm", "capabilities": object{"trained_for_tool_use": !slices.Contains(s.config.NoTools, name)}}
}

// load takes a request that names a model and holds nothing else.
func (s *Server) load(r *http.Request) *Raw {
	var fields map[string]string
	if err := json.NewDecoder(r.Body).Decode(&fields); err != nil || len(fields) != 1 || fields["model"] == "" {
		s.t.Errorf("a request to load a model holds %q (%v)", fields, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.loaded = true
	return jsonBody(object{"done": true, "done_reason": "load"})
}

func (s *Server) hasLoaded() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.loaded || len(s.requests) > 0
}

func jsonBody(value object) *Raw {
	data, _ := json.Marshal(value) // maps of strings and numbers
	return &Raw{Body: string(data)}
}
