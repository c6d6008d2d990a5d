package ask

import (
	"slices"
	"strings"

	"interlock/domain"
)

// job is what a phrase says of the jobs sought.
type job struct {
	domain.JobFilter
	// spelled are titles that say nearly the same, for a list that seniorities and functions alone cannot express.
	spelled []string
	tense   tense
}

type tense int

const (
	// ongoing jobs are those not known to be over.
	ongoing tense = iota
	over
	whenever
)

func (j job) filter() domain.JobFilter {
	switch {
	case j.AsOf != nil:
	case j.tense == ongoing:
		j.Status = []domain.JobStatus{domain.StatusCurrent, domain.StatusUnknown}
	case j.tense == over:
		j.Status = []domain.JobStatus{domain.StatusFormer}
	}
	return j.JobFilter
}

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
		{}:                `who works at, who works for, who work at, who work for, contacts, folks, individuals, everyone at, anyone at, someone at, professionals`,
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
		{titles: "chairman, chairwoman, chairperson, chair", strict: true}:                 `chair, chairs, chairman, chairmen, chairwoman, chairperson, who chairs, board chair, board chairs, chairman of the board`,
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

// area is a field of work: some functions, or words of a title.
type area struct {
	functions []domain.JobFunction
	words     string
}

// readArea reads "sales", "sales and marketing" or "customer success".
func readArea(tokens []token) (found area, length int) {
	_, length = specialties.longest(tokens)
	function, at := functions.longest(tokens)
	if length > at {
		return area{words: strings.Join(wordsOf(tokens[:length]), " ")}, length
	}
	for length = at; length > 0; at += 1 + length {
		found.functions = append(found.functions, function)
		if next := roleAt(tokens[at:]); next != and && next != or {
			break
		}
		if function, length = functions.longest(tokens[at+1:]); length == 0 {
			break
		}
	}
	return found, at
}

// readTitle reads a rank with the area before or after it: "sales directors", "VP of Sales".
func (s *scanner) readTitle(tokens []token) (phrase, int) {
	if found, length := readChief(tokens); length > 0 {
		return titled(found, area{}), length
	}
	before, at := readArea(tokens)
	noun, length := ranks.longest(tokens[at:])
	// "Software executives" work at software companies, while "software engineers" may work anywhere.
	if at > 0 && length > 0 && noun.takes != noArea && (before.words == "" || !strings.Contains(noun.levels, "CHIEF") && noun.levels+noun.titles != "") {
		return titled(noun, before), at + length
	}
	if noun, length = ranks.longest(tokens); length == 0 || s.last().is(number) && noun.titles == "" {
		return phrase{}, 0
	}
	if after, more := s.readAreaAfter(tokens[length:], noun); more > 0 {
		return titled(noun, after), length + more
	}
	if _, length := chiefs.longest(tokens); length > 0 {
		return titled(ranks["ceo"], area{}), length
	}
	if noun.takes == someArea {
		return phrase{}, 0
	}
	return titled(noun, area{}), length
}

// readAreaAfter leaves alone the subject of "directors of software companies" and "directors of banks".
func (s *scanner) readAreaAfter(tokens []token, noun rank) (area, int) {
	at := 0
	if link := wordAt(tokens, 0); link == "of" || link == "," || link == "-" || link == "in" && noun.titles == "" {
		at++
	}
	if noun.takes == noArea || at >= len(tokens) {
		return area{}, 0
	}
	found, length := readArea(tokens[at:])
	if found.words != "" && noun.titles == "" {
		return area{}, 0
	}
	if longer := s.valueLength(tokens[at:]); longer > length && tokens[0].word == "of" {
		text := textOf(tokens[at : at+longer])
		if found, length = (area{words: strings.ToLower(text)}), longer; !s.graph.subjectOf(text).firm || strings.HasSuffix(text, "s") || noun.titles == "" {
			return area{}, 0
		}
	}
	rest := tokens[at+length:]
	if length == 0 || roleAt(rest) == head || len(rest) > 0 && roleAt(rest) == unknown && s.valueLength(rest) > 0 {
		return area{}, 0
	}
	return found, at + length
}

// readChief reads "chief anything officer".
func readChief(tokens []token) (rank, int) {
	all := wordsOf(tokens[:min(len(tokens), maxPhraseWords)])
	end := slices.IndexFunc(all, func(word string) bool { return word == "officer" || word == "officers" })
	if all[0] != "chief" || end < 2 {
		return rank{}, 0
	}
	return rank{levels: "CHIEF", titles: strings.ReplaceAll(strings.Join(all[:end], " "), ",", "") + " officer", strict: true}, end + 1
}

func titled(noun rank, in area) phrase {
	found := job{tense: noun.tense}
	if noun.levels == "BOARD" && !isZero(in) {
		noun.levels = "DIRECTOR"
	}
	for level := range strings.FieldsSeq(noun.levels) {
		found.Seniorities = append(found.Seniorities, domain.Seniority(level))
	}
	if noun.titles != "" {
		found.spelled = listed(noun.titles)
	}
	areaWords := domain.Map(in.functions, func(f domain.JobFunction) string { return strings.ToLower(string(f)) })
	if in.words != "" {
		areaWords = []string{in.words}
	}
	found.spelled = combined(areaWords, found.spelled)
	switch {
	case noun.strict:
		found.Titles = found.spelled
	case in.words != "":
		found.Titles = areaWords
	default:
		found.Functions = in.functions
	}
	return phrase{keyword: keyword{role: title}, job: found}
}

// combined puts each of some words before each of others.
func combined(firsts, seconds []string) (all []string) {
	if len(firsts) == 0 || len(seconds) == 0 {
		return slices.Concat(firsts, seconds)
	}
	for _, first := range firsts {
		for _, second := range seconds {
			if slices.Contains(strings.Fields(second), first) {
				all = append(all, second)
			} else {
				all = append(all, first+" "+second)
			}
		}
	}
	return domain.Distinct(all)
}
