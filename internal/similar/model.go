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

// noFeature is the number of a term that the recipe leaves out.
const noFeature = -1

// model embeds the companies of a corpus.
type model struct {
	*recipe
	corpus *corpus
	// graph links the companies to the features that the recipe makes of their terms.
	graph         fastrp.Graph
	featureOfTerm []int32
	// kindWeights, holders and reaches have an entry for each feature. A reach counts 255ths.
	kindWeights []float64
	holders     []int
	reaches     []byte
	embedder    fastrp.Model
	// meanings is nil without a language model.
	meanings *meanings
}

func newModel(c *corpus, r *recipe) *model {
	m := &model{recipe: r, corpus: c, graph: fastrp.Graph{Items: c.Items}, featureOfTerm: make([]int32, len(c.Features))}
	m.nameFeatures()
	m.linkFeatures()
	m.reaches = make([]byte, len(m.holders))
	m.embedder = fastrp.Model{Dimension: r.featureEntries(), Iterations: r.Iterations, Features: make([]fastrp.Feature, len(m.holders))}
	return m
}

// nameFeatures gives a feature that unites several kinds of trait the greatest of their weights.
func (m *model) nameFeatures() {
	numbers := make(map[string]int32, len(m.corpus.Features))
	for t, term := range m.corpus.Features {
		feature, weight := m.featureOf(term)
		if m.featureOfTerm[t] = noFeature; weight == 0 {
			continue
		}
		f, known := numbers[feature]
		if !known {
			f = int32(len(numbers))
			numbers[feature] = f
			m.graph.Features, m.kindWeights = append(m.graph.Features, feature), append(m.kindWeights, 0)
		}
		m.featureOfTerm[t], m.kindWeights[f] = f, max(m.kindWeights[f], weight)
	}
}

func (m *model) linkFeatures() {
	m.holders, m.graph.Links = make([]int, len(m.graph.Features)), make([][]int32, len(m.corpus.Links))
	lastHolder := slices.Repeat([]int{-1}, len(m.holders))
	for company, terms := range m.corpus.Links {
		features := make([]int32, 0, len(terms))
		for _, term := range terms {
			if f := m.featureOfTerm[term]; f != noFeature && lastHolder[f] != company {
				features, lastHolder[f] = append(features, f), company
				m.holders[f]++
			}
		}
		m.graph.Links[company] = features
	}
}

// train learns a model from the corpus, all but its meanings.
func train(ctx context.Context, c *corpus, settings Settings, languageModel string) (*model, error) {
	r := &recipe{Settings: settings}
	if settings.MeaningShare > 0 {
		r.Model = languageModel
	}
	m := newModel(c, r)
	spreads := m.spreads()
	if r.Markers = m.markers(spreads); r.Markers != nil {
		m = newModel(c, r)
		spreads = m.spreads()
	}
	var used []int
	for f := range m.holders {
		if m.reaches[f] = byte(math.Round(math.MaxUint8 * spreads[f].reach())); m.weigh(f) > 0 {
			used = append(used, f)
		}
	}
	slices.SortStableFunc(used, func(a, b int) int { return cmp.Compare(m.holders[b], m.holders[a]) })
	for _, f := range used[:min(len(used), maxFeatures)] {
		m.embedder.Features[f].Weight = float32(m.weigh(f))
	}
	return m, m.embedder.Train(ctx, m.graph)
}

func (m *model) spreads() []spread {
	return spreadsOf(m.graph.Links, m.corpus.datasets, len(m.holders))
}

// markers takes a feature for one only if most of its holders have something in common with other datasets. Otherwise it may well be their business.
func (m *model) markers(spreads []spread) (markers []string) {
	if !m.Unify {
		return nil
	}
	tied := map[int32]int{}
	for _, features := range m.graph.Links {
		if slices.ContainsFunc(features, func(f int32) bool { return spreads[f].holdersOutside > 0 }) {
			for _, f := range features {
				if spreads[f].marksDataset() {
					tied[f]++
				}
			}
		}
	}
	for f, holders := range tied {
		if 2*holders > m.holders[f] {
			markers = append(markers, m.graph.Features[f])
		}
	}
	slices.Sort(markers)
	return markers
}

func (m *model) weigh(feature int) float64 {
	weight, holders := m.kindWeights[feature], m.holders[feature]
	switch {
	case !m.Rarity:
		return weight
	case holders == 1:
		return 0
	}
	return weight * math.Log1p(float64(len(m.corpus.Items))/float64(holders))
}

// restore reads as much of the current generation's model as the corpus needs, all but its meanings.
func restore(ctx context.Context, from store.Vectors, c *corpus, r *recipe) (*model, error) {
	m := newModel(c, r)
	stored, err := from.VectorFeatures(ctx, m.graph.Features)
	if err != nil {
		return nil, err
	}
	for f, encoded := range stored {
		if len(encoded) == 0 {
			continue
		}
		if last := len(encoded) - 1; r.Model != "" {
			encoded, m.reaches[f] = encoded[:last], encoded[last]
		}
		if err := m.embedder.Restore(f, encoded); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// stored is the model as a store keeps it. With a language model, each feature ends with its reach.
func (m *model) stored() store.VectorModel {
	features := map[string][]byte{}
	for f, name := range m.graph.Features {
		if m.embedder.Features[f].Weight == 0 {
			continue
		}
		if features[name] = m.embedder.Features[f].Encode(); m.Model != "" {
			features[name] = append(features[name], m.reaches[f])
		}
	}
	if m.meanings != nil && m.meanings.projection != nil {
		features[projectionName] = m.meanings.encode()
	}
	return store.VectorModel{Dimension: m.Dimension, Settings: m.encode(), Features: features}
}
