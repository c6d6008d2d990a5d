package ask

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"interlock/domain"
)

// places gives country codes for adjectives and regions. A code may be that of a group in Unicode's locale data.
var places = tableOf(map[string]string{
	"AE": "emirati", "AR": "argentine, argentinian", "AT": "austrian", "AU": "australian, aussie", "BD": "bangladeshi",
	"BE": "belgian", "BG": "bulgarian", "BR": "brazilian", "CA": "canadian", "CH": "swiss", "CL": "chilean", "CN": "chinese",
	"CO": "colombian", "CY": "cypriot", "CZ": "czech", "DE": "german", "DK": "danish", "EE": "estonian", "EG": "egyptian",
	"ES": "spanish", "ET": "ethiopian", "FI": "finnish", "FR": "french", "GB": "british, english, scottish, welsh",
	"GH": "ghanaian", "GR": "greek", "HR": "croatian", "HU": "hungarian", "ID": "indonesian", "IE": "irish", "IL": "israeli",
	"IN": "indian", "IR": "iranian", "IS": "icelandic", "IT": "italian", "JP": "japanese", "KE": "kenyan",
	"KP": "north korean", "KR": "korean, south korean", "KW": "kuwaiti", "LK": "sri lankan", "LT": "lithuanian", "LV": "latvian",
	"MA": "moroccan", "MT": "maltese", "MX": "mexican", "MY": "malaysian", "NG": "nigerian", "NL": "dutch", "NO": "norwegian",
	"NZ": "kiwi", "PE": "peruvian", "PH": "filipino, philippine", "PK": "pakistani", "PL": "polish", "PT": "portuguese",
	"QA": "qatari", "RO": "romanian", "RS": "serbian", "RU": "russian", "SA": "saudi", "SE": "swedish", "SG": "singaporean",
	"SI": "slovenian", "SK": "slovak", "TH": "thai", "TN": "tunisian", "TR": "turkish", "TW": "taiwanese", "UA": "ukrainian",
	"US": "american, america, the states", "UY": "uruguayan", "VE": "venezuelan", "VN": "vietnamese", "ZA": "south african",

	"DK FI IS NO SE": "nordic, nordics", "DK NO SE": "scandinavia, scandinavian", "AT CH DE": "dach", "BE LU NL": "benelux",
	"EE LT LV": "baltic, baltics", "CA MX US": "north america, north american", "150": "europe, european",
	"142": "asia, asian", "002": "africa, african", "419": "latin america, latin american, latam",
	"005": "south america, south american", "013": "central america, central american",
	"035": "southeast asia, south east asia, south-east asia, southeast asian", "009": "oceania",
	"AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK": "eu, european union",
})

// longestPlace finds the countries that the tokens begin by naming; the length is 0 if they name none.
func longestPlace(tokens []token) (codes []string, length int) {
	place, length := places.longest(tokens)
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
	return codes, length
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
