// Package similar finds the companies that are most like others, by the cosine
// of vectors that FastRP computes from their traits, words and size.
package similar

import (
	"context"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/meaning"
	"interlock/store"
)

// Store is the part of a store that a Service uses.
type Store interface {
	store.RecordReader
	store.LinkReader
	store.Sizer
	store.SettingReader
	store.Writer
	store.Vectors
	store.Meanings
	Snapshot(ctx context.Context, read func(store.Reader) error) error
}

// Service computes and searches a store's vectors. Only one Rebuild or Update may run at a time.
type Service struct {
	store   Store
	meaning *meaning.Source
}

// New makes a Service.
func New(st Store) *Service { return &Service{store: st, meaning: meaning.New(st, meaning.Server{})} }

// Using is the Service that gets the vectors of texts from this source.
func (s *Service) Using(source *meaning.Source) *Service {
	return &Service{store: s.store, meaning: source}
}

const settingName = "similarity"

// Settings reads the settings of the next Rebuild.
func (s *Service) Settings(ctx context.Context) (Settings, error) {
	text, err := s.store.Setting(ctx, settingName)
	if err != nil {
		return Settings{}, err
	}
	return decodeSettings(text)
}

// Apply stores settings and queues a Rebuild.
func (s *Service) Apply(ctx context.Context, settings Settings) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	changes := rebuildSoon()
	changes.Settings = map[string]string{settingName: settings.encode()}
	return store.Apply(ctx, s.store, changes)
}

func rebuildSoon() *store.Changes {
	return &store.Changes{Enqueue: []store.Work{{TaskID: store.RebuildVectors, Due: time.Now()}}}
}

// Rebuild computes a new generation of vectors from the whole graph.
func (s *Service) Rebuild(ctx context.Context) error {
	settings, err := s.Settings(ctx)
	if err != nil {
		return err
	}
	c, err := readCorpus(ctx, s.store)
	if err != nil {
		return err
	}
	m, err := train(ctx, c, settings)
	if err != nil {
		return err
	}
	vectors, err := m.vectors(ctx)
	if err != nil {
		return err
	}
	vectors = slices.DeleteFunc(vectors, func(v store.CompanyVector) bool { return v.Vector == nil })
	return s.store.ReplaceVectors(ctx, m.stored(), vectors)
}

// A generation is rebuilt once its drift reaches a twentieth of its size. Each
// changed company counts 1. A trait that companies have come to share counts for
// much more, as only a rebuild can learn it: up to 10,000 companies, one is enough.
const (
	sizePerDrift  = 20
	newTraitDrift = 500
)

// Update gives new, changed and deleted companies their vectors from the current
// generation's model, and queues a Rebuild if that is missing or out of date.
func (s *Service) Update(ctx context.Context, companies []string) error {
	if len(companies) == 0 {
		return nil
	}
	generation, err := s.store.Generation(ctx)
	if err != nil {
		return err
	}
	if generation.Number > 0 {
		drift, err := s.update(ctx, generation, domain.Distinct(companies))
		if err != nil || (generation.Drift+drift)*sizePerDrift < generation.Size {
			return err
		}
	}
	return store.Apply(ctx, s.store, rebuildSoon())
}

func (s *Service) update(ctx context.Context, generation store.Generation, keys []string) (drift int, err error) {
	settings, err := decodeSettings(generation.Settings)
	if err != nil {
		return 0, err
	}
	c := newCorpus()
	if err := c.readAmong(ctx, s.store, keys); err != nil {
		return 0, err
	}
	m, err := restore(ctx, s.store, c, settings)
	if err != nil {
		return 0, err
	}
	vectors, err := m.vectors(ctx)
	if err != nil {
		return 0, err
	}
	embedded := domain.SetOf(c.Items)
	for _, key := range keys {
		if !embedded[key] {
			vectors = append(vectors, store.CompanyVector{Company: key})
		}
	}
	newTraits, err := s.countNewlyShared(ctx, m)
	if err != nil {
		return 0, err
	}
	drift = len(keys) + newTraits*newTraitDrift
	return drift, s.store.UpdateVectors(ctx, vectors, drift)
}

// countNewlyShared counts the corpus's traits that several companies have, yet the model does not know.
func (s *Service) countNewlyShared(ctx context.Context, m *model) (int, error) {
	var unknown []domain.ID
	for _, kind := range domain.TraitKinds {
		name := kindName(kind)
		for f, feature := range m.corpus.Features {
			if key, is := strings.CutPrefix(feature, name+":"); is && m.settings.Weights[name] > 0 && m.Features[f].Weight == 0 {
				unknown = append(unknown, domain.ID{Kind: kind, Key: key})
			}
		}
	}
	hop := store.Hop{Link: kinds.TraitLinks, At: kinds.To, To: kinds.Companies, Where: present, Nodes: true}
	holders, err := s.store.Links(ctx, hop, unknown, domain.Window{First: 1})
	shared := 0
	for _, page := range holders {
		if page.More {
			shared++
		}
	}
	return shared, err
}
