package mentions

import (
	"cmp"
	"slices"

	"interlock/domain/names"
)

// callings is a set of the walks of life that a role may show.
type callings uint16

const (
	callingOfficer callings = 1 << iota
	// callingPresident may head a firm or a country.
	callingPresident
	// callingRuler leads a government, a ministry or a party. A callingPolitician often goes on to sit on boards.
	callingRuler
	callingPolitician
	callingSoldier
	callingLaw
	callingCleric
	callingAthlete
	callingArtist
	callingScholar
	callingReporter
	// callingPrivate is how news describes those who are in it by chance.
	callingPrivate

	callingsOfMinisters = callingRuler | callingPolitician
)

var callingOf = index(map[callings]string{
	callingOfficer: `ceo cfo coo cto cio chairman chairwoman chair chief executive director founder cofounder owner boss president vp
		manager partner treasurer businessman businesswoman entrepreneur investor billionaire banker`,
	callingRuler: `minister premier pm chancellor taoiseach king queen prince princess sultan emir dictator
		ministre ministro ministra ministerprasident ministerprasidentin kanzler kanzlerin bundeskanzler bundeskanzlerin`,
	callingPolitician: `senator sen governor gov mp mep msp congressman congresswoman rep mayor councillor councilman councilwoman lawmaker
		legislator politician secretary ambassador republican democrat candidate counterpart senateur senador depute diputado maire alcalde burgermeister`,
	callingSoldier: `gen admiral adm colonel col brigadier brig lieutenant lt maj sergeant sgt corporal cpl capt commander marshal soldier
		pte pfc airman militant insurgent warlord`,
	callingLaw:    `judge justice magistrate coroner prosecutor detective constable inspector superintendent sheriff trooper policeman policewoman`,
	callingCleric: `pope bishop archbishop cardinal reverend rev priest pastor vicar rabbi imam ayatollah cleric preacher monk`,
	callingAthlete: `coach striker midfielder goalkeeper defender winger quarterback linebacker pitcher batsman bowler footballer cricketer
		golfer boxer jockey swimmer sprinter cyclist athlete skipper referee umpire player olympian medallist medalist wrestler`,
	callingArtist: `actor actress singer songwriter rapper musician guitarist drummer bassist vocalist frontman composer comedian novelist
		poet playwright painter sculptor artist filmmaker dancer`,
	callingScholar:  `professor prof lecturer researcher scientist historian headmaster headmistress headteacher teacher`,
	callingReporter: `journalist reporter correspondent columnist presenter blogger photographer activist campaigner`,
	callingPrivate: `student pupil teenager schoolboy schoolgirl pensioner resident neighbour neighbor witness eyewitness victim suspect
		defendant gunman inmate prisoner detainee hostage passenger motorist driver firefighter nurse farmer survivor protester
		killer murderer rapist robber burglar gangster trafficker dealer terrorist bomber fugitive plumber electrician builder mechanic
		waiter waitress shopkeeper mother father grandmother grandfather widow widower boy girl`,
})

// staffOf gives the callings of those who work at a kind of body.
var staffOf = index(map[callings]string{
	callingRuler | callingPolitician: `government ministry parliament senate congress party cabinet council department assembly`,
	callingSoldier:                   `army navy force forces corps regiment`,
	callingLaw:                       `court police constabulary`,
	callingCleric:                    `church diocese mosque`,
	callingAthlete:                   `club fc afc team united league`,
	callingArtist:                    `theatre theater orchestra opera records studios pictures`,
	callingScholar:                   `university college school academy institute`,
	callingReporter:                  `news times post journal herald`,
})

// callingsOfBody goes by the head of a name, as "Party City" is no party.
func callingsOfBody(name []word) (of callings) {
	for i := range name {
		if i+1 == len(name) || connectives[name[i+1].key] {
			of |= staffOf[name[i].key]
		}
	}
	return of
}

// callingsOfTitle takes every job as an officer's, since a story's "boss" or "manager" could be anyone.
func callingsOfTitle(title string) callings {
	of, words := callingOfficer|callingPresident, split(nil, title)
	for i := range words {
		switch key := words[i].key; {
		case key == "general" && i+1 == len(words):
			of |= callingSoldier
		case key == "leader":
			of |= callingsOfMinisters
		case key != "secretary":
			of |= callingOf[key]
		}
	}
	return of
}

// parties come before "leader".
var parties = set(`party opposition labour labor conservative tory liberal greens green democrat democratic democrats republican socialist
	communist nationalist national rebel separatist majority minority coalition`)

// callingAt is what word i says of the person whom it describes.
func (t *Text) callingAt(i int) callings {
	w, left, next := t.at(i), t.before(i), t.onward(i+1)
	switch w.key {
	case "president":
		if nationalities[left.key] || isCountry(left.key) || next.key == "of" && isCountry(t.at(t.afterArticle(i+2)).key) {
			return callingRuler
		} else if w.capitalised() && next.key != "of" && next.key != "and" && (!left.capitalised() || left.key == "vice" || left.key == "states") {
			return callingPresident
		}
	case "leader":
		if parties[left.key] || nationalities[left.key] || next.key == "of" && parties[t.at(t.afterArticle(i+2)).key] {
			return callingRuler
		}
	case "general", "major", "captain", "private":
		if w.capitalised() && callingOf[left.key]&^callingSoldier == 0 && left.key != "attorney" && callingOf[next.key]&^callingSoldier == 0 && next.key != "counsel" {
			return callingSoldier
		}
	case "lieutenant", "lt":
		if callingOf[next.key] == callingPolitician {
			return callingPolitician
		}
	case "player", "driver", "defender", "father", "mother", "dealer", "builder":
		// These are as often figures of speech, or trades of their own: "a key player in the deal", but "a mother of three".
		if (next.key == "in" || next.key == "of") && t.at(i+2).key == "the" || w.key == "dealer" && left.key != "drug" {
			return 0
		}
	case "king", "queen", "prince", "princess":
		return bonus(callingRuler, w.capitalised()) // not "the queen of talk shows"
	case "secretary":
		if left.key == "co" || !w.capitalised() && !left.capitalised() && next.key != "of" {
			return callingOfficer
		}
	}
	if w.capitalised() {
		return inAnyNumber(callingOf, w.key) &^ callingPrivate // "Senators", but not a Mr Farmer
	}
	return callingOf[w.key]
}

