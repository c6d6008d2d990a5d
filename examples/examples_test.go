package examples_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest"
	"interlock/internal/ingest/mapping"
	"interlock/internal/ingest/sqltest"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// load imports without a bad row or a warning, and returns the whole graph.
func load(t *testing.T, st store.Store, plan *mapping.Plan) *model.Graph {
	t.Helper()
	report, err := ingest.Run(t.Context(), st, plan, ingest.Options{})
	require.NoError(t, err)
	require.Empty(t, report.Rejections)
	require.Empty(t, report.Warnings)
	graph, err := model.Read(t.Context(), st)
	require.NoError(t, err)
	return graph
}

func planOf(t *testing.T, example, since string) *mapping.Plan {
	t.Helper()
	plan, err := mapping.File(t.Context(), example+"/mapping.yaml", "", mapping.Settings{Since: since})
	require.NoError(t, err)
	return plan
}

func traitsOf(graph *model.Graph, company string) []string {
	links := kinds.As[*kinds.TraitLink](graph.LinksAt(kinds.TraitLinks, kinds.From, domain.ID{Kind: domain.KindCompany, Key: company}))
	return domain.Map(links, func(link *kinds.TraitLink) string { return graph.Node(link.Trait).(*kinds.Trait).Name })
}

func jobsOf(graph *model.Graph) (jobs [][4]string) {
	for _, job := range graph.Employments {
		jobs = append(jobs, [4]string{graph.People[job.Person].Name, job.Title, job.Company, string(job.Status())})
	}
	return jobs
}

func TestFortune(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		graph := load(t, db.Open(t), planOf(t, "fortune", ""))
		require.Len(t, graph.Companies, 4)
		require.Equal(t, &kinds.Company{
			Naming: kinds.Naming{Key: "Brindlemart", Name: "Brindlemart"},
			Domain: "brindlemart.example", Country: "US", Headcount: new(2_200_000), Revenue: new(514_405e6),
		}, graph.Companies["Brindlemart"])
		require.Nil(t, graph.Companies["Varnhollow Power"].Headcount)
		require.Equal(t, []string{"Energy", "Utilities"}, traitsOf(graph, "Varnhollow Power"))
		require.ElementsMatch(t, [][4]string{
			{"Odalys Fenwright", "President, CEO & Director", "Brindlemart", "CURRENT"},
			{"Tobiah Quennell", "Chairman & CEO", "Petrovia Oil", "CURRENT"},
			{"Marit Oakhollow", "CEO", "Quillon & Daughters", "CURRENT"},
		}, jobsOf(graph))
	})
}

func TestIMDb(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		graph := load(t, st, planOf(t, "imdb", ""))
		require.Equal(t, &kinds.Company{Naming: kinds.Naming{Key: "tt02", Name: `"Nobody's Ferry`}, Founded: new(2003)}, graph.Companies["tt02"])
		require.Equal(t, []string{"Drama", "Romance"}, traitsOf(graph, "tt01"))
		require.Empty(t, traitsOf(graph, "tt03"))
		require.Equal(t, []string{"director", "writer"}, graph.People["nm03"].Skills)

		pages, err := st.Colleagues(t.Context(), []string{"nm01"}, store.ColleagueQuery{Depth: 3}, domain.Window{First: 10})
		require.NoError(t, err)
		require.Equal(t, []domain.Position{{Key: "nm02", Depth: 1}, {Key: "nm03", Depth: 2}, {Key: "nm04", Depth: 3}},
			domain.Map(pages[0].Items, store.Colleague.Position))
	})
}

