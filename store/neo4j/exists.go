package neo4j

import (
	"context"
	"errors"
)

// A database that neo4j-admin has filled has no format yet, but it has the jobs that complete it.
var findStore = statement{name: "exists", cypher: `RETURN [EXISTS { (:Interlock|Job|Company|Person|Minister|Story) }]`}

// Exists reports whether Open would find a store, and not make one. It changes nothing.
func Exists(ctx context.Context, cfg Config) (bool, error) {
	driver, err := newDriver(cfg)
	if err != nil {
		return false, err
	}
	s := &Store{driver: driver, database: cfg.Database}
	var found list
	if err = s.identify(ctx); err == nil {
		found, err = s.read(ctx, findStore)
	}
	if err != nil {
		return false, errors.Join(explainOpening(err, cfg), s.Close())
	}
	return found.flag(0), s.Close()
}
