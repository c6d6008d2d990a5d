package parse

import (
	"regexp"
	"slices"
	"strings"

	"interlock/domain"
)

// NoEnd is the end of what goes on, as every write takes it.
const NoEnd domain.PartialDate = "9999-12-31"

var (
	openEnds = []string{
		"present", "current", "currently", "now", "today", "date", "ongoing", "on-going", "open", "open-ended", "continuing", "active", "incumbent",
		"in office", "still in office", "indefinite", "infinity", "+infinity", "∞",
		"heute", "aktuell", "laufend", "aujourd'hui", "en cours", "actuel", "presente", "actual", "actualidad", "actualmente", "atual", "o momento", "oggi", "heden",
	}
	until = regexp.MustCompile(`^(?:[-–—] ?|(?:to|till|until|bis) (?:the )?)`)
	nines = regexp.MustCompile(`^(?:9999[-./]?99[-./]?99|99[-./]99[-./]9999)$`)
	zeros = regexp.MustCompile(`^(?:0000[-./]?00[-./]?00|00[-./]00[-./]00(?:00)?)(?:[ T]00:00:00(?:\.0+)?Z?)?$`)
)

// IsOpenEnd reports whether a text in place of an end says that there has been none yet, as "Present" does.
func IsOpenEnd(text string) bool {
	word := strings.Trim(strings.ReplaceAll(domain.Unaccented(domain.CollapseSpace(text)), "’", "'"), "().")
	return slices.Contains(openEnds, until.ReplaceAllString(word, "")) && word != "-infinity" || nines.MatchString(word)
}

// IsNoDate reports whether a text is what a database holds for a date that is not known.
func IsNoDate(text string) bool { return text == "-infinity" || zeros.MatchString(text) }
