package similar

import (
	"context"
	"crypto/sha256"
	"maps"
	"slices"

	"interlock/domain"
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

// split holds out a third of the companies, with all their competitors. The tuning part knows nothing of them.
func (r rivals) split() (tuning, heldOut rivals) {
	isHeldOut := func(company string) bool { return sha256.Sum256([]byte(company))[0]%3 == 0 }
	tuning, heldOut = rivals{}, rivals{}
	for company, competitors := range r {
		if isHeldOut(company) {
			heldOut[company] = competitors
		} else if rest := slices.DeleteFunc(slices.Clone(competitors), isHeldOut); len(rest) > 0 {
			tuning[company] = rest
		}
	}
	return tuning, heldOut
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

// neighboursOf computes vectors in memory, and finds the companies' nearest among those with a trait, as a search would.
func (m *model) neighboursOf(ctx context.Context, companies []string) (map[string][]store.Neighbour, error) {
	vectors, err := m.vectors(ctx)
	if err != nil {
		return nil, err
	}
	index, known := nearest.New(vectors), newSieve(nil, m.recipe)
	accounts, places := index.Vectors(companies), make(map[string]int, len(vectors))
	for i, company := range m.corpus.Items {
		places[company] = i
	}
	learn := func(company string) {
		if known.features[company] == nil {
			known.features[company] = domain.SetOf(domain.Map(m.graph.Links[places[company]], func(f int32) string { return m.graph.Features[f] }))
		}
	}
	lists, err := index.Search(ctx, nearest.Query{To: accounts, Among: m.corpus.withTraits(), First: widestList})
	neighbours := make(map[string][]store.Neighbour, len(lists))
	for i, list := range lists {
		learn(companies[i])
		for _, n := range list {
			if len(neighbours[companies[i]]) == recallDepth {
				break
			}
			if learn(n.Company); !known.areStrangers(pair{accounts[i], n.CompanyVector}) {
				neighbours[companies[i]] = append(neighbours[companies[i]], n)
			}
		}
	}
	return neighbours, err
}
