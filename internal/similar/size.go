package similar

import "math"

// size is a company's headcount and revenue, where known, and the number of its known jobs.
type size struct {
	headcount *int
	revenue   *float64
	jobs      int
}

// A measure is drawn as an angle that turns half a circle over six powers of ten: from
// 1 to a million staff, and from 100,000 to 100 billion in revenue. Two companies then
// score the cosine of the difference, which depends only on the ratio of their sizes.
const (
	sizeDecades  = 6
	leastRevenue = 1e5
)

// sizeEntries is how many of a vector's entries each of the two measures takes. In all they
// take the size share, which makes them as large as the others, as a search by signs needs.
func (s Settings) sizeEntries() int {
	if s.SizeShare == 0 {
		return 0
	}
	return max(2, int(s.SizeShare*float64(s.Dimension)/2))
}

// appendTo extends a unit vector by the size's entries. Those of an unknown measure are 0.
func (z size) appendTo(vector []float32, settings Settings) []float32 {
	entries := settings.sizeEntries()
	headcount, revenue := make([]float32, entries), make([]float32, entries)
	length := math.Sqrt(settings.SizeShare / (1 - settings.SizeShare) / 2)
	if z.headcount != nil {
		drawAngle(headcount, float64(*z.headcount), length)
	}
	if z.revenue != nil {
		drawAngle(revenue, *z.revenue/leastRevenue, length)
	}
	return append(append(vector, headcount...), revenue...)
}

// drawAngle projects the measure's angle on evenly spread directions, as a vector of the given length.
func drawAngle(entries []float32, measure, length float64) {
	angle := math.Pi * min(math.Log10(max(measure, 1))/sizeDecades, 1)
	n := float64(len(entries))
	for i := range entries {
		entries[i] = float32(length * math.Sqrt(2/n) * math.Cos(angle+math.Pi*float64(i)/n))
	}
}
