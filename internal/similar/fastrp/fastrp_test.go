package fastrp

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const dimension = 64

func randomGraph(items, features int) Graph {
	random := rand.New(rand.NewPCG(1, 2))
	var graph Graph
	for f := range features {
		graph.Features = append(graph.Features, fmt.Sprint("f", f))
	}
	for item := range items {
		var links []int32
		for _, f := range random.Perm(features)[:1+random.IntN(4)] {
			links = append(links, int32(f))
		}
		graph.Items, graph.Links = append(graph.Items, fmt.Sprint("i", item)), append(graph.Links, links)
	}
	return graph
}

func trained(t *testing.T, graph Graph, iterations []float64) *Model {
	model := &Model{Dimension: dimension, Iterations: iterations, Features: make([]Feature, len(graph.Features))}
	for f := range model.Features {
		model.Features[f].Weight = float32(1 + f%5)
	}
	require.NoError(t, model.Train(t.Context(), graph))
	return model
}

// textbook runs FastRP on all nodes alike, items first.
func textbook(graph Graph, model *Model) matrix {
	items := len(graph.Items)
	nodes := items + len(graph.Features)
	current, result := newMatrix(nodes, dimension), newMatrix(items, dimension)
	for i, name := range graph.Items {
		randomize(current[i], "item:"+name)
	}
	for f, name := range graph.Features {
		randomize(current[items+f], name)
	}
	for _, weight := range model.Iterations {
		sums, next, degrees := newMatrix(nodes, dimension), newMatrix(nodes, dimension), make([]float32, nodes)
		for item, features := range graph.Links {
			for _, f := range features {
				for _, link := range [][2]int{{item, items + int(f)}, {items + int(f), item}} {
					addScaled(sums[link[0]], model.Features[f].Weight, current[link[1]])
					degrees[link[0]]++
				}
			}
		}
		for node := range next {
			addScaled(next[node], 1/max(degrees[node], 1), sums[node])
		}
		for item := range result {
			normalize(sums[item])
			addScaled(result[item], float32(weight), sums[item])
		}
		current = next
	}
	for _, vector := range result {
		normalize(vector)
	}
	return result
}

func TestEmbeddingsAreThoseOfTheWholeGraph(t *testing.T) {
	graph := randomGraph(40, 15)
	for _, iterations := range [][]float64{{1}, {0, 1, 1}, {1, 0, 1}, {0, 0, 0, 1}, {1, 2, 3, 4, 5}} {
		model := trained(t, graph, iterations)
		for item, want := range textbook(graph, model) {
			require.InDeltaSlice(t, want, model.Embed(graph.Links[item]), 0.003, "iterations %v", iterations)
		}
	}
}

func TestEmbeddingsDoNotDependOnCores(t *testing.T) {
	graph := randomGraph(1000, 600)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := trained(t, graph, []float64{1, 1, 1})
	runtime.GOMAXPROCS(7)
	assert.Equal(t, alone, trained(t, graph, []float64{1, 1, 1}))
}

func TestRestoredModelEmbedsAlike(t *testing.T) {
	graph := randomGraph(40, 15)
	model := trained(t, graph, []float64{0, 1, 1})
	restored := &Model{Dimension: dimension, Iterations: model.Iterations, Features: make([]Feature, len(graph.Features))}
	assert.Nil(t, restored.Embed(graph.Links[0]), "no feature is known yet")

	for f, feature := range model.Features {
		require.NoError(t, restored.Restore(f, feature.Encode()))
		assert.Equal(t, feature.Weight, WeightOf(feature.Encode()))
	}
	for _, links := range graph.Links {
		assert.Equal(t, model.Embed(links), restored.Embed(links))
	}
	assert.Error(t, restored.Restore(0, model.Features[0].Encode()[1:]))
}
