package main

import "runtime"

// heapReserve is the least that a server allocates between two collections. One on
// Neo4j holds only a few megabytes, and would otherwise collect every few requests.
const heapReserve = 48 << 20

// reserveHeap makes the heap look larger to the collector, which has no setting for a
// least size. The block is never touched, so it does not become resident.
func reserveHeap() (release func()) {
	block := make([]byte, heapReserve)
	return func() { runtime.KeepAlive(block) }
}
