package generate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"interlock/domain"
	"interlock/internal/layout"
)

// lastYear ends all dated facts but the stories, so that they do not depend on the day of writing.
const lastYear = 2024

// month counts months since the year 0. The zero month is none.
type month int

func monthOf(year, number int) month { return month(12*year + number - 1) }

func (m month) year() int { return int(m) / 12 }

func (m month) String() string {
	if m == 0 {
		return ""
	}
	return fmt.Sprintf("%d-%02d", m.year(), m%12+1)
}

type person struct {
	key, name, email, identifiers string
	profession                    *profession
	skills, maids                 []string
	// jobs go from the latest back.
	jobs []job
}

type job struct {
	company *company
	// level is the rung on the profession's ladder of titles.
	level      int
	start, end month
}

type leader struct {
	name, title string
	level       int
}

const leadersPerCompany = 3

var (
	areaCodes = commas("202, 212, 303, 312, 404, 415, 512, 617")
	sources   = commas("company website, annual report, press release, conference programme")
	// careerLengths average 2.5 jobs.
	careerLengths = []int{1, 1, 1, 2, 2, 3, 3, 3, 4, 5}
)

func (w *world) writePeople() {
	for _, p := range w.cast.people {
		w.writePerson(p)
	}
	previous := &person{name: w.personName()}
	for number := range w.People - len(w.cast.people) {
		p := &person{key: personKey(number), name: w.personName(), identifiers: personIdentifiers(number)}
		if w.chance(0.005) {
			p.name = previous.name // even a small graph has namesakes
		}
		p.email = strings.ReplaceAll(domain.Unaccented(p.name), " ", ".") + strconv.Itoa(number+1) + "@example.com"
		w.planCareer(p)
		p.skills = several(w.dice, p.profession.skills, w.between(2, 5))
		for range w.IntN(5) {
			p.maids = append(p.maids, w.maid())
		}
		if len(p.maids) > 0 && len(previous.maids) > 0 && w.chance(0.05) {
			p.maids[0] = previous.maids[0] // a household's tablet
		}
		w.writePerson(p)
		w.considerForOffice(p)
		previous = p
	}
}

func personKey(number int) string { return fmt.Sprintf("p%07d", number+1) }

func (d dice) maid() string {
	high, low := d.Uint64(), d.Uint64()
	return fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", high>>32, high>>16&0xffff, high&0xfff, low>>52, low&(1<<48-1))
}

// planCareer works back from the present, down the ladder and mostly within one sector.
func (w *world) planCareer(p *person) {
	at := w.employers.draw(w.dice)
	p.profession = at.sector.craft
	if w.chance(0.65) {
		p.profession = pick(w.dice, everywhere)
	}
	length := pick(w.dice, careerLengths)
	level := min(w.IntN(length+1), len(p.profession.titles)-1)
	until := monthOf(lastYear, 12)
	if w.chance(0.08) { // out of work, or retired
		until -= month(w.between(1, 30))
	}
	for range length {
		stint := job{company: at, level: level, start: max(until-month(w.between(8, 70)), monthOf(at.founded, 1))}
		if until < monthOf(lastYear, 12) {
			stint.end = until
		}
		p.jobs = append(p.jobs, stint)
		until, level = stint.start-month(1+w.rank(6)), max(0, level-w.between(0, 1))
		if level < stint.level && at.founded < until.year() && w.chance(0.25) {
			continue // a promotion
		}
		if at = w.earlierEmployer(at, until); at == nil {
			return
		}
	}
}

// earlierEmployer finds another company that already existed, or gives up.
func (w *world) earlierEmployer(next *company, until month) *company {
	for range 20 {
		from := w.bySector[next.sector]
		if w.chance(0.3) {
			from = &w.employers
		}
		if c := from.draw(w.dice); c != next && c.founded < until.year() {
			return c
		}
	}
	return nil
}

func (w *world) writePerson(p *person) {
	phone := fmt.Sprintf("+1 %s 555 01%02d", pick(w.dice, areaCodes), w.IntN(100))
	w.out.row("people", p.key, p.name, p.email, phone, layout.JoinList(p.skills), p.identifiers)
	for _, maid := range p.maids {
		w.out.row("maids", p.key, maid)
	}
	for _, j := range p.jobs {
		title, current := p.profession.titles[j.level], j.end == 0
		if current {
			j.company.employ(leader{p.name, title, j.level})
		}
		w.out.row("employments", p.key, j.company.key(), title, j.start.String(), j.end.String(), strconv.FormatBool(current), popular(w.dice, sources))
	}
}

func (c *company) employ(newcomer leader) {
	c.staff++
	c.leaders = append(c.leaders, newcomer)
	slices.SortStableFunc(c.leaders, func(a, b leader) int { return b.level - a.level })
	c.leaders = c.leaders[:min(len(c.leaders), leadersPerCompany)]
}
