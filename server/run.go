package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"syscall"
	"time"
)

const (
	headerTimeout = 10 * time.Second
	// transferTimeout is how long a client may take to send a request, and again to take its answer.
	transferTimeout = 30 * time.Second
	idleTimeout     = 2 * time.Minute
	// taskGrace is short because nothing is lost after it: unfinished tasks go back to the queue.
	taskGrace = 3 * time.Second
)

// Listen opens an address, unless that would show an open server to other machines.
func (s *Server) Listen(ctx context.Context, address string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, fmt.Errorf("cannot listen on %q: give a host and a port, as in --listen 127.0.0.1:8080", address)
	}
	open, err := s.gate.open(ctx)
	if err != nil {
		return nil, err
	}
	if open && !isLoopback(address) {
		return nil, fmt.Errorf("will not listen on %s without access control: make a key with `interlock keys create`, set --oidc-issuer, or pass --allow-anonymous to let anyone read", address)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is already in use: stop the program that has it, or choose another port with --listen", address)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: choose another address with --listen", err)
	}
	return listener, nil
}

// Serve answers requests and runs background tasks until the context ends, and then drains both.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	var background sync.WaitGroup
	defer background.Wait()
	working, stopWork := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWork()
	s.warming.Store(true)
	background.Go(func() { s.warm(working) })
	background.Go(func() { s.config.Worker.Run(working) })

	front := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       transferTimeout,
		WriteTimeout:      s.config.Timeout + 2*transferTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- front.Serve(listener) }()
	select {
	case err := <-failed:
		s.live.cutOff()
		return err
	case <-ctx.Done():
		return s.drain(working, front)
	}
}

func (s *Server) drain(ctx context.Context, front *http.Server) error {
	ctx, cancel := context.WithTimeout(ctx, s.config.DrainTimeout)
	defer cancel()
	defer s.live.cutOff()
	s.live.stop()
	// Shutdown knows nothing of WebSockets.
	if front.Shutdown(ctx) != nil || s.live.awaitSockets(ctx) != nil {
		s.config.Log.Warn("cutting off the requests that outlasted drain-timeout")
		return front.Close()
	}
	ctx, cancel = context.WithTimeout(ctx, taskGrace)
	defer cancel()
	if s.config.Worker.Drain(ctx) != nil {
		s.config.Log.Info("some background tasks stay queued for the next start")
	}
	return nil
}

// warm builds a store's in-memory indexes before the first query needs them. If it fails, that query tries again.
func (s *Server) warm(ctx context.Context) {
	defer s.warming.Store(false)
	if err := s.config.Store.Warm(ctx); err != nil && ctx.Err() == nil {
		s.config.Log.Warn("cannot load the store's indexes", "error", err)
	}
}
