package parse

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"

	"interlock/domain"
)

const maxDateBytes = 100

var (
	// What comes before a time of day, its hours, minutes, seconds, their fraction, am or pm, and what comes after.
	clockParts = regexp.MustCompile(`(?i)^(?:(.*?)[ t])??(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?(?: ?([ap])(?:\.m\.?|m?\b))?(.*)$`)
	// An offset's sign, hours and minutes, then any name that repeats it, as Go, Java and JavaScript add one.
	offsetParts = regexp.MustCompile(`(?i)^ ?\(?(?:utc|gmt)? ?([-+])(\d\d?):?(\d\d)?\b\)?(?: ?\([^)]*\)| ?\[[^\]]*\]| [a-z]{2,5}$)?`)
	zoneName    = regexp.MustCompile(`(?i)^ ?[(\[]?([a-z]+(?:/[\w+-]+)+|[a-z]{1,5}\b)[)\]]?`)
	digitsOnly  = regexp.MustCompile(`^(\d{4})(?:\.0|(\d\d)(\d\d))$`)
	ordinal     = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
	unknownPart = strings.NewReplacer("xx", "00", "??", "00")

	monthNames  = strings.Fields("january february march april may june july august september october november december")
	weekdays    = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")
	fillerWords = append(strings.Fields("of the at on"), weekdays...)
)

// written reads a date in digits or English words, with or without a time of day.
// The order matters only where day and month are both digits and come before the year.
func written(text, order string) (moment, bool) {
	if len(text) > maxDateBytes {
		return moment{}, false
	}
	text = strings.TrimPrefix(domain.CollapseSpace(width.Fold.String(text)), "+") // Wikidata signs its years
	parts := clockParts.FindStringSubmatch(text)
	if parts == nil {
		return calendarDate(text, order)
	}
	sinceMidnight, validClock := timeOfDay(parts[2:7])
	zone, rest, validZone := cutZone(parts[7])
	date, ok := calendarDate(strings.TrimSpace(parts[1]+" "+rest), order)
	date.exact, date.zone = zone.offset != nil, zone.name
	date.at = time.Date(date.at.Year(), date.at.Month(), date.at.Day(), 0, 0, 0, 0, cmp.Or(zone.offset, time.UTC)).Add(sinceMidnight)
	return date, ok && validClock && validZone && (date.precision == toDay || sinceMidnight == 0)
}

func timeOfDay(clock []string) (time.Duration, bool) {
	hour, minute, second := number(clock[0]), number(clock[1]), number(clock[2])
	if half := strings.ToLower(clock[4]); half != "" && hour <= 12 {
		if hour %= 12; half == "p" {
			hour += 12
		}
	}
	fraction := time.Duration(number((clock[3] + "000000000")[:9]))
	return time.Duration((hour*60+minute)*60+second)*time.Second + fraction, hour < 24 && minute < 60 && second < 60
}

// writtenZone has an offset, a name or neither.
type writtenZone struct {
	offset *time.Location
	name   string
}

// cutZone takes the zone off what follows a time of day.
func cutZone(text string) (zone writtenZone, rest string, ok bool) {
	if parts := offsetParts.FindStringSubmatch(text); parts != nil {
		hours, minutes := number(parts[2]), number(parts[3])
		zone.offset, rest = time.FixedZone("", number(parts[1]+"1")*(hours*60+minutes)*60), text[len(parts[0]):]
		return zone, rest, hours < 24 && minutes < 60
	}
	rest = text
	if parts := zoneName.FindStringSubmatch(text); parts != nil {
		if _, _, ofDate := dateWords(strings.ToLower(parts[1])); !ofDate {
			zone.name, rest = parts[1], text[len(parts[0]):]
		}
	}
	// Digits that touch the clock, as in 14:30.5, are no part of the date.
	return zone, rest, rest == "" || rest[0] == ' ' || strings.HasPrefix(rest, ", ")
}

func calendarDate(text, order string) (moment, bool) {
	text = ordinal.ReplaceAllString(digitsOnly.ReplaceAllString(unknownPart.Replace(strings.ToLower(text)), "$1 $2 $3"), "$1")
	numbers, month, ok := dateWords(text)
	yearFirst := len(numbers) > 0 && len(numbers[0]) == len(toYear)
	if !ok || len(numbers) == 0 {
		return moment{}, false
	}
	if !yearFirst {
		slices.Reverse(numbers)
	}
	year, rest := numbers[0], numbers[1:]
	if month != "" {
		rest = slices.Insert(rest, 0, month)
	} else if !yearFirst && order == MonthFirst {
		slices.Reverse(rest)
	}
	return assemble(year, rest)
}

// dateWords finds the numbers and the month's name, which it also gives as a number.
func dateWords(text string) (numbers []string, month string, ok bool) {
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,./-", r) }) {
		switch nth := named(monthNames, word); {
		case !strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsDigit(r) }):
			numbers = append(numbers, word)
		case nth >= 0 && month == "":
			month = strconv.Itoa(nth + 1)
		case named(fillerWords, word) < 0:
			return nil, "", false
		}
	}
	return numbers, month, true
}

// assemble makes a date from a year and, if given, a month and a day. A year of
// two digits needs both, because Apr-19 could as well be a day.
func assemble(year string, rest []string) (moment, bool) {
	tooLong := func(part string) bool { return len(part) > 2 }
	if len(rest) > 2 || slices.ContainsFunc(rest, tooLong) || len(year) != 4 && (len(year) != 2 || len(rest) != 2) {
		return moment{}, false
	}
	for len(year) == len(toYear) && len(rest) > 0 && number(rest[len(rest)-1]) == 0 { // as in 2014-04-00, whose day is not known
		rest = rest[:len(rest)-1]
	}
	precision := []string{toYear, toMonth, toDay}[len(rest)]
	rest = append(rest, "1", "1")
	y, month, day := number(year), time.Month(number(rest[0])), number(rest[1])
	if len(year) == 2 {
		y = fullYear(y)
	}
	at := time.Date(y, month, day, 0, 0, 0, 0, time.UTC)
	return moment{at: at, precision: precision}, y > 0 && at.Month() == month && at.Day() == day
}

// fullYear is the latest year that ends in these two digits and is at most ten years ahead.
func fullYear(short int) int {
	latest := time.Now().Year() + 10
	return latest - (latest-short)%100
}

// number reads digits that a pattern has matched; none are 0.
func number(digits string) int {
	value, _ := strconv.Atoi(cmp.Or(digits, "0"))
	return value
}
