// Package meaning gets the vectors of texts from a language model's server, and keeps them in the store.
package meaning

import (
	"context"

	"interlock/store"
)

// Store is the part of a store that a Source uses.
type Store interface {
	store.SettingReader
	store.Writer
	store.Meanings
}

// Source gives texts their vectors. It is safe for concurrent use.
type Source struct {
	store  Store
	client *client
	// onTrial makes this process's model count as the store's.
	onTrial bool
}

// New makes a Source. With the zero Server it sends nothing, and has only what is kept.
func New(st Store, server Server) *Source {
	return &Source{store: st, client: &client{Server: server}}
}

// OnTrial is the source whose Model is this process's, though the store has not adopted it.
func (s *Source) OnTrial() *Source { return &Source{store: s.store, client: s.client, onTrial: true} }

const modelSetting = "embed-model"

// Model names the model that the store is to use; "" for none.
func (s *Source) Model(ctx context.Context) (string, error) {
	if s.onTrial {
		return s.client.Model, nil
	}
	return s.store.Setting(ctx, modelSetting)
}

// Adopt makes this process's model, or none, the store's, and queues a rebuild of the vectors if that is a change.
func (s *Source) Adopt(ctx context.Context) error {
	// Looking first keeps a server's start from waiting for the writers' turn.
	if model, err := s.store.Setting(ctx, modelSetting); err != nil || model == s.client.Model {
		return err
	}
	changes := store.RebuildVectorsNow()
	changes.Settings = map[string]string{modelSetting: s.client.Model}
	return store.Apply(ctx, s.store, changes)
}

// Outage is why the last request to the server failed; nil if it did not.
func (s *Source) Outage() error {
	s.client.mu.Lock()
	defer s.client.mu.Unlock()
	return s.client.outage
}
