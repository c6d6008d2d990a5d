// Package server is Interlock's HTTP side: routes, access, limits and telemetry.
package server

import (
	"cmp"
	"io"
	"log/slog"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/playground"
	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
	"github.com/rs/cors"
	"golang.org/x/time/rate"

	"interlock/internal/access"
	"interlock/internal/ask"
	"interlock/internal/derive"
	"interlock/internal/edit"
	"interlock/internal/fair"
	"interlock/internal/queue"
	"interlock/internal/telemetry"
	"interlock/resolvers"
	"interlock/server/document"
	"interlock/store"
)

const (
	// minCompressedBytes is about one packet: below it, compressing saves no time.
	minCompressedBytes = 1400
	preflightCache     = 2 * time.Hour
)

// Config is everything that a server is made from. Settings and Store are required.
type Config struct {
	Settings
	Store store.Store
	// Log is slog's default unless set.
	Log *slog.Logger
	// Audit receives the records of ad-ID lookups; standard error unless set.
	Audit io.Writer
	Ask   ask.Options
	// Pages serves every GET that is not the API's, such as / and /graphiql. It needs no key, so it must hold no data.
	Pages http.Handler
}

// Server answers HTTP requests. Only Serve also runs the background tasks.
type Server struct {
	http.Handler
	settings Settings
	store    store.Store
	worker   *queue.Worker
	editor   *edit.Editor
	executor *executor.Executor
	warming  atomic.Bool

	gate          *gate
	budgets       *access.Budgets
	slots, memory *fair.Pool
	turns         *fair.Store
	documents     *document.Library

	log *slog.Logger
	// outageLog keeps an outage from logging a line for every request.
	outageLog      rate.Sometimes
	metrics        *telemetry.Metrics
	timeStatements store.Observer
	tracing        bool
}

// New wires a server together. It makes spans if tracing has been started by then.
func New(config Config) (*Server, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	gate, err := newGate(config)
	if err != nil {
		return nil, err
	}
	s := &Server{
		settings:  config.Settings,
		store:     config.Store,
		gate:      gate,
		budgets:   access.NewBudgets(config.CostPerMinute),
		slots:     fair.NewPool(config.Concurrent),
		memory:    fair.NewPool(config.MemoryBytes),
		turns:     fair.NewStore(*cmp.Or(config.StoreReads, new(config.Store.Connections()))),
		log:       cmp.Or(config.Log, slog.Default()),
		outageLog: rate.Sometimes{Interval: time.Second},
		metrics:   telemetry.NewMetrics(config.Store),
		tracing:   telemetry.Tracing(),
	}
	s.timeStatements = store.Observer{Ran: s.metrics.Statement}
	s.worker = derive.NewWorker(s.store, s.log)
	s.editor = edit.New(s.store, config.Limits, s.worker.Wake)

	config.Ask.Log = s.log
	schema := resolvers.NewSchema(resolvers.Services{
		Store:  s.store,
		Editor: s.editor,
		Ask:    ask.New(s.store, config.Ask),
		Audit:  access.NewAudit(cmp.Or[io.Writer](config.Audit, os.Stderr)),
	})
	s.executor = newExecutor(schema)
	s.documents = document.NewLibrary(schema.Schema(), config.Document, config.Limits)
	s.Handler, err = s.routes(config.Pages)
	return s, err
}

func (s *Server) routes(pages http.Handler) (http.Handler, error) {
	if pages == nil {
		pages = playground.Handler("Interlock", "/graphql")
	}
	mux := http.NewServeMux()
	for route, serve := range map[string]endpoint{"/graphql": (*call).graphql, "/sync/relations": (*call).sync} {
		mux.Handle(route, s.allowOrigins(s.api(route, serve)))
	}
	mux.HandleFunc("/healthz", healthz)
	mux.HandleFunc("/readyz", s.readyz)
	mux.Handle("/metrics", s.metrics)
	mux.Handle("/", pages)

	compress, err := gzhttp.NewWrapper(gzhttp.MinSize(minCompressedBytes), gzhttp.CompressionLevel(gzip.BestSpeed), gzhttp.EnableZstd(false))
	if err != nil {
		return nil, err
	}
	return compress(mux), nil
}

func (s *Server) allowOrigins(api http.Handler) http.Handler {
	if len(s.settings.CORSOrigins) == 0 {
		return api // To the cors package, no origins would mean all.
	}
	return cors.New(cors.Options{
		AllowedOrigins: s.settings.CORSOrigins,
		AllowedHeaders: []string{"*"},
		ExposedHeaders: []string{"Retry-After"},
		MaxAge:         int(preflightCache.Seconds()),
	}).Handler(api)
}
