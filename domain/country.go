package domain

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// ParseCountry gives the ISO 3166-1 alpha-2 code for such a code, an alpha-3 code or a name.
func ParseCountry(text string) (string, error) {
	if code, ok := CountryNamed(text); ok {
		return code, nil
	}
	text = strings.TrimSpace(text)
	if code, ok := CountryNamed(invertedName.ReplaceAllString(text, "$2 $1")); ok {
		return code, nil
	}
	region, err := language.ParseRegion(text)
	if err == nil && isCountry(region) && !strings.ContainsFunc(text, unicode.IsDigit) {
		return region.Canonicalize().String(), nil
	}
	if code := countriesByForeignName()[countryKey(text)]; code != "" {
		return code, nil
	}
	return "", Invalid("%q is not a country: give its ISO 3166 code, such as GB", Excerpt(text))
}

// invertedName is how ISO 3166 and other sorted lists write a name: "Korea, Republic of", "Netherlands (the)".
var invertedName = regexp.MustCompile(`^([^,(]+)[,(]([^,()]+)\)?$`)

// isCountry leaves out the eurozone and the United Nations, which the locale data lets pass.
func isCountry(region language.Region) bool {
	return region.IsCountry() && region.String() != "EZ" && region.String() != "UN"
}

// Countries lists today's countries and territories, by code.
var Countries = sync.OnceValue(func() (countries []language.Region) {
	for first := 'A'; first <= 'Z'; first++ {
		for second := 'A'; second <= 'Z'; second++ {
			region, err := language.ParseRegion(string([]rune{first, second}))
			// A country that was renamed has a newer code, and one that broke up has no name.
			if err == nil && isCountry(region) && region == region.Canonicalize() && display.English.Regions().Name(region) != "" {
				countries = append(countries, region)
			}
		}
	}
	return countries
})

// CountryNamed gives the code of the country with this English name.
func CountryNamed(name string) (string, bool) {
	code, ok := countriesByName()[countryKey(name)]
	return code, ok
}

// otherCountryNames are in common use beside the names that Unicode's locale data gives.
var otherCountryNames = map[string][]string{
	"US": {"USA", "U.S.", "United States of America"},
	"GB": {"UK", "Britain", "Great Britain", "England", "Scotland", "Wales", "Northern Ireland", "United Kingdom of Great Britain and Northern Ireland"},
	"AE": {"UAE"}, "BN": {"Brunei Darussalam"}, "CI": {"Ivory Coast"}, "CV": {"Cabo Verde"},
	"CD": {"Democratic Republic of the Congo", "Democratic Republic of Congo", "DR Congo"}, "CG": {"Republic of the Congo"},
	"CZ": {"Czech Republic"}, "HK": {"Hong Kong", "Hong Kong SAR of China"}, "MO": {"Macau", "Macao"},
	"KR": {"Korea", "Republic of Korea"}, "KP": {"Democratic People's Republic of Korea"},
	"LA": {"Lao People's Democratic Republic"}, "MK": {"North Macedonia", "Macedonia"},
	"MM": {"Myanmar", "Burma"}, "NL": {"Holland", "Kingdom of the Netherlands"}, "PS": {"Palestine", "State of Palestine"}, "RU": {"Russian Federation"},
	"SY": {"Syrian Arab Republic"}, "SZ": {"Eswatini", "Swaziland"}, "TL": {"East Timor"},
	"TR": {"Türkiye", "Turkey"}, "VC": {"Saint Vincent and the Grenadines"}, "VN": {"Viet Nam"},
	"BO": {"Plurinational State of Bolivia"}, "CN": {"People's Republic of China"}, "FM": {"Federated States of Micronesia"},
	"IE": {"Republic of Ireland"}, "IR": {"Islamic Republic of Iran"}, "MD": {"Republic of Moldova"}, "SK": {"Slovak Republic"},
	"TW": {"Taiwan, Province of China", "Taiwan (Province of China)"}, "TZ": {"United Republic of Tanzania"}, "VA": {"Holy See"}, "VE": {"Bolivarian Republic of Venezuela"},
}

var countriesByName = sync.OnceValue(func() map[string]string {
	codes := map[string]string{}
	for _, country := range Countries() {
		codes[countryKey(display.English.Regions().Name(country))] = country.String()
	}
	for code, names := range otherCountryNames {
		for _, name := range names {
			codes[countryKey(name)] = code
		}
	}
	return codes
})

// widelyWritten are the languages in which every country's name is known. In any other, only those where it is the main one are.
var widelyWritten = strings.Fields("ar cs da de el es fi fr he hu id it ja ko nb nl pl pt pt-PT ro ru sv tr uk zh zh-Hant")

// countriesByForeignName has "" for a name that two languages give to different countries.
var countriesByForeignName = sync.OnceValue(func() map[string]string {
	codes := map[string]string{}
	namers := Map(widelyWritten, func(tag string) display.Namer { return display.Regions(language.Make(tag)) })
	for _, country := range Countries() {
		main, _ := language.Make("und-" + country.String()).Base()
		for _, namer := range append(namers, display.Regions(language.Make(main.String()+"-"+country.String()))) {
			if namer == nil {
				continue
			}
			key := countryKey(namer.Name(country))
			if code, taken := codes[key]; key == "" || taken && code != country.String() {
				codes[key] = ""
			} else {
				codes[key] = country.String()
			}
		}
	}
	return codes
})

var countrySpelling = strings.NewReplacer("&", "and", "st. ", "saint", ".", "", " ", "", "-", "", "'", "", "’", "", "(", "", ")", "")

func countryKey(name string) string {
	return countrySpelling.Replace(strings.TrimPrefix(Unaccented(CollapseSpace(name)), "the "))
}
