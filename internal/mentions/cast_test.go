package mentions_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/mentions"
)

// cast is the entities of a test, with the people's employers.
type cast struct {
	dictionary mentions.Dictionary
	everyone   []mentions.Candidate
	employers  map[string][]string
}

// castOf reads entries such as "C:Acme Ltd|Acme" and "P:Jane Doe#2@Acme Ltd". An entity's key is its
// first name, with any #number.
func castOf(entries ...string) *cast {
	c := &cast{employers: map[string][]string{}}
	for _, entry := range entries {
		names, employer, employed := strings.Cut(entry[2:], "@")
		all := strings.Split(names, "|")
		name, _, _ := strings.Cut(all[0], "#")
		naming := kinds.Naming{Key: all[0], Name: name, Aliases: all[1:]}
		c.add(map[byte]kinds.Entity{
			'C': &kinds.Company{Naming: naming}, 'P': &kinds.Person{Naming: naming}, 'M': &kinds.Minister{Naming: naming},
		}[entry[0]])
		if employed {
			c.employers[naming.Key] = []string{employer}
		}
	}
	return c
}

func (c *cast) add(entity kinds.Entity) {
	c.dictionary.Add(entity)
	c.everyone = append(c.everyone, mentions.CandidateOf(entity))
}

// link works as the product does: with the probed entities, and the employers that the draft asks for.
func (c *cast) link(article *kinds.Story) mentions.Result {
	text := mentions.Read(article)
	draft := text.Match(c.dictionary.Shortlist(text).Candidates(), mentions.Judgements{})
	asked := map[string][]string{}
	for _, person := range draft.People() {
		asked[person] = c.employers[person]
	}
	return draft.Link(asked)
}

// check links a story, and requires that the spans point at their text and that knowing everything changes nothing.
func (c *cast) check(t testing.TB, title, body string) mentions.Result {
	t.Helper()
	article := &kinds.Story{Title: title, Body: body}
	result := c.link(article)
	require.Equal(t, mentions.Read(article).Match(c.everyone, mentions.Judgements{}).Link(c.employers), result)
	fields := map[domain.StoryField][]rune{domain.FieldTitle: []rune(title), domain.FieldBody: []rune(body)}
	for _, mention := range result.Mentions {
		for _, span := range mention.Spans {
			require.Equal(t, []rune(span.Text), fields[span.Field][span.Start:span.End])
		}
	}
	return result
}

// summary writes a result as "key=span,span; ?span=key,key".
func summary(result mentions.Result) string {
	var parts []string
	for _, mention := range result.Mentions {
		texts := domain.Map(mention.Spans, func(span domain.TextSpan) string { return span.Text })
		parts = append(parts, mention.Entity.Key+"="+strings.Join(texts, ","))
	}
	for _, ambiguity := range result.Ambiguities {
		keys := domain.Map(ambiguity.Candidates, func(id domain.ID) string { return id.Key })
		parts = append(parts, "?"+ambiguity.Span.Text+"="+strings.Join(keys, ","))
	}
	return strings.Join(parts, "; ")
}
