package parse

import (
	"math"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/layout"
)

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]float64{
		"1200": 1200, "3000000000": 3e9, "$514,405.0": 514405, "1.234,5": 1234.5, "1,5": 1.5, "0.125": 0.125, "0,125": 0.125,
		"1234.567": 1234.567, "2,100,000": 2100000, "2.100.000": 2100000, "1 234 567,5": 1234567.5, "1\u00a0234": 1234, "1\u202f234": 1234,
		"1’234.50": 1234.5, "12,34,567": 1234567, "$1,234": 1234, "USD 12": 12, "12 $": 12, "1.2E+10": 1.2e10, "1,2E+10": 1.2e10,
		"1.234E+10": 1.234e10, "$2.5bn": 2.5e9, "1.1 million": 1100000, "(1,200.50)": -1200.5, "−3": -3, "-$3": -3, "+4": 4, ".5": 0.5, "１２．５": 12.5, "4,000.0[2]": 4000,
	} {
		got, err := Numbers{}.Parse(text)
		if assert.NoError(t, err, text) {
			assert.Equal(t, want, got, text)
		}
	}
}

func TestWhatIsNoNumber(t *testing.T) {
	for _, text := range []string{"", ".", "abc", "1,2,3", "1.2.3", "12%", "10-50", "NaN", "Inf", "0x10", "1_000", "1e999", "--1", "1 2"} {
		_, err := Numbers{}.Parse(text)
		assert.ErrorContains(t, err, "is not a number", text)
	}
	for _, text := range []string{"€12", "EUR 12", "12 CHF", "kr12", "A$12"} {
		_, err := Numbers{}.Parse(text)
		assert.ErrorContains(t, err, "not in US dollars", text)
	}
}

func TestThreeDigitsAfterOneMark(t *testing.T) {
	for _, c := range []struct {
		numbers Numbers
		text    string
		want    float64 // 0 for ambiguous
	}{
		{Numbers{}, "1.234", 0},
		{Numbers{}, "611,289", 0},
		{Numbers{Decimal: "."}, "611,289", 611289},
		{Numbers{Decimal: ","}, "611,289", 611.289},
		{Numbers{Whole: true}, "62,000", 62000},
		{Numbers{Whole: true}, "1.234", 1234},
		{Numbers{Whole: true}, "5.000", 0},
		{Numbers{Whole: true, Scale: 1000}, "1.234", 0},
	} {
		got, err := c.numbers.Parse(c.text)
		assert.Equal(t, c.want, got, c)
		if c.want == 0 {
			assert.ErrorIs(t, err, ErrAmbiguous, c)
			assert.ErrorContains(t, err, "--decimal", c)
		}
	}
}

func TestScaleIsExact(t *testing.T) {
	got, err := Numbers{Scale: 1e6, Whole: true}.Parse("1.1")
	require.NoError(t, err)
	assert.Equal(t, 1100000.0, got)
	_, err = Numbers{Whole: true}.Parse("1.5")
	assert.ErrorContains(t, err, "not a whole number")
}

func TestDatesAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]domain.PartialDate{
		"2019": "2019", "2019.0": "2019", "2019-04": "2019-04", "4/2019": "2019-04", "Aug. 1981": "1981-08", "Sept 2019": "2019-09",
		"2019/4/3": "2019-04-03", "20190403": "2019-04-03", "30.04.2019": "2019-04-30", "1/21/77": "1977-01-21", "04/04/2020": "2020-04-04",
		"3 April 2019": "2019-04-03", "April 3rd, 2019": "2019-04-03", "3-Apr-19": "2019-04-03", "Wednesday, the 3rd of April 2019": "2019-04-03",
		"2019-04-03 00:00:00": "2019-04-03", "2019-04-03T23:30:00-05:00": "2019-04-03", "2019 Apr 3": "2019-04-03",
	} {
		got, err := Dates{}.Date(text)
		assert.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "Still in office", "2019-02-30", "2019-13", "13/13/2019", "Apr-19", "43831", "0000", "April", "1/2/3/2019"} {
		_, err := Dates{}.Date(text)
		assert.ErrorContains(t, err, "is not a date", text)
	}
}

func TestDateFormats(t *testing.T) {
	_, err := Dates{}.Date("03/04/2020")
	assert.ErrorIs(t, err, ErrAmbiguous)
	assert.ErrorContains(t, err, "could be 3 April or 4 March: name the order with --date-format")

	for _, c := range []struct{ format, text, want string }{
		{DayFirst, "03/04/2020", "2020-04-03"},
		{MonthFirst, "03/04/2020", "2020-03-04"},
		{MonthFirst, "2020-04-03", "2020-04-03"},
		{MonthFirst, "25/12/2020", ""},
		{"%d/%m/%Y", "3/4/2020", "2020-04-03"},
		{"%y%m%d", "600403", "1960-04-03"},
		{"%b-%y", "Apr-19", "2019-04"},
		{ExcelDays, "43872", "2020-02-11"},
		{UnixSeconds, "1585872000", "2020-04-03"},
		{UnixMilliseconds, "1585872000000", "2020-04-03"},
	} {
		require.NoError(t, CheckDateFormat(c.format))
		got, _ := Dates{Format: c.format}.Date(c.text)
		assert.EqualValues(t, c.want, got, c)
	}
	assert.Error(t, CheckDateFormat("DD/MM/YYYY"))
}

func TestTimes(t *testing.T) {
	want := time.Date(2019, 4, 30, 14, 30, 0, 0, time.UTC)
	for _, text := range []string{
		"2019-04-30T14:30:00Z", "2019-04-30 14:30:00", "2019-04-30 14:30:00.000 UTC", "2019-04-30 16:30:00+02", "2019-04-30T09:00-0530",
		"Tue, 30 Apr 2019 14:30:00 GMT", "4/30/2019 2:30 PM", "April 30, 2019 at 2:30 p.m.",
	} {
		got, err := Dates{}.Time(text)
		assert.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"2019-04", "2019-04-30 25:00", "2019-04-30 14:30 IST"} {
		_, err := Dates{}.Time(text)
		assert.Error(t, err, text)
	}
}

func TestYears(t *testing.T) {
	for _, text := range []string{"2000", "2000.0", "03/04/2000", "2,000", "2.000", "2\u00a0000"} {
		year, err := Dates{}.Year(text)
		assert.NoError(t, err, text)
		assert.Equal(t, 2000, year, text)
	}
}

func FuzzDates(f *testing.F) {
	for _, text := range []string{"2019-04", "03/04/2020", "Tue, 30 Apr 2019 14:30:00 +0100", "1/21/77 2:30 pm"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		date, err := Dates{}.Date(text)
		if err != nil {
			require.Equal(t, domain.CodeBadInput, domain.CodeOf(err))
			return
		}
		again, err := Dates{Format: DayFirst}.Date(string(date))
		require.NoError(t, err)
		require.Equal(t, date, again)
	})
}

func FuzzAmounts(f *testing.F) {
	for _, text := range []string{"$514,405.0", "1.234,5", "(2.5bn)", "1e-300", "1234e-3"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		amount, err := Numbers{}.Parse(text)
		if err != nil {
			require.Equal(t, domain.CodeBadInput, domain.CodeOf(err))
			return
		}
		require.False(t, math.IsNaN(amount) || math.IsInf(amount, 0))
		again, err := Numbers{}.Parse(layout.FormatAmount(amount))
		require.NoError(t, err)
		require.Equal(t, amount, again, strconv.Quote(text))
	})
}
