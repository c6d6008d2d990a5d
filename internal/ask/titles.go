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
	if _, year := readAmount(tokens[length:]); year > 0 && tokens[length-1].word == "by" { // "founded by 2015"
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
