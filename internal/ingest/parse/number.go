package parse

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"interlock/domain"
)

// Numbers reads the numbers of one column.
type Numbers struct {
	// Decimal is "." or ",", or "" when that is not known.
	Decimal string
	// Whole says that only whole numbers are right, so that 1,234 can mean only one thing.
	Whole bool
	// Scale multiplies each number; 0 stands for 1.
	Scale float64
}

// CheckDecimal refuses a setting that is no decimal mark.
func CheckDecimal(mark string) error {
	if mark != "" && mark != "." && mark != "," {
		return domain.Invalid(`the decimal mark is "." or ",", not %q`, domain.Excerpt(mark))
	}
	return nil
}

const maxNumberBytes = 400 // the largest float64 has 309 digits

var (
	// A sign, dollars, a sign, digits with their marks, an exponent, a magnitude, dollars, footnote marks.
	numberParts = regexp.MustCompile(`^([-+]?) ?((?:us)?\$|usd)? ?([-+]?)([\d.,][\d.,' ]*?)(?:e([-+]?\d{1,3}))? ?(k|thousand|m|mn|million|b|bn|billion|trillion)? ?(?:(?:us)?\$|usd)?(?: ?\[\w{1,3}\])*$`)
	// Groups of three, or of two before the last, as in India.
	groupedDigits = regexp.MustCompile(`^\d*$|^[1-9]\d{0,2}(?:(?:_\d{3})*|(?:_\d{2})+)_\d{3}$`)
	headsCounted  = regexp.MustCompile(` ?(?:employees?|people|persons|staff|ftes?|mitarbeiter|salariés|empleados)$`)
	// A sign but the dollar's, a code, or another country's dollar.
	otherCurrency = regexp.MustCompile(`[^\P{Sc}$]|^(?:[A-Z]{3}|kr\.?|[A-Z]{1,2}\$) ?\d|\d ?(?:[A-Z]{3}|kr)$`)
	numberSigns   = strings.NewReplacer("−", "-", "’", "'")
	magnitudes    = map[string]int{"k": 3, "thousand": 3, "m": 6, "mn": 6, "million": 6, "b": 9, "bn": 9, "billion": 9, "trillion": 12}
)

// Parse reads a number such as 1200, $514,405.0, 1.234,5 or 2.5bn.
func (n Numbers) Parse(text string) (float64, error) {
	if plain, err := strconv.ParseUint(text, 10, 53); err == nil {
		return n.Scaled(float64(plain))
	}
	readings := n.readings(text)
	switch {
	case len(readings) == 1:
		return n.Scaled(readings[0].value)
	case len(readings) == 2:
		return 0, ambiguous(`%q could be %v or %v: name the decimal mark with --decimal . or --decimal , (decimal in a mapping)`,
			domain.Excerpt(text), readings[0].value, readings[1].value)
	case otherCurrency.MatchString(text) && !strings.Contains(text, "US"):
		return 0, domain.Invalid("%q is not in US dollars", domain.Excerpt(text))
	case n.Decimal != "":
		return 0, domain.Invalid("%q is not a number with the decimal mark %q", domain.Excerpt(text), n.Decimal)
	}
	return 0, domain.Invalid("%q is not a number", domain.Excerpt(text))
}

var percentage = regexp.MustCompile(`^([-+]?\d*[.,]?\d*(?:[eE][-+]?\d{1,3})?) ?(%?)$`)

// Percentage reads a share such as 51, 33,333 or 12.5%. None has thousands, so either mark is the decimal one.
// Scale is for fractions, and leaves alone a number that has the sign.
func (n Numbers) Percentage(text string) (float64, error) {
	if parts := percentage.FindStringSubmatch(domain.CollapseSpace(width.Narrow.String(text))); parts != nil {
		if value, err := strconv.ParseFloat(strings.Replace(parts[1], ",", ".", 1), 64); err == nil && parts[2] == "" {
			return n.Scaled(value)
		} else if err == nil {
			return value, nil
		}
	}
	return 0, domain.Invalid("%q is not a share in per cent, such as 51 or 12.5%%", domain.Excerpt(text))
}

// Shows gives the only decimal mark with which the text makes sense, or "".
func (n Numbers) Shows(text string) string {
	if !strings.ContainsAny(text, ".,") {
		return ""
	}
	low, high := bandEnds(text)
	for _, number := range []string{text, low, high} {
		if readings := n.readings(number); len(readings) == 1 && strings.ContainsAny(number, ".,") {
			return readings[0].mark
		}
	}
	return ""
}

// Scaled applies Scale in decimal arithmetic, so that 1.1 million is exactly 1100000, and checks Whole.
func (n Numbers) Scaled(value float64) (float64, error) {
	if n.scales() && finite(value) {
		value, _ = new(big.Rat).Mul(decimal(value), decimal(n.Scale)).Float64()
	}
	if !finite(value) {
		return 0, domain.Invalid("the number is too large")
	}
	if n.Whole && (value != math.Trunc(value) || math.Abs(value) > 1<<53) {
		return 0, domain.Invalid("%v is not a whole number of a sensible size", value)
	}
	return value, nil
}

func (n Numbers) scales() bool { return n.Scale != 0 && n.Scale != 1 }

func finite(value float64) bool { return !math.IsInf(value, 0) && !math.IsNaN(value) }

func decimal(value float64) *big.Rat {
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(value, 'g', -1, 64))
	return exact
}

// reading is what a text means with one decimal mark.
type reading struct {
	mark  string
	value float64
}

// readings lists the different things that the text can mean: none, one or two.
func (n Numbers) readings(text string) []reading {
	if len(text) > maxNumberBytes {
		return nil
	}
	text = strings.ToLower(domain.CollapseSpace(numberSigns.Replace(width.Fold.String(text))))
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		text = "-" + text[1:len(text)-1]
	}
	if n.Whole {
		text = headsCounted.ReplaceAllString(text, "")
	}
	parts := numberParts.FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	sign, dollars, digits := parts[1]+parts[3], parts[2] != "", parts[4]
	exponent, _ := strconv.Atoi(cmp.Or(parts[5], "0"))
	exponent += magnitudes[parts[6]]

	var readings []reading
	for _, mark := range []string{".", ","} {
		plain, ok := ungroup(digits, mark)
		value, err := strconv.ParseFloat(sign+plain+"e"+strconv.Itoa(exponent), 64)
		groupsBeforeExponent := parts[5] != "" && len(plain) < len(digits)
		if ok && err == nil && !groupsBeforeExponent && mark == cmp.Or(n.Decimal, mark) {
			readings = append(readings, reading{mark, value})
		}
	}
	if len(readings) < 2 {
		return readings
	}
	counted := n.Whole && !n.scales() && exponent == 0
	switch point := readings[0].value; {
	case point == readings[1].value, strings.Contains(digits, ",") && (dollars || counted):
		return readings[:1]
	case counted && point != math.Trunc(point):
		return readings[1:]
	}
	return readings
}

// ungroup rewrites digits with this decimal mark as strconv reads them.
func ungroup(digits, mark string) (string, bool) {
	whole, fraction, marked := strings.Cut(digits, mark)
	whole = strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, whole)
	plain := strings.ReplaceAll(whole, "_", "")
	if marked {
		plain += "." + fraction
	}
	return plain, groupedDigits.MatchString(whole)
}
