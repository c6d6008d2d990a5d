package meaning

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/internal/queue"
	"interlock/store"
)

const keysAtOnce = 2000

func keyOf(model, text string) string {
	hash := sha256.Sum256(fmt.Appendf(nil, "%d:%s%s", len(model), model, text))
	return hex.EncodeToString(hash[:16])
}

// sampleKey holds any one of a model's vectors, whose dimension the others must have to count. No text is empty.
func sampleKey(model string) string { return keyOf(model, "") }

// Of gives each text's vector under the model, all of one dimension; nil for an empty text, or one that the server refuses. It asks the server
// for those that are not kept, and keeps them batch by batch. If they cannot be had now, the error is a *queue.Later.
func (s *Source) Of(ctx context.Context, model string, texts []string) ([]store.Vector, error) {
	distinct := slices.DeleteFunc(domain.Distinct(texts), func(text string) bool { return text == "" })
	vectors, dimension, err := s.kept(ctx, model, distinct)
	if err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(distinct, func(text string) bool { return vectors[text] != nil })
	if len(missing) > 0 && (s.client.URL == "" || s.client.Model != model) {
		cause := fmt.Errorf("the vectors need the model %q: give --embed-url and --embed-model for it", model)
		return nil, &queue.Later{Cause: cause, Wait: longestPause}
	}
	err = s.client.embed(ctx, missing, func(texts []string, fresh []store.Vector) error {
		if dimension != 0 && dimension != len(fresh[0]) {
			return s.changeDimension(ctx, model, dimension, fresh[0])
		}
		byKey := map[string]store.Vector{}
		if dimension == 0 {
			dimension, byKey[sampleKey(model)] = len(fresh[0]), fresh[0]
		}
		for i, text := range texts {
			vectors[text], byKey[keyOf(model, text)] = fresh[i], fresh[i]
		}
		return s.store.KeepMeanings(ctx, byKey)
	})
	if err != nil {
		return nil, err
	}
	return domain.Map(texts, func(text string) store.Vector { return vectors[text] }), nil
}

// kept reads the texts' vectors that have the model's dimension, which is 0 before its first answer.
func (s *Source) kept(ctx context.Context, model string, texts []string) (vectors map[string]store.Vector, dimension int, err error) {
	sample, err := s.store.Meanings(ctx, []string{sampleKey(model)})
	if err != nil {
		return nil, 0, err
	}
	vectors, dimension = make(map[string]store.Vector, len(texts)), len(sample[0])
	for some := range slices.Chunk(texts, keysAtOnce) {
		found, err := s.store.Meanings(ctx, domain.Map(some, func(text string) string { return keyOf(model, text) }))
		if err != nil {
			return nil, 0, err
		}
		for i, vector := range found {
			if vector != nil && len(vector) == dimension {
				vectors[some[i]] = vector
			}
		}
	}
	return vectors, dimension, nil
}

// changeDimension deals with another model under the old name. What is kept stops counting, and
// the work is put off, so that the rebuild comes before any new vector meets the old generation.
func (s *Source) changeDimension(ctx context.Context, model string, old int, sample store.Vector) error {
	adopted, err := s.store.Setting(ctx, modelSetting)
	if err == nil && adopted == model {
		err = store.Apply(ctx, s.store, store.RebuildVectorsNow())
	}
	if err == nil {
		err = s.store.KeepMeanings(ctx, map[string]store.Vector{sampleKey(model): sample})
	}
	if err != nil {
		return err
	}
	return s.client.resized(fmt.Errorf("the model %q now gives %d dimensions, not %d, so every text must be sent again", model, len(sample), old))
}

// KeepOnly forgets every kept vector but those of these texts under this model.
func (s *Source) KeepOnly(ctx context.Context, model string, texts []string) error {
	wanted := map[string]bool{sampleKey(model): true}
	for _, text := range texts {
		wanted[keyOf(model, text)] = true
	}
	for after := ""; ; {
		keys, err := s.store.MeaningKeys(ctx, after, keysAtOnce)
		if err != nil || len(keys) == 0 {
			return err
		}
		after = keys[len(keys)-1]
		if err := s.store.ForgetMeanings(ctx, slices.DeleteFunc(keys, func(key string) bool { return wanted[key] })); err != nil {
			return err
		}
	}
}
