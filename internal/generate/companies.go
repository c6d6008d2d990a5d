package generate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"interlock/domain"
	"interlock/internal/layout"
)

const (
	peoplePerCompany = 5
	// sizeDecay gives the largest of 200,000 employers about 1.6% of all jobs.
	sizeDecay = 0.85
)

type company struct {
	// brand is the name's first word, by which stories go on to call the company.
	brand, noun string
	sector      *sector
	place       *place
	city        string
	founded     int
	products    []string
	// headcount and revenue are 0 until the staff is known, except in the cast.
	headcount int
	revenue   float64

	weight float64
	// standing is the company's place by size within its sector.
	standing int
	staff    int
	// leaders are the most senior of the current staff, whom stories quote.
	leaders         []leader
	rival, investor *company
	raised          float64
}

func (c *company) key() string { return strings.ToLower(c.brand) }

func (c *company) name() string { return c.brand + " " + c.noun }

// foundCompanies makes the companies, largest first.
func (w *world) foundCompanies() {
	used := brands{}
	w.companies = make([]*company, max(2, w.People/peoplePerCompany))
	for i := range w.companies {
		c := &company{brand: used.coin(w.dice), sector: sectors[i%len(sectors)], place: &places[w.rank(len(places))]}
		if i >= len(sectors) && w.chance(0.5) {
			c.sector = popular(w.dice, sectors)
		}
		c.noun, c.city = pick(w.dice, c.sector.nouns), popular(w.dice, c.place.cities)
		c.founded = lastYear - 3 - w.rank(60) - w.IntN(12)
		if i < len(w.companies)/20 {
			c.founded = w.between(1920, 2004)
		}
		c.products = several(w.dice, c.sector.products, w.between(2, 4))
		w.companies[i] = c
	}
	// At this rank a company has a few dozen jobs, whatever the graph's size.
	copy(w.companies[len(w.companies)/40:], w.cast.companies)

	w.bySector = map[*sector]*pool{}
	for _, s := range sectors {
		w.bySector[s] = &pool{}
	}
	for i, c := range w.companies {
		c.weight, c.standing = math.Pow(float64(i+2), -sizeDecay), len(w.bySector[c.sector].members)
		w.employers.add(c)
		w.bySector[c.sector].add(c)
	}
}

func (w *world) writeCompanies() {
	tools, used := make([]string, 10+len(w.companies)/40), brands{}
	for i := range tools {
		tools[i] = used.coin(w.dice) + pick(w.dice, toolKinds)
	}
	for i, c := range w.companies {
		w.writeCompany(c, tools, w.companyIdentifiers(i))
		w.writeCompetitors(c)
		w.writeFunding(c)
	}
}

func (w *world) writeCompany(c *company, tools []string, identifiers string) {
	s, name := c.sector, c.name()
	if w.chance(0.3) && !slices.Contains(w.cast.companies, c) {
		name += " " + c.place.legalForm
	}
	products := slices.Concat(c.products, []string{popular(w.dice, productKinds) + " " + c.products[0]})
	former := slices.DeleteFunc(several(w.dice, s.products, w.IntN(2)), func(p string) bool { return slices.Contains(products, p) })
	localTag := strings.ReplaceAll(domain.Unaccented(c.city), " ", "") + s.hashtags[0]
	headcount, revenue := w.size(c)
	w.out.row("companies", c.key(), name, c.brand, c.key()+".example", c.place.country, c.city, w.describe(c),
		headcount, revenue, strconv.Itoa(c.founded),
		layout.JoinList(domain.Distinct(append(s.industries[:1:1], several(w.dice, s.industries, 2)...))),
		layout.JoinList(domain.Map(products, capitalize)),
		layout.JoinList(domain.Map(former, capitalize)),
		layout.JoinList(append(several(w.dice, s.hashtags, w.between(1, 3)), localTag)),
		layout.JoinList(append(several(w.dice, s.technologies, w.between(2, 4)), several(w.dice, tools, w.IntN(3))...)),
		identifiers)
}

// size gives the cells for headcount and revenue. The graph knows only a part of any company's staff.
func (w *world) size(c *company) (headcount, revenue string) {
	staff := max(c.headcount, (c.staff+1)*w.between(2, 24)+w.IntN(5))
	earned := cmp.Or(c.revenue, math.Round(float64(staff)*160*math.Exp(0.6*w.NormFloat64()))*1000)
	if c.headcount > 0 || w.chance(0.96) {
		headcount = strconv.Itoa(staff)
	}
	if c.headcount > 0 || w.chance(0.9) {
		revenue = strconv.FormatFloat(earned, 'f', 0, 64)
	}
	return headcount, revenue
}

var descriptions = []string{
	"%[1]s supplies %[2]s to %[3]s from its base in %[4]s.",
	"Based in %[4]s, %[1]s offers %[2]s, mainly to %[3]s.",
	"%[1]s specialises in %[2]s. It serves %[3]s in %[4]s and beyond.",
}

func (w *world) describe(c *company) string {
	offer := strings.Join(c.products[:min(2, len(c.products))], " and ")
	return fmt.Sprintf(pick(w.dice, descriptions), c.brand, offer, pick(w.dice, c.sector.customers), c.city)
}

// writeCompetitors names companies of about the same size in the sector, and now and then an outsider.
func (w *world) writeCompetitors(c *company) {
	peers := w.bySector[c.sector].members
	rivals := []*company{c.rival}
	for range w.between(1, 3) {
		step := w.between(1, max(1, min(8, len(peers)-1)))
		if c.standing >= step {
			step = -step
		}
		rivals = append(rivals, peers[(c.standing+step)%len(peers)])
	}
	if w.chance(0.15) {
		rivals = append(rivals, w.employers.draw(w.dice))
	}
	for _, rival := range domain.Distinct(rivals) {
		if rival != nil && rival != c {
			c.rival = cmp.Or(c.rival, rival)
			w.out.row("competitors", c.key(), rival.key())
		}
	}
}

// writeFunding gives some companies a few rounds, each larger than the one before.
func (w *world) writeFunding(c *company) {
	investors, lead := w.bySector[funds], c.investor
	if lead == nil && (c.sector == funds || len(investors.members) == 0 || w.chance(0.65)) {
		return
	}
	amount := float64(w.between(2, 16)) * 500_000
	for year := max(c.founded, lastYear-w.IntN(8)); year <= lastYear; year += w.between(2, 4) {
		investor := cmp.Or(lead, investors.draw(w.dice))
		if year < investor.founded {
			continue
		}
		c.investor, c.raised = investor, amount
		w.out.row("investments", investor.key(), c.key(), strconv.FormatFloat(amount, 'f', 0, 64), monthOf(year, w.between(1, 12)).String())
		amount *= float64(w.between(2, 4))
	}
}
