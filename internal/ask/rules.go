package ask

import (
	"time"

	"interlock/domain"
)

func interpretByRules(question string, g *graph, today time.Time) request {
	tokens := tokenize(question)
	scanner := &scanner{graph: g, named: g.named(possibleNames(tokens)), today: today}
	if asked, is := scanner.readWholeName(question, tokens); is {
		return asked
	}
	s := scanner.scan(tokens)
	// Any word may be sought in stories, so there none is taken for an error.
	if mended := s.respelled(); mended != nil && !s.seeksStories() {
		s = scanner.scan(mended)
	}
	if s.seeksStories() {
		s.readQuantities()
		s = s.compact()
		stories := s.storyRequest(g)
		return request{subject: SubjectStories, stories: stories, ignored: s.compact().ignoredParts(question)}
	}
	ranking, ranked := s.readRanking()
	asking := func(step func(sentence, *graph)) func(sentence) { return func(s sentence) { step(s, g) } }
	for _, step := range []func(sentence){
		// These find the conditions,
		sentence.dropPartsOfCities, sentence.readQuantities, sentence.readJobs, asking(sentence.readStoryContents), asking(sentence.readNames),
		asking(sentence.readValues), asking(sentence.qualifyCities), sentence.readMentions,
		// and these how they go together.
		sentence.findTurns, sentence.ignoreTurned, sentence.splitAlternatives, sentence.readLists, sentence.readNegations, sentence.ignoreTurned,
		sentence.readAlternatives, sentence.ignoreContradictions,
	} {
		step(s)
		s = s.compact()
	}
	asked := s.request()
	// An order alone would list every company for "the largest bakeries".
	if asked.subject == SubjectCompanies && (!isZero(asked.companies) || s.ignoredParts(question) == nil) || asked.subject == SubjectPeople && ranking.top > 0 && s.ranksEmployers(ranked) {
		asked.ranking = ranking
	} else {
		ranked.setAside()
	}
	asked.ignored = s.ignoredParts(question)
	return asked
}

// ranksEmployers tells "CEOs of the ten largest banks" from "the ten oldest CEOs".
func (s sentence) ranksEmployers(ranked sentence) bool {
	at := s.index(jobs)
	return at >= 0 && s[at].tokens[0].start < ranked[0].tokens[0].start
}

func (s sentence) request() request {
	if s.seeksPeople() {
		return s.peopleRequest()
	}
	asked := request{subject: SubjectCompanies}
	for _, p := range s {
		switch {
		case p.holds(similarTo):
			asked.subject, asked.similarTo = SubjectSimilar, append(asked.similarTo, p.filter.Keys...)
		case p.holds(jobs) && !namesRole(p.job.JobFilter) && !p.negated: // "with employees skilled in Go"
			p.ignored = p.job.tense != ongoing
		case p.holds():
			asked.companies = both(asked.companies, p.filter)
		}
	}
	return asked
}

// peopleRequest gives each condition to the people sought, or else to their employer.
func (s sentence) peopleRequest() request {
	asked := request{subject: SubjectPeople}
	var post *phrase
	for i, p := range s {
		ofEmployer := post != nil && s[:i].namesEmployer()
		switch {
		case !p.holds():
		case p.field == jobs && post == nil && !p.negated:
			post, asked.job = p, p.job.filter()
		case p.field == jobs && !ofEmployer:
			s[i:].ignoreConditions()
		case p.field == companyName && s.before(i, filler) == post && !p.negated && !s.follows(i, "at") && !s.follows(i, "of"): // "people named Ann Lee"
			asked.person.Name = p.filter.Name
		case p.field == similarTo:
			p.ignored = true
		case ofEmployer || p.field != skills && p.field != employeeEmail && p.field != mentioned:
			asked.companies = both(asked.companies, p.filter)
		default:
			p.ignored = !addToPerson(&asked.person, p.filter)
		}
	}
	if post == nil {
		asked.job = job{}.filter()
	}
	// Every CEO is no answer to "the CEO of Nonesuch".
	lostEmployer := isZero(asked.companies) && s.hasUnusedAfter(post)
	if post == nil && isZero(asked.person) || lostEmployer || isZero(asked.companies) && isZero(asked.person) && !namesRole(asked.job) {
		s.ignoreConditions()
		return request{subject: SubjectPeople}
	}
	return asked
}

// namesEmployer reports whether the phrases end in companies, so that what follows is said of those: "CEOs of banks in the news".
func (s sentence) namesEmployer() bool {
	return s.has(head) && !s[s.index(jobs)+1:].says("who") && s[s.index(jobs)+1:].has(head) || s.before(len(s), filler, with).isPluralSubject()
}

func (s sentence) hasUnusedAfter(post *phrase) bool {
	seen := false
	for _, p := range s {
		if seen = seen || p == post; p.unused() && (seen || !p.is(unsayable)) {
			return true
		}
	}
	return false
}

// addToPerson is false for what a filter on people cannot say: a denial, or a second condition of a kind.
func addToPerson(person *domain.PersonFilter, filter domain.CompanyFilter) bool {
	switch {
	case len(setParts(filter)) > 1:
		return false
	case filter.EmployeeSkills != nil && person.Skills == nil:
		person.Skills = filter.EmployeeSkills
	case filter.EmployeeEmail != "" && person.Email == "":
		person.Email = filter.EmployeeEmail
	case filter.MentionedIn != nil && person.MentionedIn == nil:
		person.MentionedIn = filter.MentionedIn
	default:
		return false
	}
	return true
}
