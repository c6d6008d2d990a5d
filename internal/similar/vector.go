package similar

import (
	"context"
	"math"
	"slices"

	"interlock/internal/similar/fastrp"
	"interlock/store"
)

// vectors embeds each of the corpus's companies.
func (m *model) vectors(ctx context.Context) ([]store.CompanyVector, error) {
	vectors := make([]store.CompanyVector, len(m.corpus.Items))
	return vectors, fastrp.Each(ctx, len(vectors), func(i int) {
		vectors[i] = store.CompanyVector{Company: m.corpus.Items[i], Vector: m.vector(i)}
	})
}

// vector is nil if only the company's size is known, which says too little.
func (m *model) vector(company int) store.Vector {
	business := m.business(company)
	if business == nil {
		return nil
	}
	size := m.corpus.profiles[company].size
	vector := size.appendProminence(size.appendTo(business, m.Settings), m.Settings)
	if m.stirred() {
		stir(vector)
	}
	bytes, _ := fastrp.Quantize(vector)
	return bytes
}

// business is a unit vector of what the company does, or nil.
func (m *model) business(company int) []float32 {
	features := m.embedder.Embed(m.graph.Links[company])
	if m.meanings == nil {
		return features
	}
	meaning, reach := slices.Clone(m.meanings.vectors[company]), m.reachOf(company)
	switch understood := dot(meaning, meaning) > 0; {
	case features == nil && !understood:
		return nil
	case features == nil:
		features = make([]float32, m.featureEntries())
	case !understood:
		reach = 1
	}
	return scaled(append(scaled(features, math.Sqrt(1-m.MeaningShare)*reach), scaled(meaning, math.Sqrt(m.MeaningShare))...), 1)
}

// reachOf is how much of a company's features other datasets use too. The less that is, the more meaning decides.
func (m *model) reachOf(company int) float64 {
	var all, reaching float64
	for _, f := range m.graph.Links[company] {
		weight := float64(m.embedder.Features[f].Weight)
		part := weight * float64(m.reaches[f]) / math.MaxUint8
		all, reaching = all+weight*weight, reaching+part*part
	}
	if all == 0 {
		return 0
	}
	return math.Sqrt(reaching / all)
}
