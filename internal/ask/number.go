package ask

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// unit is what a number counts, as far as its own spelling tells.
type unit int

const (
	noUnit unit = iota
	dollars
	// foreignUnit is a share or another currency, neither of which the filter knows.
	foreignUnit
)

// amount is a number as it was typed.
type amount struct {
	// The number is digits times scale, kept apart for "5 to 10 million".
	digits, scale float64
	unit          unit
	// years is how many years it covers if it can be read as a year, a decade or a century, else 0.
	years int
}

func (a amount) value() float64 { return math.Round(a.digits*a.scale*100) / 100 }

var (
	numeralPattern  = regexp.MustCompile(`^(\d{1,3}(?:[, ]\d{3}){1,4}|\d{0,15})(\.\d{1,9}|,\d{1,2})?(\pL*)$`)
	dottedThousands = regexp.MustCompile(`^[1-9]\d{0,2}(\.\d{3})+$`)
	yearPattern     = regexp.MustCompile(`^(1[6-9]|20)\d\d$`)
	decadePattern   = regexp.MustCompile(`^(1[6-9]|20)?\d0s$`)
)

var (
	scales = tableOf(map[float64]string{
		1e2: "hundred", 1e3: "k, thousand, grand", 1e6: "m, mm, mn, mil, mio, million, millions",
		1e9: "b, bn, billion, billions", 1e12: "t, tn, trillion",
	})
	units = tableOf(map[unit]string{
		dollars: "$, us$, usd, dollar, dollars, us dollars, bucks",
		foreignUnit: `€, £, ¥, ₹, eur, euro, euros, gbp, pounds, chf, francs, jpy, yen, cny, yuan, inr, rupees, crore, sek, nok, dkk, kr, kroner, kronor,
			cad, aud, c$, canadian dollars, australian dollars, %, percent`,
	})
	smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens         = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
)

// readAmount reads the amount that the tokens begin with; its length is 0 if there is none.
func readAmount(tokens []token) (amount, int) {
	leadingUnit, at := units.longest(tokens)
	a, length := readNumeral(tokens[at:])
	if length == 0 {
		return amount{}, 0
	}
	at += length
	if wordAt(tokens, at) == "hundred" {
		rest, length := readAfterHundred(tokens[at+1:])
		a.digits, a.years, at = 100*a.digits+rest, 0, at+1+length
	}
	if scale, length := scales.longest(tokens[at:]); length > 0 && a.scale == 1 {
		a.scale, at = scale, at+length
	}
	trailingUnit, length := units.longest(tokens[at:])
	if _, next := readNumeral(tokens[at+length:]); next > 0 && length > 0 && tokens[at+length-1].end == tokens[at+length].start {
		trailingUnit, length = noUnit, 0 // it leads the next amount
	}
	if a.unit = max(leadingUnit, trailingUnit); a.unit != noUnit || a.scale != 1 {
		a.years = 0
	}
	return a, at + length
}

func readNumeral(tokens []token) (amount, int) {
	word := wordAt(tokens, 0)
	if decadePattern.MatchString(word) {
		return readDecade(word), 1
	}
	if dottedThousands.MatchString(word) && scales[wordAt(tokens, 1)] == 0 {
		word = strings.ReplaceAll(word, ".", ",")
	}
	parts := numeralPattern.FindStringSubmatch(word)
	if parts == nil || parts[1]+parts[2] == "" {
		digits, length := readNumberWords(tokens)
		return amount{digits: digits, scale: 1}, length
	}
	a := amount{scale: 1}
	a.digits, _ = strconv.ParseFloat(strings.NewReplacer(",", "", " ", "").Replace(parts[1])+strings.Replace(parts[2], ",", ".", 1), 64)
	if yearPattern.MatchString(word) {
		a.years = 1
	}
	if suffix := parts[3]; suffix != "" {
		if a.scale = scales[suffix]; a.scale == 0 {
			return amount{}, 0
		}
	}
	return a, 1
}

// readDecade takes "90s" for the 1990s, "10s" for the 2010s, and "1800s" for a century.
func readDecade(word string) amount {
	year, _ := strconv.ParseFloat(strings.TrimSuffix(word, "s"), 64)
	switch {
	case year >= 100 && year < 2000 && math.Mod(year, 100) == 0:
		return amount{digits: year, scale: 1, years: 100}
	case year < 30:
		year += 2000
	case year < 100:
		year += 1900
	}
	return amount{digits: year, scale: 1, years: 10}
}

// readAfterHundred reads the "and fifty" of "two hundred and fifty", but not the "and five" of "and five hundred".
func readAfterHundred(tokens []token) (float64, int) {
	at := 0
	if wordAt(tokens, 0) == "and" {
		at++
	}
	rest, length := readNumberWords(tokens[at:])
	if length == 0 || wordAt(tokens, at+length) == "hundred" {
		return 0, 0
	}
	return rest, at + length
}

func readNumberWords(tokens []token) (float64, int) {
	first, second := wordAt(tokens, 0), wordAt(tokens, 1)
	if small := slices.Index(smallNumbers, first); small > 0 {
		return float64(small), 1
	}
	if ten := slices.Index(tens, first); ten >= 0 {
		at := 1
		if second == "-" {
			at++
		}
		if ones := slices.Index(smallNumbers[:10], wordAt(tokens, at)); ones > 0 {
			return float64(20 + 10*ten + ones), at + 1
		}
		return float64(20 + 10*ten), 1
	}
	switch {
	case first == "half" && second == "a" && scales[wordAt(tokens, 2)] > 0:
		return 0.5, 2
	case first == "a" && second == "dozen":
		return 12, 2
	case first == "a" && len(second) > 3 && scales[second] > 0:
		return 1, 1
	}
	return 0, 0
}
