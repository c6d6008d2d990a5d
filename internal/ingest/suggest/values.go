package suggest

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/parse"
	"interlock/internal/layout"
)

// settings are the keys that a column needs in a mapping, beside its name.
type settings struct {
	Prefix        string `yaml:"prefix,omitempty"`
	Scale         int64  `yaml:"scale,omitempty"`
	DateFormat    string `yaml:"date_format,omitempty"`
	ListSeparator string `yaml:"list_separator,omitempty"`
	// note is for the reader.
	note string
}

// holds is the type of the role's column in the layout. Those that have none are texts.
func (r role) holds() kinds.Type {
	table := layout.Named(string(r.subject))
	if at := table.Index(r.field); at >= 0 && table.Columns[at].Type != kinds.Key {
		return table.Columns[at].Type
	}
	return kinds.Text
}

func (r role) isList() bool { return r.holds() == kinds.List }

// misfit says why a column's values cannot have a role, or else gives the column the settings that they need.
func (f *file) misfit(c *column, r role) string {
	if c.nested || c.lists && !r.isList() && r.field != "email" && r.field != "domain" {
		return "it holds lists or objects"
	}
	switch r.holds() {
	case kinds.List:
		c.settings = listSettings(c, r, f.spelling.ListSeparator)
		return ""
	case kinds.Date, kinds.Time, kinds.Year:
		return f.dateMisfit(c, r)
	case kinds.Integer, kinds.Amount:
		return f.numberMisfit(c, r)
	case kinds.Country:
		return c.unless(isCountry, "countries")
	case kinds.Boolean:
		return c.unless(isBoolean, "true or false")
	default:
	}
	switch r.field {
	case "email":
		return c.unless(isEmail, "e-mail addresses")
	case "domain":
		return c.unless(isDomain, "companies' own web addresses")
	case "profile":
		return c.unless(func(text string) bool { return isAddress(text) && !isDomain(text) }, "profiles on a site such as LinkedIn")
	case "url":
		return c.unless(isAddress, "web addresses")
	case "maid":
		return c.unless(isMaid, "ad IDs")
	case "key":
		if c.count(func(text string) bool { return strings.Contains(text, ";") }) > 0 {
			return "some of its cells hold several ids"
		}
		// Whoever may read a record sees its key.
		return c.unless(func(text string) bool { return !isEmail(text) }, "fit for keys, which every caller sees")
	case "name", "first", "last", "investor", "competitor":
		return c.unless(func(text string) bool { return !isEmail(text) && strings.ContainsFunc(text, unicode.IsLetter) }, "names")
	}
	return ""
}

func (c *column) unless(pass func(string) bool, wanted string) string {
	if c.most(pass) {
		return ""
	}
	return "its values are not " + wanted
}

var (
	// units finds those of a header, each after any dollars: USDm, $ mil, in thousands.
	units      = regexp.MustCompile(`(?i)(?:usd|us\$|\$|dollars?)|(?:19|20)\d\d|[^\s(),._'\[\]#-]+`)
	magnitudes = map[string]int64{
		"k": 1e3, "000": 1e3, "000s": 1e3, "thousand": 1e3, "thousands": 1e3, "tsd": 1e3,
		"m": 1e6, "mm": 1e6, "mn": 1e6, "mil": 1e6, "mio": 1e6, "million": 1e6, "millions": 1e6,
		"b": 1e9, "bn": 1e9, "mrd": 1e9, "billion": 1e9, "billions": 1e9,
	}
)

const notDollars = "amounts are US dollars, and its unit may be another: convert it first, or give it a scale"

func (f *file) numberMisfit(c *column, r role) string {
	dollars := false
	for _, word := range units.FindAllString(strings.ToLower(strings.Join(unit.FindAllString(c.name, -1), " ")), -1) {
		switch {
		case magnitudes[word] > 0:
			c.settings.Scale = magnitudes[word]
		case word == "usd", strings.HasPrefix(word, "dollar"), word == "$", word == "us$":
			dollars = true
		case !slices.Contains([]string{"in", "of", "us", "fy"}, word) && !year.MatchString(word) && r.holds() == kinds.Amount:
			return notDollars
		}
	}
	if r.holds() == kinds.Amount && !dollars && slices.ContainsFunc(f.columns, (*column).namesOtherCurrencies) {
		return notDollars
	}
	return c.unless(isNumber, "plain numbers or US dollars")
}

