package ask

import (
	"interlock/domain"
)

// rank is the noun of a title.
type rank struct {
	// levels are seniorities with spaces between them, and titles have commas between them.
	levels, titles string
	// strict says that the titles are a condition. Otherwise they only spell the levels out.
	strict bool
	takes  takes
	tense  tense
}

// takes says whether a rank goes with an area of work.
type takes int

const (
	noArea takes = iota
	anyArea
	// someArea is for nouns such as "head", which are no title without one.
	someArea
)

const leaders = "CHIEF VICE_PRESIDENT DIRECTOR"

var ranks = func() phraseTable[rank] {
	phrases := map[rank]string{
		{}:                `who works at, who works for, who work at, who work for, contacts, folks, individuals, everyone at, anyone at, someone at, professionals, ` + approaches(" at"),
		{tense: whenever}: `worked at, worked for, has worked at, have worked at, who worked at, who worked for, who has worked at, who have worked at, ever worked at`,
		{tense: over}:     `alumni, alums, used to work at, used to work for, previously worked at, formerly worked at, who left`,
		{takes: someArea}: `people, staff, employees, team, contacts at, roles, jobs`,

		{levels: "FOUNDER", titles: "founder"}:                  `founder, founders, cofounder, cofounders, co-founder, co-founders, co founder, co founders, founding team`,
		{levels: "FOUNDER", titles: "founder", tense: whenever}: `who founded, who started, who co-founded, who cofounded, who created, founded by`,
		{levels: "BOARD", titles: "board, director"}: `board, boards, board member, board members, board of directors, board directors, board director, board seats,
			sits on, sit on, sitting on, serves on, serve on, members of the board`,
		{levels: "BOARD", titles: "board, director", tense: whenever}: `sat on, served on`,
		{levels: "BOARD", titles: "director", takes: anyArea}:         `director, directors`,
		{levels: "CHIEF", titles: "chief"}:                            `c-level, c level, c-suite, c suite, cxo, cxos, c-level executives, c-suite executives, c-level execs, c-suite execs, chiefs`,
		{levels: "CHIEF VICE_PRESIDENT", titles: "chief, president", takes: anyArea}: `executive, executives, exec, execs, leadership, leadership team, management team,
			executive team, senior executives, top executives, senior management, senior leadership`,
		{levels: leaders, titles: "chief, president, head", takes: anyArea}:            `decision makers, decision-makers`,
		{levels: leaders, titles: "chief, president, head, director", takes: someArea}: `head, heads, leader, leaders, boss, who runs, who leads, who heads, in charge`,
		{levels: "VICE_PRESIDENT", titles: "vice president", takes: anyArea}:           `vp, vps, v.p., vice president, vice presidents, vice-president, vice-presidents`,
		{levels: "MANAGER", titles: "manager", takes: anyArea}:                         `manager, managers`,
		{levels: "ADVISER", titles: "adviser, advisor"}:                                `adviser, advisers, advisor, advisors`,

		{levels: "CHIEF", titles: "CEO", strict: true}:                                     `ceo, ceos, chief executive, chief executives, chief exec`,
		{levels: "CHIEF", titles: "president", strict: true}:                               `president, presidents`,
		{titles: "chairman, chairwoman, chairperson, chair", strict: true}:                 `chair, chairs, chairman, chairmen, chairwoman, chairperson, who chairs, board chair, board chairs, chairman of the board, chair of the board`,
		{titles: "developer, programmer, software engineer", strict: true, takes: anyArea}: `developer, developers, devs, programmer, programmers`,
		{titles: "lawyer, attorney, counsel", strict: true}:                                `lawyer, lawyers, attorney, attorneys`,
	}
	for _, chief := range listed("CTO, CFO, COO, CMO, CIO, CISO, CRO, CPO, CHRO, CSO, CCO, CDO") {
		phrases[rank{levels: "CHIEF", titles: chief, strict: true}] = chief + "," + chief + "s"
	}
	for _, plain := range listed("managing director, general manager, general counsel, general partner, managing partner, executive director, account executive, treasurer") {
		phrases[rank{titles: plain, strict: true}] = plain + "," + plain + "s"
	}
	for _, open := range listed("SVP, EVP, engineer, designer, scientist, analyst, recruiter, accountant, architect, researcher, intern, editor") {
		phrases[rank{titles: open, strict: true, takes: anyArea}] = open + "," + open + "s"
	}
	return tableOf(phrases)
}()

var (
	functions = tableOf(map[domain.JobFunction]string{
		domain.FunctionEngineering: "engineering, eng", domain.FunctionProduct: "product, products, product management", domain.FunctionSales: "sales",
		domain.FunctionMarketing: "marketing", domain.FunctionFinance: "finance", domain.FunctionOperations: "operations, ops",
		domain.FunctionPeople: "hr, human resources, people, talent, people ops, people operations", domain.FunctionLegal: "legal",
	})
	// specialties stand in a title as they are.
	specialties = tableOf(map[bool]string{true: `software, data, machine learning, ml, backend, frontend, full stack, web, mobile, devops, qa, security, systems, hardware,
		research, ux, ui, graphic, project, program, account, community, office, it, business development, customer success, customer support, growth, design,
		creative, art, communications, procurement, purchasing, supply chain, partnerships, strategy, senior, lead, principal`})
	chiefs = tableOf(map[bool]string{true: "who runs, who leads, who heads, head of, boss of, in charge of"})
)
