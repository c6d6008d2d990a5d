package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"

	"interlock/internal/ask"
	"interlock/internal/generate"
	"interlock/internal/heap"
	"interlock/internal/ingest"
	"interlock/internal/telemetry"
	"interlock/server"
	"interlock/store"
	"interlock/web"
)

type serveCommand struct {
	storeFlags
	Listen   string `default:"127.0.0.1:8080" help:"Host and port to listen on. Port 0 picks a free one."`
	Demo     bool   `help:"Serve a fictional graph from a temporary store, and leave --store alone."`
	AskModel string `placeholder:"MODEL" help:"Let this Claude model read the questions of ask. It needs ANTHROPIC_API_KEY."`
	AuditLog string `group:"Access" placeholder:"FILE" help:"Append the records of ad-ID lookups to this file, not to standard error."`
	telemetry.LogSettings
	server.Settings
}

func (c *serveCommand) Validate() error {
	if c.AskModel != "" && os.Getenv("ANTHROPIC_API_KEY") == "" {
		return errors.New("--ask-model needs the variable ANTHROPIC_API_KEY")
	}
	return c.Check()
}

func (c *serveCommand) Run(ctx context.Context, to console) error {
	defer heap.Reserve()()
	config := server.Config{
		Settings: c.Settings,
		Log:      telemetry.NewLogger(to.err, c.LogSettings),
		Audit:    to.err,
		Pages:    web.Handler(),
		Ask:      ask.Options{Model: c.AskModel, APIKey: os.Getenv("ANTHROPIC_API_KEY"), BaseURL: os.Getenv("ANTHROPIC_BASE_URL")},
	}
	if c.AuditLog != "" {
		file, err := os.OpenFile(c.AuditLog, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		if err != nil {
			return fmt.Errorf("cannot write the audit log (%w): choose another file with --audit-log", err)
		}
		defer file.Close()
		config.Audit = file
	}
	serve := func(st store.Store) error {
		config.Store = st
		return c.serve(ctx, config, to.out)
	}
	if c.Demo {
		return withDemo(ctx, serve)
	}
	c.scrub = scrubWhileServing(config.Log)
	return withStore(ctx, c.openOrAnnounce(func() { config.Log.Warn("created a new, empty store", "store", c.Store) }), serve)
}

func (c *serveCommand) serve(ctx context.Context, config server.Config, out io.Writer) error {
	srv, err := server.New(config)
	if err != nil {
		return err
	}
	listener, err := srv.Listen(ctx, c.Listen)
	if err != nil {
		return err
	}
	served := "the " + config.Store.Name() + " store"
	if c.Demo {
		served = "a fictional demo graph"
	}
	fmt.Fprintf(out, "Serving %s at %s\n", served, browsable(listener.Addr().(*net.TCPAddr)))
	return srv.Serve(ctx, listener)
}

// browsable names this machine where the listener is on all of its addresses.
func browsable(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d", address.Port)
	}
	return "http://" + address.String()
}

// withDemo lends use a store of generated data, and removes it afterwards.
func withDemo(ctx context.Context, use func(store.Store) error) error {
	dir, err := os.MkdirTemp("", "interlock-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	tables := filepath.Join(dir, "tables")
	if err := generate.Write(tables, generate.DemoOptions); err != nil {
		return err
	}
	return withStore(ctx, storeFlags{Store: filepath.Join(dir, "demo.db")}.open, func(st store.Store) error {
		if _, err := ingest.Folder(ctx, st, tables, ingest.Options{}); err != nil {
			return err
		}
		return use(st)
	})
}
