// Package heap makes a server collect garbage less often while its heap is small, and more often once it is large.
package heap

import "runtime"

// Reserved is the least that a server allocates between two collections. One on
// Neo4j holds only a few megabytes, and would otherwise collect every few requests.
const Reserved = 48 << 20

// Reserve makes the heap look larger to the collector, which has no setting for a
// least size. The block is never touched, so it does not become resident.
func Reserve() (release func()) {
	block := make([]byte, Reserved)
	return func() { runtime.KeepAlive(block) }
}
