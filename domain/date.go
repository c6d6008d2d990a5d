package domain

import (
	"context"
	"time"
)

// PartialDate is a year, a month or a day: "2019", "2019-04" or "2019-04-30".
// It is "" when unknown. Dates are ordered as text.
type PartialDate string

// Day counts days since 1970-01-01.
type Day int32

const secondsPerDay = 24 * 60 * 60

// DayOf is the day, in UTC, on which the instant falls.
func DayOf(t time.Time) Day {
	return Day(t.UTC().Truncate(24*time.Hour).Unix() / secondsPerDay)
}

// Date spells the day.
func (d Day) Date() PartialDate {
	return PartialDate(time.Unix(int64(d)*secondsPerDay, 0).UTC().Format(time.DateOnly))
}

type todayKey struct{}

// WithToday fixes the day as of which jobs are read and written.
func WithToday(ctx context.Context, today Day) context.Context {
	return context.WithValue(ctx, todayKey{}, today)
}

// Today is the day that the context has fixed, or else the clock's.
func Today(ctx context.Context) Day {
	if today, fixed := ctx.Value(todayKey{}).(Day); fixed {
		return today
	}
	return DayOf(time.Now())
}

// ParsePartialDate accepts only the three canonical forms.
func ParsePartialDate(text string) (PartialDate, error) {
	date := PartialDate(text)
	if start, err := date.start(); err != nil || start.Year() < 1 {
		return "", Invalid("%q is not a date like 2019, 2019-04 or 2019-04-30", Excerpt(text))
	}
	return date, nil
}

func (d PartialDate) start() (time.Time, error) {
	switch len(d) {
	case len("2006"):
		return time.Parse("2006", string(d))
	case len("2006-01"):
		return time.Parse("2006-01", string(d))
	default:
		return time.Parse(time.DateOnly, string(d))
	}
}

// FirstDay is the first day that a valid date covers.
func (d PartialDate) FirstDay() Day {
	start, _ := d.start()
	return DayOf(start)
}

// LastDay is the last day that a valid date covers.
func (d PartialDate) LastDay() Day {
	start, _ := d.start()
	switch len(d) {
	case len("2006"):
		return DayOf(start.AddDate(1, 0, -1))
	case len("2006-01"):
		return DayOf(start.AddDate(0, 1, -1))
	default:
		return DayOf(start)
	}
}

// ParseTime reads an RFC 3339 instant, or a bare date as its first moment in UTC.
func ParseTime(text string) (time.Time, error) {
	layout := time.RFC3339
	if len(text) == len(time.DateOnly) {
		layout = time.DateOnly
	}
	instant, err := time.Parse(layout, text)
	if err != nil {
		return time.Time{}, Invalid("%q is not a time like 2019-04-30T09:30:00Z or 2019-04-30", Excerpt(text))
	}
	return CleanTime(instant)
}

// CleanTime gives an instant the zone and precision in which it is stored.
func CleanTime(instant time.Time) (time.Time, error) {
	instant = instant.UTC().Truncate(time.Microsecond)
	if year := instant.Year(); year < 1 || year > 9999 {
		return time.Time{}, Invalid("a time must fall in the years 1 to 9999")
	}
	return instant, nil
}

// Period is a run of days, both ends included.
type Period struct{ From, To Day }

// Overlap is the days that two periods share, and whether there are any.
func (p Period) Overlap(other Period) (Period, bool) {
	shared := Period{max(p.From, other.From), min(p.To, other.To)}
	return shared, shared.From <= shared.To
}

// Days counts the period's days.
func (p Period) Days() int { return int(p.To-p.From) + 1 }
