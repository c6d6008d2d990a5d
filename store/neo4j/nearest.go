package neo4j

import (
	"context"
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/nearest"
)

// The index takes no filter, and misses more the fewer nodes it is asked for. So it is asked for a
// width of them, and for more if too few qualify, while that is cheaper than fetching the scope's vectors.
const (
	widthBase      = 100
	widthPerResult = 10
	widening       = 8
	// fetchesPerHit is about how many vectors can be fetched in the time that the index takes for each node.
	fetchesPerHit = 3
	// spareHits covers the company itself, and Neo4j's scores being rounded otherwise than ours.
	spareHits = 5
)

// Nearest implements store.Vectors. Its statements share no snapshot, so it starts again if the generation has changed.
func (s *Store) Nearest(ctx context.Context, query store.NearestQuery) (store.Neighbourhoods, error) {
	if len(query.To) == 0 {
		return store.Neighbourhoods{}, nil
	}
	for {
		v, err := s.beginVectorSearch(ctx, query)
		if err != nil {
			return store.Neighbourhoods{}, err
		}
		failure := v.run(ctx)
		if current, err := s.Generation(ctx); err != nil {
			return store.Neighbourhoods{}, err
		} else if current.Number == v.found.Generation {
			return v.found, failure
		}
	}
}

type vectorSearch struct {
	store.NearestQuery
	from  *Store
	scope search
	slot  slot
	size  int
	found store.Neighbourhoods
	// pending are the places in To whose lists are not yet known.
	pending []int
}

func (s *Store) beginVectorSearch(ctx context.Context, query store.NearestQuery) (*vectorSearch, error) {
	scope, err := s.arrangedSearch(ctx, kinds.Companies, query.Where, kinds.Order{}, store.Counting)
	if err != nil {
		return nil, err
	}
	row, err := s.read(ctx, statement{name: "vectors", params: params{"keys": escapeAll(query.To)}, cypher: matchGeneration + `
WITH ` + generationColumns + ` AS generation, g.property AS property
RETURN [generation, COLLECT { UNWIND $keys AS key OPTIONAL MATCH (n:Company {key: key}) RETURN [n[property]] }]`})
	if err != nil {
		return nil, err
	}
	generation := decodeGeneration(row.list(0))
	v := &vectorSearch{
		NearestQuery: query, from: s, slot: slotOf(generation.Number), size: generation.Size, scope: scope,
		found: store.Neighbourhoods{
			Generation: generation.Number,
			Vectors:    mapList(row.list(1), func(rows list, i int) store.Vector { return rows.list(i).bytes(0) }),
			Lists:      make([][]store.Neighbour, len(query.To)),
		},
	}
	for i, vector := range v.found.Vectors {
		if vector != nil {
			v.pending = append(v.pending, i)
		}
	}
	return v, nil
}

func (v *vectorSearch) run(ctx context.Context) error {
	width := widthBase + widthPerResult*v.First
	if !slices.ContainsFunc(v.scope.conditions, func(c condition) bool { return c.few && c.keys <= nearest.ExactLimit }) {
		if err := v.probe(ctx, width, v.size); err != nil {
			return err
		}
	}
	if len(v.pending) == 0 {
		return nil
	}
	start, _, err := v.from.chooseStart(ctx, v.scope, store.Counting)
	if err != nil {
		return err
	}
	members := v.scope.matching(start)
	if width *= widening; v.worthProbing(width, v.size) {
		counted, err := v.from.read(ctx, statement{name: "count scope", cypher: members + "\nRETURN [count(*)]", params: v.scope.params})
		if err != nil {
			return err
		}
		if err := v.probe(ctx, width, counted.whole(0)); err != nil {
			return err
		}
	}
	return v.fetchAndSearch(ctx, members)
}

func (v *vectorSearch) worthProbing(width, candidates int) bool {
	return len(v.pending) > 0 && candidates > max(nearest.ExactLimit, len(v.pending)*width*fetchesPerHit)
}

// probe settles the lists that can be filled from the index's width nearest, if that is worth trying.
func (v *vectorSearch) probe(ctx context.Context, width, candidates int) error {
	if !v.worthProbing(width, candidates) {
		return nil
	}
	except := make(params, len(v.Except))
	for _, key := range v.Except {
		except[escape(key)] = true
	}
	hits := fmt.Sprintf(`CALL db.index.vector.queryNodes($index, $width, vector) YIELD node AS n, score%s
  WITH n ORDER BY score DESC, n.key LIMIT $limit
  RETURN %s`, where(append(v.scope.conditions.checks(), `$except[n.key] IS NULL`)...), v.columns())
	vectors := owners{lookup: `WITH key AS vector`, keys: domain.Map(v.pending, func(i int) any { return []byte(v.found.Vectors[i]) })}
	values := merged(params{"index": v.slot.index(), "width": width, "except": except, "limit": v.First + spareHits}, v.scope.params)
	lists, err := eachList(ctx, v.from, "nearest", vectors, hits, values, decodeVector)
	if err != nil {
		return err
	}
	probed := v.pending
	v.pending = nil
	for j, i := range probed {
		if err := v.search(ctx, lists[j], nil, i); err != nil {
			return err
		}
		if len(v.found.Lists[i]) < v.First {
			v.pending = append(v.pending, i)
		}
	}
	return nil
}

// fetchAndSearch settles the remaining lists in memory.
func (v *vectorSearch) fetchAndSearch(ctx context.Context, members string) error {
	if len(v.pending) == 0 {
		return nil
	}
	rows, err := v.from.readRows(ctx, statement{
		name:   "scope vectors",
		cypher: fmt.Sprintf("%s\nWITH %s AS row WHERE row[1] IS NOT NULL", members, v.columns()),
		params: v.scope.params,
	})
	if err != nil {
		return err
	}
	return v.search(ctx, decodeAll(rows, decodeVector), v.Except, v.pending...)
}

// search fills some places of To from the candidates, with the scores that every store gives.
func (v *vectorSearch) search(ctx context.Context, candidates []store.CompanyVector, except []string, places ...int) error {
	to := domain.Map(places, func(i int) store.CompanyVector {
		return store.CompanyVector{Company: v.To[i], Vector: v.found.Vectors[i]}
	})
	lists, err := nearest.New(candidates).Search(ctx, nearest.Query{To: to, Except: except, First: v.First, Filtered: len(v.scope.conditions) > 0})
	for j, neighbours := range lists {
		v.found.Lists[places[j]] = neighbours
	}
	return err
}

func (v *vectorSearch) columns() string { return `[n.key, n.` + string(v.slot) + `]` }

func decodeVector(row list) store.CompanyVector {
	return store.CompanyVector{Company: row.key(0), Vector: row.bytes(1)}
}
