package generate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"interlock/domain"
)

const (
	peoplePerMinister       = 2500
	peoplePerFormerMinister = 10_000
	// A former minister's one term, and the wait from its end until a seat on a board.
	termMonths, coolingOffMonths = 12, 6
)

type minister struct{ key, name, portfolio string }

// writeMinisters appoints ministers to the sectors in turn, so that each has at least one.
func (w *world) writeMinisters() {
	w.ministers = make([]*minister, len(sectors)*(1+w.People/peoplePerMinister/len(sectors)))
	for i := range w.ministers {
		m := &minister{fmt.Sprintf("m%04d", i+1), w.personName(), sectors[i%len(sectors)].portfolio}
		if w.cast.minister != nil && i == slices.Index(sectors, logistics) {
			m = w.cast.minister
		}
		w.ministers[i] = m
		w.writeMinister(m, "")
	}
}

func (w *world) writeMinister(m *minister, person string) {
	w.out.row("ministers", m.key, m.name, m.portfolio, popular(w.dice, parties), "parliament:"+strings.ToUpper(m.key), person)
}

func (w *world) ministerFor(s *sector) *minister {
	return w.ministers[w.rank(len(w.ministers)/len(sectors))*len(sectors)+slices.Index(sectors, s)]
}

func ministryKey(portfolio string) string {
	return "ministry-" + strings.ReplaceAll(domain.Unaccented(portfolio), " ", "-")
}

// writeGovernment gives each portfolio a ministry, and each minister the present post and some earlier ones.
func (w *world) writeGovernment() {
	for _, s := range domain.DistinctBy(sectors, func(s *sector) string { return s.portfolio }) {
		w.out.sparseRow("companies", map[string]string{
			"key": ministryKey(s.portfolio), "name": "Ministry of " + s.portfolio, "industries": "Government",
			"description": "The ministry that oversees " + s.field + ".",
		})
	}
	for _, m := range w.ministers {
		start := monthOf(lastYear, 12) - month(w.between(1, 40))
		w.writePost(m, "Minister for ", m.portfolio, start, 0)
		for range w.between(1, 2) {
			end := start - 1
			start -= month(w.between(10, 48))
			w.writePost(m, "Junior Minister for ", pick(w.dice, sectors).portfolio, start, end)
		}
	}
	for i, p := range w.retired {
		w.writeFormerMinister(fmt.Sprintf("f%04d", i+1), p)
	}
}

// considerForOffice keeps some people whose last job ended long enough ago for a term since. No story quotes
// those who have no job, so a minister of the same name makes no mention ambiguous.
func (w *world) considerForOffice(p *person) {
	left := p.jobs[0].end
	if left != 0 && left+termMonths+coolingOffMonths <= monthOf(lastYear, 12) && len(w.retired) < 2+w.People/peoplePerFormerMinister {
		w.retired = append(w.retired, p)
	}
}

// writeFormerMinister has a person oversee the sector that they left, and then join a board in it.
func (w *world) writeFormerMinister(key string, p *person) {
	last := p.jobs[0]
	m, end := &minister{key, p.name, last.company.sector.portfolio}, last.end+termMonths
	w.writeMinister(m, p.key)
	w.writePost(m, "Minister for ", m.portfolio, last.end+1, end)
	board := w.bySector[last.company.sector].draw(w.dice)
	w.out.row("employments", p.key, board.key(), "Non-executive Director", (end + coolingOffMonths).String(), "", "true", "annual report")
}

func (w *world) writePost(m *minister, rank, portfolio string, start, end month) {
	w.out.row("posts", m.key, rank+portfolio, ministryKey(portfolio), start.String(), end.String(), strconv.FormatBool(end == 0), "official gazette")
}
