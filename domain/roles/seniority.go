package roles

import (
	"slices"
	"strings"

	"interlock/domain"
)

const (
	board set = 1 << iota
	founder
	chief
	vicePresident
	director
	manager
	adviser
	staff
	// unranked is a role that says nothing of seniority, such as investor. It tells a role from a subject.
	unranked
	// bareDirector is "Director" with nothing to say of what.
	bareDirector
)

// settled gives a whole title's seniorities, from those of its parts.
func settled(ranks set) set {
	if ranks&bareDirector != 0 {
		// "Director, Corporate Counsel" is a grade, and "CEO and Director" a seat.
		isGrade := ranks&(director|manager|staff) != 0 && ranks&(board|founder|chief) == 0
		ranks |= when(isGrade, director, board)
	}
	if ranks &^= unranked | bareDirector; ranks != staff {
		ranks &^= staff
	}
	return ranks
}

var seniorities = [...]domain.Seniority{
	domain.SeniorityBoard, domain.SeniorityFounder, domain.SeniorityChief, domain.SeniorityVicePresident,
	domain.SeniorityDirector, domain.SeniorityManager, domain.SeniorityAdviser, domain.SeniorityStaff,
}

// seniorities reads one part, given the next and whether only subjects came before, as in "Sales, Director".
func (p part) seniorities(next part, afterSubject bool) (ranks set) {
	if p.has("advisory") && p.onlyHas(advisoryWords) || p.has("board") && (p.has("advisory") || p.has("adviser") && p.at(len(p)-1) == "adviser") {
		return adviser
	}
	if p.has("observer") {
		return unranked
	}
	subject := len(next) > 0 && next[0].gap == stop && !next.namesRole()
	for i := range p {
		// What follows "of" is a subject, but for "Member of the Board".
		if isPreposition(p[i].word) && i > 0 && (p[i].word != "in" || p.at(i+1) != "chief") {
			if p[:i].onlyHas(boardWords) && p.namesBoard(i+1) {
				return ranks&^(director|unranked) | board
			}
			if p.has("staff") && !p.has("chief") && ranks == unranked {
				return staff
			}
			break
		}
		switch p[i].word {
		case "director":
			ranks |= p.directorRank(i, afterSubject || subject && !next.onlyHas(boardWords))
		case "chair":
			switch {
			case len(next) > 0 && next[0].gap == stop && next.has("advisory"):
				ranks |= adviser
			case p.has("department") || subject && next.has("department"):
				ranks |= unranked
			default:
				ranks |= board
			}
		default:
			ranks |= p.rankAt(i)
		}
	}
	return ranks
}

// namesRole tells "Director, CEO" from "Director, Sales".
func (p part) namesRole() bool {
	p, _ = p.own()
	last := slices.IndexFunc(p, func(t token) bool { return isPreposition(t.word) })
	if last < 0 {
		last = len(p)
	}
	if p.isPast() || p.has("director") || p.has("chair") {
		return true
	}
	for i := range last {
		// A word such as "partner" is a role only where it ends the name: "Partner Solutions" is a subject.
		if rank := p.rankAt(i); rank&^(staff|unranked) != 0 || rank != 0 && i == last-1 {
			return true
		}
	}
	return false
}

// namesBoard reports whether the words from i on are a company's board, or one of its committees.
func (p part) namesBoard(i int) bool {
	rest := p[i:]
	return rest.has("board") || rest.has("audit") && rest.has("committee")
}

func (p part) directorRank(i int, hasSubject bool) set {
	switch before := p.at(i - 1); {
	case before == "managing" && !hasSubject && (i == len(p)-1 || p.at(i+1) == "at") && p[:i-1].onlyHas(boardWords):
		return chief
	case p.has("independent") || p.has("non") && before == "executive" || before == "board":
		return board
	case hasSubject || before == "executive" || i < len(p)-1 && !slices.Contains([]string{"at", "founder", "since"}, p.at(i+1)) && !p[i+1:].onlyHas(boardWords):
		return director
	case len(p) == 1:
		return bareDirector
	case p[:i].onlyHas(boardWords) || before == "founder" || before == "officer":
		return board
	}
	return director
}

// rankAt reads any word but "director" and "chair", which depend on the parts around.
func (p part) rankAt(i int) set {
	before, word, after := p.at(i-1), p[i].word, p.at(i+1)
	last := after == "" || isPreposition(after)
	switch word {
	case "board":
		if p[:i].onlyHas(boardWords) && (last || boardWords[after]) || after == "member" {
			return board
		}
	case "trustee":
		return board
	case "founder":
		return when(after != "in", founder, unranked)
	case "founding":
		return when(after == "partner" || after == "chief" || after == "president" || after == "chair" || after == "director" || after == "managing", founder, 0)
	case "chief":
		switch {
		case after == "of" && p.at(i+2) == "staff":
			return unranked
		case after == "of", before == "in":
			return director
		}
		return chief
	case "president":
		return when(before == "vice", vicePresident, chief)
	case "counsel":
		return when(before == "general" && !deputies[p.at(i-2)], chief, staff)
	case "head":
		return when(trades[after], 0, director)
	case "manager", "supervisor":
		return manager
	case "lead", "leader":
		return when(last && len(p) > 1 || before == "team" || before == "tech", manager, 0)
	case "adviser":
		return when(servesCustomers[before], staff, adviser)
	case "consultant":
		return when(p[:i].onlyHas(advisoryWords), adviser, staff)
	case "dev":
		return when(before == "business" || before == "corporate", 0, staff)
	case "mentor":
		return adviser
	case "partner":
		return when(before == "managing", chief, when(before == "business" || before == "talent", staff, unranked))
	case "owner":
		return when(before == "product", staff, unranked)
	case "executive":
		return when(last && (before == "account" || before == "sales" || before == "marketing"), staff, when(last, unranked, 0))
	case "associate", "assistant", "staff":
		return when(last, staff, 0)
	case "investor", "angel", "principal", "member", "treasurer", "secretary", "controller", "entrepreneur", "fellow", "shareholder":
		return unranked
	}
	return when(isTrade(word), staff, 0)
}

func when(condition bool, then, otherwise set) set {
	if condition {
		return then
	}
	return otherwise
}

func isTrade(word string) bool {
	return trades[word] || len(word) > 6 && (strings.HasSuffix(word, "ist") || strings.HasSuffix(word, "ician") || strings.HasSuffix(word, "grapher"))
}

var (
	// boardWords may stand beside "director" or "board" without making it another job.
	boardWords = wordSet(`board director member seat chair vice co deputy trustee independent non executive lead presiding outside external
		supervisory management managing company founding interim acting alternate nominee investor group audit compensation nominating governance committee
		class i ii iii`)
	advisoryWords = wordSet(`advisory council committee panel member chair independent external freelance senior principal
		strategic strategy management business executive scientific technical`)
	deputies        = wordSet("assistant associate deputy")
	servesCustomers = wordSet("financial wealth sales service customer client mortgage insurance travel academic student")
	trades          = wordSet(`accountant administrator admin advocate agent ambassador analyst animator apprentice architect artist attorney auditor
		author banker blogger bookkeeper broker buyer cashier chef clerk coder columnist contractor contributor coordinator copywriter correspondent
		designer developer driver editor employee engineer evangelist expert freelance freelancer hacker illustrator inspector instructor intern
		lawyer lecturer marketer mechanic moderator mts negotiator nurse officer operator paralegal planner producer professor programmer recruiter reporter
		representative researcher salesman salesperson sysadmin teacher tester trader trainee trainer translator underwriter volunteer webmaster worker writer`)
)
