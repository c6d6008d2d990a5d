package roles

import (
	"strings"

	"interlock/domain"
)

const (
	generalManagement set = 1 << iota
	engineering
	product
	sales
	marketing
	finance
	operations
	people
	legal
)

var functions = [...]domain.JobFunction{
	domain.FunctionGeneralManagement, domain.FunctionEngineering, domain.FunctionProduct, domain.FunctionSales,
	domain.FunctionMarketing, domain.FunctionFinance, domain.FunctionOperations, domain.FunctionPeople, domain.FunctionLegal,
}

// signs are the words, and pairs of words, that show a function. A pair decides for both its words.
var signs = map[set]string{
	generalManagement: "chief executive, general manager, general management, managing director, managing partner, country manager, president, owner",
	engineering: `engineer, engineering, developer, programmer, software, architect, architecture, technology, technologist, devops, sysadmin, coder,
		hacker, webmaster, infrastructure, chief information, chief technical, technical director, technical lead, technical leader, technical manager,
		technical staff, technical founder, technical co, tech lead, tech leader, web development, application development, research development,
		quality assurance, information security, information systems, data scientist, data science, systems administrator, system administrator,
		database administrator, network administrator`,
	product: "product, product owner, user experience, user interface, interaction designer",
	sales: `sales, salesman, salesperson, revenue, partnerships, alliances, business development, business dev, business developer, account executive,
		account manager, account director, account management, chief commercial, commercial director, customer success, software sales, technology sales, product sales`,
	marketing: `marketing, marketer, brand, branding, growth, communications, seo, copywriter, publicist, public relations, media relations,
		product marketing, growth hacker, developer marketing, demand generation, community manager`,
	finance:    "finance, financial, accounting, accountant, controller, comptroller, treasurer, treasury, tax, auditor, bookkeeper, payroll, investor relations, account payable, account receivable",
	operations: "operations, logistics, procurement, purchasing, facilities, manufacturing, chief operating, supply chain, office manager",
	people:     "people, talent, recruiter, recruiting, recruitment, personnel, staffing, human resources, human capital, people operations, engineering recruiter",
	legal:      "legal, counsel, attorney, lawyer, solicitor, paralegal, compliance, company secretary, corporate secretary",
	0: `vice president, financial services, financial adviser, developer relations, developer advocate, landscape architect, consumer product,
		traffic controller, talent agent`,
}

type sign struct {
	// next is the pair's second word, or blank.
	next     string
	function set
}

// signsFrom lists the signs by their first word, pairs first.
var signsFrom = func() map[string][]sign {
	from := map[string][]sign{}
	for function, list := range signs {
		for text := range strings.SplitSeq(list, ",") {
			if words := wordsOf(text); len(words) == 1 {
				from[words[0]] = append(from[words[0]], sign{"", function})
			} else {
				from[words[0]] = append([]sign{{words[1], function}}, from[words[0]]...)
			}
		}
	}
	return from
}()

func (p part) functions() (found set) {
	// What follows "at" is the employer.
	for i := 0; i < len(p) && p[i].word != "at"; i++ {
		for _, sign := range signsFrom[p[i].word] {
			if sign.next == "" || sign.next == p.at(i+1) {
				found |= sign.function
				if sign.next != "" {
					i++
				}
				break
			}
		}
	}
	return found
}
