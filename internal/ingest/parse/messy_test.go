package parse

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
)

func timeIn(t *testing.T, format, zoneName, text string) (string, error) {
	t.Helper()
	require.NoError(t, CheckDateFormat(format))
	zone, err := Zone(zoneName)
	require.NoError(t, err)
	at, err := Dates{format, zone}.Time(text)
	return at.Format(time.RFC3339), err
}

func TestZonesByName(t *testing.T) {
	for _, c := range [][3]string{
		{"", "", "Mon, 21 Apr 2025 06:00:00 EDT"},
		{"", "", "Mon Apr 21 06:00:00 EDT 2025"},
		{"", "", "Mon Apr 21 10:00:00 +0000 2025"},
		{"", "", "Mon Apr 21 2025 06:00:00 GMT-0400 (Eastern Daylight Time)"},
		{"", "", "2025-04-21 06:00:00 -0400 EDT"},
		{"", "", "2025-04-21T12:00+02:00[Europe/Paris]"},
		{"", "", "2025-04-21 11:00:00 Europe/London"},
		{"", "", "21.04.2025 12:00 MESZ"},
		{"", "", "2025-04-21 12:00 GMT+2"},
		{"", "", "2025-04-21 12:00 (UTC+02:00)"},
		{"", "", "6:00 AM ET Mon, 21 April 2025"},
		{"", "", "April 21, 2025, 3:00 a.m. PT"},
		{"", "", "2025-04-21 19:30 acst"},
		{"", "", "2025-04-21 10:00z"},
		{"", "Asia/Kolkata", "2025-04-21 15:30 IST"},
		{"", "Europe/Dublin", "2025-04-21 11:00 IST"},
		{"", "Asia/Shanghai", "2025-04-21 18:00 CST"},
		{"", "Asia/Manila", "2025-04-21 18:00 PST"},
		{"", "Europe/London", "2025-04-21 11:00"},
		{"", "Europe/London", "2025-04-21T11:00:00"},
		{"", "Europe/London", "2025-04-21T10:00:00Z"},
		{"", "Europe/London", "2025-04-21 06:00 EDT"},
		{"%a, %d %b %Y %H:%M:%S %Z", "", "Mon, 21 Apr 2025 06:00:00 EDT"},
		{"%H:%M %d|%m|%Y %Z", "", "12:00 21|04|2025 CEST"},
		{"%Y-%m-%d %H:%M %Z", "", "2025-04-21 12:00 GMT+2"},
		{"%Y-%m-%d %H:%M %Z", "", "2025-04-21 12:00 +02"},
		{"%Y%m%d%H%M%:z", "Asia/Tokyo", "202504211200+02:00"},
		{"%Y%m%dT%H%MZ", "Asia/Tokyo", "20250421T1000Z"},
		{"%Y%m%d%H%M", "Asia/Tokyo", "202504211900"},
		{"%I.%M %p ET %A; %d %B %Y", "", "6.00 am ET Mon; 21 Apr 2025"},
		{UnixSeconds, "Asia/Tokyo", "1745229600"},
		{ExcelDays, "Europe/Paris", "45768.5"},
	} {
		got, err := timeIn(t, c[0], c[1], c[2])
		assert.NoError(t, err, c)
		assert.Equal(t, "2025-04-21T10:00:00Z", got, c)
	}
}

func TestAPatternIgnoresTheMachinesZone(t *testing.T) {
	london, err := Zone("Europe/London")
	require.NoError(t, err)
	defer func(local *time.Location) { time.Local = local }(time.Local)
	time.Local = london
	_, err = timeIn(t, "%Y %m %d %H%M %Z", "", "2025 04 21 1100 BST")
	assert.ErrorContains(t, err, `"BST" is unknown or has several meanings`)
}

func TestAZoneThatIsNotSureIsRefused(t *testing.T) {
	for _, name := range []string{"IST", "CST", "BST", "AST", "XYZT", "Mars/Olympus"} {
		for _, format := range []string{"", "%Y-%m-%d %H:%M %Z"} {
			_, err := timeIn(t, format, "Europe/Paris", "2025-04-21 06:00 "+name)
			assert.ErrorContains(t, err, "--time-zone", name)
		}
	}
	_, err := timeIn(t, "%Y-%m-%d %H:%M IST", "", "2025-04-21 06:00 IST")
	assert.ErrorContains(t, err, "--time-zone")
	for _, name := range []string{"Local", "EST", "../etc/passwd", "London"} {
		_, err := Zone(name)
		assert.ErrorContains(t, err, "such as Europe/London", name)
	}
}

func TestDatesWithUnknownParts(t *testing.T) {
	for text, want := range map[string]domain.PartialDate{
		"2010-00-00": "2010", "2014-04-00": "2014-04", "20140400": "2014-04", "00.04.2014": "2014-04", "4/0/2014": "2014-04", "2010-00": "2010",
		"+1856-00-00T00:00:00Z": "1856", "2014-04-00 00:00:00": "2014-04", "2014-04-XX": "2014-04", "2014-??-??": "2014",
		"2014-00-15": "", "00/00/14": "", "2014-04-00 12:00": "", "2014-04-03 14:30.5": "",
	} {
		got, err := Dates{}.Date(text)
		assert.Equal(t, want, got, text)
		assert.Equal(t, want == "", err != nil, text)
	}
}

func TestOpenEnds(t *testing.T) {
	for _, text := range []string{"Present", "PRESENT", "(current)", "to date", "– present", "Till now", "infinity", "Still in office", "bis heute", "Aujourd’hui", "9999-99-99"} {
		assert.True(t, IsOpenEnd(text), text)
	}
	for _, text := range []string{"unknown", "former", "TBD", "?", "-infinity", "2019"} {
		assert.False(t, IsOpenEnd(text), text)
	}
}

