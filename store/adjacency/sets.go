package adjacency

import "strings"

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

// numbered holds each of some texts once. Its copies share numbers, so walks read only texts.
type numbered struct {
	texts   []string
	numbers map[string]uint32
	bytes   int
}

// entryBytes is about what a text takes in both, beside itself.
const entryBytes = 64

func (n *numbered) number(text string) uint32 {
	number, known := n.numbers[text]
	if !known {
		if n.numbers == nil {
			n.numbers = map[string]uint32{}
		}
		number = uint32(len(n.texts))
		text = strings.Clone(text)
		n.texts, n.numbers[text], n.bytes = append(n.texts, text), number, n.bytes+len(text)+entryBytes
	}
	return number
}

// verdicts remembers which numbered texts have passed a test.
type verdicts struct{ tried, passed bitset }

func (v *verdicts) passes(all *numbered, number uint32, test func(string) bool) bool {
	if v.tried.add(number) && test(all.texts[number]) {
		v.passed.add(number)
	}
	return v.passed.has(number)
}