func (t *Text) afterArticle(i int) int {
	if t.at(i).key == "the" {
		return i + 1
	}
	return i
}

// portrait is what a story says of a person at the places that name them.
type portrait struct {
	callings callings
	// placed says that it names the firm of which they are an officer.
	placed bool
	// age is 0 unless it gives one.
	age int
	// accused says that it ties them to a crime.
	accused bool
}

// portray adds what stands around the name from word from up to to.
func (t *Text) portray(p *portrait, from, to int) {
	callings := t.callingsBefore(from) | t.callingsAfter(to)
	p.callings |= callings
	p.placed = p.placed || callings&callingOfficer != 0 && slices.ContainsFunc(t.wordsAround(from, to, 5), func(w word) bool {
		return w.capitalised() && !isTitle(w.key) && callingOf[w.key] == 0 && !functionWords[w.key] && !calendarWords[w.key]
	})
	p.age = cmp.Or(p.age, t.ageAround(from, to))
	p.accused = p.accused || t.isAccused(from, to)
}

// callingsBefore reads "Brig. Gen.", "Prime Minister Dr." and "the mayor of Chicago,".
func (t *Text) callingsBefore(from int) (found callings) {
	if courtesies[t.before(from).key] {
		from--
	}
	i := from - 1
	if t.at(from).gap == gapStop || t.at(from).gap == gapPause && (t.between(from) != ", " || !t.isApposition(from)) {
		return 0
	}
	const longestPlace, longestTitle = 4, 8
	for j := i; j > i-longestPlace && t.callingAt(i) == 0 && t.joined(j) && (t.at(j).capitalised() || t.at(j).key == "the"); j-- {
		if key := t.at(j - 1).key; key == "of" || key == "for" {
			i = j - 2
			break
		}
	}
	if key := t.at(i).key; key == "designate" || key == "elect" {
		i--
	}
	for ; i >= max(0, from-longestTitle); i-- {
		one := t.callingAt(i)
		if found |= one; one == 0 && !names.IsHonorific(t.at(i).key) || !t.joined(i) {
			break
		}
		// In "Army Chief" the first word is the role's employer, and in "Cardinal Health Chief" not even that.
		if one == callingOfficer && t.at(i-1).capitalised() && t.callingAt(i-1) != callingOfficer {
			return found | staffOf[t.at(i-1).key]&^callingReporter
		}
	}
	return found
}

// isApposition tells "the mayor, Jane Doe, said" from "According to the mayor, Jane Doe said".
func (t *Text) isApposition(from int) bool {
	const longest = 6
	to := from + 1
	for to < from+longest && t.joined(to) && t.at(to).capitalised() {
		to++
	}
	return !t.at(to).gap.joins()
}

// becomings lead from a name to its role.
var becomings = set(`who is was has had been became becomes sworn in as elected re named appointed served serves remains`)

// callingsAfter reads ", the Greens leader", ", 34, a teacher", "was sworn in as premier", "MP" and "(R-Ohio)".
func (t *Text) callingsAfter(to int) (found callings) {
	if w := t.at(to); w.gap != gapStop && (w.shape == upper && callingOf[w.key] == callingPolitician || t.isPartyTag(to)) {
		return callingPolitician
	}
	const longest = 5
	i := to
	if t.ageAt(i) > 0 && t.at(i).gap == gapPause {
		i++
	}
	start := i
	for i < start+longest && becomings[t.at(i).key] && t.at(i).gap != gapStop {
		i++
	}
	// "was in" and "has" lead nowhere.
	if last := t.at(i - 1).key; i == start && t.at(i).gap != gapPause || i > start && (last == "in" || last == "has" || last == "had" || last == "who") {
		return 0
	}
	if articles[t.at(i).key] {
		i++
	}
	end := i
	for ; end < i+longest && (end == i || t.at(end).gap.joins()) && !functionWords[t.at(end).key] && !deeds[t.at(end).key]; end++ {
		if found != 0 && t.callingAt(end) == 0 || found == 0 && t.at(end).shape == lower && endsInAny(t.at(end).key, "ing") {
			break
		}
		found |= t.callingAt(end)
	}
	// In a list, or before its own verb, the role is another person's.
	if next := t.onward(end); next.capitalised() && !isFunctionWord(next) || speech[next.key] {
		return 0
	}
	return found
}

// isPartyTag recognises "R-Ohio" and "D-Calif.".
func (t *Text) isPartyTag(i int) bool {
	key := t.at(i).key
	return (key == "r" || key == "d") && t.at(i).gap == gapPause && t.at(i+1).gap == gapHyphen
}

var articles = set(`a an the`)
