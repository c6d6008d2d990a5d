// Package neo4j keeps the graph in Neo4j 5.26 or later. docs/neo4j.md describes the model.
package neo4j

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/config"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/notifications"

	"interlock/domain"
	"interlock/store"
	"interlock/store/gather"
)

// Config says where Neo4j is.
type Config struct {
	// URI has the scheme bolt or neo4j, with +s or +ssc for TLS.
	URI string
	// Username is "neo4j" if empty. Without a Password, no credentials are sent.
	Username string
	Password string
	// Database is the user's home database if empty.
	Database string
	// Writers is how many transactions Load runs at once; 0 picks a number from this machine's cores.
	Writers int
}

// Store is a store.Store on one Neo4j database.
type Store struct {
	driver   bolt.DriverWithContext
	database string
	writers  int
	// turn queues this process's writers, so that only one of them holds a connection.
	turn chan struct{}
	stop gather.Stop
	// lastReceipt is that of this process's latest write that is known to be committed.
	lastReceipt atomic.Value
	lease       lease
	bookmarks   bookmarks
	// inUse is shared by the calls under way, and Close takes it for good: the driver must not be closed under a call.
	inUse   sync.RWMutex
	closing sync.Once
	// stopping counts the abandoned sessions that are still being stopped.
	stopping  sync.WaitGroup
	deadlocks atomic.Int64
	// vectorLayout is nil until the first search for neighbours.
	vectorLayout atomic.Pointer[vectorLayout]
	// watcher, unless nil, hears of every statement, whatever its context. Tests check plans with it.
	watcher *store.Observer
}

var _ store.Store = (*Store)(nil)

var errClosed = givenUp{store.ErrClosed}

// Open connects, and brings the database up to this version's format.
func Open(ctx context.Context, cfg Config) (*Store, error) {
	driver, err := newDriver(cfg)
	if err != nil {
		return nil, err
	}
	s := &Store{
		driver:   driver,
		database: cfg.Database,
		writers:  cmp.Or(max(cfg.Writers, 0), min(max(runtime.NumCPU(), 2), 8)),
		turn:     make(chan struct{}, 1),
		lease:    lease{pulse: time.Second, silence: 10 * time.Second},
	}
	if err = s.identify(ctx); err == nil {
		err = s.migrate(ctx, migrations)
	}
	if err != nil {
		return nil, errors.Join(explainOpening(err, cfg), s.Close())
	}
	return s, nil
}

func newDriver(cfg Config) (bolt.DriverWithContext, error) {
	// Errors name the address, so it must hold no password.
	if address, err := url.Parse(cfg.URI); err != nil || address.User != nil {
		return nil, domain.Invalid("a Neo4j address looks like bolt://localhost:7687: put credentials in NEO4J_USERNAME and NEO4J_PASSWORD")
	}
	auth := bolt.NoAuth()
	if cfg.Password != "" {
		auth = bolt.BasicAuth(cmp.Or(cfg.Username, "neo4j"), cfg.Password, "")
	}
	driver, err := bolt.NewDriverWithContext(cfg.URI, auth, func(c *config.Config) {
		c.UserAgent = "interlock"
		c.FetchSize = bolt.FetchAll
		c.SocketConnectTimeout = 2 * time.Second
		c.ConnectionAcquisitionTimeout = 15 * time.Second
		c.NotificationsMinSeverity = notifications.DisabledLevel
		c.TelemetryDisabled = true
	})
	if err != nil {
		return nil, domain.Invalid("%s is not a Neo4j address like bolt://localhost:7687: %v", cfg.URI, err)
	}
	return driver, nil
}

// identify learns the database's name, without which neo4j:// would ask for it in every session.
func (s *Store) identify(ctx context.Context) error {
	names, err := s.probe(ctx, statement{name: "identify", cypher: `CALL db.info() YIELD name RETURN [name]`})
	if err == nil {
		s.database = names.text(0)
	}
	return err
}

// Profile implements store.Store. It takes this machine's cores for a sign of Neo4j's, which more statements
// at once would only slow, and leaves room in the driver's pool of 100 for writers and background work.
func (s *Store) Profile() store.Profile {
	return store.Profile{Name: "neo4j", Connections: min(max(16, 8*runtime.GOMAXPROCS(0)), 64)}
}

// Compact implements store.Store. Lucene merges its segments by itself.
func (s *Store) Compact(context.Context) error { return nil }

// BuildIndexes implements store.Store. Neo4j puts none off.
func (s *Store) BuildIndexes(context.Context) error { return nil }

// Ping implements store.Store.
func (s *Store) Ping(ctx context.Context) error {
	_, err := s.probe(ctx, statement{name: "ping", cypher: `RETURN []`})
	return err
}

// Snapshot implements store.Store. Neo4j offers no consistent view: each statement sees what is committed by then.
func (s *Store) Snapshot(ctx context.Context, read func(store.Reader) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return read(s)
}

// Deadlocks counts the transactions that Neo4j has ended to break a deadlock since Open.
func (s *Store) Deadlocks() int { return int(s.deadlocks.Load()) }

// Close implements store.Store.
func (s *Store) Close() error {
	s.closing.Do(s.inUse.Lock)
	s.stopping.Wait()
	return s.driver.Close(context.Background())
}
