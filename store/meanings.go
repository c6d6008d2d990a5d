package store

import "context"

// Meanings keeps the vectors that a language model has given for texts, so that it need not be asked again.
// They belong to no company and no generation. Their keys are hexadecimal hashes.
type Meanings interface {
	// Meanings reads kept vectors.
	Meanings(ctx context.Context, keys []string) ([]Vector, error)
	// KeepMeanings stores vectors by key, in place of any that are there. An interrupted call may have stored some.
	KeepMeanings(ctx context.Context, vectors map[string]Vector) error
	// MeaningKeys lists the first keys that come after one; "" is before all.
	MeaningKeys(ctx context.Context, after string, first int) ([]string, error)
	// ForgetMeanings removes those of the keys that are kept.
	ForgetMeanings(ctx context.Context, keys []string) error
}
