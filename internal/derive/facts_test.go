package derive_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/testdb"
)

func (g *graph) hire(job, someone, at, title string) {
	g.upsert(kinds.Employments, kinds.Values{"key": job, "person": someone, "company": at, "title": title})
}

func (g *graph) requireMentions(story string, want ...domain.ID) {
	g.Helper()
	g.drain()
	require.ElementsMatch(g, want, g.mentioned(story))
}

func TestAPersonsLinksFollowTheirJobsAndEmployers(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		g, mary := newGraph(t, db.Open(t)), person("mary")
		g.name(mary, "Mary Brown")
		g.name(company("c"), "Globex")
		g.write("coach", "Coach Mary Brown spoke.")
		g.write("match", "Mary Brown scored twice in the cup final.")
		g.requireMentions("coach", mary)

		g.hire("job", "mary", "c", "Director")
		g.requireMentions("coach")
		g.requireMentions("match")
		require.Equal(t, mary, g.doubts("coach")[0].Suggestions[0].Entity)

		g.hire("job", "mary", "c", "Head Coach")
		g.requireMentions("coach", mary)

		g.upsert(kinds.Companies, kinds.Values{"key": "c", "industries": []string{"Football"}})
		g.requireMentions("match", mary)
		g.upsert(kinds.Companies, kinds.Values{"key": "c", "industries": []string{"Insurance"}})
		g.requireMentions("match")
		g.name(company("c"), "Globex Football")
		g.requireMentions("match", mary)
		g.name(company("c"), "Globex")
		g.requireMentions("match")
		g.remove(company("c"))
		g.requireMentions("match", mary)
	})
}

func TestTheBestAttestedDuplicateHasTheLink(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		g := newGraph(t, db.Open(t))
		g.write("s", "It sued Globex Co. on Monday.")
		g.upsert(kinds.Companies, kinds.Values{"key": "z", "name": "Globex", "country": "US"})
		g.name(company("a"), "GLOBEX CO")
		g.requireMentions("s", company("z"))

		for _, someone := range []string{"ann", "bob"} {
			g.name(person(someone), someone)
			g.hire(someone, someone, "a", "Director")
		}
		g.requireMentions("s", company("a"))
		g.upsert(kinds.Companies, kinds.Values{"key": "z", "city": "Tarn"})
		g.remove(person("bob"))
		g.requireMentions("s", company("z"))
	})
}