func TestBands(t *testing.T) {
	for text, want := range map[string]float64{
		"51-200": 51, "10,001+": 10001, "1,001–5,000 employees": 1001, "1.001 - 5.000": 1001, "11 to 50": 11, "0-1": 0, "1K-5K": 1000, "1-5K": 1000,
		"501-1K": 501, "10K+": 10000, ">500": 500, "More than 1 000": 1000, "250 or more": 250, "$1-10M": 1e6, "$500K - $1M": 5e5,
	} {
		got, isBand, err := Numbers{Whole: true}.Band(text)
		if assert.NoError(t, err, text) && assert.True(t, isBand, text) {
			assert.Equal(t, want, *got, text)
		}
	}
	got, isBand, _ := Numbers{}.Band("under 10")
	assert.True(t, isBand)
	assert.Nil(t, got)
	for _, text := range []string{"200-51", "Nov-50", "10-Jan", "2019-04-03", "many", "€1-10M", "500-1.5B", "over there"} {
		_, isBand, _ := Numbers{}.Band(text)
		assert.False(t, isBand, text)
	}
}

func TestListsAsProgramsPrintThem(t *testing.T) {
	for _, text := range []string{
		`['Space', 'Tools']`, `["Space","Tools"]`, `[Space, Tools]`, `{Space,Tools}`, `{"Space",NULL,Tools}`, `('Space', 'Tools',)`, "['Space'\n 'Tools']",
		`{'Space', 'Tools'}`, `c("Space", "Tools")`, `['Space', None, nan, 'Tools']`, `[Space, NULL, 'Tools']`, `["\u0053pace", "Tools"]`, `['\x53pace', "Tools"]`,
		`[np.str_('Space'), np.str_('Tools')]`, `[u'Space', u'Tools']`, `array(['Space', 'Tools'], dtype=object)`, `WrappedArray(Space, Tools)`,
		`[None None 'Space' None 'Tools' nan None]`,
	} {
		items, isList, err := List(text)
		assert.NoError(t, err, text)
		assert.True(t, isList, text)
		assert.Equal(t, []string{"Space", "Tools"}, items, text)
	}
	for text, want := range map[string][]string{
		`[]`: nil, `{}`: nil, `set()`: nil, `character(0)`: nil, `['it''s', '']`: {"it's", ""}, `[1.50, 2]`: {"1.50", "2"}, `[O'Neil, 'Oil, Gas']`: {"O'Neil", "Oil, Gas"},
		`["Women's", 'a\'b\\', 'None', 'é|x']`: {"Women's", `a'b\`, "None", "é|x"},
	} {
		items, _, err := List(text)
		assert.NoError(t, err, text)
		assert.Equal(t, want, items, text)
	}
	for _, text := range []string{"Space", "[beta] Tools", "[a]|[b]", "(a, b)", "[24]7.ai"} {
		_, isList, _ := List(text)
		assert.False(t, isList, text)
	}
	for _, text := range []string{`['Space', 'To`, `[Space, To`, `['a', ..., 'z']`, `[["a"]]`, `[{'name': 'a'}]`, `{"a": 1}`, `{'a': 1}`} {
		_, _, err := List(text)
		assert.Error(t, err, text)
	}
}

func TestAddresses(t *testing.T) {
	type found struct {
		first   string
		several bool
	}
	for text, want := range map[string]found{
		"al@x.example;al@y.example": {"al@x.example", true}, "al@x.example ::: al@y.example": {"al@x.example", true},
		"al@x.example,al@y.example": {"al@x.example", true}, "['al@x.example', 'al@y.example']": {"al@x.example", true},
		"MAILTO:al@x.example?subject=Hi": {"al@x.example", false}, `"Axley, Al" <al@x.example>`: {"al@x.example", false},
		"o'neil@x.example;": {"o'neil@x.example", false}, "al@x.example (work)": {"al@x.example", false},
		"john,smith@x.example": {"john,smith@x.example", false}, "john smith@x.example": {"john smith@x.example", false}, "al@x,example": {"al@x,example", false},
		"al@x. example": {"al@x. example", false}, "al@x.co .uk": {"al@x.co .uk", false}, "al@x.example or al@y.example": {"al@x.example", true},
	} {
		first, several := Email(text)
		assert.Equal(t, want, found{first, several}, text)
	}
	for text, want := range map[string]found{
		"https://www.Alder.example/about": {"alder.example", false}, "alder.example, birch.example": {"alder.example", true},
		"linkedin.com/company/alder; alder.example": {"alder.example", false}, "linkedin.com": {"linkedin.com", false}, "münchen.example": {"münchen.example", false},
		"https://uk.linkedin.com/company/alder": {}, "play.google.com/store/apps/details?id=a": {}, "alder@gmail.com": {}, "no website": {}, "n.a.": {}, "http://": {},
		"alder.co .uk": {}, "alder.co. uk": {}, "alder,co.uk": {}, "St.Louis office": {}, "https://www.google.com/maps/place/alder": {},
		"https://alder.example/a,b c": {"alder.example", false}, "alder.example (UK)": {"alder.example", false},
	} {
		first, several := Domain(text)
		assert.Equal(t, want, found{first, several}, text)
	}
}

func FuzzLists(f *testing.F) {
	for _, text := range []string{`['a', "b\'"]`, `{a,"b"}`, `c("a")`, `[a, 'b`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		items, isList, err := List(text)
		require.True(t, isList || err == nil && items == nil)
		require.Less(t, len(items), len(text)+1)
	})
}
