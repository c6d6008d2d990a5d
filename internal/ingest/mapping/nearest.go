package mapping

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"interlock/domain"
	"interlock/internal/ingest/source"
)

// nearest finds the known name that is most like this one, and whether it is like enough to be a slip.
func nearest(name string, known []string) (best string, near bool) {
	const shortestPart = 4
	name = source.NameKey(domain.Excerpt(name))
	least := 0.0
	for _, candidate := range known {
		key := source.NameKey(domain.Excerpt(candidate))
		distance := float64(levenshtein.ComputeDistance(name, key)) / float64(max(utf8.RuneCountInString(name), utf8.RuneCountInString(key), 1))
		if min(len(name), len(key)) >= shortestPart && (strings.Contains(name, key) || strings.Contains(key, name)) {
			distance /= 3
		}
		if best == "" || distance < least {
			best, least = candidate, distance
		}
	}
	return best, best != "" && least <= 0.4
}

// spelledAs gives the known name that differs from this one only in case and spacing, or else this one.
func spelledAs(name string, known []string) string {
	if best, _ := nearest(name, known); source.NameKey(best) == source.NameKey(name) {
		return best
	}
	return name
}

// suggestion ends a message about an unknown name.
func suggestion(name string, known []string) string {
	switch best, near := nearest(name, known); {
	case near:
		return fmt.Sprintf(": did you mean %q?", domain.Excerpt(best))
	case best != "":
		return fmt.Sprintf(" (the nearest is %q)", domain.Excerpt(best))
	}
	return ""
}
