// Package search finds entities by name. The stores supply candidates from their text indexes,
// under terms that are made here, and one scorer ranks them, so that all stores agree.
package search

import (
	"context"
	"slices"
	"strconv"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

const maxTextChars = 1000

// Store is the part of a store that search reads.
type Store interface {
	store.Finder
	store.TextIndex
	store.TaskReader
}

// Service answers searches and name filters.
type Service struct {
	store store.Finder
	index matcher
}

// New makes a Service.
func New(from Store) *Service { return &Service{store: from, index: &wholeIndex{store: from}} }

// Search returns the first entities of the given kinds (any, if there are none) that fit the text, best first.
// It asks ever wider questions of the index, and stops once the page is full.
func (s *Service) Search(ctx context.Context, text string, among []domain.Kind, first int) ([]Hit, error) {
	if err := CheckLength(text); err != nil || first <= 0 {
		return nil, err
	}
	page := newHitPage(s.index, text, among, first)
	for _, stage := range []stage{wholeName, exactWords, sameStart, looseWords} {
		if err := page.widen(ctx, stage, true); err != nil {
			return nil, err
		}
		if countGood(page.hits) >= first {
			return page.hits, nil
		}
	}
	if countGood(page.hits) == 0 {
		if err := page.widen(ctx, allButOneWord, false); err != nil {
			return nil, err
		}
	}
	return page.hits, nil
}

// CheckLength refuses a text that is too long to be searched for.
func CheckLength(text string) error {
	if letters(text) > maxTextChars {
		return domain.Errorf(domain.CodeLimitExceeded, "a name to search for may have at most %d characters", maxTextChars)
	}
	return nil
}

// stage makes the queries for one way in which a name can fit a text.
type stage func(typed Name) []store.TermQuery

// hitPage holds the best hits of one search so far.
type hitPage struct {
	index matcher
	// typed is the text as read for each kind; empty for a blank text.
	typed []Name
	size  int
	hits  []Hit
}

func newHitPage(index matcher, text string, among []domain.Kind, size int) *hitPage {
	page := &hitPage{index: index, size: size}
	for _, kind := range domain.EntityKinds {
		if typed := ParseName(kind, text); typed.Core != "" && domain.AllowsAny(among, kind) {
			page.typed = append(page.typed, typed)
		}
	}
	return page
}

// limit leaves room for a full page in the next sample of an answer that is too broad.
func (p *hitPage) limit() int { return max(10, p.size) * 2 << sampleBits }

// countGood counts the ranked hits that would pass a name filter.
func countGood(hits []Hit) int {
	if weak := slices.IndexFunc(hits, func(hit Hit) bool { return hit.Score < filterScore }); weak >= 0 {
		return weak
	}
	return len(hits)
}

// widen adds the hits of a stage. A query that is too broad is narrowed, or else dropped.
func (p *hitPage) widen(ctx context.Context, queriesFor stage, narrow bool) error {
	var queries []store.TermQuery
	var askedFor []Name
	for _, typed := range p.typed {
		for _, query := range limited(queriesFor(typed), p.limit()) {
			queries, askedFor = append(queries, query), append(askedFor, typed)
		}
	}
	answers, err := p.index.MatchEntities(ctx, queries)
	if err != nil {
		return err
	}
	for i, found := range answers {
		if !TooBroad(queries[i], found) {
			p.add(rank(found, askedFor[i], searchScore))
		} else if narrow {
			hits, err := p.shortest(ctx, askedFor[i], queries[i])
			if err != nil {
				return err
			}
			p.add(hits)
		}
	}
	return nil
}

func (p *hitPage) add(hits []Hit) {
	all := domain.DistinctBy(append(p.hits, hits...), func(hit Hit) domain.ID { return hit.Entity.ID() })
	slices.SortFunc(all, BestFirst)
	p.hits = all[:min(len(all), p.size)]
}

// shortest answers a query that is too broad with its shortest names, as those fit the text best.
func (p *hitPage) shortest(ctx context.Context, typed Name, query store.TermQuery) ([]Hit, error) {
	var found []Hit
	for band, good := bandOf(letters(typed.Core)-1), 0; band <= len(bandEnds) && good < p.size; band++ {
		more, err := p.sample(ctx, typed, typed.inBand(query, band))
		if err != nil {
			return nil, err
		}
		hits := rank(more, typed, searchScore)
		found, good = append(found, hits...), good+countGood(hits)
	}
	return found, nil
}

// sample answers a query in full or else from the largest fixed sample that is not too broad.
func (p *hitPage) sample(ctx context.Context, typed Name, query store.TermQuery) ([]kinds.Entity, error) {
	attempt := query
	for sample := 1; sample <= sampleCount+1; sample++ {
		answers, err := p.index.MatchEntities(ctx, []store.TermQuery{attempt})
		if err != nil {
			return nil, err
		}
		if !TooBroad(attempt, answers[0]) {
			return answers[0], nil
		}
		attempt = narrowed(query, typed.terms(roleSample, strconv.Itoa(sample)))
	}
	return nil, nil
}
