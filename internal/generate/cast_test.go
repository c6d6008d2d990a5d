package generate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/access"
	"interlock/internal/ask"
	"interlock/internal/generate"
	"interlock/internal/ingest"
	"interlock/internal/introductions"
	"interlock/internal/similar"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func company(key string) domain.ID { return domain.ID{Kind: domain.KindCompany, Key: key} }

func person(key string) domain.ID { return domain.ID{Kind: domain.KindPerson, Key: key} }

func TestTheCastAnswersEveryHeadlineQuery(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, generate.Write(dir, generate.Options{People: generate.CastFrom, Seed: 1}))
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		ctx, st := t.Context(), db.Open(t)
		report, err := ingest.Folder(ctx, st, dir, ingest.Options{})
		require.NoError(t, err)
		require.Empty(t, report.Rejections)
		require.Empty(t, report.Warnings)
		g, err := model.Read(ctx, st)
		require.NoError(t, err)
		checkLinks(t, g)

		answer, err := ask.New(st, ask.Options{}).Ask(access.WithCaller(ctx, access.Caller{Scopes: domain.Scopes}), "Companies with employee email "+generate.PatEmail+
			" and minimum headcount 1000, maximum revenue 500k and scoops about recent c-suite changes")
		require.NoError(t, err)
		assert.Empty(t, answer.Ignored)
		assert.Equal(t, []*kinds.Company{g.Companies[generate.Lanternfish]}, g.FindCompanies(answer.Filter, domain.CompanyOrder{}))

		query := introductions.Query{
			From:    domain.ID{Kind: domain.KindCompany, Key: generate.Northwind},
			Job:     store.JobFilter(&domain.JobFilter{Titles: []string{"chief technology officer"}}),
			Present: store.Present{Today: model.Today},
		}
		ways, err := introductions.Find(ctx, st, query, []string{generate.Harbourlight}, domain.Everything)
		require.NoError(t, err)
		assert.Subset(t, domain.Map(ways[0].Items, func(i introductions.Introduction) [3]string {
			return [3]string{i.Introducer, i.Contact, string(i.Kind)}
		}),
			[][3]string{{generate.Pat, generate.Sam, "WORKED_TOGETHER"}, {generate.Robin, generate.Sam, "ALUMNUS"}})

		alike, err := similar.New(st).ToEach(ctx, []string{generate.Northwind}, nil, 3)
		require.NoError(t, err)
		require.Len(t, alike[0], 3)
		logistics := g.TraitCompanies(domain.ID{Kind: domain.KindIndustry, Key: "logistics"})
		assert.Contains(t, logistics, g.Companies[alike[0][0].Company])
	})
}

func checkLinks(t *testing.T, g *model.Graph) {
	story := func(key string) kinds.Record { return g.Node(domain.ID{Kind: domain.KindStory, Key: key}) }
	assert.Equal(t, []*kinds.Person{g.People[generate.Pat], g.People[generate.Robin]}, g.MaidHolders(generate.SharedMaid))
	assert.Contains(t, g.Colleagues(generate.Pat, store.ColleagueQuery{Depth: 1, SameTime: true, Today: model.Today}),
		store.Colleague{Person: g.People[generate.Sam], Depth: 1})
	assert.Subset(t, g.StoriesMentioning(domain.StoryFilter{}, person(generate.Pat), company(generate.Northwind),
		domain.ID{Kind: domain.KindMinister, Key: generate.Minister}),
		[]kinds.Record{story("freight-rules"), story("northwind-harbourlight")})
	assert.Contains(t, g.StoriesMentioning(domain.StoryFilter{}, person(generate.Dana), company(generate.Lanternfish)),
		story(generate.LeadershipStory))

	ambiguities := g.Get(kinds.Doubts, generate.AmbiguousStory).(*kinds.StoryDoubts).Ambiguities
	require.Len(t, ambiguities, 1)
	assert.Equal(t, generate.Namesake, ambiguities[0].Span.Text)
	assert.Equal(t, []domain.ID{person(generate.AlexAtOakhollow), person(generate.AlexAtSouthquay)}, ambiguities[0].Candidates)

	assert.Len(t, g.LinksAt(kinds.Ownerships, kinds.To, company(generate.Northwind)), 3)
	assert.NotEmpty(t, g.LinksAt(kinds.Posts, kinds.From, domain.ID{Kind: domain.KindMinister, Key: generate.Minister}))
	assert.Len(t, g.Records(kinds.SamePeople), 2)
	assert.Contains(t, g.Companies[generate.Northwind].Identifiers, "ticker:NORTHWIND")

	hops, _ := g.PathLength(company(generate.Oakhollow), company(generate.Southquay), store.PathQuery{Through: []*kinds.Kind{kinds.Investments, kinds.Competitions}, MaxHops: 2})
	assert.Positive(t, hops)
}
