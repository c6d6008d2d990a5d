package ask

import (
	"math"
	"slices"
	"time"

	"interlock/domain"
)

// aroundShare is how far "around" reaches to either side.
const aroundShare = 0.2

// bounds include both ends, which are infinite where open. Times are in days since 1970.
type bounds struct{ min, max float64 }

var unbounded = bounds{math.Inf(-1), math.Inf(1)}

func (b bounds) and(other bounds) bounds { return bounds{max(b.min, other.min), min(b.max, other.max)} }

// compared turns what a number covers into what it asks for. step is the gap between neighbouring values.
func (b bounds) compared(how comparison, step float64) bounds {
	switch how {
	case atLeast, orMore:
		return bounds{b.min, unbounded.max}
	case above, younger:
		if math.IsInf(b.max, 1) {
			return b
		}
		return bounds{b.max + step, unbounded.max}
	case atMost, orLess:
		return bounds{unbounded.min, b.max}
	case below, older:
		return bounds{unbounded.min, b.min - step}
	default:
		return b
	}
}

// forAge turns a comparison of ages into one of dates.
var forAge = map[comparison]comparison{
	atLeast: atMost, orMore: orLess, above: below, older: older, atMost: atLeast, orLess: orMore, below: above, younger: younger,
}

// quantity is a number, a period or a range of either, with the words that belong to it.
type quantity struct {
	// first and last are its places in the sentence.
	first, last int
	from, to    *phrase
	comparison  comparison
	field       field
}

// readQuantities turns numbers and periods into conditions, or into unknown phrases if it is unclear what they measure.
func (s sentence) readQuantities() {
	var all []*quantity
	for i := 0; i < len(s); i++ {
		if s[i].is(number, period) {
			q := s.quantityAt(i)
			for _, word := range s[q.first : q.last+1] {
				word.role = unknown
			}
			all, i = append(all, q), q.last
		}
	}
	for i := 1; i < len(all); i++ {
		s.shareMeasure(all[i-1], all[i])
	}
	for _, q := range all {
		if q.field == noField {
			q.field = s.impliedField(q)
		}
		if asked, ok := q.bounds(); ok {
			found := newCondition(q.field, q.field.within(asked))
			found.bounds, found.span = asked, q.from.span
			defer s.fuse(q.first, q.last, found) // The later quantities still look at these words.
		}
	}
}

func (s sentence) quantityAt(i int) *quantity {
	q := &quantity{first: i, last: i, from: s[i], to: s[i]}
	s.readLeadingWords(q)
	link := s.at(i + 1)
	if s.at(i+2).is(number, period) && (link.says("-", "to", "through", "until") || link.is(and) && q.comparison == between) {
		q.last, q.to = i+2, s[i+2]
		q.comparison = between
	}
	s.readTrailingWords(q)
	return q
}

// readLeadingWords takes a comparator and a measure, in either order.
func (s sentence) readLeadingWords(q *quantity) {
	switch before := s.at(q.first - 1); {
	case before.says("about") && q.from.is(number) && !q.isTime():
		q.comparison = around
	case before.says("from") && s.at(q.first-2).is(measure):
		q.comparison = atLeast
	case before.says("by") && q.isTime():
		q.comparison = atMost
	}
	compared := false
	for i := s.skip(q.first-1, -1, filler); ; i = s.skip(i-1, -1, filler) {
		switch word := s.at(i); {
		case word.is(comparator) && !compared:
			q.comparison, compared = word.comparison, true
		case word.is(measure) && q.field == noField && q.canMeasure(word.field):
			q.field = word.field
		case word.is(measure) && word.field == q.field:
		default:
			return
		}
		q.first = i
	}
}

// readTrailingWords takes a measure and a comparator, in either order, unless they lead the next number.
func (s sentence) readTrailingWords(q *quantity) {
	for i := s.skip(q.last+1, 1, filler); ; i = s.skip(i+1, 1, filler) {
		word := s.at(i)
		leadsNext := s.at(s.skip(i+1, 1, filler, comparator, measure)).is(number, period)
		switch {
		case word.is(comparator) && (word.comparison >= orMore || q.comparison == exactly && !leadsNext && word.says("minimum", "min", "maximum", "max")):
			q.comparison = word.comparison
		case word.is(and) && word.says("plus") && !leadsNext && i == q.last+1:
			q.comparison = orMore
		case word.is(measure) && word.field == q.field && !leadsNext:
		case word.is(measure) && q.field == noField && q.from.is(number) && word.field != founded && q.canMeasure(word.field):
			q.field = word.field
		default:
			return
		}
		q.last = i
	}
}

