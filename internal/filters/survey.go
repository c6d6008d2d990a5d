package filters

import (
	"cmp"
	"reflect"

	"interlock/domain"
	"interlock/domain/words"
	"interlock/store"
)

// A statement grows with its filter, and Neo4j's time to plan it faster still.
const (
	maxDepth      = 8
	maxConditions = 64
	maxWords      = 250
	// maxWordBytes spares a search text far past maxWords from being split.
	maxWordBytes = 100 * maxWords
)

// survey passes once over a filter, weighs it, and notes the places that the store must be asked about.
type survey struct {
	depth, conditions, words int
	err                      error

	scopes   []domain.Scope
	keys     []keyList
	mentions []*string
	// companies are all filters on those, each after the ones within it.
	companies []*domain.CompanyFilter
	outermost *domain.CompanyFilter
}

// keyList is a part of a filter that lists keys of one kind.
type keyList struct {
	kind domain.Kind
	keys []string
}

func (s *survey) refuse(format string, limit int) {
	s.err = cmp.Or[error](s.err, domain.Errorf(domain.CodeLimitExceeded, format, limit))
}

// enter counts the parts of a filter, and visits those within them unless it is absent or a limit has been passed.
func enter[F any](s *survey, filter *F, visit func()) {
	if filter == nil || s.err != nil {
		return
	}
	if s.depth++; s.depth > maxDepth {
		s.refuse("filters may be nested %d deep", maxDepth)
	}
	parts := 0
	for _, part := range reflect.ValueOf(filter).Elem().Fields() {
		if !part.IsZero() {
			parts++
		}
	}
	if s.count(max(1, parts)); s.err == nil {
		visit()
	}
	s.depth--
}

func (s *survey) count(conditions int) {
	if s.conditions += conditions; s.conditions > maxConditions {
		s.refuse("a filter may have %d conditions: put values of one kind in one list", maxConditions)
	}
}

func (s *survey) countWords(texts ...string) {
	for _, text := range texts {
		if s.words += len(words.Of(domain.FirstRunes(text, maxWordBytes))); s.words > maxWords || len(text) > maxWordBytes {
			s.refuse("a filter may have %d words in its texts, titles and subjects", maxWords)
			return
		}
	}
}

func (s *survey) outermostCompany(filter *domain.CompanyFilter) {
	s.outermost = filter
	s.company(filter)
}

func (s *survey) company(filter *domain.CompanyFilter) {
	enter(s, filter, func() {
		s.keys = append(s.keys,
			keyList{domain.KindCompany, filter.Keys}, keyList{domain.KindCompany, filter.CompetitorOf}, keyList{domain.KindCompany, filter.BackedBy},
			keyList{domain.KindIndustry, filter.Industries}, keyList{domain.KindProduct, filter.Products},
			keyList{domain.KindHashtag, filter.Hashtags}, keyList{domain.KindTechnology, filter.Technologies})
		s.countWords(filter.Text)
		s.countWords(filter.About...)
		s.job(filter.Job)
		s.story(filter.MentionedIn)
		s.company(filter.Not)
		for _, group := range [][]domain.CompanyFilter{filter.All, filter.Any} {
			for i := range group {
				s.company(&group[i])
			}
		}
		if s.err != nil {
			return
		}
		s.companies = append(s.companies, filter)
		// Each is asked alone, as a whole predicate may leave out a branch that cannot matter.
		own := *filter
		own.Job, own.Not, own.All, own.Any = nil, nil, nil, nil
		s.scopes = append(s.scopes, store.Scopes(store.CompanyFilter(&own))...)
	})
}

func (s *survey) person(filter *domain.PersonFilter) {
	enter(s, filter, func() {
		s.keys = append(s.keys, keyList{domain.KindCompany, filter.Employers})
		s.job(filter.Job)
		if s.story(filter.MentionedIn); s.err == nil {
			s.scopes = append(s.scopes, store.Scopes(store.PersonFilter(filter))...)
		}
	})
}

func (s *survey) job(filter *domain.JobFilter) {
	enter(s, filter, func() {
		s.countWords(filter.Titles...)
		s.company(filter.Company)
	})
}

func (s *survey) story(filter *domain.StoryFilter) {
	enter(s, filter, func() {
		s.countWords(filter.Text)
		s.count(max(0, len(filter.Mentions)-1))
		for i, text := range filter.Mentions {
			id, err := domain.ParseID(text)
			if err == nil && !id.Kind.IsEntity() {
				err = domain.Invalid("a story mentions only companies, people and ministers")
			}
			s.err, s.mentions = cmp.Or(s.err, err), append(s.mentions, &filter.Mentions[i])
		}
	})
}