func (c *column) namesOtherCurrencies() bool {
	isOther := func(text string) bool { return !strings.HasPrefix(strings.ToUpper(text), "USD") && text != "$" }
	return strings.Contains(squeezed(c.name), "currency") && c.count(isOther) > 0
}

func (f *file) dateMisfit(c *column, r role) string {
	given := parse.Dates{Format: f.spelling.DateFormat}
	if c.most(func(text string) bool { return readsAsDate(given, text) || r.field == "end" && parse.IsOpenEnd(text) }) {
		ambiguous := func(text string) bool { _, err := given.Date(text); return errors.Is(err, parse.ErrAmbiguous) }
		if r.holds() != kinds.Year && c.count(ambiguous) > 0 && c.count(func(text string) bool { return given.Shows(text) != "" }) == 0 {
			c.settings.note = "The sample does not show whether the day or the month comes first: add date_format, dmy or mdy."
		}
		return ""
	}
	// Each count is known by its length, for the dates of recent decades.
	for format, digits := range map[string][]int{parse.ExcelDays: {5}, parse.UnixSeconds: {9, 10}, parse.UnixMilliseconds: {12, 13}} {
		if c.most(func(text string) bool {
			whole, _, _ := strings.Cut(text, ".")
			return slices.Contains(digits, len(whole)) && readsAsDate(parse.Dates{Format: format}, text)
		}) {
			c.settings.DateFormat = format
			return ""
		}
	}
	return "its values are not dates in a known form: give a date_format"
}

func listSettings(c *column, r role, given string) settings {
	if r.field == "identifiers" {
		scheme := regexp.MustCompile(`cik|lei|duns|isin|ticker|symbol`).FindString(squeezed(c.name))
		if scheme == "" {
			return settings{}
		}
		return settings{Prefix: strings.Replace(scheme, "symbol", "ticker", 1) + ":"}
	}
	with := func(separator string) int {
		return c.count(func(text string) bool {
			_, isList, _ := parse.List(text)
			return !isList && strings.Contains(text, separator)
		})
	}
	switch {
	case c.lists, with(cmp.Or(given, layout.ListSeparator)) > 0:
	case with(";") > 0:
		return settings{ListSeparator: ";"}
	case with(",") > 0 && r.field != "aliases" && (r.field != "industries" || strings.HasSuffix(squeezed(c.name), "s") || strings.HasSuffix(squeezed(c.name), "list")):
		return settings{ListSeparator: ",", note: "Commas are taken to part the items."}
	}
	return settings{}
}

// shape says what a column holds, without showing any of it.
func (c *column) shape() string {
	switch {
	case c.nested:
		return "objects"
	case c.lists:
		return "lists"
	case len(c.values) == 0:
		return "empty in the sample"
	}
	for _, shape := range []struct {
		name string
		pass func(string) bool
	}{
		{"true or false", isBoolean}, {"numbers", func(text string) bool { _, err := strconv.ParseFloat(text, 64); return err == nil }}, {"dates", isDate},
		{"numbers", isNumber}, {"e-mail addresses", isEmail}, {"ad IDs or other UUIDs", isMaid}, {"web addresses", isAddress}, {"countries", isCountry},
	} {
		if c.most(shape.pass) {
			return shape.name
		}
	}
	return "text"
}

func succeeds[T any](_ T, err error) bool { return err == nil || errors.Is(err, parse.ErrAmbiguous) }

func readsAsDate(dates parse.Dates, text string) bool {
	return succeeds(dates.Date(text)) || parse.IsNoDate(text)
}

func isDate(text string) bool { return readsAsDate(parse.Dates{}, text) }

func isBoolean(text string) bool { return succeeds(parse.Boolean(text)) }

func isCountry(text string) bool { return succeeds(domain.ParseCountry(text)) }

func isMaid(text string) bool { return succeeds(domain.ParseMaid(text)) }

func isNumber(text string) bool {
	_, isBand, _ := parse.Numbers{}.Band(text)
	return isBand || succeeds(parse.Numbers{}.Parse(text))
}

func isEmail(text string) bool {
	first, _ := parse.Email(text)
	return succeeds(domain.ParseEmail(first))
}

func isDomain(text string) bool {
	first, _ := parse.Domain(text)
	return first != ""
}

func isAddress(text string) bool {
	return strings.Contains(text, "://") || strings.HasPrefix(text, "www.")
}
