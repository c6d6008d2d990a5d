package ask

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"interlock/domain"
)

// regions gives country codes for adjectives and regions. A code may be that of a group in Unicode's locale data.
var regions = tableOf(map[string]string{
	"AE": "emirati", "AR": "argentine, argentinian", "AT": "austrian", "AU": "australian, aussie", "BD": "bangladeshi",
	"BE": "belgian", "BG": "bulgarian", "BR": "brazilian", "CA": "canadian", "CH": "swiss", "CL": "chilean", "CN": "chinese",
	"CO": "colombian", "CY": "cypriot", "CZ": "czech", "DE": "german", "DK": "danish", "EE": "estonian", "EG": "egyptian",
	"ES": "spanish", "ET": "ethiopian", "FI": "finnish", "FR": "french", "GB": "british, english",
	"GH": "ghanaian", "GR": "greek", "HR": "croatian", "HU": "hungarian", "ID": "indonesian", "IE": "irish", "IL": "israeli",
	"IN": "indian", "IR": "iranian", "IS": "icelandic", "IT": "italian", "JP": "japanese", "KE": "kenyan",
	"KP": "north korean", "KR": "korean, south korean", "KW": "kuwaiti", "LK": "sri lankan", "LT": "lithuanian", "LV": "latvian",
	"MA": "moroccan", "MT": "maltese", "MX": "mexican", "MY": "malaysian", "NG": "nigerian", "NL": "dutch", "NO": "norwegian",
	"NZ": "kiwi", "PE": "peruvian", "PH": "filipino, philippine", "PK": "pakistani", "PL": "polish", "PT": "portuguese",
	"QA": "qatari", "RO": "romanian", "RS": "serbian", "RU": "russian", "SA": "saudi", "SE": "swedish", "SG": "singaporean",
	"SI": "slovenian", "SK": "slovak", "TH": "thai", "TN": "tunisian", "TR": "turkish", "TW": "taiwanese", "UA": "ukrainian",
	"US": "american, america, the states", "GE": "republic of georgia, country of georgia, georgia the country", "UY": "uruguayan", "VE": "venezuelan", "VN": "vietnamese", "ZA": "south african",

	"DK FI IS NO SE": "nordic, nordics", "DK NO SE": "scandinavia, scandinavian", "AT CH DE": "dach", "BE LU NL": "benelux",
	"EE LT LV": "baltic, baltics", "CA MX US": "north america, north american", "150 CY": "europe, european",
	"142": "asia, asian", "002": "africa, african", "419": "latin america, latin american, latam",
	"005": "south america, south american", "013": "central america, central american",
	"035": "southeast asia, south east asia, south-east asia, southeast asian", "009": "oceania", "029": "caribbean", "019": "americas",
	"155 154 039": "western europe, western european", "151 EE LT LV HR SI RS BA ME MK AL": "eastern europe, eastern european, cee, central and eastern europe",
	"154": "northern europe", "039": "southern europe", "030": "east asia, east asian", "034": "south asia, south asian", "143": "central asia",
	"015": "north africa, north african", "011": "west africa, west african", "014": "east africa, east african", "018": "southern africa",
	"202": "sub-saharan africa, sub saharan africa", "030 034 035 009": "apac, asia pacific, asia-pacific", "AU NZ": "anz, australasia",
	"GB IE": "uki, british isles", "ES PT": "iberia", "AE BH KW OM QA SA": "gcc, the gulf, gulf states", middleEast: "middle east, middle eastern",
	middleEast + " 015": "mena, middle east and north africa", middleEast + " 150 002": "emea",
	"AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK": "eu, european union",
})

const middleEast = "AE BH EG IL IQ IR JO KW LB OM PS QA SA SY TR YE"

// longestCountries finds the countries that the tokens begin by naming; the length is 0 if they name none.
func longestCountries(tokens []token) (codes []string, length int) {
	place, length := regions.longest(tokens)
	for longer := min(len(tokens), maxPhraseWords); longer > length; longer-- {
		if !endsInLetter(tokens[0].word) || !endsInLetter(tokens[longer-1].word) {
			continue
		}
		if code, ok := domain.CountryNamed(strings.Join(wordsOf(tokens[:longer]), " ")); ok {
			return []string{code}, longer
		}
	}
	for code := range strings.FieldsSeq(place) {
		codes = append(codes, countriesIn(language.MustParseRegion(code))...)
	}
	return domain.Distinct(codes), length
}

func endsInLetter(word string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(word, "."))
	return unicode.IsLetter(last)
}

func countriesIn(region language.Region) []string {
	if !region.IsGroup() {
		return []string{region.String()}
	}
	var codes []string
	for _, country := range domain.Countries() {
		if region.Contains(country) {
			codes = append(codes, country.String())
		}
	}
	return codes
}

func countriesBut(excluded []string) []string {
	return slices.DeleteFunc(domain.Map(domain.Countries(), language.Region.String), func(code string) bool { return slices.Contains(excluded, code) })
}
