package similar

import (
	"cmp"
	"context"
	"math"
	"slices"

	"interlock/internal/similar/fastrp"
	"interlock/store"
)

// maxFeatures bounds a model's memory. Beyond it the rarest features, which tie the fewest companies, are left out.
const maxFeatures = 1 << 17

// model embeds the companies of a corpus.
type model struct {
	fastrp.Model
	settings Settings
	corpus   *corpus
}

func newModel(c *corpus, settings Settings) *model {
	return &model{settings: settings, corpus: c, Model: fastrp.Model{
		Dimension:  settings.Dimension - 2*settings.sizeEntries(),
		Iterations: settings.Iterations,
		Features:   make([]fastrp.Feature, len(c.Features)),
	}}
}

// train learns a model from the corpus.
func train(ctx context.Context, c *corpus, settings Settings) (*model, error) {
	m := newModel(c, settings)
	var used []int
	for f := range c.Features {
		if m.weigh(f) > 0 {
			used = append(used, f)
		}
	}
	slices.SortStableFunc(used, func(a, b int) int { return cmp.Compare(c.holders[b], c.holders[a]) })
	for _, f := range used[:min(len(used), maxFeatures)] {
		m.Features[f].Weight = float32(m.weigh(f))
	}
	return m, m.Train(ctx, c.Graph)
}

func (m *model) weigh(feature int) float64 {
	weight, holders := m.settings.Weights[kindOf(m.corpus.Features[feature])], m.corpus.holders[feature]
	switch {
	case !m.settings.Rarity:
		return weight
	case holders == 1:
		return 0
	}
	return weight * math.Log1p(float64(len(m.corpus.Items))/float64(holders))
}

// restore reads as much of the current generation's model as the corpus needs.
func restore(ctx context.Context, from store.Vectors, c *corpus, settings Settings) (*model, error) {
	stored, err := from.VectorFeatures(ctx, c.Features)
	if err != nil {
		return nil, err
	}
	m := newModel(c, settings)
	for f, encoded := range stored {
		if encoded == nil {
			continue
		}
		if err := m.Restore(f, encoded); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// stored is the model as a store keeps it.
func (m *model) stored() store.VectorModel {
	features := map[string][]byte{}
	for f, name := range m.corpus.Features {
		if m.Features[f].Weight != 0 {
			features[name] = m.Features[f].Encode()
		}
	}
	return store.VectorModel{Dimension: m.settings.Dimension, Settings: m.settings.encode(), Features: features}
}

// vectors embeds each of the corpus's companies. Size alone says too little to earn a vector.
func (m *model) vectors(ctx context.Context) ([]store.CompanyVector, error) {
	vectors := make([]store.CompanyVector, len(m.corpus.Items))
	return vectors, fastrp.Each(ctx, len(vectors), func(i int) {
		vectors[i].Company = m.corpus.Items[i]
		if embedding := m.Embed(m.corpus.Links[i]); embedding != nil {
			vectors[i].Vector, _ = fastrp.Quantize(m.corpus.sizes[i].appendTo(embedding, m.settings))
		}
	})
}
