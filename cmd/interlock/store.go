package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/sqlite"
)

// storeFlags say which store a command works on.
type storeFlags struct {
	Store string `default:"interlock.db" placeholder:"FILE|URL" help:"A file for the embedded store (default: interlock.db), or a bolt:// or neo4j:// address, with NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE."`

	// writers is how many transactions load Neo4j at once; 0 leaves that to the store.
	writers int
	// filling lets a new embedded store put off its indexes.
	filling bool
	// scrub, unless nil, looks after an embedded store while it is open.
	scrub scrubbing
	// deadlocks, unless nil, hears how many Neo4j has broken, as its store closes.
	deadlocks func(int)
}

// opener opens a store in one of the ways below.
type opener func(context.Context) (store.Store, error)

func (f storeFlags) embedded() bool { return !strings.Contains(f.Store, "://") }

func (f storeFlags) neo4j() neo4j.Config {
	return neo4j.Config{
		URI:      f.Store,
		Username: os.Getenv("NEO4J_USERNAME"),
		Password: os.Getenv("NEO4J_PASSWORD"),
		Database: os.Getenv("NEO4J_DATABASE"),
		Writers:  f.writers,
	}
}

// exists reports whether open would find a store, and not create one.
func (f storeFlags) exists(ctx context.Context) (bool, error) {
	if !f.embedded() {
		return neo4j.Exists(ctx, f.neo4j())
	}
	// Any other fault is open's to explain.
	_, err := os.Stat(f.Store)
	return !errors.Is(err, fs.ErrNotExist), nil
}

// open opens the store, and creates it if need be.
func (f storeFlags) open(ctx context.Context) (store.Store, error) {
	if !f.embedded() {
		st, err := neo4j.Open(ctx, f.neo4j())
		if err != nil || f.deadlocks == nil {
			return st, err
		}
		return finishing{st, func() { f.deadlocks(st.Deadlocks()) }}, nil
	}
	open := sqlite.Open
	if f.filling {
		open = sqlite.OpenToFill
	}
	st, err := open(ctx, f.Store)
	if err != nil || f.scrub == nil {
		return st, err
	}
	return finishing{st, f.scrub(ctx, st.Scrubber())}, nil
}

// finishing is a store that has something of its own kind to do before it closes.
type finishing struct {
	store.Store
	finish func()
}

func (s finishing) Close() error {
	s.finish()
	return s.Store.Close()
}

// openOrAnnounce is open that calls announce once it has created the store, since the name may be a typing error.
func (f storeFlags) openOrAnnounce(announce func()) opener {
	return func(ctx context.Context) (store.Store, error) {
		existed, err := f.exists(ctx)
		if err != nil {
			return nil, err
		}
		st, err := f.open(ctx)
		if err == nil && !existed {
			announce()
		}
		return st, err
	}
}

// openOrSay is openOrAnnounce for a command without a log.
func (f storeFlags) openOrSay(to console) opener {
	return f.openOrAnnounce(func() { fmt.Fprintf(to.err, "Created a new store at %s.\n", f.Store) })
}

// openExisting is open for commands to which a new, empty store could only be a typing error.
func (f storeFlags) openExisting(ctx context.Context) (store.Store, error) {
	if err := f.requireExisting(ctx); err != nil {
		return nil, err
	}
	return f.open(ctx)
}

func (f storeFlags) requireExisting(ctx context.Context) error {
	exists, err := f.exists(ctx)
	if err == nil && !exists {
		return fmt.Errorf("there is no store at %s: name yours with --store, or create it with interlock import", f.Store)
	}
	return err
}

// outdated reports whether open would migrate the store, which must exist.
func (f storeFlags) outdated(ctx context.Context) (bool, error) {
	if f.embedded() {
		return sqlite.Outdated(ctx, f.Store)
	}
	return neo4j.Outdated(ctx, f.neo4j())
}

// withStore lends use the store that open gives, and closes it afterwards.
func withStore(ctx context.Context, open opener, use func(store.Store) error) (err error) {
	st, err := open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	return use(st)
}
