package parse

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"
)

var (
	directive  = regexp.MustCompile(`%[-:]?[A-Za-z+]`)
	letters    = regexp.MustCompile(`[A-Za-z]+`)
	zoneWord   = regexp.MustCompile(`\b(?:Z|UTC|MSK|WIB|MES?Z|[A-Z]{1,4}T)\b`)
	shortNames = strings.NewReplacer("%B", "%b", "%A", "%a", "%P", "%p")
)

// patterned reads a text by a strftime pattern. Months and weekdays may be short or long, whichever it asks for.
func patterned(pattern, text string) (moment, bool) {
	at, err := parsePattern(pattern, text)
	if err != nil {
		at, err = parsePattern(shortNames.Replace(pattern), letters.ReplaceAllStringFunc(text, shortName))
	}
	if hasDirective(pattern, "yD") {
		at = at.AddDate(fullYear(at.Year()%100)-at.Year(), 0, 0)
	}
	found := moment{at: at, precision: toYear, exact: hasDirective(pattern, "z")}
	switch {
	case hasDirective(pattern, "dejFD"):
		found.precision = toDay
	case hasDirective(pattern, "mbB"):
		found.precision = toMonth
	}
	if found.exact {
		return found, err == nil
	}
	if found.zone = zoneWord.FindString(directive.ReplaceAllString(pattern, " ")); hasDirective(pattern, "Z") {
		// Go keeps the name, and takes the clock for UTC's whatever that is.
		found.at, found.zone = at.UTC(), at.Location().String()
	}
	// A name such as GMT+2 is an offset, which written reads.
	return found, err == nil && !strings.ContainsAny(found.zone, "+-")
}

// parsePattern gives the same result on every machine, where strftime.Parse would look names up in the local zone.
func parsePattern(pattern, text string) (time.Time, error) {
	at, err := strftime.Parse(pattern, text)
	if name, _ := at.Zone(); at.Location() == time.Local && !hasDirective(pattern, "z") {
		at = time.Date(at.Year(), at.Month(), at.Day(), at.Hour(), at.Minute(), at.Second(), at.Nanosecond(), time.UTC).In(time.FixedZone(name, 0))
	}
	return at, err
}

func shortName(word string) string {
	lower := strings.ToLower(word)
	switch {
	case lower == "am", lower == "pm":
		return strings.ToUpper(word)
	case named(monthNames, lower) >= 0, named(weekdays, lower) >= 0:
		return word[:len("Jan")]
	}
	return word
}

// named finds the name that a word is, or abbreviates; -1 if there is none.
func named(names []string, word string) int {
	return slices.IndexFunc(names, func(name string) bool {
		return name == word || len(word) >= len("jan") && strings.HasPrefix(name, word)
	})
}

func hasDirective(pattern, letters string) bool {
	return strings.ContainsFunc(letters, func(letter rune) bool {
		return slices.ContainsFunc([]string{"%", "%-", "%:"}, func(flag string) bool { return strings.Contains(pattern, flag+string(letter)) })
	})
}
