package neo4j

import (
	"context"
	"errors"
)

// A database that neo4j-admin has filled has no format yet, but it has the jobs that complete it.
var findStore = statement{name: "exists", cypher: `RETURN [EXISTS { (:Interlock|Job|Company|Person|Minister|Story) }]`}

// Exists reports whether Open would find a store, and not make one. It changes nothing.
func Exists(ctx context.Context, cfg Config) (bool, error) {
	found, err := peek(ctx, cfg, findStore)
	return err == nil && found.flag(0), err
}

// Outdated reports whether Open would migrate a store that an older release has used. It changes nothing.
func Outdated(ctx context.Context, cfg Config) (bool, error) {
	format, err := peek(ctx, cfg, readFormat)
	return err == nil && format.whole(0) > 0 && format.whole(0) < len(migrations), err
}

// peek runs one read without opening the store.
func peek(ctx context.Context, cfg Config, st statement) (found list, err error) {
	driver, err := newDriver(cfg)
	if err != nil {
		return nil, err
	}
	s := &Store{driver: driver, database: cfg.Database}
	if err = s.identify(ctx); err == nil {
		found, err = s.read(ctx, st)
	}
	if err != nil {
		return nil, errors.Join(explainOpening(err, cfg), s.Close())
	}
	return found, s.Close()
}
