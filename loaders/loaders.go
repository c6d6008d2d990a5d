// Package loaders batches the reads of one operation without a timer.
//
// Each loaded value knows the set that it arrived with. The first resolver that
// wants a field loads it for the whole set, and the others find it cached. The
// caches hang on the sets, which root fields create, so they live for one
// operation and start afresh with each field of a mutation.
package loaders

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"sync"

	"github.com/graph-gophers/dataloader/v7"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"interlock/domain"
)

// Set is the keys of values that arrived together. Its zero value is empty.
// All of them must join before any is used to load.
type Set[K comparable] struct {
	keys   []K
	places map[K]int

	mutex   sync.Mutex
	batches map[Field]any
}

// Member is a value's place in its set.
type Member[K comparable] struct {
	set   *Set[K]
	place int
}

// Join adds a key to the set. One that joins twice is still loaded once.
func (s *Set[K]) Join(key K) Member[K] {
	place, ok := s.places[key]
	if !ok {
		if s.places == nil {
			s.places = map[K]int{}
		}
		place = len(s.keys)
		s.places[key], s.keys = place, append(s.keys, key)
	}
	return Member[K]{s, place}
}

// Field identifies what is loaded for a set.
type Field struct {
	// Name labels the batch in traces.
	Name string
	// Variant is comparable, and differs wherever arguments or selections do.
	Variant any
}

// Fetch loads one value for each key, in order.
type Fetch[K comparable, V any] func(ctx context.Context, keys []K) ([]V, error)

type batch[V any] struct {
	start  sync.Once
	values []dataloader.Thunk[V]
}

// Load returns the member's value of a field. Only the set's first call runs its fetch.
func Load[K comparable, V any](ctx context.Context, member Member[K], field Field, fetch Fetch[K, V]) (V, error) {
	set := member.set
	set.mutex.Lock()
	shared, ok := set.batches[field].(*batch[V])
	if !ok {
		if set.batches == nil {
			set.batches = map[Field]any{}
		}
		shared = &batch[V]{}
		set.batches[field] = shared
	}
	set.mutex.Unlock()

	shared.start.Do(func() { shared.values = dispatch(ctx, field.Name, set.keys, fetch) })
	return shared.values[member.place]()
}

// dispatch fills a dataloader to its capacity, which is what fires it: its timer never does.
func dispatch[K comparable, V any](ctx context.Context, name string, keys []K, fetch Fetch[K, V]) []dataloader.Thunk[V] {
	if len(keys) == 1 {
		result := alone(ctx, keys, batchFunc(name, fetch))
		return []dataloader.Thunk[V]{func() (V, error) { return result.Data, result.Error }}
	}
	loader := dataloader.NewBatchedLoader(batchFunc(name, fetch),
		dataloader.WithBatchCapacity[K, V](len(keys)),
		dataloader.WithInputCapacity[K, V](len(keys)),
		dataloader.WithWait[K, V](math.MaxInt64),
		dataloader.WithCache[K, V](&dataloader.NoCache[K, V]{}), // the batch keeps the thunks
	)
	return domain.Map(keys, func(key K) dataloader.Thunk[V] { return loader.Load(ctx, key) })
}

// alone loads a single key, which has nothing to be batched with, and spares it a dataloader's two goroutines.
func alone[K comparable, V any](ctx context.Context, keys []K, load dataloader.BatchFunc[K, V]) (result *dataloader.Result[V]) {
	defer func() {
		if reason := recover(); reason != nil {
			result = &dataloader.Result[V]{Error: fmt.Errorf("panic: %v\n%s", reason, debug.Stack())}
		}
	}()
	return load(ctx, keys)[0]
}

func batchFunc[K comparable, V any](name string, fetch Fetch[K, V]) dataloader.BatchFunc[K, V] {
	return func(ctx context.Context, keys []K) []*dataloader.Result[V] {
		if trace.SpanFromContext(ctx).IsRecording() {
			var span trace.Span
			ctx, span = otel.Tracer("interlock/loaders").Start(ctx, "batch "+name, trace.WithAttributes(attribute.Int("batch.size", len(keys))))
			defer span.End()
		}
		values, err := fetch(ctx, keys)
		results := make([]*dataloader.Result[V], len(keys))
		for i := range results {
			results[i] = &dataloader.Result[V]{Error: err}
			if err == nil {
				results[i].Data = values[i]
			}
		}
		return results
	}
}
