package domain

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// ParseCountry gives the ISO 3166-1 alpha-2 code for such a code, an alpha-3 code or an English name.
func ParseCountry(text string) (string, error) {
	if code, ok := CountryNamed(text); ok {
		return code, nil
	}
	text = strings.TrimSpace(text)
	region, err := language.ParseRegion(text)
	if err != nil || !region.IsCountry() || strings.ContainsFunc(text, unicode.IsDigit) {
		return "", Invalid("%q is not a country: give its ISO 3166 code, such as GB", Excerpt(text))
	}
	return region.Canonicalize().String(), nil
}

// CountryNamed gives the code of the country with this English name.
func CountryNamed(name string) (string, bool) {
	code, ok := countriesByName()[countryKey(name)]
	return code, ok
}

// otherCountryNames are in common use beside the names that Unicode's locale data gives.
var otherCountryNames = map[string][]string{
	"US": {"USA", "U.S.", "United States of America"},
	"GB": {"UK", "Britain", "Great Britain", "England", "Scotland", "Wales", "Northern Ireland"},
	"AE": {"UAE"}, "BN": {"Brunei Darussalam"}, "CI": {"Ivory Coast"}, "CV": {"Cabo Verde"},
	"CD": {"Democratic Republic of the Congo", "Democratic Republic of Congo", "DR Congo"}, "CG": {"Republic of the Congo"},
	"CZ": {"Czech Republic"}, "HK": {"Hong Kong", "Hong Kong SAR of China"}, "MO": {"Macau", "Macao"},
	"KR": {"Korea", "Republic of Korea"}, "KP": {"Democratic People's Republic of Korea"},
	"LA": {"Lao People's Democratic Republic"}, "MK": {"North Macedonia", "Macedonia"},
	"MM": {"Myanmar", "Burma"}, "NL": {"Holland"}, "PS": {"Palestine"}, "RU": {"Russian Federation"},
	"SY": {"Syrian Arab Republic"}, "SZ": {"Eswatini", "Swaziland"}, "TL": {"East Timor"},
	"TR": {"Türkiye", "Turkey"}, "VC": {"Saint Vincent and the Grenadines"}, "VN": {"Viet Nam"},
}

var countriesByName = sync.OnceValue(func() map[string]string {
	codes := map[string]string{}
	for first := 'A'; first <= 'Z'; first++ {
		for second := 'A'; second <= 'Z'; second++ {
			region, err := language.ParseRegion(string([]rune{first, second}))
			if name := display.English.Regions().Name(region); err == nil && region.IsCountry() && name != "" {
				codes[countryKey(name)] = region.Canonicalize().String()
			}
		}
	}
	for code, names := range otherCountryNames {
		for _, name := range names {
			codes[countryKey(name)] = code
		}
	}
	return codes
})

var countrySpelling = strings.NewReplacer("&", "and", "st. ", "saint", ".", "", " ", "", "-", "", "'", "", "’", "", "(", "", ")", "")

func countryKey(name string) string {
	return countrySpelling.Replace(strings.TrimPrefix(Fold(CollapseSpace(name)), "the "))
}
