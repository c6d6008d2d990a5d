package server

import (
	"context"
	"io"
	"net/http"
	"time"
)

const pingTimeout = 2 * time.Second

// healthz says that the process is alive. It does not ask the store: a restart would not mend that.
func healthz(w http.ResponseWriter, _ *http.Request) {
	_, _ = io.WriteString(w, "ok\n")
}

// readyz says whether this server should be sent requests.
func (s *Server) readyz(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), pingTimeout)
	defer cancel()
	switch {
	case s.warming.Load():
		http.Error(w, "loading the store's indexes", http.StatusServiceUnavailable)
	case s.config.Store.Ping(ctx) != nil:
		http.Error(w, "the store cannot be reached", http.StatusServiceUnavailable)
	default:
		healthz(w, r)
	}
}
