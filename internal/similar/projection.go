package similar

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"interlock/domain"
	"interlock/internal/similar/fastrp"
	"interlock/store"
)

// projection shortens a language model's vectors to the directions in which a store's companies differ most: their
// principal components. It first takes away what they all have in common, which some models make the greater part.
type projection struct {
	centre []float32
	axes   [][]float32
}

// refinements is how often the axes are turned towards the data. Only the space that they span matters, which settles soon.
const refinements = 6

func floatsOf(vector store.Vector) []float32 {
	return domain.Map(vector, func(entry byte) float32 { return float32(int8(entry)) })
}

// fitProjection finds the axes by subspace iteration. The sample is not empty. datasets has one of each dataset to compare.
func fitProjection(ctx context.Context, sample []store.Vector, datasets [][]store.Vector, entries int) (*projection, error) {
	width, random := len(sample[0]), rand.New(rand.NewPCG(1, 1))
	p := &projection{centre: make([]float32, width), axes: make([][]float32, entries)}
	for _, vector := range sample {
		// Counting one more leaves a remainder, so that companies which are all alike keep a direction.
		blas.Saxpy(width, 1/float32(len(sample)+1), scaled(floatsOf(vector), 1), 1, p.centre, 1)
	}
	centred := func(vectors []store.Vector) [][]float32 { return domain.Map(vectors, p.centred) }
	styles, err := stylesOf(ctx, domain.Map(datasets, centred))
	if err != nil {
		return nil, err
	}
	for i := range p.axes {
		p.axes[i] = make([]float32, width)
		for j := range p.axes[i] {
			p.axes[i][j] = float32(random.NormFloat64())
		}
	}
	rows := centred(sample)
	for range refinements {
		p.orthonormalize(styles)
		if err := fastrp.Each(ctx, entries, func(i int) { p.axes[i] = turned(p.axes[i], rows) }); err != nil {
			return nil, err
		}
	}
	if p.orthonormalize(styles); styles == nil {
		p.sharpen(rows)
	}
	return p, nil
}

// turned multiplies an axis by the rows' covariance. A little of the axis stays, for when the rows are fewer than the axes.
func turned(axis []float32, rows [][]float32) []float32 {
	next := scaled(slices.Clone(axis), 1e-4*float64(len(rows)))
	for _, row := range rows {
		blas.Saxpy(len(row), float32(dot(axis, row)), row, 1, next, 1)
	}
	return next
}

// orthonormalize keeps the axes clear of the styles, and empties those for which a short model has no room.
func (p *projection) orthonormalize(styles [][]float32) {
	for i, axis := range p.axes {
		if i+len(styles) >= len(axis) {
			clear(axis)
		}
		removeParts(axis, styles...)
		removeParts(axis, p.axes[:i]...)
		scaled(axis, 1)
	}
}

// sharpen lets the lesser axes count for more. They tell near companies apart, but across styles they mostly tell wording.
func (p *projection) sharpen(rows [][]float32) {
	variances, total := make([]float64, len(p.axes)), 0.0
	for i, axis := range p.axes {
		for _, row := range rows {
			variances[i] += math.Pow(dot(axis, row), 2)
		}
		total += variances[i]
	}
	floor := total / float64(len(p.axes)) / 10
	for i, axis := range p.axes {
		scaled(axis, math.Pow(variances[i]+floor, -0.25))
	}
}

func (p *projection) centred(vector store.Vector) []float32 {
	row := scaled(floatsOf(vector), 1)
	blas.Saxpy(len(row), -1, p.centre, 1, row, 1)
	return row
}

// apply gives a unit vector, or zeros for no vector.
func (p *projection) apply(vector store.Vector) []float32 {
	if vector == nil {
		return make([]float32, len(p.axes))
	}
	row := p.centred(vector)
	return scaled(domain.Map(p.axes, func(axis []float32) float32 { return float32(dot(axis, row)) }), 1)
}

func (p *projection) encode() []byte {
	encoded, _ := binary.Append(nil, binary.LittleEndian, slices.Concat(p.centre, slices.Concat(p.axes...))) // floats always encode
	return encoded
}

func decodeProjection(encoded []byte, entries int) (*projection, error) {
	const floatSize = 4
	values := make([]float32, len(encoded)/floatSize)
	if _, err := binary.Decode(encoded, binary.LittleEndian, values); err != nil || len(values) == 0 || len(values)%(entries+1) != 0 {
		return nil, errors.New("the stored projection does not fit the model's settings")
	}
	rows := slices.Collect(slices.Chunk(values, len(values)/(entries+1)))
	return &projection{rows[0], rows[1:]}, nil
}
