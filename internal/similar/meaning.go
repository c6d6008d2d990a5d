package similar

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/internal/queue"
	"interlock/internal/similar/fastrp"
	"interlock/store"
)

const (
	maxTraitRunes = 1000
	// sampleSize is how many companies choose the projection.
	sampleSize = 4096
	// projectionName is the projection's place among a stored model's features, whose names all have a colon.
	projectionName = "projection"
)

var (
	errOtherDimension = errors.New("the language model's vectors differ in length from those that it gave before")
	errAllRefused     = errors.New("the embeddings server refuses every company's text")
)

// meanings is what a language model makes of a corpus.
type meanings struct {
	// projection is nil for a model that was trained on no company.
	*projection
	texts   []string
	vectors [][]float32
}

// textOf is what the language model is told of a company: its name, its description's opening and its traits.
func (m *model) textOf(company int) string {
	var traits []string
	for _, term := range m.corpus.Links[company] {
		if kind, key, _ := strings.Cut(m.corpus.Features[term], ":"); kind != wordKind && !m.marksDataset(m.corpus.Features[term]) {
			traits = append(traits, key)
		}
	}
	about := m.corpus.profiles[company]
	parts := []string{about.name, strings.TrimRight(about.opening, ". "), domain.FirstRunes(strings.Join(domain.Distinct(traits), ", "), maxTraitRunes)}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ". ")
}

func (m *model) texts() []string {
	texts := make([]string, len(m.corpus.Items))
	for company := range texts {
		texts[company] = m.textOf(company)
	}
	return texts
}

// understand learns a projection from the corpus's texts, and applies it.
func (s *Service) understand(ctx context.Context, m *model) (*meanings, error) {
	texts := m.texts()
	if len(texts) == 0 {
		return &meanings{}, nil
	}
	// The first sample is of all companies, and any others are of one dataset each.
	picked := [][]string{spaced(texts, sampleSize)}
	if datasets := largestDatasets(m.corpus.datasets); len(datasets) > 1 {
		for _, companies := range datasets {
			picked = append(picked, domain.Map(spaced(companies, styleSample), func(company int) string { return texts[company] }))
		}
	}
	vectors, err := s.source.Of(ctx, m.Model, slices.Concat(picked...))
	if err != nil {
		return nil, err
	}
	samples := make([][]store.Vector, len(picked))
	for i := range picked {
		samples[i], vectors = vectors[:len(picked[i])], vectors[len(picked[i]):]
		samples[i] = slices.DeleteFunc(samples[i], func(refused store.Vector) bool { return refused == nil })
	}
	if len(samples[0]) == 0 {
		return nil, &queue.Later{Cause: errAllRefused, Wait: time.Minute}
	}
	p, err := fitProjection(ctx, samples[0], samples[1:], m.meaningEntries())
	if err != nil {
		return nil, err
	}
	return s.project(ctx, m.recipe, p, texts)
}

// spaced picks at most count items, evenly.
func spaced[T any](all []T, count int) []T {
	picked := make([]T, min(len(all), count))
	for i := range picked {
		picked[i] = all[i*len(all)/len(picked)]
	}
	return picked
}

// project keeps few of the language model's long vectors in memory together.
func (s *Service) project(ctx context.Context, r *recipe, p *projection, texts []string) (*meanings, error) {
	found := &meanings{projection: p, texts: texts, vectors: make([][]float32, len(texts))}
	for start := 0; start < len(texts); start += pageSize {
		long, err := s.source.Of(ctx, r.Model, texts[start:min(start+pageSize, len(texts))])
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(long, func(vector store.Vector) bool { return vector != nil && len(vector) != len(p.centre) }) {
			return nil, errOtherDimension
		}
		if err := fastrp.Each(ctx, len(long), func(i int) { found.vectors[start+i] = p.apply(long[i]) }); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// Two companies are close in meaning from this cosine of their vectors' meaning parts. Where those are short, it takes
// so many standard deviations of chance.
const (
	closeCosine     = 0.4
	closeDeviations = 3
)

// meaningIn takes the meaning out of one of the recipe's vectors, as a unit vector.
func (r *recipe) meaningIn(vector store.Vector) []float32 {
	if r.Model == "" || vector == nil {
		return nil
	}
	entries := floatsOf(vector)
	unstir(entries)
	return scaled(entries[r.featureEntries():][:r.meaningEntries()], 1)
}

func areClose(meaning, other []float32) bool {
	return meaning != nil && other != nil && dot(meaning, other) >= max(closeCosine, closeDeviations/math.Sqrt(float64(len(meaning))))
}
