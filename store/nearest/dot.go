package nearest

import (
	"encoding/binary"

	"interlock/store"
)

// multiplier is a vector laid out so that one multiplication of words gives two terms of a dot product.
// With a, b of the other vector and c, d of this one, the upper half of (a + b<<32) * (d + c<<32) is ac + bd.
type multiplier struct {
	// words has four factors for each eight entries, and rest the entries that are left over.
	words [][4]uint64
	rest  store.Vector
	// excess is what the other vector's entries add by being read as 128 more than they are.
	excess int
}

func multiplierOf(vector store.Vector) *multiplier {
	m := &multiplier{words: make([][4]uint64, len(vector)/8), rest: vector[len(vector)/8*8:]}
	for i := range m.words {
		for j := range 4 {
			c, d := int64(int8(vector[8*i+j])), int64(int8(vector[8*i+j+4]))
			m.words[i][j] = uint64(d + c<<32)
			m.excess += 128 * int(c+d)
		}
	}
	return m
}

// dot is store.Vector.Dot, with half the multiplications.
func (m *multiplier) dot(other store.Vector) int {
	const signs, pair = 0x8080808080808080, 0x000000ff000000ff
	var sum uint64
	for i := range m.words {
		by, eight := &m.words[i], binary.LittleEndian.Uint64(other[8*i:])^signs
		sum += eight&pair*by[0] + eight>>8&pair*by[1] + eight>>16&pair*by[2] + eight>>24&pair*by[3]
	}
	// The lower half may be negative, and must not borrow from the upper.
	return int(int64(sum+1<<31)>>32) - m.excess + m.rest.Dot(other[8*len(m.words):])
}