func (q *quantity) isTime() bool {
	return (!q.from.span.since.IsZero() || q.from.amount.years > 0) && (!q.to.span.since.IsZero() || q.to.amount.years > 0)
}

func (q *quantity) unit() unit { return max(q.from.amount.unit, q.to.amount.unit) }

func (q *quantity) canMeasure(f field) bool {
	isNumber := q.from.span.since.IsZero() && q.to.span.since.IsZero()
	switch f {
	case headcount:
		return isNumber && q.unit() == noUnit && q.from.amount.years <= 1
	case revenue:
		return isNumber && q.from.amount.years <= 1
	case founded, published, held:
		return q.isTime()
	default:
		return false
	}
}

// shareMeasure reads "over 100 but under 500 employees" and "founded after 2010 and before 2015".
func (s sentence) shareMeasure(left, right *quantity) {
	joined := !slices.ContainsFunc(s[left.last+1:right.first], func(p *phrase) bool { return !p.is(filler, and, or, comma) && !p.says("but") })
	switch {
	case !joined:
	case left.field == noField && left.canMeasure(right.field) && (left.comparison != exactly || !left.isTime()) && left.isTime() == right.isTime():
		left.field = right.field
	case right.field == noField && right.canMeasure(left.field) && !s.at(right.last+1).is(unknown, value):
		right.field = left.field
	}
}

// impliedField finds the field of a quantity that names no measure.
func (s sentence) impliedField(q *quantity) field {
	aboutStories := func(p *phrase) bool {
		return p.is(cue) && p.field.isAboutStories() || p.is(value) && p.readings[topics] != nil
	}
	ofSomethingElse := func(p *phrase) bool { return p.is(unknown, unsayable, turn) || p.isCue(topics) || aboutStories(p) }
	switch {
	case q.from.span.kind == age && wordAt(q.from.tokens, len(q.from.tokens)-1) == "old":
		return founded
	case q.isTime() && slices.ContainsFunc(s, aboutStories):
		return published
	case q.isTime() && q.from == q.to && q.comparison == exactly && q.from.amount.years <= 1 && s.has(title):
		return held
	case q.isTime() && q.from.amount.years > 0 && s.says("startup", "startups") && !s.has(title, cue, turn, relation, unsayable):
		return founded
	case q.comparison == older || q.comparison == younger:
		return founded
	case q.unit() == dollars && !ofSomethingElse(s.at(s.skip(q.first-1, -1, filler))) && !ofSomethingElse(s.at(s.skip(q.last+1, 1, filler))):
		return revenue
	default:
		return noField
	}
}

func (q *quantity) bounds() (bounds, bool) {
	if !q.canMeasure(q.field) || q.unit() == foreignUnit || q.comparison == between && q.from == q.to {
		return bounds{}, false
	}
	switch q.field {
	case headcount:
		asked := q.amounts().compared(q.comparison, 1)
		return bounds{math.Ceil(asked.min), math.Floor(asked.max)}, true
	case revenue:
		if q.comparison == exactly {
			q.comparison = atLeast // No revenue is a round sum.
		}
		return q.amounts().compared(q.comparison, 0), true
	case founded:
		return q.times(func(t time.Time) float64 { return float64(t.Year()) }), q.from.span.kind != vague && q.comparison != around
	default:
		return q.times(func(t time.Time) float64 { return float64(domain.DayOf(t)) }), q.comparison != around
	}
}

func (q *quantity) amounts() bounds {
	from, to := q.from.amount, q.to.amount
	if from.scale == 1 && from.digits <= to.digits && (q.field == revenue || from.digits < 10 && to.digits < 10*from.digits) {
		from.scale = to.scale // "5 to 10 million"
	}
	if q.comparison == around && q.from == q.to {
		return bounds{math.Round(from.value() * (1 - aroundShare)), math.Round(to.value() * (1 + aroundShare))}
	}
	return bounds{min(from.value(), to.value()), max(from.value(), to.value())}
}

// times gives the bounds in whole years or days, as count numbers them.
func (q *quantity) times(count func(time.Time) float64) bounds {
	from, to := q.from.timeSpan(), q.to.timeSpan()
	if from.kind == age {
		return bounds{count(to.since), count(from.since)}.compared(forAge[q.comparison], 1)
	}
	covered := bounds{count(from.since), unbounded.max}
	if !to.until.IsZero() {
		covered.max = count(to.until.AddDate(0, 0, -1))
	}
	return covered.compared(q.comparison, 1)
}

func (p *phrase) timeSpan() span {
	if p.amount.years == 0 {
		return p.span
	}
	first := int(p.amount.digits)
	return yearsSpan(first, first+p.amount.years-1)
}
