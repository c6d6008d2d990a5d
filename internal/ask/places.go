package ask

import (
	"strings"

	"interlock/domain"
)

// areas gives the cities of a metropolitan area, or the spellings of one city, after their country.
// Towns with a larger namesake in the same country, such as Richmond and Newark, are left out.
var areas = tableOf(map[string]string{
	"US: " + siliconValley + `, San Francisco, SF, South San Francisco, Oakland, Berkeley, Emeryville, Alameda, San Leandro, Hayward, Pleasanton,
		Livermore, San Ramon, Walnut Creek, San Rafael, Sausalito, Mill Valley, Novato, Daly City, San Bruno, Millbrae, Brisbane, Union City`: `bay area,
		sf bay area, san francisco bay area, san francisco area, sf area, sf bay, san francisco bay`,
	"US: " + siliconValley:                   "silicon valley",
	"US: San Francisco, SF":                  "sf, san fran, frisco",
	"US: " + newYork:                         "new york, new york city, nyc, ny",
	"US: Manhattan, New York, New York City": "manhattan",
	"US: " + newYork + ", Jersey City, Hoboken, Stamford, White Plains, Purchase": "new york area, nyc area, greater new york, new york metro, nyc metro",
	"US: Los Angeles, LA, Hollywood, Encino, Woodland Hills, Sherman Oaks":        "los angeles, la, l.a.",
	`US: Los Angeles, LA, Hollywood, Encino, Woodland Hills, Sherman Oaks, Santa Monica, Culver City, Pasadena, El Segundo, Beverly Hills,
		West Hollywood, Burbank, Long Beach, Venice, Marina del Rey, Torrance`: "la area, los angeles area, greater los angeles, greater la",
	"US: Boston, Cambridge, Somerville, Waltham, Newton, Watertown, Woburn, Needham, Framingham":   "boston area, greater boston",
	"US: Seattle, Bellevue, Redmond, Kirkland, Bothell, Issaquah, Renton":                          "seattle area, greater seattle",
	"US: Chicago, Evanston, Deerfield, Oak Brook, Northbrook, Glenview, Naperville, Downers Grove": "chicago area, greater chicago, chicagoland",
	"US: Dallas, Fort Worth, Irving, Plano, Richardson, Frisco":                                    "dallas area, dfw, dallas fort worth, dallas-fort worth",
	"US: Minneapolis, Saint Paul":                         "twin cities",
	"US: Raleigh, Durham, Chapel Hill, Cary, Morrisville": "research triangle",
	"US: Washington, Washington DC":                       "washington dc, washington d.c., dc, d.c.",
	"US: Washington, Washington DC, Arlington, Alexandria, McLean, Reston, Bethesda, Tysons, Falls Church": "dc area, washington dc area",
	"US: Philadelphia": "philly", "US: Las Vegas": "vegas", "US: Salt Lake City": "slc, salt lake",
	"CA: Toronto, Mississauga, Markham, Vaughan, Brampton": "gta, greater toronto, toronto area, greater toronto area",
	"GB: London":               "greater london, london area",
	"IN: Bengaluru, Bangalore": "bengaluru, bangalore", "IN: Mumbai, Bombay": "mumbai, bombay", "IN: Gurugram, Gurgaon": "gurugram, gurgaon",
	"IN: Chennai, Madras": "chennai, madras", "IN: Kolkata, Calcutta": "kolkata, calcutta", "IN: Delhi, New Delhi": "delhi, new delhi",
	"IN: Delhi, New Delhi, Gurugram, Gurgaon, Noida": "delhi ncr, ncr",
	"IL: Tel Aviv, Tel Aviv-Yafo":                    "tel aviv, tel-aviv, tel aviv-yafo, tlv",
	"MX: Mexico City, Ciudad de México, CDMX":        "mexico city, ciudad de mexico, cdmx",
	"ID: Jakarta, Jakarta Selatan, South Jakarta":    "jakarta",
	"VN: Ho Chi Minh City, Saigon":                   "ho chi minh city, ho chi minh, saigon",
	"DE: Munich, München":                            "munich, munchen", "DE: Cologne, Köln": "cologne, koln", "AT: Vienna, Wien": "wien", "IT: Milan, Milano": "milan, milano",
	"PT: Lisbon, Lisboa": "lisbon, lisboa", "UA: Kyiv, Kiev": "kyiv, kiev", "CZ: Prague, Praha": "prague, praha", "PL: Warsaw, Warszawa": "warsaw, warszawa",
	"CH: Geneva, Genève": "geneva, geneve", "BE: Ghent, Gent": "ghent, gent", "BE: Brussels, Bruxelles": "brussels, bruxelles",
})

const (
	siliconValley = `San Jose, Palo Alto, East Palo Alto, Mountain View, Sunnyvale, Santa Clara, Cupertino, Menlo Park, Redwood City, Redwood Shores, San Mateo,
		San Carlos, Foster City, Belmont, Burlingame, Los Altos, Los Gatos, Campbell, Saratoga, Milpitas, Fremont, Stanford`
	newYork = "New York, New York City, NYC, NY, Manhattan, Brooklyn"
)

// states are regions of the US, which no company records. Georgia is also a country, and Washington a city.
var states = tableOf(map[bool]string{true: `alabama, alaska, arizona, arkansas, california, colorado, connecticut, delaware, florida, georgia, hawaii, idaho,
	illinois, indiana, iowa, kansas, kentucky, louisiana, maine, maryland, massachusetts, michigan, minnesota, mississippi, missouri, montana, nebraska,
	nevada, new hampshire, new jersey, new mexico, new york state, upstate new york, north carolina, north dakota, ohio, oklahoma, oregon, pennsylvania,
	rhode island, south carolina, south dakota, tennessee, texas, utah, vermont, virginia, washington, washington state, west virginia, wisconsin, wyoming,
	new england, midwest, east coast, west coast, socal, southern california, northern california, pacific northwest`})

var stateCodes = domain.SetOf(strings.Fields(`al ak az ar ca co ct de fl ga id il ia ks ky md ma mi mn ms mo mt ne nv nh nj nm nc nd oh ok pa ri sc sd tn tx ut vt va wa wv wi wy`))

// partsOfCountries would otherwise be read as the whole country, or as a town.
var partsOfCountries = tableOf(map[bool]string{true: `scotland, scottish, wales, welsh, northern ireland, new south wales, ontario, quebec, alberta,
	british columbia, bavaria, catalonia, jersey, congo, remote`})

// longestArea finds the cities that the tokens begin by naming; the length is 0 if the table has none.
func longestArea(tokens []token) (domain.CompanyFilter, int) {
	area, length := areas.longest(tokens)
	country, cities, _ := strings.Cut(area, ":")
	return domain.CompanyFilter{Countries: []string{country}, Cities: listed(cities)}, length
}

// longestPlace finds the area, country or region that the tokens begin by naming. One that no filter can say sets no condition.
func longestPlace(tokens []token) (place domain.CompanyFilter, length int) {
	place, length = longestArea(tokens)
	if codes, longer := longestCountries(tokens); longer > length {
		place, length = places.oneOf(codes...), longer
	}
	for _, unsayable := range []phraseTable[bool]{states, partsOfCountries} {
		if _, longer := unsayable.longest(tokens); longer >= length {
			place, length = domain.CompanyFilter{}, longer
		}
	}
	return place, length
}

func inCity(name string) domain.CompanyFilter { return domain.CompanyFilter{Cities: []string{name}} }
