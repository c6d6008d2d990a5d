package source

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"

	"interlock/domain"
)

var unixEpoch = time.Unix(0, 0).UTC()

// endlessCell spells DuckDB's infinite dates and times, the largest counts, as PostgreSQL does.
func endlessCell(count int64) Cell {
	if count < 0 {
		return textCell("-infinity")
	}
	return textCell("infinity")
}

func dayCell(value parquet.Value) Cell {
	days := integerOf(value)
	if days == math.MaxInt32 || days == -math.MaxInt32 {
		return endlessCell(days)
	}
	return textCell(unixEpoch.AddDate(0, 0, int(days)).Format(time.DateOnly))
}

func millisecondDayCell(value parquet.Value) Cell {
	return textCell(time.UnixMilli(value.Int64()).UTC().Format(time.DateOnly))
}

func clockConverter(tick time.Duration) parquetConverter {
	return func(ticks parquet.Value) Cell { return clockCell(time.Duration(integerOf(ticks)) * tick) }
}

func timestampConverter(note typeNote) parquetConverter {
	cell, perSecond := note.timeSpelling(), int64(time.Second/note.tick)
	return func(value parquet.Value) Cell {
		ticks := value.Int64()
		if ticks == math.MaxInt64 || ticks == -math.MaxInt64 {
			return endlessCell(ticks)
		}
		return cell(time.Unix(ticks/perSecond, ticks%perSecond*int64(note.tick)).UTC())
	}
}

// int96Converter reads Spark's timestamp: nanoseconds of the day, then the Julian day.
func int96Converter(note typeNote) parquetConverter {
	const julianDayOfUnixEpoch = 2440588
	cell := note.timeSpelling()
	return func(value parquet.Value) Cell {
		words := value.Int96()
		day := unixEpoch.AddDate(0, 0, int(words[2])-julianDayOfUnixEpoch)
		return cell(day.Add(time.Duration(words[1])<<32 | time.Duration(words[0])))
	}
}

// timeSpelling puts times into their column's zone, which is a name or an offset.
func (n typeNote) timeSpelling() func(time.Time) Cell {
	if n.wallClock {
		return wallClockCell
	}
	zone, err := time.LoadLocation(n.zone)
	for _, layout := range []string{"-07:00", "-0700", "-07"} {
		if at, notOffset := time.Parse(layout, strings.TrimPrefix(n.zone, "UTC")); notOffset == nil {
			_, seconds := at.Zone()
			zone, err = time.FixedZone("", seconds), nil
		}
	}
	if err != nil || zone == time.Local {
		return func(time.Time) Cell {
			return unreadableCell("the column's time zone, %q, is unknown", domain.Excerpt(n.zone))
		}
	}
	return func(at time.Time) Cell {
		if _, seconds := at.In(zone).Zone(); seconds%60 != 0 { // a local mean time, whose seconds RFC 3339 cannot write
			return timeCell(at.In(time.FixedZone("", int(math.Ceil(float64(seconds)/60))*60)))
		}
		return timeCell(at.In(zone))
	}
}

// periodConverter reads the periods of pandas that are dates. They count from 1970.
func periodConverter(frequency string) parquetConverter {
	switch frequency {
	case "Y", "A", "Y-DEC", "A-DEC":
		return func(years parquet.Value) Cell { return textCell(strconv.FormatInt(1970+integerOf(years), 10)) }
	case "M":
		return func(months parquet.Value) Cell {
			return textCell(unixEpoch.AddDate(0, int(integerOf(months)), 0).Format("2006-01"))
		}
	case "D":
		return dayCell
	}
	return refusing("a pandas period of the frequency " + domain.Excerpt(frequency))
}
