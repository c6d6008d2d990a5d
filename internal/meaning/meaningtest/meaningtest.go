// Package meaningtest is a server of the OpenAI embeddings protocol, on loopback, for tests.
package meaningtest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"interlock/internal/meaning"
)

// Server answers for any model, at /v1/embeddings.
type Server struct {
	// URL is what --embed-url takes.
	URL string

	embed func(text string) []float32

	mu        sync.Mutex
	asked     []string
	requests  int
	intercept Interceptor
}

// Interceptor sees each request first, and reports whether it has answered it.
type Interceptor func(w http.ResponseWriter, r *http.Request, texts []string) (answered bool)

// New starts a server that lasts as long as the test. embed is called for one text at a time.
func New(t testing.TB, embed func(text string) []float32) *Server {
	s := &Server{embed: embed}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/embeddings", s.answer)
	listening := httptest.NewServer(routes)
	t.Cleanup(listening.Close)
	s.URL = listening.URL + "/v1"
	return s
}

// For is what meaning.New takes, to have a model from this server.
func (s *Server) For(model string) meaning.Server { return meaning.Server{URL: s.URL, Model: model} }

// Asked returns the texts that have been given vectors since the last call, in order.
func (s *Server) Asked() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	asked := s.asked
	s.asked = nil
	return asked
}

// Requests counts all requests so far, refused ones too.
func (s *Server) Requests() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

// Intercept replaces what Away, Refuse or an earlier call has set.
func (s *Server) Intercept(intercept Interceptor) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = intercept
}

// Away makes the server hang up on every request, until Back.
func (s *Server) Away() {
	s.Intercept(func(http.ResponseWriter, *http.Request, []string) bool { panic(http.ErrAbortHandler) })
}

// Refuse makes it answer with a status, such as 429, and a Retry-After unless that is "", until Back.
func (s *Server) Refuse(status int, retryAfter string) {
	s.Intercept(func(w http.ResponseWriter, _ *http.Request, _ []string) bool {
		if retryAfter != "" {
			w.Header().Set("Retry-After", retryAfter)
		}
		w.WriteHeader(status)
		return true
	})
}

// Back makes it answer again.
func (s *Server) Back() { s.Intercept(nil) }

func (s *Server) answer(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests++
	var request struct {
		Model string
		Input []string
	}
	if json.NewDecoder(r.Body).Decode(&request) != nil || request.Model == "" || len(request.Input) == 0 || slices.Contains(request.Input, "") {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	if s.intercept != nil && s.intercept(w, r, request.Input) {
		return
	}
	s.asked = append(s.asked, request.Input...)
	var data []map[string]any
	// Only the index says which text a vector is for.
	for i, text := range slices.Backward(request.Input) {
		data = append(data, map[string]any{"object": "embedding", "index": i, "embedding": s.embed(text)})
	}
	_ = json.NewEncoder(w).Encode(map[string]any{"object": "list", "model": request.Model, "data": data}) // the client will complain
}
