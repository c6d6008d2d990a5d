package generate

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"interlock/domain"
)

type dice struct{ *rand.Rand }

func (d dice) chance(probability float64) bool { return d.Float64() < probability }

// between includes both ends.
func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

// rank draws from 0 to n-1 with a heavy tail: rank r comes about as often as 1/(r+2).
func (d dice) rank(n int) int {
	const offset = 1.5
	return min(n-1, int(offset*math.Pow(float64(n)/offset+1, d.Float64())-offset))
}

func pick[T any](d dice, values []T) T { return values[d.IntN(len(values))] }

// popular favours the first values.
func popular[T any](d dice, values []T) T { return values[d.rank(len(values))] }

// several draws popular values, without repeats, and so at times fewer than asked for.
func several(d dice, values []string, draws int) []string {
	drawn := make([]string, draws)
	for i := range drawn {
		drawn[i] = popular(d, values)
	}
	return domain.Distinct(drawn)
}

// pool draws companies in proportion to their weights.
type pool struct {
	members []*company
	// sums holds the running total of the members' weights.
	sums  []float64
	total float64
}

func (p *pool) add(member *company) {
	p.total += member.weight
	p.members, p.sums = append(p.members, member), append(p.sums, p.total)
}

func (p *pool) draw(d dice) *company {
	i, _ := slices.BinarySearch(p.sums, d.Float64()*p.total)
	return p.members[i]
}

// commas splits a list of words or phrases that is written with commas.
func commas(text string) []string { return domain.Map(strings.Split(text, ","), domain.CollapseSpace) }
