package parse

import (
	"cmp"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // a static binary may run where there are no zone files

	"interlock/domain"
)

// abbreviations gives the hours east of UTC for those that have one meaning, or RFC 822's.
// CST is left out although it is RFC 822's, as China's feeds use it too. So are IST, BST and AST.
var abbreviations = map[string]float64{
	"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2, "EET": 2, "EEST": 3, "MSK": 3,
	"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "AKST": -9, "AKDT": -8, "HST": -10, "BRT": -3,
	"WAT": 1, "CAT": 2, "SAST": 2, "EAT": 3, "PKT": 5, "WIB": 7, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9,
	"AWST": 8, "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}

// allYear are the names that the American press uses in summer and winter alike.
var allYear = map[string]string{"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}

// loaded spares reading a zone's rules for each cell. It holds only real zones, so it stays small.
var loaded sync.Map

// Zone finds a zone by its name in the tz database. It is nil for "".
func Zone(name string) (*time.Location, error) {
	if zone, known := loaded.Load(name); known || name == "" {
		found, _ := zone.(*time.Location)
		return found, nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name != "UTC" && !strings.Contains(name, "/") { // "Local" would differ by machine, and "EST" has no summer
		return nil, domain.Invalid("a time zone is a name such as Europe/London or America/New_York, not %q", domain.Excerpt(name))
	}
	loaded.Store(name, zone)
	return zone, nil
}

// inZone gives the instant at which clocks showed this in the named zone, or in the column's if the name is "".
func (d Dates) inZone(clock time.Time, name string) (time.Time, error) {
	zone, err := d.zoneNamed(name, clock.Year())
	if err != nil {
		return time.Time{}, err
	}
	return time.Date(clock.Year(), clock.Month(), clock.Day(), clock.Hour(), clock.Minute(), clock.Second(), clock.Nanosecond(), zone), nil
}

func (d Dates) zoneNamed(name string, year int) (*time.Location, error) {
	own, short := cmp.Or(d.Zone, time.UTC), strings.ToUpper(name)
	if name == "" {
		return own, nil
	}
	for _, season := range []time.Month{time.January, time.July} {
		if called, offset := time.Date(year, season, 1, 0, 0, 0, 0, own).Zone(); strings.EqualFold(called, name) {
			return time.FixedZone(called, offset), nil
		}
	}
	if hours, known := abbreviations[short]; known {
		return time.FixedZone(short, int(hours*60*60)), nil
	}
	if zone, err := Zone(cmp.Or(allYear[short], name)); err == nil {
		return zone, nil
	}
	return nil, domain.Invalid("the time zone %q is unknown or has several meanings: name the zone that uses it with --time-zone, such as Asia/Kolkata for IST (time_zone in a mapping)", domain.Excerpt(name))
}
