package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/prometheus/common/model"

	"interlock/internal/access"
	"interlock/internal/ask"
	"interlock/internal/derive"
	"interlock/internal/edit"
	"interlock/internal/feed"
	"interlock/internal/feed/live"
	"interlock/internal/generate"
	"interlock/internal/heap"
	"interlock/internal/ingest"
	"interlock/internal/match"
	"interlock/internal/meaning"
	"interlock/internal/search"
	"interlock/internal/similar"
	"interlock/internal/telemetry"
	"interlock/internal/unknown"
	"interlock/internal/webhook"
	"interlock/resolvers"
	"interlock/server"
	"interlock/store"
	"interlock/web"
)

type serveCommand struct {
	storeFlags
	Listen      string          `default:"127.0.0.1:8080" help:"Host and port to listen on. Port 0 picks a free one."`
	Demo        bool            `help:"Serve a fictional graph from a temporary store, and leave --store alone."`
	AskModel    string          `placeholder:"MODEL" help:"Let this Claude model read the questions of ask. It needs ANTHROPIC_API_KEY."`
	AskEffort   string          `default:"low" enum:"none,low,medium,high,xhigh,max" help:"How hard that model thinks: low, medium, high, xhigh or max. With none, it is not told."`
	AskTimeout  time.Duration   `default:"8s" help:"How long that model may take before the rules answer. Raise --timeout with it."`
	AuditLog    string          `group:"Access" placeholder:"FILE" help:"Append the records of ad-ID lookups to this file, not to standard error."`
	KeepChanges *model.Duration `placeholder:"AGE" help:"Drop changes that are older than this, in years, weeks, days, hours or minutes: 1y, 26w, 90d, 12h, 30m (default: keep them for good)."`
	projectionFlags
	embedFlags
	telemetry.LogSettings
	server.Settings
}

func (c *serveCommand) Validate() error {
	if c.AskModel != "" && os.Getenv("ANTHROPIC_API_KEY") == "" {
		return errors.New("--ask-model needs the variable ANTHROPIC_API_KEY")
	}
	if c.AskTimeout <= 0 {
		return errors.New("--ask-timeout must be greater than 0")
	}
	if c.KeepChanges != nil && *c.KeepChanges <= 0 {
		return errors.New("--keep-changes must be greater than 0: leave it out to keep changes for good")
	}
	return cmp.Or(c.checkProjection(), c.checkEmbed(), c.Check())
}

func (c *serveCommand) Run(ctx context.Context, to console) error {
	defer heap.Reserve()()
	defer inBackground(ctx, heap.Pace)()
	log, audit := telemetry.NewLogger(to.err, c.LogSettings), to.err
	if c.AuditLog != "" {
		file, err := os.OpenFile(c.AuditLog, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		if err != nil {
			return fmt.Errorf("cannot write the audit log (%w): choose another file with --audit-log", err)
		}
		defer file.Close()
		audit = file
	}
	serve := func(st store.Store) error {
		embeddings := c.embedServer()
		embeddings.Log = log
		source := meaning.New(st, embeddings)
		config, project := c.wire(st, source, log, audit)
		// Requests that are being drained still read from it.
		defer inBackground(context.WithoutCancel(ctx), project)()
		return c.serve(ctx, st, source, config, to.out)
	}
	if c.Demo {
		return withDemo(ctx, serve)
	}
	c.scrub = scrubWhileServing(log)
	return withStore(ctx, c.openOrAnnounce(func() { log.Warn("created a new, empty store", "store", c.Store) }), serve)
}

// wire builds all that a server serves, and the work that keeps its projection.
func (c *serveCommand) wire(st store.Store, source *meaning.Source, log *slog.Logger, audit io.Writer) (config server.Config, project func(context.Context)) {
	selector, _ := st.(store.Selector)
	hub := live.NewHub(st, c.Live.FeedBytes, log)
	st = hub.Watch(st)
	worker := derive.NewWorker(st, log, derive.Using(source))
	st, project, projectionBytes := c.project(st, log)
	editor := edit.New(st, c.Limits, worker.Wake)
	schema := resolvers.NewSchema(resolvers.Services{
		Store: st, Editor: editor, Search: search.New(st), Match: match.New(st), Unknown: unknown.New(st), Similar: similar.New(st), Audit: access.NewAudit(audit), Hub: hub,
		Selector: untilProjected(selector, projectionBytes),
		Ask: ask.New(st, ask.Options{
			Model: c.AskModel, Effort: c.AskEffort, Timeout: c.AskTimeout, APIKey: os.Getenv("ANTHROPIC_API_KEY"), BaseURL: os.Getenv("ANTHROPIC_BASE_URL"), Log: log,
		}),
	})
	return server.Config{
		Settings: c.Settings, Store: st, Schema: schema, Fields: resolvers.TakeTurns,
		Sync: editor.Sync, Worker: worker, ProjectionBytes: projectionBytes, Pages: web.Handler(), Log: log,
	}, project
}

func (c *serveCommand) serve(ctx context.Context, st store.Store, source *meaning.Source, config server.Config, out io.Writer) error {
	// The issuer's keys are still needed while the server drains.
	alive, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	srv, err := server.New(alive, config)
	if err != nil {
		return err
	}
	listener, err := srv.Listen(ctx, c.Listen)
	if err != nil {
		return err
	}
	// Only now, so that a server that cannot start leaves a running one its model.
	if err := c.adoptModel(ctx, source, config.Log); err != nil {
		return errors.Join(err, listener.Close())
	}
	served := "the " + config.Store.Profile().Name + " store"
	if c.Demo {
		served = "a fictional demo graph"
	}
	fmt.Fprintf(out, "Serving %s at %s\n", served, browsable(listener.Addr().(*net.TCPAddr)))
	defer inBackground(ctx, webhook.NewSender(st, config.Log, webhook.DefaultPolicy()).Run)()
	if c.KeepChanges != nil {
		defer inBackground(ctx, func(ctx context.Context) { feed.KeepFor(ctx, st, time.Duration(*c.KeepChanges), config.Log) })()
	}
	return srv.Serve(ctx, listener)
}

// inBackground works until the context ends or finish is called. finish waits for the end.
func inBackground(ctx context.Context, work func(context.Context)) (finish func()) {
	var running sync.WaitGroup
	ctx, stop := context.WithCancel(ctx)
	running.Go(func() { work(ctx) })
	return func() {
		stop()
		running.Wait()
	}
}

// browsable names this machine where the listener is on all of its addresses.
func browsable(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d", address.Port)
	}
	return "http://" + address.String()
}

// withDemo lends use a store of two generated datasets, and removes it afterwards.
func withDemo(ctx context.Context, use func(store.Store) error) error {
	dir, err := os.MkdirTemp("", "interlock-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	register, crm := filepath.Join(dir, generate.DemoRegister), filepath.Join(dir, generate.DemoCRM)
	if err := errors.Join(generate.Write(register, generate.DemoOptions), generate.WriteSecondOpinion(crm)); err != nil {
		return err
	}
	return withStore(ctx, storeFlags{Store: filepath.Join(dir, "demo.db")}.open, func(st store.Store) error {
		for _, tables := range []string{register, crm} {
			if _, err := ingest.Folder(ctx, st, tables, ingest.Options{Dataset: filepath.Base(tables)}); err != nil {
				return err
			}
		}
		return use(st)
	})
}
