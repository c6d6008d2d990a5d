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
	// A date, then hours, minutes, seconds, their fraction, am or pm, and an offset's sign, hours and minutes.
	dateAndClock = regexp.MustCompile(`^(.*?)[ t](\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?([ap])?(?:\.?m\.?)? ?(?:z|utc|gmt)? ?(?:([-+])(\d\d):?(\d\d)?)?(?: utc)?$`)
	digitsOnly   = regexp.MustCompile(`^(\d{4})(?:\.0|(\d\d)(\d\d))$`)
	ordinal      = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)

	monthNames  = strings.Fields("january february march april may june july august september october november december")
	fillerWords = strings.Fields("monday tuesday wednesday thursday friday saturday sunday of the at")
)

// written reads a date in digits or English words, with or without a time of day.
// The order matters only where day and month are both digits and come before the year.
func written(text, order string) (moment, bool) {
	if len(text) > maxDateBytes {
		return moment{}, false
	}
	text = strings.ToLower(domain.CollapseSpace(width.Fold.String(text)))
	parts := dateAndClock.FindStringSubmatch(text)
	if parts == nil {
		return calendarDate(text, order)
	}
	date, ok := calendarDate(parts[1], order)
	if !ok || date.precision != toDay {
		return moment{}, false
	}
	date.at, ok = withClock(date.at, parts[2:])
	return date, ok
}

func withClock(day time.Time, clock []string) (time.Time, bool) {
	hour, minute, second := number(clock[0]), number(clock[1]), number(clock[2])
	nanosecond := number((clock[3] + "000000000")[:9])
	if half := clock[4]; half != "" && hour <= 12 {
		if hour %= 12; half == "p" {
			hour += 12
		}
	}
	offset := number(clock[5]+"1") * (number(clock[6])*60 + number(clock[7])) * 60
	at := time.Date(day.Year(), day.Month(), day.Day(), hour, minute, second, nanosecond, time.FixedZone("", offset))
	return at, hour < 24 && minute < 60 && second < 60 && number(clock[6]) < 24
}

func calendarDate(text, order string) (moment, bool) {
	text = ordinal.ReplaceAllString(digitsOnly.ReplaceAllString(text, "$1 $2 $3"), "$1")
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
		abbreviates := func(name string) bool { return name == word || len(word) >= 3 && strings.HasPrefix(name, word) }
		switch named := slices.IndexFunc(monthNames, abbreviates); {
		case !strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsDigit(r) }):
			numbers = append(numbers, word)
		case named >= 0 && month == "":
			month = strconv.Itoa(named + 1)
		case !slices.ContainsFunc(fillerWords, abbreviates):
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
	precision := []string{toYear, toMonth, toDay}[len(rest)]
	rest = append(rest, "1", "1")
	y, month, day := number(year), time.Month(number(rest[0])), number(rest[1])
	if len(year) == 2 {
		y = fullYear(y)
	}
	at := time.Date(y, month, day, 0, 0, 0, 0, time.UTC)
	return moment{at, precision}, y > 0 && at.Month() == month && at.Day() == day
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
