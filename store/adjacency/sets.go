package adjacency

import (
	"strings"

	"interlock/domain"
	"interlock/store/paged"
)

// bitset is a set of ids that grows as needed.
type bitset []uint64

func (b bitset) has(id uint32) bool { return int(id/64) < len(b) && b[id/64]&(1<<(id%64)) != 0 }

// add reports whether the id is new.
func (b *bitset) add(id uint32) bool {
	if b.has(id) {
		return false
	}
	if missing := int(id/64) + 1 - len(*b); missing > 0 {
		*b = append(*b, make(bitset, missing)...)
	}
	(*b)[id/64] |= 1 << (id % 64)
	return true
}

// IDs is a set of ids. A nil one has them all.
type IDs struct{ members bitset }

// NewIDs is never nil.
func NewIDs(ids []uint32) *IDs {
	set := new(IDs)
	for _, id := range ids {
		set.members.add(id)
	}
	return set
}

func (s *IDs) has(id uint32) bool { return s == nil || s.members.has(id) }

// numbered holds each of some texts once, for as long as it is used. Its copies share all else, so walks read only texts.
type numbered struct {
	texts   paged.Lists[byte]
	numbers map[string]uint32
	uses    []int32
	// unused may be forgotten at the next flush, and free have been.
	unused, free []uint32
	keyBytes     int
}

// entryBytes is about what a text takes in numbers and uses, beside itself.
const entryBytes = 48

func (n *numbered) bytes() int { return n.texts.Bytes() + n.keyBytes }

// take gives a text's number, until that is released.
func (n *numbered) take(text string) uint32 {
	number, known := n.numbers[text]
	if !known {
		if n.numbers == nil {
			n.numbers = map[string]uint32{}
		}
		if last := len(n.free) - 1; last >= 0 {
			number, n.free = n.free[last], n.free[:last]
		} else {
			number, n.uses = uint32(len(n.uses)), append(n.uses, 0)
		}
		n.texts.Set(number, []byte(text)...)
		n.numbers[strings.Clone(text)], n.keyBytes = number, n.keyBytes+len(text)+entryBytes
	}
	n.uses[number]++
	return number
}

func (n *numbered) release(numbers []uint32) {
	for _, number := range numbers {
		if n.uses[number]--; n.uses[number] == 0 {
			n.unused = append(n.unused, number)
		}
	}
}

func (n *numbered) flush() {
	n.texts.Flush()
	for _, number := range domain.Distinct(n.unused) {
		if text := n.texts.Of(number); n.uses[number] == 0 {
			delete(n.numbers, string(text))
			n.texts.Set(number)
			n.free, n.keyBytes = append(n.free, number), n.keyBytes-len(text)-entryBytes
		}
	}
	n.unused = nil
	n.texts.Flush()
}

// verdicts remembers which numbered texts have passed a test.
type verdicts struct{ tried, passed bitset }

func (v *verdicts) passes(all *numbered, number uint32, test func(string) bool) bool {
	if v.tried.add(number) && test(string(all.texts.Of(number))) {
		v.passed.add(number)
	}
	return v.passed.has(number)
}
