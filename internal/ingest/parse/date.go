package parse

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"

	"interlock/domain"
)

// The date formats that are not strftime patterns.
const (
	DayFirst         = "dmy"
	MonthFirst       = "mdy"
	UnixSeconds      = "unix"
	UnixMilliseconds = "unix-ms"
	// ExcelDays is the number that a spreadsheet shows for a date that lost its format.
	ExcelDays = "excel"
)

// Dates reads the dates of one column. Those that can mean only one thing are
// read whatever the Format, unless it puts day and month the other way round.
type Dates struct {
	// Format is one of the constants, a strftime pattern such as %d.%m.%Y, or "" when it is not known.
	Format string
	// Zone is that of times which name none; nil for UTC.
	Zone *time.Location
}

// CheckDateFormat refuses a setting that is no date format.
func CheckDateFormat(format string) error {
	switch format {
	case "", DayFirst, MonthFirst, UnixSeconds, UnixMilliseconds, ExcelDays:
		return nil
	}
	if _, err := strftime.Layout(format); err != nil || !hasDirective(format, "YyFD") {
		return domain.Invalid("the date format is dmy, mdy, unix, unix-ms, excel or a pattern with a year such as %%d.%%m.%%Y, not %q", domain.Excerpt(format))
	}
	return nil
}

// moment is a date or a time as it was written.
type moment struct {
	at time.Time
	// precision is the layout of the parts of its date that were given.
	precision string
	// exact says that its offset was given. Otherwise at is only what the clock showed, in the zone with this name, if any.
	exact bool
	zone  string
}

const (
	toYear  = "2006"
	toMonth = "2006-01"
	toDay   = time.DateOnly

	wallClock = "2006-01-02T15:04:05"
)

// Date reads a year, a month or a day. A time of day is dropped, and so is its zone.
func (d Dates) Date(text string) (domain.PartialDate, error) {
	if d.Format == "" && len(text) <= len(toDay) {
		if date, err := domain.ParsePartialDate(text); err == nil {
			return date, nil
		}
	}
	found, err := d.moment(text)
	if err != nil {
		return "", err
	}
	return domain.ParsePartialDate(found.at.Format(found.precision))
}

// Time reads an instant. A day stands for its first moment.
func (d Dates) Time(text string) (time.Time, error) {
	found, err := d.moment(text)
	if err != nil {
		return time.Time{}, err
	}
	if found.precision != toDay {
		return time.Time{}, domain.Invalid("%q names no day", domain.Excerpt(text))
	}
	if !found.exact {
		if found.at, err = d.inZone(found.at, found.zone); err != nil {
			return time.Time{}, err
		}
	}
	return domain.CleanTime(found.at)
}

// Year reads a year, or that of a date.
func (d Dates) Year(text string) (int, error) {
	if year, err := strconv.Atoi(text); err == nil && len(text) <= len(toYear) {
		return year, nil
	}
	if readings := d.readings(text); len(readings) > 0 {
		return readings[0].at.Year(), nil
	}
	if grouped, err := (Numbers{Whole: true}).Parse(strings.Replace(text, ".", ",", 1)); err == nil && grouped >= 1000 && grouped <= 9999 {
		return int(grouped), nil
	}
	return 0, domain.Invalid("%q is not a year", domain.Excerpt(text))
}

// Shows gives the only order, DayFirst or MonthFirst, in which the text makes sense, or "".
func (Dates) Shows(text string) string {
	_, dayFirst := written(text, DayFirst)
	_, monthFirst := written(text, MonthFirst)
	switch {
	case dayFirst == monthFirst:
		return ""
	case dayFirst:
		return DayFirst
	}
	return MonthFirst
}

func (d Dates) moment(text string) (moment, error) {
	switch readings := d.readings(text); len(readings) {
	case 1:
		return readings[0], nil
	case 2:
		return moment{}, ambiguous("%q could be %s or %s: name the order with --date-format dmy or --date-format mdy (date_format in a mapping)",
			domain.Excerpt(text), readings[0].at.Format("2 January"), readings[1].at.Format("2 January"))
	}
	if d.Format != "" {
		return moment{}, domain.Invalid("%q is not a date in the format %s", domain.Excerpt(text), d.Format)
	}
	return moment{}, domain.Invalid("%q is not a date like 2019, 2019-04, 2019-04-30 or 30 April 2019: name any other form with --date-format, such as excel or unix for a number (date_format in a mapping)", domain.Excerpt(text))
}

// readings lists the different things that the text can mean: none, one or two.
func (d Dates) readings(text string) []moment {
	if found, ok := d.formatted(text); ok {
		return []moment{found}
	}
	if at, err := time.Parse(time.RFC3339, text); err == nil {
		return []moment{{at: at, precision: toDay, exact: true}}
	}
	if at, err := time.Parse(wallClock, text); err == nil {
		return []moment{{at: at, precision: toDay}}
	}
	var readings []moment
	for _, order := range []string{DayFirst, MonthFirst} {
		if found, ok := written(text, order); ok && order == cmp.Or(d.order(), order) {
			readings = append(readings, found)
		}
	}
	if len(readings) == 2 && readings[0].at.Equal(readings[1].at) {
		return readings[:1]
	}
	return readings
}

// order is that of day and month in the Format, or "" if it has none.
func (d Dates) order() string {
	day, month := strings.Index(d.Format, "%d"), strings.Index(d.Format, "%m")
	switch {
	case d.Format == DayFirst, day == 0 && month > 0:
		return DayFirst
	case d.Format == MonthFirst, month == 0 && day > 0:
		return MonthFirst
	}
	return ""
}

// formatted reads the text as a count of days or seconds, or by a pattern, if Format says so.
func (d Dates) formatted(text string) (moment, bool) {
	switch d.Format {
	case "", DayFirst, MonthFirst:
		return moment{}, false
	case ExcelDays:
		const firstTrueDay, lastDay = 61, 2_958_465 // Excel has a 29 February 1900, and ends with 9999
		days, err := strconv.ParseFloat(text, 64)
		epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
		at := time.Unix(epoch.Unix()+int64(math.Round(days*24*60*60)), 0).UTC()
		return moment{at: at, precision: toDay}, err == nil && days >= firstTrueDay && days <= lastDay
	case UnixSeconds, UnixMilliseconds:
		unit := "s"
		if d.Format == UnixMilliseconds {
			unit = "ms"
		}
		elapsed, err := time.ParseDuration(text + unit)
		return moment{at: time.Unix(0, 0).In(cmp.Or(d.Zone, time.UTC)).Add(elapsed), precision: toDay, exact: true}, err == nil
	}
	return patterned(d.Format, text)
}
