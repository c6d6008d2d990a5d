package kinds

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"interlock/domain"
)

// Type says how a field's values are held and spelled.
type Type int

// The types.
const (
	// Key is a node's or a link's key, or another identifier.
	Key Type = iota
	// Text is one line.
	Text
	// LongText is kept exactly as it is, line breaks included.
	LongText
	// List is several texts.
	List
	// Country is an ISO 3166-1 code.
	Country
	// Integer is a whole number.
	Integer
	// Year is a whole number, which a file may give as a date.
	Year
	// Amount is in US dollars.
	Amount
	// Percentage is a share, above 0 and at most 100, or a fraction of 1.
	Percentage
	// Date is a domain.PartialDate.
	Date
	// Time is an instant.
	Time
	// Boolean is true or false.
	Boolean
)

// value is a sort of value that fields hold.
type value struct {
	Type Type
	// Fold, unless nil, gives the form in which filters compare a text, or a list's items.
	Fold func(string) string
	// clean, unless nil, validates a known value, and gives it as it is stored.
	clean func(c *Check, f *Field, value any) any
}

// sort reads the tag "is".
func sort(is string) value {
	found, known := map[string]value{
		"key":         {Key, nil, cleaning((*Check).key)},
		"end":         {Key, nil, cleaning((*Check).end)},
		"text":        {Text, nil, cleaning((*Check).short)},
		"longtext":    {LongText, nil, cleaning((*Check).long)},
		"version":     {Text, nil, nil},
		"provenance":  {Text, nil, nil},
		"json":        {LongText, nil, nil},
		"domain":      {Text, nil, parsing(domain.CleanAddress, domain.OwnDomain)},
		"email":       {Text, domain.EmailKey, parsing(domain.CleanAddress, domain.ParseEmail)},
		"country":     {Country, nil, parsing(strings.TrimSpace, domain.ParseCountry)},
		"date":        {Date, nil, cleaning((*Check).date)},
		"time":        {Time, nil, cleaning((*Check).instant)},
		"count":       {Integer, nil, between(0, math.MaxInt32)},
		"year":        {Year, nil, between(1, 9999)},
		"amount":      {Amount, nil, cleaning((*Check).money)},
		"share":       {Percentage, nil, cleaning((*Check).share)},
		"fraction":    {Percentage, nil, nil},
		"linking":     {Text, nil, parsing(strings.TrimSpace, parseLinking)},
		"identifiers": {List, nil, limited((*Check).identifiers)},
		"boolean":     {Boolean, nil, nil},
		"list":        {List, nil, limited((*Check).items)},
		"keys":        {List, nil, limited(each((*Check).key))},
		"maids":       {List, nil, limited(each((*Check).maid))},
		"labels":      {List, domain.TraitKey, limited((*Check).labels)},
		"inputs":      {List, nil, limited(func(_ *Check, _ *Field, inputs []Input) []Input { return inputs })},
		// Such a list grows from write to write, and an export must bring it back whole.
		"gathered labels": {List, domain.TraitKey, cleaning((*Check).labels)},
	}[is]
	if !known {
		panic("kinds: no sort of value is called " + is)
	}
	return found
}

func cleaning[T any](clean func(*Check, *Field, T) T) func(*Check, *Field, any) any {
	return func(c *Check, f *Field, value any) any { return clean(c, f, value.(T)) }
}

func each(clean func(*Check, *Field, string) string) func(*Check, *Field, []string) []string {
	return func(c *Check, f *Field, items []string) []string {
		return domain.Map(items, func(item string) string { return clean(c, f, item) })
	}
}

func limited[T any](clean func(*Check, *Field, []T) []T) func(*Check, *Field, any) any {
	return cleaning(func(c *Check, f *Field, items []T) []T {
		if len(items) > c.Limits.InputItems {
			c.Fail(f.Name, domain.Errorf(domain.CodeLimitExceeded, "more than %d items (max-input-items)", c.Limits.InputItems))
		}
		return clean(c, f, items)
	})
}

func parsing(tidy func(string) string, parse func(string) (string, error)) func(*Check, *Field, any) any {
	return cleaning(func(c *Check, f *Field, text string) string {
		if text = tidy(c.short(f, text)); text == "" {
			return ""
		}
		text, err := parse(text)
		c.Fail(f.Name, err)
		return text
	})
}

func between(least, most int64) func(*Check, *Field, any) any {
	return cleaning(func(c *Check, f *Field, number int64) int64 {
		if number < least || number > most {
			c.Fail(f.Name, domain.Invalid("%d is not between %d and %d", number, least, most))
		}
		return number
	})
}

func parseLinking(text string) (string, error) {
	switch linking := domain.Linking(strings.ToUpper(text)); linking {
	case domain.LinkingWithEvidence, domain.LinkingNever:
		return string(linking), nil
	case "AUTOMATIC":
		return string(domain.LinkingAutomatic), nil
	}
	return "", domain.Invalid("%q is not automatic, with_evidence or never", domain.Excerpt(text))
}

func (c *Check) end(f *Field, text string) string {
	node := f.NodeNamed(text)
	if len(f.Of) > 1 {
		_, err := domain.ParseID(text)
		if c.Fail(f.Name, err); !slices.Contains(f.Of, node.Kind) {
			wanted := domain.Map(f.Of, func(kind domain.Kind) string { return "a " + string(kind) })
			c.Fail(f.Name, domain.Invalid("it can only be %s", english.WordSeries(wanted, "or")))
		}
	}
	c.key(f, node.Key)
	return text
}

func (c *Check) date(f *Field, text string) string {
	_, err := domain.ParsePartialDate(text)
	c.Fail(f.Name, err)
	return text
}

func (c *Check) instant(f *Field, instant time.Time) time.Time {
	instant, err := domain.CleanTime(instant)
	c.Fail(f.Name, err)
	return instant
}

func (c *Check) money(f *Field, amount float64) float64 {
	if amount < 0 || math.IsNaN(amount) || math.IsInf(amount, 0) {
		c.Fail(f.Name, domain.Invalid("an amount must be a number, zero or more"))
	}
	return amount
}

func (c *Check) maid(f *Field, text string) string {
	maid, err := domain.ParseMaid(text)
	c.Fail(f.Name, err)
	return maid
}

func (c *Check) share(f *Field, percent float64) float64 {
	if percent <= 0 || percent > 100 || math.IsNaN(percent) {
		c.Fail(f.Name, domain.Invalid("a share is in per cent, above 0 and at most 100"))
	}
	return percent
}

func (c *Check) identifiers(f *Field, texts []string) []string {
	return domain.DistinctBy(domain.Map(c.items(f, texts), func(text string) string {
		id, err := domain.ParseIdentifier(text)
		c.Fail(f.Name, err)
		return id.String()
	}), domain.IdentifierKey)
}
