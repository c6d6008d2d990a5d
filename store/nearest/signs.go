package nearest

import (
	"math/bits"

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

// shortlist picks the size slots whose signs differ least from the vector's, and all that tie with the last.
// In one pass, it lowers its limit as soon as enough slots are nearer.
func (x *Index) shortlist(vector store.Vector, slots []int32, size int) []int32 {
	signs := signsOf(vector)
	picked, distances := make([]int32, 0, 8*size), make([]int, 0, 8*size)
	counts, limit, within := make([]int, len(vector)+1), len(vector), 0
	for {
		skipped, distance := x.nextWithin(signs, slots, limit)
		if skipped == len(slots) {
			break
		}
		picked, distances, slots = append(picked, slots[skipped]), append(distances, distance), slots[skipped+1:]
		counts[distance]++
		for within++; within-counts[limit] >= size; limit-- {
			within -= counts[limit]
		}
	}
	kept := picked[:0]
	for i, slot := range picked {
		if distances[i] <= limit {
			kept = append(kept, slot)
		}
	}
	return kept
}

// nextWithin counts the slots before the first whose distance does not exceed the limit.
func (x *Index) nextWithin(signs []block, slots []int32, limit int) (skipped, distance int) {
	all, first, stride := x.signs, signs[0], len(signs)
	for i, slot := range slots {
		at := int(slot) * stride
		if distance = first.distance(&all[at]); distance > limit {
			continue
		}
		for j := 1; j < stride; j++ {
			distance += signs[j].distance(&all[at+j])
		}
		if distance <= limit {
			return i, distance
		}
	}
	return len(slots), 0
}

func (b *block) distance(to *block) int {
	return bits.OnesCount64(b[0]^to[0]) + bits.OnesCount64(b[1]^to[1]) + bits.OnesCount64(b[2]^to[2]) + bits.OnesCount64(b[3]^to[3])
}
