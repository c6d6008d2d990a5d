package parse

import (
	"regexp"
	"slices"
	"strings"

	"interlock/domain"
)

var (
	closedBand  = regexp.MustCompile(`^(?:between |from )?(.*?\d.*?) ?(?:-|–|—|\.\.| to | and ) ?(.*\d.*)$`)
	bandUpwards = regexp.MustCompile(`^(?:(?:>=?|≥|over|more than|at least) ?(.+)|(.+?) ?(?:\+|or more|and (?:up|over|above)))$`)
	bandToZero  = regexp.MustCompile(`^(?:<=?|≤|under|up to|(?:less|fewer) than) ?(.+)$`)
	magnitude   = regexp.MustCompile(`^(.*\d) ?([a-z]+)$`)
)

// Band reads a range such as 51-200, 10,001+ or $1-10M, and gives its lower end: nil for one that has none, such as "under 10".
func (n Numbers) Band(text string) (lower *float64, isBand bool, err error) {
	low, high := bandEnds(text)
	highs := n.readings(high)
	if low == "" {
		return nil, len(highs) > 0, nil
	}
	lows := n.readings(low)
	if parts := magnitude.FindStringSubmatch(high); parts != nil && !magnitude.MatchString(low) {
		if below(lows, n.readings(parts[1])) {
			low += parts[2]
		} else if !n.Whole { // 501-1K are people, but 500-1.5B may be millions
			return nil, false, nil
		}
	}
	if len(lows) == 0 || high != "" && !below(lows, highs) {
		return nil, false, nil
	}
	value, err := n.Parse(low)
	return &value, true, err
}

func bandEnds(text string) (low, high string) {
	if len(text) > maxNumberBytes {
		return "", ""
	}
	text = headsCounted.ReplaceAllString(strings.ToLower(domain.CollapseSpace(text)), "")
	if parts := closedBand.FindStringSubmatch(text); parts != nil {
		return parts[1], strings.TrimSuffix(parts[2], "+")
	}
	if parts := bandUpwards.FindStringSubmatch(text); parts != nil {
		return parts[1] + parts[2], ""
	}
	if parts := bandToZero.FindStringSubmatch(text); parts != nil {
		return "", parts[1]
	}
	return "", ""
}

// below reports whether some decimal mark makes the one less than the other.
func below(lows, highs []reading) bool {
	return slices.ContainsFunc(lows, func(low reading) bool {
		return slices.ContainsFunc(highs, func(high reading) bool { return low.value < high.value })
	})
}
