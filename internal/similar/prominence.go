package similar

import "math"

// A company stands out fully with this many known jobs, or with this many staff. Up to leastStaff, staff adds nothing.
const (
	manyJobs              = 20
	leastStaff, manyStaff = 10, 10_000
)

// standing runs from 0, for a company of which few have heard, to 1.
func (z size) standing() float64 {
	standing := math.Log1p(float64(z.jobs)) / math.Log1p(manyJobs)
	if z.headcount != nil && *z.headcount > leastStaff {
		standing = max(standing, math.Log(float64(*z.headcount)/leastStaff)/math.Log(manyStaff/leastStaff))
	}
	return min(standing, 1)
}

func (s Settings) prominenceEntries() int {
	if s.Prominence == 0 {
		return 0
	}
	return 1
}

// appendProminence tilts a vector towards a direction that all prominent companies share.
func (z size) appendProminence(vector []float32, settings Settings) []float32 {
	if settings.Prominence == 0 {
		return vector
	}
	tilt := math.Sqrt(settings.Prominence) * z.standing()
	return append(scaled(vector, math.Sqrt(1-tilt*tilt)), float32(tilt))
}
