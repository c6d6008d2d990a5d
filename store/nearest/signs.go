package nearest

import (
	"math/bits"
	"slices"
	"sync"

	"interlock/store"
)

// block is the signs of 256 entries of a vector. The share of signs in which
// two vectors differ estimates the angle between them.
type block [4]uint64

const blockBits = 256

func signsOf(vector store.Vector) []block {
	signs := make([]block, (len(vector)+blockBits-1)/blockBits)
	for i, value := range vector {
		signs[i/blockBits][i%blockBits/64] |= uint64(value>>7) << (i % 64)
	}
	return signs
}

var distanceBuffers = sync.Pool{New: func() any { return new([]uint16) }}

// shortlist picks the size slots whose signs differ least from the vector's, and all that tie with the last.
func (x *Index) shortlist(vector store.Vector, slots []int32, size int) []int32 {
	buffer := distanceBuffers.Get().(*[]uint16)
	defer distanceBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], len(slots))
	distances := (*buffer)[:len(slots)]
	clear(distances)

	signs := signsOf(vector)
	for i := range signs {
		addDistances(distances, &signs[i], x.signs[i:], len(signs), slots)
	}
	limit := cutoff(distances, len(vector), size)
	picked := make([]int32, 0, 2*size)
	for i, distance := range distances {
		if distance <= limit {
			picked = append(picked, slots[i])
		}
	}
	return picked
}

func addDistances(distances []uint16, from *block, signs []block, stride int, slots []int32) {
	distances = distances[:len(slots)]
	for i, slot := range slots {
		to := &signs[int(slot)*stride]
		distances[i] += uint16(bits.OnesCount64(from[0]^to[0]) + bits.OnesCount64(from[1]^to[1]) +
			bits.OnesCount64(from[2]^to[2]) + bits.OnesCount64(from[3]^to[3]))
	}
}

// cutoff is the least distance that at least size of the distances do not exceed.
func cutoff(distances []uint16, dimension, size int) uint16 {
	counts := make([]int32, dimension+1)
	for _, distance := range distances {
		counts[distance]++
	}
	for distance, count := range counts {
		if size -= int(count); size <= 0 {
			return uint16(distance)
		}
	}
	return uint16(dimension)
}
