package neo4j

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"interlock/store"
)

const (
	// rowsPerWriter is the least that is worth a transaction of its own.
	rowsPerWriter = 200
	// linksPerCommit is few enough for one writer to work while another commits.
	linksPerCommit = 1000
)

// Load implements store.Store.
func (s *Store) Load(ctx context.Context, plan store.Plan) error {
	return s.planned(ctx, plan, spreadReader{s}, func(lock *session, changes *store.Changes) error {
		fresh, err := s.freshLinks(ctx, changes)
		if err != nil {
			return err
		}
		for _, step := range stepsOf(changes, fresh) {
			if err := s.applyConcurrently(ctx, step); err != nil {
				return err
			}
		}
		// This fails if the lock was lost on the way.
		return lock.commit(ctx)
	})
}

func (s *Store) applyConcurrently(ctx context.Context, step step) error {
	writers := min(s.writers, len(step.rows)/rowsPerWriter)
	if writers < 2 {
		step.schedule = serially
	}
	var committing sync.Mutex
	for _, round := range step.schedule(step.rows, writers) {
		// A failure lets the round end, so that no batch outlives the lock.
		var batches errgroup.Group
		for _, batch := range round {
			switch {
			case len(batch) == 0:
			case batch[0].isLink():
				batches.Go(func() error { return s.applyLinks(ctx, step, batch, &committing) })
			default:
				batches.Go(func() error {
					return s.repeatRolledBack(ctx, func(writer *session) error {
						_, err := writer.run(ctx, step.statement(batch))
						return err
					})
				})
			}
		}
		if err := batches.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// applyLinks commits in turn with the round's other writers. They share no node, but a commit
// locks its nodes' older relationships, and those may lead to another writer's nodes.
func (s *Store) applyLinks(ctx context.Context, step step, links []row, committing *sync.Mutex) error {
	for some := range slices.Chunk(links, linksPerCommit) {
		err := s.repeatRolledBack(ctx, func(writer *session) error {
			if err := writer.begin(ctx); err != nil {
				return err
			}
			if _, err := writer.run(ctx, step.statement(some)); err != nil {
				return err
			}
			committing.Lock()
			defer committing.Unlock()
			return writer.commit(ctx)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// repeatRolledBack gives write a session, and repeats it only when it is known to have changed nothing.
func (s *Store) repeatRolledBack(ctx context.Context, write func(*session) error) error {
	return retry(ctx, func() (bool, error) {
		writer := s.newSession()
		defer writer.close(ctx)
		err := write(writer)
		return isTransient(err), err
	})
}
