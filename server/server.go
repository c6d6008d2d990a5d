// Package server is Interlock's HTTP side: routes, access, limits and telemetry.
package server

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
	"github.com/rs/cors"
	"golang.org/x/time/rate"

	"interlock/internal/access"
	"interlock/internal/edit"
	"interlock/internal/fair"
	"interlock/internal/telemetry"
	"interlock/server/document"
	"interlock/store"
)

const (
	graphqlRoute = "/graphql"
	// minCompressedBytes is about one packet: below it, compressing saves no time.
	minCompressedBytes = 1400
	preflightCache     = 2 * time.Hour
)

// Config is everything that a server is made from. Its Settings must have passed their Check.
type Config struct {
	Settings
	Store  Store
	Schema graphql.ExecutableSchema
	// Fields wraps the resolver of each of the schema's fields.
	Fields graphql.FieldMiddleware
	Sync   func(context.Context, edit.Relation) (edit.SyncResult, error)
	Worker Worker
	// ProjectionBytes, unless nil, gives the memory that the projection holds.
	ProjectionBytes func() int
	// Pages serves every GET that is not the API's, such as / and /graphiql. It needs no key, so it must hold no data.
	Pages http.Handler
	Log   *slog.Logger
}

// Store is what a server itself asks of one: the keys, the queue's length and its health.
type Store interface {
	store.SettingReader
	store.TaskReader
	Profile() store.Profile
	Warm(context.Context) error
	Ping(context.Context) error
}

// Worker runs the background tasks.
type Worker interface {
	Run(context.Context)
	Drain(context.Context) error
}

// Server answers HTTP requests. Only Serve also runs the background tasks.
type Server struct {
	http.Handler
	config   Config
	executor *executor.Executor
	warming  atomic.Bool

	gate          *gate
	budgets       *access.Budgets
	slots, memory *fair.Pool
	turns         *fair.Store
	documents     *document.Library
	live          *lasting

	// outageLog keeps an outage from logging a line for every request.
	outageLog rate.Sometimes
	metrics   *telemetry.Metrics
	tracing   bool
}

// New makes a server, which follows an OIDC issuer's keys until ctx ends. It makes spans if tracing has been started by then.
func New(ctx context.Context, config Config) (*Server, error) {
	gate, err := newGate(ctx, config)
	if err != nil {
		return nil, err
	}
	s := &Server{
		config:    config,
		executor:  newExecutor(config.Schema),
		gate:      gate,
		budgets:   access.NewBudgets(config.CostPerMinute),
		slots:     fair.NewPool(config.Concurrent),
		memory:    fair.NewPool(config.MemoryBytes),
		turns:     fair.NewStore(*cmp.Or(config.StoreReads, new(config.Store.Profile().Connections))),
		documents: document.NewLibrary(config.Schema.Schema(), config.Document, config.Limits),
		live:      newLasting(config.Live),
		outageLog: rate.Sometimes{Interval: time.Second},
		metrics:   telemetry.NewMetrics(config.Store, config.ProjectionBytes),
		tracing:   telemetry.Tracing(),
	}
	s.Handler, err = s.routes()
	return s, err
}

func (s *Server) routes() (http.Handler, error) {
	mux := http.NewServeMux()
	for route, serve := range map[string]endpoint{graphqlRoute: (*call).graphql, "/sync/relations": (*call).sync} {
		mux.Handle(route, s.allowOrigins(s.api(route, serve)))
	}
	mux.HandleFunc("/healthz", healthz)
	mux.HandleFunc("/readyz", s.readyz)
	mux.Handle("/metrics", s.metrics)
	mux.Handle("/", s.config.Pages)

	compress, err := gzhttp.NewWrapper(gzhttp.MinSize(minCompressedBytes), gzhttp.CompressionLevel(gzip.BestSpeed), gzhttp.EnableZstd(false))
	if err != nil {
		return nil, err
	}
	compressed := compress(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == graphqlRoute && asksForSocket(r) {
			s.serveSocket(w, r)
		} else {
			compressed(w, r)
		}
	}), nil
}

func (s *Server) allowOrigins(api http.Handler) http.Handler {
	if len(s.config.CORSOrigins) == 0 {
		return api // To the cors package, no origins would mean all.
	}
	return cors.New(cors.Options{
		AllowedOrigins: s.config.CORSOrigins,
		AllowedHeaders: []string{"*"},
		ExposedHeaders: []string{"Retry-After"},
		MaxAge:         int(preflightCache.Seconds()),
	}).Handler(api)
}
