package store

import (
	"cmp"
	"context"
	"math"
	"strings"
)

// Vectors keeps one current generation of similarity vectors, and the model
// that made them. Callers see to it that only one write runs at a time.
type Vectors interface {
	// ReplaceVectors makes a new generation current, all at once. Until then reads
	// see the old one, and an interrupted call leaves it in place.
	ReplaceVectors(ctx context.Context, model VectorModel, vectors []CompanyVector) error
	// UpdateVectors changes vectors of the current generation, if there is one, and adds to its Drift.
	UpdateVectors(ctx context.Context, vectors []CompanyVector, drift int) error
	// Generation describes the current generation; it is zero before the first.
	Generation(ctx context.Context) (Generation, error)
	// VectorFeatures reads entries of the current model's Features.
	VectorFeatures(ctx context.Context, names []string) ([][]byte, error)
	// Nearest searches one generation. Among many companies the search is
	// approximate, but a list is short only if no more companies qualify.
	Nearest(ctx context.Context, query NearestQuery) (Neighbourhoods, error)
}

// VectorModel is what it takes to compute one more vector of a generation.
// Stores do not look into Settings or the values of Features.
type VectorModel struct {
	Dimension int
	Settings  string
	Features  map[string][]byte
}

// Generation is a set of vectors that can be compared with each other.
type Generation struct {
	// Number counts from 1.
	Number   int
	Settings string
	// Size is how many vectors it began with.
	Size int
	// Drift measures how much has changed since.
	Drift int
}

// CompanyVector is a company's vector; nil if it has none. One whose company is not stored is dropped.
type CompanyVector struct {
	Company string
	Vector  Vector
}

// NearestQuery asks for the First nearest companies to each of To.
type NearestQuery struct {
	To    []string
	Where Predicate
	// Except is left out of every list, as each company is of its own.
	Except []string
	First  int
	// Spare lets a list have so many more, where the store has to go through all that pass Where anyway.
	Spare int
}

// Neighbourhoods answers a NearestQuery: Vectors and Lists have an entry for each of To.
type Neighbourhoods struct {
	Generation int
	Vectors    []Vector
	// Lists are in the order of Neighbour.Compare.
	Lists [][]Neighbour
}

// Neighbour is a company that a search found. Its Vector must not be changed.
type Neighbour struct {
	CompanyVector
	Score float64
}

// Compare orders neighbours by descending score, then by key.
func (n Neighbour) Compare(other Neighbour) int {
	if n.Score != other.Score {
		return cmp.Compare(other.Score, n.Score)
	}
	return strings.Compare(n.Company, other.Company)
}

// Vector is a direction, never zero. Each byte is a signed whole number, which
// takes a quarter of the room of a float and makes scores alike on every store.
type Vector []byte

// Dot is the dot product with a vector of the same dimension.
func (v Vector) Dot(w Vector) int {
	var even, odd int
	for ; len(v) >= 8 && len(w) >= 8; v, w = v[8:], w[8:] {
		even += times(v[0], w[0]) + times(v[2], w[2]) + times(v[4], w[4]) + times(v[6], w[6])
		odd += times(v[1], w[1]) + times(v[3], w[3]) + times(v[5], w[5]) + times(v[7], w[7])
	}
	for i := range v {
		even += times(v[i], w[i])
	}
	return even + odd
}

func times(a, b byte) int { return int(int8(a)) * int(int8(b)) }

// Length is the Euclidean length.
func (v Vector) Length() float64 { return math.Sqrt(float64(v.Dot(v))) }

// Score is the cosine of two vectors, to six places, from their dot product and their lengths.
func Score(dot int, length, otherLength float64) float64 {
	return math.Round(float64(dot)/(length*otherLength)*1e6) / 1e6
}
