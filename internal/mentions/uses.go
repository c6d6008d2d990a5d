package mentions

import (
	"slices"
	"strings"

	"interlock/domain/names"
)

// use is what a story makes of a company's name at one place.
type use uint8

const (
	usePlain use = iota
	// useFirm is as something that has shares, staff or a say.
	useFirm
	// useThing is as in "as fast as the Falcon", and useCraft as in "a Falcon jet". Some organisations are spoken of so too.
	useThing
	useCraft
	// useOther is as a weapon, a place or a verb.
	useOther
	// usePlain and useOther can outvote each other, but useIndex and useTown settle the matter.
	useIndex
	useTown
)

var (
	indexWords = set(`index indexes indices composite average industrials futures`)
	moves      = set(`rose fell closed gained lost dropped climbed slipped slid jumped dipped ended finished opened plunged rallied tumbled added shed
		rises falls closes gains loses drops climbs slips slides jumps dips ends plunges rallies tumbles sheds`)
	levels     = set(`higher lower up down flat sharply slightly`)
	weapons    = set(`armoured armored tank tanks missile missiles brigade brigades battalion rifle gunship destroyer frigate submarine`)
	crafts     = set(`vehicle vehicles helicopter helicopters jet jets aircraft plane planes truck trucks car cars sedan suv pickup van ship boat rocket drone`)
	landscapes = set(`river rainforest basin jungle forest valley region desert mountains county province district township village`)
	civic      = set(`police council councillors residents mayor town magistrates`)
	// happenings come before "in" and a place.
	happenings = set(`born lives lived living raised died killed shot stabbed murdered arrested home house street road school hospital floods flooding crash`)
	rides      = set(`driving drove drives riding rode flying flew hit struck`)
	owners     = set(`a an his her their`)
	objects    = set(`them him`)
	stakes     = set(`shares stock stake shareholders employees employee staff subsidiary unit division headquarters`)
)

// useOf judges the name from word from up to to.
func (t *Text) useOf(from, to int) use {
	left, next := t.before(from), t.onward(to)
	determined, single := articles[left.key], to-from == 1
	nextTwo := func(among map[string]bool) bool {
		return among[next.key] || next.shape == lower && !functionWords[next.key] && !deeds[next.key] && among[t.onward(to+1).key]
	}
	switch {
	case to-from > 1 && names.IsLegalForm(t.at(to-1).key), next.capitalised() && names.IsLegalForm(next.key):
		return useFirm
	case t.isIndex(from, to):
		return useIndex
	case t.isLivedIn(from, to):
		return useTown
	case strings.HasPrefix(t.between(to), ":") && t.at(to).shape == upper && strings.Contains(t.between(from), "("):
		return useOther // the exchange of a ticker
	case belongings[next.key], roles[next.key], descriptions[left.key], next.possessive() && (belongings[t.onward(to+1).key] || roles[t.onward(to+1).key]):
		return useFirm
	case nextTwo(weapons) && !next.headline, landscapes[next.key], single && left.key != "" && objects[next.key]:
		return useOther
	case single && t.isTown(from), locatives[left.key] && !stakes[t.at(from-2).key] && !next.possessive() && isPlace(t.words[from:to]):
		return useOther
	case deeds[next.key], (left.key == "of" || left.key == "in" || left.key == "at") && (stakes[t.at(from-2).key] || roles[t.at(from-2).key]):
		return useFirm
	case single && t.between(to) == ", " && isCountry(t.at(to).key) && !t.at(to+1).possessive() && !t.onward(to+1).capitalised() && t.at(to+1).gap != gapPause:
		return useOther
	case (determined || left.shape == number) && nextTwo(crafts), single && owners[left.key] && rides[t.at(from-2).key] && next.shape != number:
		return useCraft
	case !single || left.key != "the" || !functionWords[next.key] && !next.possessive() && (next.key != "" || strings.ContainsAny(t.between(to), `"“-`)):
		return usePlain
	case locatives[t.at(from-2).key]:
		return useOther // "in the Amazon"
	case t.at(from-2).key == "on":
		return usePlain // an exchange, a channel or a site
	}
	return useThing
}

// isIndex recognises "the Dow index", "the Dow closed lower", "Nasdaq fell 6.83 points" and a table's "Nasdaq = 1,564".
func (t *Text) isIndex(from, to int) bool {
	const reach = 8
	next, definite := t.onward(to), t.before(from).key == "the"
	if indexWords[next.key] || t.at(to).shape == number && strings.Contains(t.between(to)+t.between(to+1), "=") {
		return true
	}
	if moves[next.key] || next.key == "was" || next.key == "is" {
		for i := to; i < to+reach && t.at(i).gap != gapStop; i++ {
			if t.at(i).key == "points" && t.at(i-1).shape == number && !bodies[t.at(to-1).key] || definite && to-from == 1 && moves[next.key] && (levels[t.at(i).key] || t.at(i).shape == number) {
				return true
			}
		}
	}
	return definite && slices.ContainsFunc(t.words[max(0, from-reach):from], func(w word) bool { return w.key == "indices" || w.key == "indexes" })
}

// isLivedIn recognises "the mayor of Hexley", "born in Hexley", "Hexley police" and "Hexley is a small town".
func (t *Text) isLivedIn(from, to int) bool {
	left, earlier, next := t.before(from).key, t.at(from-2).key, t.onward(to)
	switch {
	case next.possessive():
		return civic[t.onward(to+1).key]
	case next.key == "is" && articles[t.at(to+1).key]:
		return slices.ContainsFunc(t.wordsAround(to, to+2, 2), func(w word) bool { return w.key == "town" || w.key == "village" || w.key == "suburb" })
	}
	return civic[next.key] && next.shape == lower && to-from == 1 || left == "of" && civic[earlier] && !bodies[t.at(to-1).key] ||
		(left == "in" || left == "near") && happenings[earlier] && (next.key == "" || functionWords[next.key])
}

// longerFirm returns the words by which a name runs on into another firm's, as "Delta" does in "Delta Dental", or nil.
func (t *Text) longerFirm(m match) []word {
	to := m.to
	const longest = 5
	for to < m.to+longest && t.joined(to) && t.at(to).capitalised() && !t.at(to).headline && !isFunctionWord(t.at(to)) && !roles[t.at(to).key] {
		to++
	}
	rest := t.words[m.to:to]
	if len(rest) == 0 || descriptors[rest[0].key] || names.IsLegalForm(rest[0].key) || isPlace(rest[:1]) {
		return nil
	}
	last := rest[len(rest)-1]
	if firmWords[last.key] || descriptors[last.key] || names.IsLegalForm(last.key) || t.at(m.from).shape == upper && isCoined(last.key) && t.acts(to) {
		return rest
	}
	return nil
}
