package mentions_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/mentions"
)

// cast is the entities of a test, with their jobs and industries.
type cast struct {
	dictionary mentions.Dictionary
	everyone   []mentions.Candidate
	jobs       map[string][]*kinds.Employment
	firms      map[string]mentions.Firm
	staffs     map[string]int
	offices    map[string]string
}

func newCast() *cast {
	return &cast{jobs: map[string][]*kinds.Employment{}, firms: map[string]mentions.Firm{}, staffs: map[string]int{}, offices: map[string]string{}}
}

// castOf reads entries such as "C:Acme Ltd|Acme@Insurance/acme.example" and "P:Jane Doe#2@Acme Ltd/Director". An entity's
// key is its first name, with any #number. A "?" before the entry links it only with evidence, and a "!" never.
func castOf(entries ...string) *cast {
	c := newCast()
	for _, entry := range entries {
		linking := map[byte]domain.Linking{'?': domain.LinkingWithEvidence, '!': domain.LinkingNever}[entry[0]]
		entry = strings.TrimLeft(entry, "?!")
		names, facts, _ := strings.Cut(entry[2:], "@")
		fact, detail, _ := strings.Cut(facts, "/")
		all := strings.Split(names, "|")
		name, _, _ := strings.Cut(all[0], "#")
		naming := kinds.Naming{Key: all[0], Name: name, Aliases: all[1:], Linking: linking}
		switch entry[0] {
		case 'C':
			c.add(&kinds.Company{Naming: naming, Domain: detail}, fact)
		case 'M':
			c.add(&kinds.Minister{Naming: naming})
			c.offices[fact] = naming.Key
		default:
			if c.add(&kinds.Person{Naming: naming}); fact != "" {
				c.hire(naming.Key, fact, detail)
			}
		}
	}
	return c
}

func (c *cast) add(entity kinds.Entity, industries ...string) {
	c.dictionary.Add(entity)
	c.everyone = append(c.everyone, mentions.CandidateOf(entity))
	if company, is := entity.(*kinds.Company); is {
		c.firms[company.Key] = mentions.FirmOf(company, industries)
	}
}

func (c *cast) hire(person, company, title string) {
	c.jobs[person] = append(c.jobs[person], &kinds.Employment{Person: person, Company: company, Title: title})
	c.staffs[company] = min(c.staffs[company]+1, mentions.WellStaffed)
}

// link works as the product does: with the probed entities, and the facts that the draft asks for.
func (c *cast) link(article *kinds.Story) mentions.Result {
	return c.linkJudged(article, mentions.Judgements{})
}

func (c *cast) linkJudged(article *kinds.Story, judged mentions.Judgements) mentions.Result {
	text := mentions.Read(article)
	return c.decide(text.Match(c.dictionary.Shortlist(text).Candidates(), judged))
}

func (c *cast) decide(draft *mentions.Draft) mentions.Result {
	facts := mentions.NoFacts()
	for {
		result, wants := draft.Link(facts)
		if wants.None() {
			return result
		}
		for _, key := range wants.Careers {
			facts.Careers[key] = mentions.CareerOf(c.jobs[key])
		}
		for _, key := range wants.Offices {
			facts.Offices[key] = c.offices[key]
		}
		for _, key := range wants.Firms {
			facts.Firms[key] = c.firms[key]
		}
		for _, key := range wants.Staffs {
			facts.Staffs[key] = c.staffs[key]
		}
	}
}

// check links a story, and requires that the spans point at their text and that trying everyone, in another order, changes nothing.
func (c *cast) check(t testing.TB, title, body string) mentions.Result {
	t.Helper()
	article := &kinds.Story{Title: title, Body: body}
	result, everyone := c.link(article), slices.Clone(c.everyone)
	slices.Reverse(everyone)
	require.Equal(t, c.decide(mentions.Read(article).Match(everyone, mentions.Judgements{})), result)
	fields := map[domain.StoryField][]rune{domain.FieldTitle: []rune(title), domain.FieldBody: []rune(body)}
	for _, mention := range result.Mentions {
		for _, span := range mention.Spans {
			require.Equal(t, []rune(span.Text), fields[span.Field][span.Start:span.End])
		}
	}
	return result
}

// summary writes a result as "key=span,span; cited key=span; ?span=key,key; ~suggested key".
func summary(result mentions.Result) string {
	var parts []string
	for _, mention := range result.Mentions {
		texts := domain.Map(mention.Spans, func(span domain.TextSpan) string { return span.Text })
		parts = append(parts, map[bool]string{true: "cited "}[mention.Cited]+mention.Entity.Key+"="+strings.Join(texts, ","))
	}
	for _, ambiguity := range result.Ambiguities {
		keys := domain.Map(ambiguity.Candidates, func(id domain.ID) string { return id.Key })
		parts = append(parts, "?"+ambiguity.Span.Text+"="+strings.Join(keys, ","))
	}
	for _, suggestion := range result.Suggestions {
		parts = append(parts, "~"+suggestion.Entity.Key)
	}
	return strings.Join(parts, "; ")
}
