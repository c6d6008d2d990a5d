package neo4j

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/store"
)

// filterProperties are the properties of Company that a new vector index holds beside the vector, where Neo4j can.
var filterProperties = []string{"country", "cityKey", "headcount", "revenue", "founded"}

// inCypher25 begins a statement that needs it: an upgraded database still defaults to Cypher 5.
const inCypher25 = "CYPHER 25 "

// A vectorIndex is a slot's index on one release of Neo4j.
type vectorIndex struct {
	slot    slot
	release release
	// dimension is 0 if there is no index.
	dimension int
	// filters are its filter properties. One that was made before an upgrade has none.
	filters []string
}

// vectorIndex describes the index that the slot has now.
func (s *Store) vectorIndex(ctx context.Context, of slot) (vectorIndex, error) {
	release, err := s.release(ctx)
	if err != nil {
		return vectorIndex{}, err
	}
	index := vectorIndex{slot: of, release: release}
	row, err := s.read(ctx, statement{name: "vector index", unplanned: true, params: params{"index": of.index()},
		cypher: "SHOW VECTOR INDEXES YIELD name, options, properties WHERE name = $index RETURN [options.indexConfig.`vector.dimensions`, properties[1..]]"})
	if len(row) > 0 {
		index.dimension, index.filters = row.whole(0), row.texts(1)
	}
	return index, err
}

// renewed is the index that the slot should get for a new generation.
func (x vectorIndex) renewed(dimension int) vectorIndex {
	x.dimension, x.filters = dimension, nil
	if x.release >= searchSince {
		x.filters = filterProperties
	}
	return x
}

func (x vectorIndex) equals(other vectorIndex) bool {
	return x.slot == other.slot && x.release == other.release && x.dimension == other.dimension && slices.Equal(x.filters, other.filters)
}

func (x vectorIndex) create() []statement {
	var language, with string
	if x.filters != nil {
		language, with = inCypher25, " WITH "+listOf(domain.Map(x.filters, func(property string) string { return "n." + property }))
	}
	create := fmt.Sprintf("%sCREATE VECTOR INDEX %s IF NOT EXISTS FOR (n:Company) ON n.%s%s OPTIONS {indexConfig: "+
		"{`vector.dimensions`: %d, `vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false}}",
		language, x.slot.index(), x.slot, with, x.dimension)
	return []statement{
		{name: "index vectors", cypher: create, unplanned: true},
		{name: "await vector index", cypher: `CALL db.awaitIndex($index, 86400)`, params: params{"index": x.slot.index()}},
	}
}

// hits binds n and score to the $width nodes that are nearest to vector and pass the filters. Its statement must begin with language.
func (x vectorIndex) hits(filters []string) (language, clause string) {
	if x.release < searchSince {
		return "", fmt.Sprintf(`CALL db.index.vector.queryNodes(%s, $width, vector) YIELD node AS n, score`, quoted(x.slot.index()))
	}
	return inCypher25, fmt.Sprintf(`MATCH (n:Company) SEARCH n IN (VECTOR INDEX %s FOR vector%s LIMIT $width) SCORE AS score`, x.slot.index(), where(filters...))
}

// filtersFor translates those parts of a predicate that the index can take, which is one for each of its properties.
// They may admit a little more than the parts do, so hits must still be checked.
func (x vectorIndex) filtersFor(t *translation, all store.Predicate) (filters []string) {
	unused := slices.Clone(x.filters)
	for _, part := range store.Parts(all) {
		property, filter := x.filterFor(t, part)
		if i := slices.Index(unused, property); i >= 0 {
			filters, unused = append(filters, filter), slices.Delete(unused, i, i+1)
		}
	}
	return filters
}

func (x vectorIndex) filterFor(t *translation, part store.Predicate) (property, filter string) {
	switch p := part.(type) {
	case store.OneOf:
		if property = p.Field.Neo4j; !slices.Contains(x.filters, property) {
			break
		}
		if len(p.Values) == 1 {
			return property, "n." + property + " = " + t.bind(storedValue(p.Field, p.Values[0]))
		}
		if x.release >= searchListsSince {
			return property, t.oneOf("n", p).check
		}
	case store.Between:
		// The index, unlike Cypher, puts -0.0 below 0.0, so each bound moves outward by the least step.
		var bounds []string
		if property = p.Field.Neo4j; p.Min != nil {
			bounds = append(bounds, "n."+property+" >= "+t.bind(math.Nextafter(*p.Min, -math.MaxFloat64)))
		}
		if p.Max != nil {
			bounds = append(bounds, "n."+property+" <= "+t.bind(math.Nextafter(*p.Max, math.MaxFloat64)))
		}
		return property, strings.Join(bounds, " AND ")
	}
	return "", ""
}
