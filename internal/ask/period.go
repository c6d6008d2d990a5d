package ask

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// recentDays is how far back "recent" reaches.
const recentDays = 90

// span is a stretch of time. until is excluded, and zero for one that runs to the present.
type span struct {
	since, until time.Time
	kind         spanKind
}

type spanKind int

const (
	// vague is "recently". A span of no kind is an ordinary one.
	vague spanKind = iota + 1
	// age is "ten years old" or "ten years ago". Its since is that moment, and more of it is earlier.
	age
)

type duration struct{ years, months, days int }

var (
	durations = tableOf(map[duration]string{
		{days: 1}: "day, days", {days: 7}: "week, weeks", {days: 14}: "fortnight", {months: 1}: "month, months",
		{months: 3}: "quarter, quarters", {years: 1}: "year, years, yrs", {years: 10}: "decade, decades",
	})
	recently = tableOf(map[bool]string{true: "recent, recently, lately, latest, of late"})
	lastly   = tableOf(map[bool]string{true: "last, past, previous, over the last, over the past, this past"})
)

func (d duration) before(day time.Time, times int) time.Time {
	return day.AddDate(-times*d.years, -times*d.months, -times*d.days)
}

// readPeriod reads the period that the tokens begin with; its length is 0 if there is none.
func readPeriod(tokens []token, today time.Time) (span, int) {
	for _, read := range []func([]token, time.Time) (span, int){readLast, readCurrent, readAge, readDate} {
		if found, length := read(tokens, today); length > 0 {
			return found, length
		}
	}
	_, length := recently.longest(tokens)
	return span{since: today.AddDate(0, 0, -recentDays), kind: vague}, length
}

// readLast reads "the past 6 months". Only "last year" is a calendar period.
func readLast(tokens []token, today time.Time) (span, int) {
	at := 0
	if wordAt(tokens, 0) == "the" {
		at++
	}
	_, length := lastly.longest(tokens[at:])
	if length == 0 {
		return span{}, 0
	}
	if wordAt(tokens, 0) == "last" && wordAt(tokens, 1) == "year" {
		return yearsSpan(today.Year()-1, today.Year()-1), 2
	}
	at += length
	since, length := readTimeBack(tokens[at:], today)
	if length == 0 {
		return span{}, 0
	}
	return span{since: since}, at + length
}

// readTimeBack reads "6 months" or "week", and counts that far back from today.
func readTimeBack(tokens []token, today time.Time) (time.Time, int) {
	count, at := readNumeral(tokens)
	if at == 0 {
		count = amount{digits: 1, scale: 1}
	}
	each, length := durations.longest(tokens[at:])
	times := count.value()
	if length == 0 || times != math.Trunc(times) || times > 1000 {
		return time.Time{}, 0
	}
	since := each.before(today, int(times))
	if since.Year() < 1 {
		return time.Time{}, 0
	}
	return since, at + length
}

func readAge(tokens []token, today time.Time) (span, int) {
	moment, length := readTimeBack(tokens, today)
	if last := wordAt(tokens, length); length == 0 || last != "old" && last != "ago" {
		return span{}, 0
	}
	return span{since: moment, kind: age}, length + 1
}

func readCurrent(tokens []token, today time.Time) (span, int) {
	switch wordAt(tokens, 0) {
	case "today":
		return span{since: today}, 1
	case "yesterday":
		return span{since: today.AddDate(0, 0, -1), until: today}, 1
	case "this":
		year, month, _ := today.Date()
		since, ok := map[string]time.Time{
			"week":    today.AddDate(0, 0, -(int(today.Weekday())+6)%7),
			"month":   monthStart(year, month),
			"quarter": monthStart(year, month-(month-1)%3),
			"year":    monthStart(year, time.January),
		}[wordAt(tokens, 1)]
		if ok {
			return span{since: since}, 2
		}
	}
	return span{}, 0
}

var dayLayouts = []string{time.DateOnly, "2 January 2006", "January 2 2006", "January 2 , 2006", "2 Jan 2006", "Jan 2 2006", "Jan 2 , 2006"}

// readDate reads a day, a month with its year, or the latest month of a name.
func readDate(tokens []token, today time.Time) (span, int) {
	parse := func(layout string) (time.Time, int) {
		length := len(strings.Fields(layout))
		date, err := time.Parse(layout, strings.Join(wordsOf(tokens[:min(length, len(tokens))]), " "))
		if err != nil || layout != "January" && !yearPattern.MatchString(strconv.Itoa(date.Year())) {
			return time.Time{}, 0
		}
		return date, length
	}
	for _, layout := range dayLayouts {
		if day, length := parse(layout); length > 0 {
			return span{since: day, until: day.AddDate(0, 0, 1)}, length
		}
	}
	for _, layout := range []string{"January 2006", "Jan 2006"} {
		if month, length := parse(layout); length > 0 {
			return span{since: month, until: month.AddDate(0, 1, 0)}, length
		}
	}
	if named, length := parse("January"); length > 0 && tokens[0].text != "may" {
		month := monthStart(today.Year(), today.Month()-(today.Month()-named.Month()+12)%12)
		return span{since: month, until: month.AddDate(0, 1, 0)}, length
	}
	return span{}, 0
}

func monthStart(year int, month time.Month) time.Time {
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
}

func yearsSpan(first, last int) span {
	return span{since: monthStart(first, time.January), until: monthStart(last+1, time.January)}
}
