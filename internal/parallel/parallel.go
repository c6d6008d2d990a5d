// Package parallel spreads work that only computes over the cores.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Map returns compute of each number below count, unless the context ends first.
// A panic comes back on the caller's goroutine, where it only fails the task.
func Map[T any](ctx context.Context, count int, compute func(i int) T) ([]T, error) {
	results := make([]T, count)
	var taken atomic.Int64
	var panicked atomic.Pointer[string]
	var running sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panicked.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
				}
			}()
			for i := int(taken.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				results[i] = compute(i)
			}
		})
	}
	running.Wait()
	if cause := panicked.Load(); cause != nil {
		panic(*cause)
	}
	return results, ctx.Err()
}

// Ahead returns, for each number below count, a function that gives compute of it. The cores that the caller
// leaves free compute them in order, until the context ends. A function whose turn has not come computes at once.
// A panic comes back from the function.
func Ahead[T any](ctx context.Context, count int, compute func(i int) T) []func() T {
	var results []func() T
	for i := range count {
		results = append(results, sync.OnceValue(func() T { return compute(i) }))
	}
	var taken atomic.Int64
	for range min(count, max(1, runtime.GOMAXPROCS(0)-1)) {
		go func() {
			defer func() { _ = recover() }() // the next call repeats it
			for i := int(taken.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				results[i]()
			}
		}()
	}
	return results
}
