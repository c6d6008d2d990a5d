package neo4j

import (
	"context"
	"slices"

	"interlock/store"
)

func (s *Store) Watch(observer store.Observer) { s.watcher = &observer }

// Run sends any Cypher the way that reads go.
func (s *Store) Run(ctx context.Context, cypher string) ([]any, error) {
	return s.read(ctx, statement{name: "test", cypher: cypher, unplanned: true})
}

// MigrateFurther does what a later version with one more migration would do on opening.
func (s *Store) MigrateFurther(ctx context.Context, commands ...string) error {
	return s.migrate(ctx, append(slices.Clone(migrations), commands))
}

func Format() int { return len(migrations) }

// AwaitStopped waits until all abandoned work has given back its connection.
func (s *Store) AwaitStopped() { s.stopping.Wait() }
