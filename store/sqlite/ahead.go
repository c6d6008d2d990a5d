package sqlite

import (
	"iter"
	"sync"
)

// ahead computes the items of a sequence beside the loop that takes them.
// When the loop ends, so has the sequence, and a panic in it comes back there.
func ahead[T any](items iter.Seq[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		const lead = 4
		ready, unwanted := make(chan T, lead), make(chan struct{})
		produce := sync.OnceFunc(func() {
			defer close(ready)
			for item := range items {
				select {
				case ready <- item:
				case <-unwanted:
					return
				}
			}
		})
		go func() {
			defer func() { _ = recover() }() // the second call repeats it
			produce()
		}()
		defer produce()
		defer close(unwanted)
		for item := range ready {
			if !yield(item) {
				return
			}
		}
	}
}