func TestNewsroom(t *testing.T) {
	server := sqltest.MySQL(t)
	schema, err := os.ReadFile("newsroom/schema.sql")
	require.NoError(t, err)
	t.Setenv("NEWSROOM", server.Address)
	t.Setenv("NEWSROOM_PASSWORD", os.Getenv(sqltest.PasswordVariable))

	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		server.Exec(t, string(schema))
		t.Cleanup(func() { server.Exec(t, "DROP TABLE organisations, politicians, articles, article_organisations") })
		st := db.Open(t)
		graph := load(t, st, planOf(t, "newsroom", ""))
		require.Equal(t, []string{"1", "2"}, model.Keys(graph.Stories))
		require.Equal(t, &kinds.Story{
			Key: "1", Title: "Petrovia Oil wins a licence", Topics: []string{"Energy", "Politics"},
			Published: new(time.Date(2024, 3, 4, 9, 30, 0, 0, time.UTC)),
		}, graph.Node(graph.Stories["1"].ID()))
		require.Equal(t, "NO", graph.Companies["1"].Country)
		mentions := func(story string) []string {
			links := kinds.As[*kinds.StoryLink](graph.LinksAt(kinds.StoryLinks, kinds.From, graph.Stories[story].ID()))
			return domain.Map(links, func(link *kinds.StoryLink) string { return link.Entity.String() + " " + string(link.Origin()) })
		}
		require.Equal(t, []string{"Company:1 TEXT", "Minister:1 TEXT"}, mentions("1"))
		require.Equal(t, []string{"Company:2 SYNC"}, mentions("2"))

		server.Exec(t, "UPDATE articles SET headline = 'Revised'")
		graph = load(t, st, planOf(t, "newsroom", "2024-05-01"))
		require.Equal(t, "Petrovia Oil wins a licence", graph.Stories["1"].Title, "its updated_at is older")
		require.Equal(t, "Revised", graph.Stories["2"].Title)
	})
}

func TestCRM(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		graph := load(t, db.Open(t), planOf(t, "crm", ""))
		require.Equal(t, &kinds.Company{
			Naming: kinds.Naming{Key: "001000000000002AAA", Name: "Belmora Foods GmbH"},
			Domain: "belmora.example", Country: "DE", City: "Köln", Headcount: new(1800), Revenue: new(310e6),
		}, graph.Companies["001000000000002AAA"])
		require.Len(t, graph.People, 3)
		require.ElementsMatch(t, [][4]string{
			{"Pia Tennick", "Head of Purchasing", "001000000000001AAA", "CURRENT"},
			{"Ivo Aschendorf", "Chief Financial Officer", "001000000000002AAA", "CURRENT"},
		}, jobsOf(graph))
	})
}

func TestLinkedIn(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		graph := load(t, db.Open(t), planOf(t, "linkedin", ""))
		require.Len(t, graph.People, 3)
		require.ElementsMatch(t, [][4]string{
			{"Pia Tennick", "Head of Purchasing", "Ardwick Tools", "CURRENT"}, {"Tobiah Quennell, MBA", "Chair", "Ardwick Tools", "CURRENT"},
		}, jobsOf(graph))
	})
}

func TestCompaniesHouse(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		graph := load(t, db.Open(t), planOf(t, "companies-house", ""))
		require.Equal(t, &kinds.Company{
			Naming: kinds.Naming{
				Key: "gb-00000001", Name: "ARDWICK TOOLS LTD", Aliases: []string{"ARDWICK SAW WORKS LIMITED"}, Identifiers: []string{"companies-house:00000001"},
			},
			Country: "GB", City: "LEEDS", Founded: new(1998),
		}, graph.Companies["gb-00000001"])
		require.Len(t, traitsOf(graph, "gb-SC000002"), 2)
		require.Empty(t, traitsOf(graph, "gb-OC000003"))
	})
}

func TestFeeds(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		load(t, st, planOf(t, "crm", ""))
		graph := load(t, st, planOf(t, "feed", ""))
		require.Equal(t, []string{"business-1041", "tag:markets.example,2025:77"}, model.Keys(graph.Stories))
		story := graph.Stories["business-1041"]
		require.Equal(t, time.Date(2025, 4, 21, 10, 0, 0, 0, time.UTC), *story.Published)
		require.Equal(t, []string{"Deals", "Manufacturing"}, story.Topics)
		require.Len(t, graph.LinksAt(kinds.StoryLinks, kinds.From, story.ID()), 2)
	})
}
