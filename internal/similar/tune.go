package similar

import (
	"context"
	"crypto/sha256"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

const (
	// minJudged is the fewest companies with a competitor on which a recall means anything.
	minJudged = 20
	// maxLinks bounds the searches of one trial.
	maxLinks = 3000
	// minGain keeps tuning from following noise.
	minGain = 0.005
)

// Trial is how well some settings find known competitors, as recall among the ten nearest.
type Trial struct {
	Settings Settings
	// Tuning is measured on the companies that choose the winner, HeldOut on the others, and All on all links.
	Tuning, HeldOut, All float64
}

// Judge measures settings against a store's competitor links.
type Judge struct {
	service       *Service
	corpus        *corpus
	languageModel string
	// last is the latest trial with a language model, whose meanings the next may use again.
	last                 *model
	tuning, heldOut, all rivals
}

// NewJudge reads the companies and their competitor links, and holds out a third of the companies.
func (s *Service) NewJudge(ctx context.Context) (*Judge, error) {
	c, err := readCorpus(ctx, s.store)
	if err != nil {
		return nil, err
	}
	links, err := readRivalries(ctx, s.store, c.withTraits())
	if err != nil {
		return nil, err
	}
	links = links[:min(len(links), maxLinks)]
	judge := &Judge{service: s, corpus: c, all: rivalsOf(links)}
	if judge.tuning, judge.heldOut = judge.all.split(); min(len(judge.tuning), len(judge.heldOut)) < minJudged {
		return nil, domain.Invalid("too few competitor links to compare settings: %d join two companies that both have a trait, "+
			"and the third of the companies that is held out must reach %d, as must the rest. Import more competitors, or choose settings with flags and --apply",
			len(links), minJudged)
	}
	judge.languageModel, err = s.source.Model(ctx)
	return judge, err
}

// readRivalries lists each pair of competitors among the companies once, in a fixed but arbitrary order.
func readRivalries(ctx context.Context, from store.LinkReader, companies []string) ([][2]string, error) {
	among, pairs := domain.SetOf(companies), map[string][2]string{}
	for page := range slices.Chunk(companies, pageSize) {
		stated, err := store.Follow[*kinds.Competition](ctx, from, store.Hop{Link: kinds.Competitions}, domain.IDs(domain.KindCompany, page))
		if err != nil {
			return nil, err
		}
		for _, link := range slices.Concat(stated...) {
			if among[link.Competitor] {
				pair := [2]string{min(link.Company, link.Competitor), max(link.Company, link.Competitor)}
				hash := sha256.Sum256([]byte(pair[0] + "\x00" + pair[1]))
				pairs[string(hash[:])] = pair
			}
		}
	}
	return domain.Map(slices.Sorted(maps.Keys(pairs)), func(hash string) [2]string { return pairs[hash] }), nil
}

// Companies counts those whose competitors are known.
func (j *Judge) Companies() int { return len(j.all) }

// Try measures one choice of settings.
func (j *Judge) Try(ctx context.Context, settings Settings) (Trial, error) {
	if err := settings.Validate(); err != nil {
		return Trial{}, err
	}
	m, err := j.model(ctx, settings)
	if err != nil {
		return Trial{}, err
	}
	neighbours, err := m.neighboursOf(ctx, slices.Collect(maps.Keys(j.all)))
	return Trial{settings, j.tuning.recall(neighbours), j.heldOut.recall(neighbours), j.all.recall(neighbours)}, err
}

func (j *Judge) model(ctx context.Context, settings Settings) (*model, error) {
	m, err := train(ctx, j.corpus, settings, j.languageModel)
	if err != nil || m.Model == "" {
		return m, err
	}
	if j.last != nil && j.last.Dimension == m.Dimension && slices.Equal(j.last.meanings.texts, m.texts()) {
		m.meanings = j.last.meanings
	} else if m.meanings, err = j.service.understand(ctx, m); err != nil {
		return nil, err
	}
	j.last = m
	return m, nil
}

// Tune starts from the best of the trials and varies one setting after another,
// keeping each change that helps. It looks only at Trial.Tuning.
func (j *Judge) Tune(ctx context.Context, start Trial, others ...Trial) (Trial, error) {
	best := start
	consider := func(trial Trial) {
		if trial.Tuning >= best.Tuning+minGain {
			best = trial
		}
	}
	for _, trial := range others {
		consider(trial)
	}
	for _, vary := range j.variations() {
		settings := best.Settings
		settings.Weights = maps.Clone(settings.Weights)
		vary(&settings)
		if settings.Validate() != nil || settings.encode() == best.Settings.encode() {
			continue
		}
		trial, err := j.Try(ctx, settings)
		if err != nil {
			return Trial{}, err
		}
		consider(trial)
	}
	return best, nil
}

func (j *Judge) variations() []func(*Settings) {
	var variations []func(*Settings)
	for _, iterations := range [][]float64{{1}, {1, 0, 1}, {1, 0, 2}, {0, 1, 1}} {
		variations = append(variations, func(s *Settings) { s.Iterations = iterations })
	}
	present := domain.SetOf(domain.Map(j.corpus.Features, kindOf))
	for _, kind := range FeatureKinds {
		for _, weight := range []float64{0, 0.5, 1, 2, 4} {
			if present[kind] {
				variations = append(variations, func(s *Settings) { s.Weights[kind] = weight })
			}
		}
	}
	for _, share := range []float64{0, 0.05, 0.1, 0.2} {
		variations = append(variations, func(s *Settings) { s.SizeShare = share })
	}
	for _, share := range []float64{0, 0.1, 0.25, 0.4} {
		variations = append(variations, func(s *Settings) { s.Prominence = share })
	}
	for _, share := range []float64{0, 0.2, 0.4, 0.6, 0.8} {
		if j.languageModel != "" {
			variations = append(variations, func(s *Settings) { s.MeaningShare = share })
		}
	}
	return variations
}
