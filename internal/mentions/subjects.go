package mentions

import (
	"math/bits"
	"strings"
)

// subjects is a set of the fields that a story may be about, and in which a company may trade.
type subjects uint32

const (
	subjectBusiness subjects = 1 << iota
	subjectPolitics
	subjectCrime
	subjectWar
	subjectSport
	subjectArts
	subjectReligion
	subjectEducation
	subjectHealth
	subjectComputing
	subjectFinance
	subjectEnergy
	subjectTransport
	subjectRetail
	subjectFood
	subjectIndustry
	subjectProperty
	subjectPublishing
	// subjectAmerica is no field, but the setting in which "the Senate" is that of the United States.
	subjectAmerica
	// subjectQualifier is the setting of a story that has the words of a name's qualifier.
	subjectQualifier

	// subjectsAfield are those whose stories seldom name a businessperson.
	subjectsAfield = subjectCrime | subjectWar | subjectSport | subjectArts | subjectReligion
)

var subjectOf = index(map[subjects]string{
	subjectBusiness: `co corp inc firm business shareholder investor profit revenue earnings merger acquisition takeover ceo cfo quarterly
		sales customer corporate subsidiary dividend ipo startup layoff rival competitor`,
	subjectPolitics: `government minister ministry parliament parliamentary senate senator congress congressional election electoral
		voter vote party cabinet opposition coalition legislation lawmaker mp politician political politics democrat republican
		presidential diplomat diplomatic treaty referendum constituency ballot candidate secretary summit`,
	subjectCrime: `police arrest arrested murder murdered convicted sentenced jail jailed prison prosecutor suspect robbery stabbed
		stabbing shooting assault rape guilty trial custody bail burglary manslaughter detective crime criminal accused fraud theft
		pleaded indicted magistrate offence offense gunman kidnapping victim`,
	subjectWar: `military army navy troop soldier war insurgent militant airstrike bomb bombing missile combat weapon defense brigade
		regiment battalion rebel pentagon aerospace ordnance armoured armored invasion ceasefire`,
	subjectSport: `sport sporting football soccer cricket rugby tennis golf baseball basketball hockey boxing olympic championship tournament
		league cup coach scored goal striker midfielder goalkeeper quarterback touchdown inning wicket playoff stadium athlete medal
		halftime semifinal referee umpire match`,
	subjectArts: `film movie album song singer band concert actor actress novel poet poetry theatre theater festival music musical
		orchestra guitarist drummer gallery painting painter artist entertainment cinema opera television comedy drama`,
	subjectReligion:  `church bishop priest pope mosque cleric parish religious religion faith prayer congregation vatican pastor diocese`,
	subjectEducation: `school teacher student pupil university college education educational campus professor classroom headmaster`,
	subjectHealth: `health healthcare medical medicine hospital patient drug pharmaceutical pharmacy pharma biotech biotechnology disease
		vaccine clinical doctor surgery therapeutic dental cancer fda`,
	subjectComputing: `software computer computing internet online web website digital technology semiconductor chip hardware
		telecommunication telecom wireless mobile smartphone browser app electronic broadband server ecommerce laptop`,
	subjectFinance: `bank banking bancorp finance financial insurance insurer investment securities loan lender mortgage credit fund
		stock bond broker brokerage payment`,
	subjectEnergy: `oil gas energy petroleum electricity utility pipeline refinery refining coal solar mining drilling crude barrel fuel`,
	subjectTransport: `airline aircraft aerospace aviation airport flight jet automotive automaker car vehicle truck trucking motor railroad
		railway shipping postal freight logistics transportation transport cargo`,
	subjectRetail: `retail retailer retailing store shop shopper supermarket grocery apparel clothing merchandise merchandiser wholesaler
		cosmetics toy`,
	subjectFood:       `food beverage drink restaurant menu tobacco cigarette farm farming farmer agricultural crop meat brewery coffee dairy`,
	subjectIndustry:   `manufacturing manufacturer factory machinery steel chemical industrial engineering packaging metal`,
	subjectProperty:   `estate reit construction homebuilding homebuilder housing hotel resort casino landlord tenant`,
	subjectPublishing: `newspaper magazine publishing publisher broadcasting broadcaster journalism news newswire`,
	subjectAmerica:    `us american washington republican democrat`,
})

// index inverts lists of words.
func index[Set ~uint16 | ~uint32](lists map[Set]string) map[string]Set {
	byWord := map[string]Set{}
	for member, words := range lists {
		for w := range strings.FieldsSeq(words) {
			byWord[w] |= member
		}
	}
	return byWord
}

// inAnyNumber looks up a word, or its singular.
func inAnyNumber[Set ~uint16 | ~uint32](table map[string]Set, key string) Set {
	if found := table[key]; found != 0 || !strings.HasSuffix(key, "s") {
		return found
	}
	if stem, is := strings.CutSuffix(key, "ies"); is {
		return table[stem+"y"]
	}
	return table[key[:len(key)-1]]
}

// TellsTrade reports whether the linker makes anything of an industry.
func TellsTrade(industry string) bool { return tradesOf(industry) != 0 }

// tradesOf finds the fields that a company's industries, name or description speak of.
func tradesOf(texts ...string) (trades subjects) {
	media := false
	for _, text := range texts {
		for _, w := range split(nil, text) {
			trades, media = trades|inAnyNumber(subjectOf, w.key), media || w.key == "media"
		}
	}
	// "Media" alone is the press, but beside "Internet" it is as likely a search engine.
	if media && trades&subjectComputing == 0 {
		trades |= subjectPublishing
	}
	return trades &^ (subjectBusiness | subjectCrime | subjectAmerica)
}

// subjects finds the fields of which the story has several words, and not far fewer than of its main one.
func (t *Text) subjects() (found subjects) {
	var counts [32]int
	seen := map[string]int{}
	for i := range t.words {
		w := &t.words[i]
		of := inAnyNumber(subjectOf, w.key)
		if of == 0 || w.key == "us" && w.shape != upper {
			continue
		}
		// A word that is only repeated, or is part of a name, says little.
		if seen[w.key]++; seen[w.key] == 1 || seen[w.key] == 3 {
			for ; of != 0; of &= of - 1 {
				counts[bits.TrailingZeros32(uint32(of))]++
			}
		}
	}
	const brief, mostToLeast = 25, 3
	least, most := 2, 0
	if len(t.words) < brief {
		least = 1
	}
	for _, count := range counts[:bits.TrailingZeros32(uint32(subjectAmerica))] {
		most = max(most, count)
	}
	for i, count := range counts {
		if one := subjects(1) << i; count >= least && mostToLeast*count >= most || one == subjectAmerica && count > 0 {
			found |= one
		}
	}
	return found
}
