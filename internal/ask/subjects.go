package ask

import (
	_ "embed"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/names"
	"interlock/domain/words"
)

// subject is what a phrase means as a line of business.
type subject struct {
	about []string
	// unlike are subjects that share a word with it and nothing else, as food banks do with banks.
	unlike []string
	// technical, if set, are the signs of a technology firm, for want of which the sector's established firms are left out.
	technical []string
	// firm says that it is an industry or a known trade, and not just somebody's tag.
	firm bool
}

func (s subject) filter() domain.CompanyFilter {
	filter := subjects.oneOf(s.about...)
	if len(s.unlike) > 0 {
		filter.Not = new(subjects.oneOf(s.unlike...))
	}
	if len(s.technical) > 0 {
		plain := either(founded.within(bounds{unbounded.min, establishedBy}), revenue.within(bounds{establishedRevenue, unbounded.max}))
		plain.Not = new(subjects.oneOf(s.technical...))
		filter = both(filter, domain.CompanyFilter{Not: &plain})
	}
	return filter
}

// Start-ups often record only their sector, so "insurtech" cannot ask for a tag. It leaves out insurers that are this old or this large.
const (
	establishedBy      = 1999
	establishedRevenue = 1e9
)

var technologySigns = listed("technology, tech, software, saas, fintech, ai")

//go:embed trades.txt
var tradeList string

// trades holds the subjects of trades.txt under the phraseKey of each way to ask for them.
var trades = func() map[string]subject {
	table := map[string]subject{}
	for line := range strings.Lines(tradeList) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		line, unlike, hasUnlike := strings.Cut(line, "!")
		line, sector, hasSector := strings.Cut(line, "+")
		asked, meant, oneWay := strings.Cut(line, ">")
		trade := subject{about: listed(asked), firm: true}
		if oneWay {
			trade.about = listed(meant)
		}
		if hasSector {
			trade.about, trade.technical = slices.Concat(trade.about, listed(sector)), slices.Concat(trade.about, technologySigns)
		}
		if hasUnlike {
			trade.unlike = listed(unlike)
		}
		for _, phrase := range listed(asked) {
			table[phraseKey(phrase)] = trade
		}
	}
	return table
}()

// subjectOf has no "about" unless the text names a trade, a part of an industry or a whole trait, and so finds something.
// A word from the middle of a tag is not enough: among thousands of tags, nearly every word is one.
func (v *vocabulary) subjectOf(text string) subject {
	key, spelled := phraseKey(text), strings.Join(words.Of(text), " ")
	stored := v.values[key]
	found, isTrade := trades[key]
	switch {
	case isTrade:
	case v.sectors[key] || stored[industries] != nil || v.survivors[key] != nil:
		found = subject{about: []string{spelled}, firm: true}
	case strings.HasSuffix(spelled, "ers") && v.sectors[phraseKey(tradeOf(spelled))]:
		found = subject{about: []string{spelled, tradeOf(spelled)}, firm: true}
	case (stored[hashtags] != nil || stored[products] != nil) && !isQuality(spelled):
		found = subject{about: []string{spelled}}
	}
	found.about, found.unlike = v.finding(slices.Concat(found.about, v.survivors[key])), v.finding(found.unlike)
	found.firm = found.firm && found.about != nil
	return found
}

// tradeOf gives "publishing" for "publishers".
func tradeOf(agents string) string { return strings.TrimSuffix(agents, "ers") + "ing" }

func (v *vocabulary) finding(all []string) (some []string) {
	for _, one := range domain.Distinct(all) {
		if v.finds(one) {
			some = append(some, one)
		}
	}
	return some
}

// isQuality goes by a word's ending. A tag "affordable" does not tell which companies are.
func isQuality(word string) bool {
	return !strings.Contains(word, " ") && names.IsOrdinary(word) &&
		slices.ContainsFunc([]string{"able", "ible", "ful", "ous", "ed", "est", "ive", "ly", "ent", "less"}, func(ending string) bool { return strings.HasSuffix(word, ending) }) &&
		!strings.HasSuffix(word, "ment") && word != "wearable"
}

// manners are ways of doing business, which cut across sectors. So "AI and healthcare" is both, and "retail and healthcare" either.
var manners = keySet(`ai, artificial intelligence, generative ai, ml, machine learning, deep learning, computer vision, nlp, b2b, b2c, saas, open source, api,
	marketplace, enterprise, no code, iot, blockchain`)

// isEveryday reports whether all the words are ordinary English.
func isEveryday(all []string) bool {
	return !slices.ContainsFunc(all, func(word string) bool { return !names.IsOrdinary(word) })
}
