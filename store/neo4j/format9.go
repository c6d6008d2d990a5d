package neo4j

import (
	"context"
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// rewriteForFormat9 derives what filters search.
func (s *Store) rewriteForFormat9(ctx context.Context) error {
	const recordsAtOnce = 5000
	searched := func(record kinds.Record) row {
		values := params{}
		for _, f := range kinds.Of(record).Derived {
			if f.Since == 9 {
				values[f.Neo4j] = f.Get(record)
			}
		}
		return nodeRow(kinds.KeyOf(record), values)
	}
	setOn := func(label domain.Kind, nodes []kinds.Record) error {
		return s.runEach(ctx, batches(setOnNodes("words", label, domain.Map(nodes, searched))))
	}
	for _, kind := range []*kinds.Kind{kinds.Ministers, kinds.Industries, kinds.Products, kinds.Hashtags, kinds.Technologies} {
		if err := store.WalkKind(ctx, s, kind, recordsAtOnce, func(nodes []kinds.Record) error { return setOn(kind.Name, nodes) }); err != nil {
			return err
		}
	}
	for _, label := range []domain.Kind{domain.KindCompany, domain.KindStory} {
		err := store.WalkSizes(ctx, s, label, nil, recordsAtOnce, func(page []store.Sized) error {
			for run := range store.Runs(page, recordsAtOnce) {
				nodes, err := s.Records(ctx, kinds.Named(label), domain.Map(run, func(node store.Sized) string { return node.ID.Key }))
				if err == nil {
					err = setOn(label, slices.DeleteFunc(nodes, func(node kinds.Record) bool { return node == nil }))
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("indexing the words of each %s: %w", label, err)
		}
	}
	read := func(window domain.Window) (domain.Page[kinds.Record], error) {
		return s.Employments(ctx, store.JobQuery{}, window)
	}
	return store.Walk(recordsAtOnce, read, kinds.Order{}.Position, func(jobs []kinds.Record) error {
		return s.runEach(ctx, batches(step{name: "migrate", cypher: seekLink(kinds.Employments, "row[0]") + ` SET r += row[1]`, rows: domain.Map(jobs, searched)}))
	})
}
