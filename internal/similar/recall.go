package similar

import (
	"context"
	"maps"
	"slices"

	"interlock/store"
	"interlock/store/nearest"
)

// recallDepth is how many neighbours are searched for a company's competitors.
const recallDepth = 10

// rivals lists companies' known competitors. They judge vectors, and never go into them.
type rivals map[string][]string

// rivalsOf reads each pair both ways.
func rivalsOf(pairs [][2]string) rivals {
	known := rivals{}
	for _, pair := range pairs {
		known[pair[0]] = append(known[pair[0]], pair[1])
		known[pair[1]] = append(known[pair[1]], pair[0])
	}
	return known
}

// recall is the share of a company's competitors that are among its neighbours, averaged over the companies.
func (r rivals) recall(neighbours map[string][]store.Neighbour) float64 {
	var sum float64
	for _, company := range slices.Sorted(maps.Keys(r)) {
		for _, neighbour := range neighbours[company] {
			if slices.Contains(r[company], neighbour.Company) {
				sum += 1 / float64(len(r[company]))
			}
		}
	}
	return sum / float64(len(r))
}

// neighboursOf computes vectors in memory, and finds the companies' nearest among those with a trait.
func neighboursOf(ctx context.Context, c *corpus, settings Settings, companies []string) (map[string][]store.Neighbour, error) {
	m, err := train(ctx, c, settings)
	if err != nil {
		return nil, err
	}
	vectors, err := m.vectors(ctx)
	if err != nil {
		return nil, err
	}
	index := nearest.New(vectors)
	lists, err := index.Search(ctx, nearest.Query{To: index.Vectors(companies), Among: c.withTraits(), First: recallDepth})
	neighbours := make(map[string][]store.Neighbour, len(lists))
	for i, list := range lists {
		neighbours[companies[i]] = list
	}
	return neighbours, err
}
