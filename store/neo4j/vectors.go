package neo4j

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// A slot is the property of Company that holds a generation's vectors. Generations take turns between two.
type slot string

func slotOf(generation int) slot { return [2]slot{"embeddingB", "embeddingA"}[generation%2] }

func (s slot) index() string { return "company_" + string(s) }

// featurePrefix begins the keys of the slot's VectorFeature nodes.
func (s slot) featurePrefix() string { return string(s) + "/" }

const (
	vectorsPerBatch = 5000
	// rebuildIndexAbove is the number of vectors beyond which it pays to fill a new index rather than update one.
	rebuildIndexAbove = 2500

	matchGeneration = `OPTIONAL MATCH (g:VectorGeneration {key: 'current'})`
)

func (l list) bytes(i int) []byte { return at[[]byte](l, i) }

// Generation implements store.Vectors.
func (s *Store) Generation(ctx context.Context) (store.Generation, error) {
	row, err := s.read(ctx, statement{name: "generation", cypher: matchGeneration + "\nRETURN [g.number, g.settings, g.size, g.drift]"})
	if err != nil {
		return store.Generation{}, err
	}
	return store.Generation{Number: row.whole(0), Settings: row.text(1), Size: row.whole(2), Drift: row.whole(3)}, nil
}

// VectorFeatures implements store.Vectors.
func (s *Store) VectorFeatures(ctx context.Context, names []string) ([][]byte, error) {
	features := keyed("VectorFeature", names)
	features.lookup = matchGeneration + "\nOPTIONAL MATCH (owner:VectorFeature {key: g.property + '/' + key})"
	return each(ctx, s, "vector features", features, `[owner.value]`, nil, func(row list) []byte { return row.bytes(0) })
}

// ReplaceVectors implements store.Vectors. It fills and indexes the idle slot, and then switches.
// It takes no write lock: nothing that a plan reads changes.
func (s *Store) ReplaceVectors(ctx context.Context, model store.VectorModel, vectors []store.CompanyVector) error {
	current, err := s.Generation(ctx)
	if err != nil {
		return err
	}
	old, next := slotOf(current.Number), slotOf(current.Number+1)
	idle, err := s.vectorIndex(ctx, next)
	if err != nil {
		return err
	}
	index := idle.renewed(model.Dimension)
	// A change of schema makes Neo4j plan every statement anew, so a small generation reuses the slot's index.
	keepNext := len(vectors) <= rebuildIndexAbove && idle.equals(index)
	keepOld := current.Size <= rebuildIndexAbove
	features := putNodes("VectorFeature", domain.Map(slices.Sorted(maps.Keys(model.Features)), func(name string) row {
		return nodeRow(next.featurePrefix()+name, params{"value": model.Features[name]})
	}))
	switchOver := statement{
		name:   "switch generation",
		cypher: `MERGE (g:VectorGeneration {key: 'current'}) SET g += $generation`,
		params: params{"generation": params{
			"number": current.Number + 1, "settings": model.Settings, "size": len(vectors), "drift": 0, "property": string(next),
		}},
	}
	return s.runEach(ctx, slices.Concat(
		next.clear(keepNext), batches(features), batches(next.set(vectors)), index.create(),
		[]statement{switchOver}, old.clear(keepOld),
	))
}

// UpdateVectors implements store.Vectors.
func (s *Store) UpdateVectors(ctx context.Context, vectors []store.CompanyVector, drift int) error {
	current, err := s.Generation(ctx)
	if err != nil || current.Number == 0 {
		return err
	}
	return s.runEach(ctx, append(batches(slotOf(current.Number).set(vectors)), statement{
		name: "add drift", cypher: matchGeneration + ` SET g.drift = $drift`, params: params{"drift": current.Drift + drift},
	}))
}

// runEach runs statements that are safe to repeat, each in a transaction of its own.
func (s *Store) runEach(ctx context.Context, statements []statement) error {
	for _, st := range statements {
		if _, err := s.read(ctx, st); err != nil {
			return err
		}
	}
	return nil
}

func batches(of step) []statement {
	return domain.Map(slices.Collect(slices.Chunk(of.rows, vectorsPerBatch)), of.statement)
}

// set stores each vector as a byte array, which the index reads as signed numbers.
func (s slot) set(vectors []store.CompanyVector) step {
	rows := domain.Map(vectors, func(v store.CompanyVector) row {
		if v.Vector == nil {
			return nodeRow(v.Company, nil)
		}
		return nodeRow(v.Company, []byte(v.Vector))
	})
	return step{name: "set vectors", cypher: fmt.Sprintf(`MATCH (n:Company {key: row[0]}) SET n.%s = row[1]`, s), rows: rows}
}

func (s slot) clear(keepIndex bool) []statement {
	var statements []statement
	if !keepIndex {
		statements = append(statements, statement{name: "drop vector index", cypher: `DROP INDEX ` + s.index() + ` IF EXISTS`, unplanned: true})
	}
	return append(statements,
		statement{name: "clear vectors", cypher: fmt.Sprintf(`MATCH (n:Company) WHERE n.%[1]s IS NOT NULL
CALL (n) { REMOVE n.%[1]s } IN TRANSACTIONS`, s)},
		statement{name: "clear vector features", params: params{"prefix": s.featurePrefix()}, cypher: `MATCH (n:VectorFeature) WHERE n.key STARTS WITH $prefix
CALL (n) { DELETE n } IN TRANSACTIONS`},
	)
}
