package neo4j

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/nearest"
)

// The index takes some filters at most, and misses more the fewer nodes it is asked for. So it is asked for a
// width of them, and for more if too few qualify, while that is cheaper than fetching the scope's vectors.
const (
	widthBase      = 100
	widthPerResult = 10
	// Where every hit qualifies, a long list needs no more than these for the index to miss little.
	longWidthBase      = 500
	longWidthPerResult = 2
	widening           = 8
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
	layout, err := s.rememberedLayout(ctx)
	for err == nil {
		found, failure := s.nearestIn(ctx, layout, query)
		if failure == nil || isOutage(failure) {
			return found, failure
		}
		// The index may have gone with its generation, or Neo4j been replaced by another release.
		tried := layout
		if layout, err = s.learnLayout(ctx); err == nil && layout.equals(tried) && !errors.Is(failure, errNewGeneration) {
			err = failure
		}
	}
	return store.Neighbourhoods{}, err
}

type vectorSearch struct {
	store.NearestQuery
	*vectorLayout
	from  *Store
	scope search
	// filters are the parts of the scope that the index applies.
	filters []string
	found   store.Neighbourhoods
	// pending are the places in To whose lists are not yet known.
	pending []int
}

func (s *Store) nearestIn(ctx context.Context, layout *vectorLayout, query store.NearestQuery) (store.Neighbourhoods, error) {
	scope, err := s.arrangedSearch(ctx, kinds.Companies, query.Where, kinds.Order{}, store.Counting)
	if err != nil {
		return store.Neighbourhoods{}, err
	}
	v := &vectorSearch{
		NearestQuery: query, vectorLayout: layout, from: s, scope: scope, filters: layout.index.filtersFor(scope.translation, query.Where),
		found: store.Neighbourhoods{
			Generation: layout.generation,
			Vectors:    make([]store.Vector, len(query.To)),
			Lists:      make([][]store.Neighbour, len(query.To)),
		},
	}
	for i := range query.To {
		v.pending = append(v.pending, i)
	}
	if err := v.run(ctx); err != nil {
		return store.Neighbourhoods{}, err
	}
	return v.found, nil
}

func (v *vectorSearch) run(ctx context.Context) (err error) {
	width := v.firstWidth()
	amongFew := slices.ContainsFunc(v.scope.conditions, func(c condition) bool { return c.few && c.keys <= nearest.ExactLimit })
	if !amongFew && v.worthProbing(width, v.size) {
		err = v.probe(ctx, width)
	} else {
		err = v.readVectors(ctx)
	}
	if err != nil || len(v.pending) == 0 {
		return err
	}
	start, _, err := v.from.chooseStart(ctx, v.scope, store.Counting)
	if err != nil {
		return err
	}
	members := v.scope.matching(start)
	if width *= widening; v.worthProbing(width, v.size) {
		counted, err := v.from.read(ctx, statement{name: "count scope", cypher: members + "\nRETURN [count(*)]", params: v.scope.params})
		if err == nil && v.worthProbing(width, counted.whole(0)) {
			err = v.probe(ctx, width)
		}
		if err != nil || len(v.pending) == 0 {
			return err
		}
	}
	return v.fetchAndSearch(ctx, members)
}

func (v *vectorSearch) firstWidth() int {
	width := widthBase + widthPerResult*v.First
	if len(v.filters) < len(v.scope.conditions) {
		return width
	}
	return min(width, longWidthBase+longWidthPerResult*v.First+len(v.Except))
}

func (v *vectorSearch) worthProbing(width, candidates int) bool {
	return candidates > max(nearest.ExactLimit, len(v.pending)*width*fetchesPerHit)
}

// forPending runs a statement that goes on from the vector of each pending company.
func (v *vectorSearch) forPending(ctx context.Context, name, language, rest string, values params) ([]group, error) {
	companies := keyed(domain.KindCompany, domain.Map(v.pending, func(i int) string { return v.To[i] }))
	st := companies.statement(name, fmt.Sprintf("WITH owner.%s AS vector\n%s", v.index.slot, rest), values)
	st.cypher = language + st.cypher
	return v.from.readGeneration(ctx, v.generation, st)
}

// readVectors settles only the companies that have none.
func (v *vectorSearch) readVectors(ctx context.Context) error {
	groups, err := v.forPending(ctx, "vectors", "", `WITH [vector] AS row`, nil)
	if err != nil {
		return err
	}
	for j, i := range v.pending {
		v.found.Vectors[i] = groups[0].rows.list(j).bytes(0)
	}
	v.pending = those(v.pending, func(i int) bool { return v.found.Vectors[i] != nil })
	return nil
}

// probe reads the pending companies' vectors, and settles the lists that can be filled from the index's width nearest.
func (v *vectorSearch) probe(ctx context.Context, width int) error {
	except := make(params, len(v.Except))
	for _, key := range v.Except {
		except[escape(key)] = true
	}
	language, hits := v.index.hits(v.filters)
	rows := fmt.Sprintf(`UNWIND [0, [vector]] + COLLECT {
  WITH vector WHERE vector IS NOT NULL
  %s
  WITH n, score%s
  WITH n ORDER BY score DESC, n.key LIMIT $limit
  RETURN %s
} AS row`, hits, where(append(v.scope.conditions.checks(), `$except[n.key] IS NULL`)...), v.columns())
	groups, err := v.forPending(ctx, "nearest", language, rows, merged(params{"width": width, "except": except, "limit": v.First + spareHits}, v.scope.params))
	if err != nil {
		return err
	}
	for j, i := range v.pending {
		rows := groups[1+j].rows
		v.found.Vectors[i] = rows.list(0).bytes(0)
		if err := v.search(ctx, decodeAll(rows[1:], decodeVector), nil, v.First, i); err != nil {
			return err
		}
	}
	v.pending = those(v.pending, func(i int) bool { return v.found.Vectors[i] != nil && len(v.found.Lists[i]) < v.First })
	return nil
}

// fetchAndSearch settles the remaining lists in memory.
func (v *vectorSearch) fetchAndSearch(ctx context.Context, members string) error {
	groups, err := v.from.readGeneration(ctx, v.generation, statement{
		name:   "scope vectors",
		cypher: fmt.Sprintf("%s\nWITH %s AS row WHERE row[1] IS NOT NULL", members, v.columns()),
		params: v.scope.params,
	})
	if err != nil {
		return err
	}
	return v.search(ctx, decodeAll(groups[0].rows, decodeVector), v.Except, v.First+v.Spare, v.pending...)
}

// search fills some places of To from the candidates, with the scores that every store gives.
func (v *vectorSearch) search(ctx context.Context, candidates []store.CompanyVector, except []string, first int, places ...int) error {
	to := domain.Map(places, func(i int) store.CompanyVector {
		return store.CompanyVector{Company: v.To[i], Vector: v.found.Vectors[i]}
	})
	lists, err := nearest.New(candidates).Search(ctx, nearest.Query{To: to, Except: except, First: first, Filtered: len(v.scope.conditions) > 0})
	for j, neighbours := range lists {
		v.found.Lists[places[j]] = neighbours
	}
	return err
}

func (v *vectorSearch) columns() string { return `[n.key, n.` + string(v.index.slot) + `]` }

func decodeVector(row list) store.CompanyVector {
	return store.CompanyVector{Company: row.key(0), Vector: row.bytes(1)}
}
