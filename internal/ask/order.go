package ask

import (
	"math"

	"interlock/domain"
)

var orderFields = map[field]domain.CompanyOrderField{
	headcount: domain.OrderByHeadcount, revenue: domain.OrderByRevenue, founded: domain.OrderByFounded, companyName: domain.OrderByName,
}

// readRanking reads "top 10 by revenue", "the five oldest" and "sorted by headcount". It returns the phrases that said so, which have become fillers.
func (s sentence) readRanking() (found ranking, said sentence) {
	var by field
	var way comparison
	for i, p := range s {
		before := s.before(i, filler)
		switch {
		case p.is(ranker):
			if p.field != noField {
				by = p.field
			}
			if p.comparison != exactly {
				way = p.comparison
			}
		case p.is(measure) && (s.follows(i, "by") || before.is(ranker) && before.comparison != exactly && before.field == noField && s.at(i-1) == before || before.lastWord() == "of" && before.is(ranker)) &&
			!s.after(i, filler, comparator).is(number, period):
			by = p.field
		case p.isCount() && found.top == 0 && (s.at(i+1).is(ranker) || before.says("top", "first", "bottom") || s.at(i-1).is(ranker) && s.at(i+1).is(head, value, condition)):
			found.top, found.quote = int(p.amount.value()), textOf(p.tokens)
		case p.says("by") && len(said) > 0 && !s.after(i, filler).is(measure, name) && !s.at(i-1).is(relation): // "largest by market cap"
			said.setAside()
			return ranking{}, nil
		default:
			continue
		}
		said = append(said, p)
	}
	if by == noField && (way != exactly || len(said) > 0 && s.says("employers")) {
		by = revenue
		if found.bySize = true; way == below || s.says("startup", "startups", "employer", "employers") {
			by, found.bySize = headcount, false
		}
	}
	if by == noField {
		said.setAside()
		return ranking{}, nil
	}
	found.order = domain.CompanyOrder{Field: orderFields[by], Descending: way == above || way == exactly && by != founded}
	for _, p := range said {
		p.become(filler)
	}
	return found, said
}

// follows reports whether a word is among the fillers just before i.
func (s sentence) follows(i int, word string) bool {
	return s[s.skip(i-1, -1, filler)+1 : i].says(word)
}

func (p *phrase) isCount() bool {
	count := p.amount.value()
	return p.is(number) && p.amount.unit == noUnit && p.amount.years == 0 && count >= 1 && count < math.MaxInt32 && count == math.Trunc(count)
}

// setAside reports the words of an order that cannot be given, without doubting their neighbours.
func (s sentence) setAside() {
	for _, p := range s {
		p.become(unsayable)
	}
}
