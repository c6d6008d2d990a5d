package generate

import (
	"slices"
	"strconv"

	"interlock/domain"
)

const companiesPerStake = 4

// holding is one stake in a group, between two of its members. Member 0 is a person, and the others are companies.
type holding struct{ owner, owned, least, most int }

// The shapes of groups. The greatest shares in any one company add up to at most 100.
var (
	chain   = []holding{{0, 1, 30, 100}, {1, 2, 51, 100}, {2, 3, 20, 100}}
	diamond = []holding{{0, 1, 51, 100}, {1, 2, 60, 100}, {1, 3, 25, 100}, {2, 4, 20, 60}, {3, 4, 10, 40}}
	cycle   = []holding{{0, 1, 40, 80}, {1, 2, 30, 90}, {2, 1, 5, 20}}
	groups  = [][]holding{chain, diamond, cycle, chain[:1], chain[:2], chain, diamond, chain[:2]}
)

// stake is an ownership. A share of 0 is unknown.
type stake struct {
	owner      domain.ID
	company    *company
	share      int
	start, end month
}

func (c *company) id() domain.ID { return domain.ID{Kind: domain.KindCompany, Key: c.key()} }

func personID(key string) domain.ID { return domain.ID{Kind: domain.KindPerson, Key: key} }

// writeOwnerships puts some companies in groups, each in only one.
func (w *world) writeOwnerships() {
	for _, s := range w.cast.stakes {
		w.writeStake(s)
	}
	free := slices.DeleteFunc(slices.Clone(w.companies), func(c *company) bool { return slices.Contains(w.cast.companies, c) })
	w.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	for turn, written := 0, 0; written < len(w.companies)/companiesPerStake; turn++ {
		group := groups[turn%len(groups)]
		size := slices.MaxFunc(group, func(a, b holding) int { return a.owned - b.owned }).owned
		written += w.writeGroup(group, free[:size])
		free = free[size:]
	}
}

// writeGroup returns the number of stakes, among which are some that earlier owners have sold.
func (w *world) writeGroup(group []holding, members []*company) (written int) {
	head := personID(personKey(w.IntN(w.People - len(w.cast.people))))
	for _, h := range group {
		s := stake{owner: head, company: members[h.owned-1], share: w.between(h.least, h.most)}
		since := s.company.founded
		if h.owner > 0 {
			s.owner, since = members[h.owner-1].id(), max(since, members[h.owner-1].founded)
		}
		s.start = monthOf(w.between(max(since, lastYear-20), lastYear), w.between(1, 12))
		if w.chance(0.08) {
			s.share = 0
		}
		w.writeStake(s)
		written++
		seller := w.employers.draw(w.dice)
		if bought := monthOf(max(seller.founded, s.company.founded), 1); w.chance(0.2) && bought < s.start && seller != s.company {
			w.writeStake(stake{seller.id(), s.company, s.share, max(bought, s.start-month(w.between(12, 96))), s.start - 1})
			written++
		}
	}
	return written
}

func (w *world) writeStake(s stake) {
	share := ""
	if s.share > 0 {
		share = strconv.Itoa(s.share)
	}
	w.out.row("ownerships", s.owner.String(), s.company.key(), share, s.start.String(), s.end.String(), strconv.FormatBool(s.end == 0), "company register")
}
