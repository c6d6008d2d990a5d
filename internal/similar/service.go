// Package similar finds the companies that are most like others, by the cosine
// of vectors made of their traits and words, their meaning, their size and their prominence.
package similar

import (
	"context"
	"slices"
	"sync/atomic"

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
	meaning.Store
	Snapshot(ctx context.Context, read func(store.Reader) error) error
}

// Service computes and searches a store's vectors. Only one Rebuild, Update or Reweigh may run at a time.
type Service struct {
	store  Store
	source *meaning.Source
	// last spares a search from reading its generation.
	last atomic.Pointer[numberedRecipe]
}

// New makes a Service.
func New(st Store) *Service { return &Service{store: st, source: meaning.New(st, meaning.Server{})} }

// Using gives a Service that can ask a language model.
func (s *Service) Using(source *meaning.Source) *Service {
	return &Service{store: s.store, source: source}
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
	changes := store.RebuildVectorsNow()
	changes.Settings = map[string]string{settingName: settings.encode()}
	return store.Apply(ctx, s.store, changes)
}

// learn trains a model on the whole graph, with the store's settings and language model.
func (s *Service) learn(ctx context.Context) (*model, error) {
	settings, err := s.Settings(ctx)
	if err != nil {
		return nil, err
	}
	languageModel, err := s.source.Model(ctx)
	if err != nil {
		return nil, err
	}
	c, err := readCorpus(ctx, s.store)
	if err != nil {
		return nil, err
	}
	m, err := train(ctx, c, settings, languageModel)
	if err == nil && m.Model != "" {
		m.meanings, err = s.understand(ctx, m)
	}
	return m, err
}

// Rebuild computes a new generation of vectors from the whole graph.
func (s *Service) Rebuild(ctx context.Context) error {
	m, err := s.learn(ctx)
	if err != nil {
		return err
	}
	vectors, err := m.vectors(ctx)
	if err != nil {
		return err
	}
	vectors = slices.DeleteFunc(vectors, func(v store.CompanyVector) bool { return v.Vector == nil })
	if err := s.store.ReplaceVectors(ctx, m.stored(), vectors); err != nil || m.meanings == nil {
		return err
	}
	return s.source.KeepOnly(ctx, m.Model, m.meanings.texts)
}
