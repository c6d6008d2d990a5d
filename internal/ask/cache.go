package ask

import (
	"context"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// vocabularyLife is how long a new value can go unseen.
const vocabularyLife = 2 * time.Second

var traitKinds = map[field]*kinds.Kind{
	industries: kinds.Industries, technologies: kinds.Technologies, products: kinds.Products, hashtags: kinds.Hashtags,
}

type vocabularyCache struct {
	store store.Finder
	now   func() time.Time
	// turn guards the rest. Unlike a mutex, it can be waited for under a deadline.
	turn    *semaphore.Weighted
	current *vocabulary
	expires time.Time
}

func newVocabularyCache(from store.Finder, now func() time.Time) *vocabularyCache {
	return &vocabularyCache{store: from, now: now, turn: semaphore.NewWeighted(1)}
}

func (c *vocabularyCache) get(ctx context.Context) (*vocabulary, error) {
	if err := c.turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.turn.Release(1)
	if c.current != nil && c.now().Before(c.expires) {
		return c.current, nil
	}
	keys, err := readKeys(domain.WithoutMeter(ctx), c.store)
	if err != nil {
		return nil, err
	}
	if c.current == nil || !maps.EqualFunc(keys, c.current.keys, slices.Equal) {
		c.current = newVocabulary(keys)
	}
	c.expires = c.now().Add(vocabularyLife)
	return c.current, nil
}

func readKeys(ctx context.Context, from store.Finder) (keys readings, err error) {
	keys = readings{}
	for f, kind := range traitKinds {
		page, err := from.Find(ctx, kind, nil, kind.Order(), domain.Everything)
		if err != nil {
			return nil, err
		}
		keys[f] = domain.Map(page.Items, kinds.KeyOf)
	}
	if keys[topics], err = from.Labels(ctx, kinds.Stories.Field("topics")); err != nil {
		return nil, err
	}
	keys[skills], err = from.Labels(ctx, kinds.People.Field("skills"))
	return keys, err
}
