package source

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/currency"

	"interlock/domain"
)

// shownAs is what a number format makes of a number.
type shownAs uint8

const (
	showsNumber shownAs = iota
	showsDay
	showsMonth
	showsYear
	showsClock
	showsDuration
)

// numberFormat is what a cell's format says about the meaning of its number.
type numberFormat struct {
	shows   shownAs
	percent bool
	// digits is the width to which zeros fill a whole number: they belong to a key.
	digits int
	// currency is the sign or the code of any but US dollars, unless that is a bare $.
	currency     string
	otherDollars bool
}

// builtInFormat gives a code that means what the format with this id does (ECMA-376, 18.8.30), East Asian and Thai ones included.
func builtInFormat(id int) string {
	switch id {
	case 9, 10, 67, 68:
		return "0%"
	case 17, 74:
		return "mmm-yy"
	case 14, 15, 16, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 72, 73, 77, 81:
		return "yyyy-mm-dd"
	case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 75, 76, 78, 80:
		return "h:mm:ss"
	case 46, 79:
		return "[h]:mm:ss"
	}
	return ""
}

var (
	// A quoted text, a bracket, an escaped, padding or filling character, a word of the syntax, or any other character.
	formatToken = regexp.MustCompile(`(?is)"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|a/p|.`)
	elapsedTime = regexp.MustCompile(`(?i)^\[(h+|m+|s+)\]$`)
	// Letters are parts of a date beside a plain year, or where neither a digit's place nor another letter is among them, as in Standard.
	dateCodes = regexp.MustCompile(`^[^a-z0#?@]*([abdeghmsy]+[^a-z0#?@]*)+$|yy`)
	// A section such as [=0]"-" puts a text in place of some numbers, and says nothing of the others.
	standInSection = regexp.MustCompile(`^((\[[^\]]*\])*\[[<=>][^\]]*\]("[^"]*"|\[[^\]]*\]|[\\_*].|[-– ])*;)+`)
	// The letters before a serial number, as in R0042, are no currency.
	serialNumber    = regexp.MustCompile(`^\pL+-?000+$`)
	secondFractions = regexp.MustCompile(`s[.,]0+`)
	// The locales whose $ is the US dollar, by number or by name.
	usDollarLocale = regexp.MustCompile(`(?i)^(|0*(409|540A|500A|300A|440A|45C|475)|.*-(US|PR|EC|SV))$`)
)

// parseNumberFormat reads the first section of a format's code that shows the number, which is that for positive ones.
func parseNumberFormat(code string) (format numberFormat) {
	const maxCodeRunes = 255
	code = standInSection.ReplaceAllString(domain.FirstRunes(code, maxCodeRunes), "")
	// codes has what is not quoted, and shown the text that appears around the number.
	var codes, shown strings.Builder
	for _, token := range formatToken.FindAllString(code, -1) {
		if token == ";" {
			break
		}
		switch {
		case elapsedTime.MatchString(token):
			return numberFormat{shows: showsDuration}
		case strings.HasPrefix(token, "[$"):
			sign, locale, _ := strings.Cut(token[2:len(token)-1], "-")
			format.otherDollars = sign == "$" && !usDollarLocale.MatchString(locale)
			if !slices.Contains([]string{"", "$", "US$", "$US", "USD"}, strings.TrimSpace(sign)) {
				format.currency = sign
			}
		case token[0] == '"', token[0] == '\\':
			shown.WriteString(strings.TrimSuffix(token[1:], `"`))
		case len([]rune(token)) == 1:
			codes.WriteString(strings.ToLower(token))
			shown.WriteString(token)
		}
	}
	if format.shows = shownBy(codes.String()); format.shows != showsNumber {
		return numberFormat{shows: format.shows}
	}
	format.percent = strings.Contains(codes.String(), "%")
	if !serialNumber.MatchString(shown.String()) {
		format.currency = cmp.Or(format.currency, otherCurrencyIn(shown.String()))
	}
	if strings.Trim(codes.String(), "0") == "" {
		format.digits = codes.Len()
	}
	return format
}

func shownBy(codes string) shownAs {
	codes = secondFractions.ReplaceAllString(codes, "s")
	has := func(letters string) bool { return strings.ContainsAny(codes, letters) }
	const year = "yeb" // also of an era, or Buddhist
	switch {
	case !dateCodes.MatchString(codes):
		return showsNumber
	case has("da"), has(year) && has("hs"):
		return showsDay
	case has("hs"):
		return showsClock
	case has(year) && has("m"):
		return showsMonth
	case has(year):
		return showsYear
	}
	return showsDay
}

var (
	currencyCandidate = regexp.MustCompile(`\pL*\p{Sc}|\pL+`)
	// US dollars, also by the thousand or the million.
	usDollars = regexp.MustCompile(`(?i)^(us|k|m|mm|mn|b|bn)?\$$`)
	// A code, also by the thousand or the million, as in TEUR or EURm.
	currencyCode = regexp.MustCompile(`^[kKTmM]?([A-Z]{3})(?i:k|m|mm|mn|b|bn)?$`)
	// Currencies as they are written where they have no sign of their own.
	currencyWord = regexp.MustCompile(`\p{Sc}|[円元원]|^(R|RM|Rp|Rs|Ft|TL|RMB|NIS)$|^(?i:euros?|eur|gbp|chf|pounds?|yen|yuan|[dnst]?kr|s?fr|zł|đ|kč|lei|лв|р|руб|грн)$`)
)

// otherCurrencyIn gives the sign or the code of a currency other than US dollars, or "".
func otherCurrencyIn(shown string) string {
	for _, word := range currencyCandidate.FindAllString(shown, -1) {
		if code := currencyCode.FindStringSubmatch(word); code != nil {
			if unit, err := currency.ParseISO(code[1]); err == nil && unit != currency.USD {
				return code[1] + " "
			}
		}
		if currencyWord.MatchString(word) && !usDollars.MatchString(word) {
			return word
		}
	}
	return ""
}
