package ask

import (
	"slices"
	"time"

	"interlock/domain"
)

// namesPeople finds the words for staff that count nothing: "people at Boeing".
func (p *phrase) namesPeople() bool {
	return p.is(measure) && p.says("people", "person", "persons", "employees", "staff", "workers", "team", "ppl", "staffers")
}

// readJobs makes a condition of each title, or list of titles.
func (s sentence) readJobs() {
	for i, p := range s {
		switch {
		case p.is(measure) && p.says("employ", "employs", "employed", "employing"):
			p.become(with)
		case p.namesPeople() && !s.at(i+1).says("does", "do", "is", "count"):
			p.become(title)
		case p.is(title) && p.says("developer", "developers", "devs", "engineer", "engineers", "programmers") && s.at(i - 1).readings[skills] != nil:
			p.keyword, p.job = keyword{role: title, field: skills}, job{}
		}
	}
	for i, p := range s {
		if !p.is(title) {
			continue
		}
		for next := s.skip(i+1, 1, filler, comma, and, or); s.at(next).is(title) && !s.isSecondJob(i, next); next = s.skip(i+1, 1, filler, comma, and, or) {
			joined := p.job.or(s[next].job)
			if !s[i:next].has(comma, and, or) {
				joined = p.job.and(s[next].job)
			}
			s.fuse(i, next, phrase{keyword: p.keyword, job: joined})
		}
		s.readTense(i)
		s.readTimeHeld(p)
		if p.field == skills {
			p.keyword = keyword{role: cue, field: skills, trailing: true}
		} else {
			p.require(jobs, domain.CompanyFilter{Job: new(p.job.filter())})
		}
	}
}

// isSecondJob finds "founders who worked at Google" and "CEOs who are directors", as no filter on people can ask for two jobs.
func (s sentence) isSecondJob(first, next int) bool {
	a, b := s[first].job, s[next].job
	return a.spelled != nil && !s[first:next].has(comma, and, or) && next > first+1 && b.spelled != nil && !slices.Equal(a.Seniorities, b.Seniorities) ||
		a.spelled != nil && b.spelled == nil && b.tense != ongoing
}

func (j job) or(other job) job {
	same := func(a, b []domain.Seniority) bool { return slices.Equal(a, b) }
	joined := job{spelled: domain.Distinct(slices.Concat(j.spelled, other.spelled)), tense: max(j.tense, other.tense)}
	untitled := j.Titles == nil && other.Titles == nil
	switch {
	case j.spelled == nil || other.spelled == nil:
		joined.spelled = nil
	case untitled && slices.Equal(j.Functions, other.Functions) && j.Seniorities != nil && other.Seniorities != nil:
		joined.Functions, joined.Seniorities = j.Functions, domain.Distinct(slices.Concat(j.Seniorities, other.Seniorities))
	// "VPs or directors of sales" share their function.
	case untitled && j.Functions == nil && other.Seniorities != nil && !same(j.Seniorities, ranks["founder"].seniorities()):
		joined.Functions, joined.Seniorities = other.Functions, domain.Distinct(slices.Concat(asStaff(j.Seniorities), other.Seniorities))
	case untitled && same(j.Seniorities, other.Seniorities) && other.Functions != nil:
		joined.Seniorities, joined.Functions = j.Seniorities, domain.Distinct(slices.Concat(j.Functions, other.Functions))
	case same(j.Seniorities, other.Seniorities):
		joined.Seniorities, joined.Titles = j.Seniorities, joined.spelled
	default:
		joined.Titles = joined.spelled
	}
	return joined
}

func (r rank) seniorities() []domain.Seniority { return titled(r, area{}).job.Seniorities }

// asStaff takes a director off the board, for one who has a function.
func asStaff(levels []domain.Seniority) []domain.Seniority {
	return domain.Map(levels, func(level domain.Seniority) domain.Seniority {
		if level == domain.SeniorityBoard {
			return domain.SeniorityDirector
		}
		return level
	})
}

// and reads "founder CEOs", and "people who sit on the board".
func (j job) and(other job) job {
	tense := max(j.tense, other.tense)
	switch {
	case j.spelled == nil:
		j = other
	case other.spelled != nil && (j.Titles != nil || other.Titles != nil || !slices.Equal(j.Seniorities, other.Seniorities)):
		both := combined(j.spelled, other.spelled)
		j = job{JobFilter: domain.JobFilter{Titles: both}, spelled: both}
	}
	j.tense = tense
	return j
}

// readTense reads "former CEOs", "ex-Google engineers" and "who was the CEO". Founding a company is never over.
func (s sentence) readTense(i int) {
	p := s[i]
	founder := slices.Equal(p.job.Seniorities, []domain.Seniority{domain.SeniorityFounder})
	at := s.skip(i-1, -1, filler, name, value)
	if s.after(i, filler).is(former) {
		at = s.skip(i+1, 1, filler)
	}
	switch {
	// "Ex-Google founders" founded something else, and "CEOs formerly at Google" lead something else.
	case s.at(at).is(former) && (at < i && founder && s[at:i].has(name) || at > i && p.job.spelled != nil):
		s[at].become(turn)
		p.ignored = true
	case s.at(at).is(former):
		p.job.tense = over
		if link := s.skip(at-1, -1); s.at(link).is(and, or) && s.at(link-1).says("current", "present") || s.at(at+1).is(and, or) {
			p.job.tense = whenever
		}
		s[at].become(filler)
	case s.before(i, filler, and, or).is(former) && s[:i].says("current", "present"):
		p.job.tense = whenever
		s.before(i, filler, and, or).become(filler)
	case founder && (s.at(i+1).says("of") || s.at(i-1).is(name)) && !s.says("current"), s.says("was", "were", "ever", "been", "worked") && !s.has(measure, condition):
		p.job.tense = whenever
	}
}

// readTimeHeld reads the year, month or day of "Boeing's board in 2010".
func (s sentence) readTimeHeld(p *phrase) {
	at := s.index(held)
	if at < 0 {
		return
	}
	first, last := *dayStart(s[at].bounds.min), dayStart(s[at].bounds.max)
	for _, layout := range []string{time.DateOnly, "2006-01", "2006"} {
		date := domain.PartialDate(first.Format(layout))
		if last != nil && date.FirstDay() == domain.DayOf(first) && date.LastDay() == domain.DayOf(*last) {
			p.job.AsOf = &date
			s[at].become(filler)
			return
		}
	}
}

// seeksPeople reports whether the first job is what the question asks for, and not something that its companies must have.
func (s sentence) seeksPeople() bool {
	at := slices.IndexFunc(s, func(p *phrase) bool { return p.is(condition) && p.field == jobs || p.isCue(skills) && p.trailing })
	if at < 0 || s[at].is(cue) && !s[at:].says("at") {
		return false
	}
	sought := slices.IndexFunc(s[:at], func(p *phrase) bool { return p.is(head) || p.is(condition) && p.field == subjects })
	if sought < 0 {
		return !s[:at].has(with) && (!s[:at].says("has", "have", "hiring", "where") || s[:at].says("been") || s[at].job.tense != ongoing)
	}
	return s[at].tokens[0].word != "founded" && !s[at].negated && !s.before(at, filler).is(negator) && !slices.ContainsFunc(s[sought:at], func(p *phrase) bool {
		return !p.is(head, condition, and, or, comma, unsayable, negator) && !p.says("-", "based", "in")
	})
}
