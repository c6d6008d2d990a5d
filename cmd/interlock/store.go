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
}

func (f storeFlags) embedded() bool { return !strings.Contains(f.Store, "://") }

// missing reports whether open would create a file.
func (f storeFlags) missing() bool {
	_, err := os.Stat(f.Store)
	return f.embedded() && errors.Is(err, fs.ErrNotExist)
}

// open opens the store, and creates it if need be.
func (f storeFlags) open(ctx context.Context) (store.Store, error) {
	if f.embedded() {
		return opened(sqlite.Open(ctx, f.Store))
	}
	return opened(neo4j.Open(ctx, neo4j.Config{
		URI:      f.Store,
		Username: os.Getenv("NEO4J_USERNAME"),
		Password: os.Getenv("NEO4J_PASSWORD"),
		Database: os.Getenv("NEO4J_DATABASE"),
		Writers:  f.writers,
	}))
}

// openExisting is open for commands to which a new, empty store could only be a typing error.
func (f storeFlags) openExisting(ctx context.Context) (store.Store, error) {
	if f.missing() {
		return nil, fmt.Errorf("there is no store at %s: name yours with --store, or create it with interlock import", f.Store)
	}
	return f.open(ctx)
}

func opened[S store.Store](st S, err error) (store.Store, error) {
	if err != nil {
		return nil, err
	}
	return st, nil
}

// withStore lends use the store that open gives, and closes it afterwards.
func withStore(ctx context.Context, open func(context.Context) (store.Store, error), use func(store.Store) error) (err error) {
	st, err := open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	return use(st)
}
