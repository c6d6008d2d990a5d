// Package fastrp embeds the items of a graph of items and features by fast
// random projection (Chen and others, 2019), as Neo4j's Graph Data Science
// library defines it.
//
// Every node starts with a sparse random vector, and each iteration replaces it
// with the weighted mean of its neighbours' vectors. An item's embedding is the
// weighted sum of its unit vectors after each iteration. As an item's neighbours
// are all features, the features' vectors are a model from which any item,
// a new one too, can be embedded alone.
package fastrp

import (
	"context"
	"hash/fnv"
	"math/rand/v2"
)

// Graph links items to features. Nodes' names seed their random vectors, and
// sums run in the order of the lists, so equal graphs give equal embeddings.
type Graph struct {
	Items    []string
	Features []string
	// Links lists each item's features.
	Links [][]int32
}

// Model embeds items.
type Model struct {
	Dimension int
	// Iterations weighs the result of each iteration.
	Iterations []float64
	// Features has an entry for each of the graph's.
	Features []Feature
}

// Feature is what a model knows of a feature.
type Feature struct {
	// Weight is that of each of its links. At 0 the feature is not part of the graph.
	Weight float32
	// inputs holds the feature's vector before each iteration that has a weight.
	inputs  [][]float32
	encoded []byte
}

// Train computes the vectors of the features, whose weights must be set.
func (m *Model) Train(ctx context.Context, graph Graph) error {
	weighted, holders := m.links(graph)
	items := newMatrix(len(graph.Items), m.Dimension)
	// The graph has two sides, so two walks never meet: the one that starts at the
	// features feeds iterations 1, 3, ..., and the one from the items 2, 4, ...
	var walks [2]matrix
	for iteration, weight := range m.Iterations {
		if !m.needs(iteration) {
			continue
		}
		previous, next := walks[iteration%2], make(matrix, len(graph.Features))
		err := Each(ctx, len(items), func(item int) {
			switch {
			case iteration == 1:
				randomize(items[item], "item:"+graph.Items[item])
			case iteration > 1:
				mean(items[item], weighted[item], func(f int32) (float32, []float32) { return m.Features[f].Weight, previous[f] })
			}
		})
		if err != nil {
			return err
		}
		err = Each(ctx, len(next), func(f int) {
			feature := &m.Features[f]
			if feature.Weight == 0 {
				return
			}
			next[f] = make([]float32, m.Dimension)
			if iteration == 0 {
				randomize(next[f], graph.Features[f])
			} else {
				mean(next[f], holders[f], func(item int32) (float32, []float32) { return feature.Weight, items[item] })
			}
			if weight != 0 {
				feature.keep(next[f])
			}
		})
		if err != nil {
			return err
		}
		walks[iteration%2] = next
	}
	return nil
}

// needs reports whether an iteration, or a later one of the same walk, has a weight.
func (m *Model) needs(iteration int) bool {
	for ; iteration < len(m.Iterations); iteration += 2 {
		if m.Iterations[iteration] != 0 {
			return true
		}
	}
	return false
}

// links lists the links that have a weight, from both ends.
func (m *Model) links(graph Graph) (ofItems, ofFeatures [][]int32) {
	ofItems, ofFeatures = make([][]int32, len(graph.Items)), make([][]int32, len(graph.Features))
	for item, features := range graph.Links {
		ofItems[item] = m.weighted(features)
		for _, f := range ofItems[item] {
			ofFeatures[f] = append(ofFeatures[f], int32(item))
		}
	}
	return ofItems, ofFeatures
}

func (m *Model) weighted(features []int32) []int32 {
	kept := make([]int32, 0, len(features))
	for _, f := range features {
		if m.Features[f].Weight != 0 {
			kept = append(kept, f)
		}
	}
	return kept
}

// Embed returns the unit vector of an item with these features, or nil if the model knows none of them.
func (m *Model) Embed(features []int32) []float32 {
	features = m.weighted(features)
	embedding, step := make([]float32, m.Dimension), make([]float32, m.Dimension)
	input := 0
	for _, weight := range m.Iterations {
		if weight == 0 {
			continue
		}
		mean(step, features, func(f int32) (float32, []float32) { return m.Features[f].Weight, m.Features[f].inputs[input] })
		normalize(step)
		addScaled(embedding, float32(weight), step)
		input++
	}
	if !normalize(embedding) {
		return nil
	}
	return embedding
}

// randomize sets each entry to 1 or -1, with a chance of a sixth each, or else to 0.
func randomize(vector []float32, name string) {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	random := rand.New(rand.NewPCG(hash.Sum64(), 0))
	faces := [6]float32{1, -1}
	for i := range vector {
		vector[i] = faces[random.Uint64()%6]
	}
}
