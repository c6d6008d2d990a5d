package suggest_test

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/internal/ingest"
	"interlock/internal/ingest/mapping"
	"interlock/internal/ingest/source"
	"interlock/internal/ingest/suggest"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

type files map[string]string

// draft writes the files into a new working folder, and suggests their mapping.
func (f files) draft(t *testing.T, settings mapping.Settings) (string, error) {
	t.Chdir(t.TempDir())
	for name, content := range f {
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	}
	var out strings.Builder
	err := suggest.Write(t.Context(), &out, slices.Sorted(maps.Keys(f)), settings)
	return out.String(), err
}

func (f files) load(t *testing.T) (draft string, graph *model.Graph) {
	draft, err := f.draft(t, mapping.Settings{})
	require.NoError(t, err)
	return draft, load(t, draft)
}

func load(t *testing.T, text string) *model.Graph {
	path := filepath.Join(t.TempDir(), "mapping.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	plan, err := mapping.File(t.Context(), path, ".", mapping.Settings{})
	require.NoError(t, err, text)
	st := testdb.Embedded(t).Open(t)
	report, err := ingest.Run(t.Context(), st, plan, ingest.Options{})
	require.NoError(t, err, text)
	require.Empty(t, report.Rejections, text)
	graph, err := model.Read(t.Context(), st)
	require.NoError(t, err)
	return graph
}

func jobsOf(graph *model.Graph) (jobs []string) {
	for _, job := range graph.Employments {
		jobs = append(jobs, fmt.Sprint(graph.People[job.Person].Name, "/", job.Title, "/", graph.Companies[job.Company].Name, "/", job.Status()))
	}
	return jobs
}

func TestDraftsGiveTheGraphsOfTheExamples(t *testing.T) {
	for example, names := range map[string][]string{"crm": {"accounts.csv", "contacts.csv"}, "linkedin": {"Connections.csv"}} {
		t.Run(example, func(t *testing.T) {
			t.Chdir(filepath.Join("..", "..", "..", "examples", example))
			written, err := os.ReadFile("mapping.yaml")
			require.NoError(t, err)
			var drafted strings.Builder
			require.NoError(t, suggest.Write(t.Context(), &drafted, names, mapping.Settings{}))
			assert.Equal(t, load(t, string(written)).Records(), load(t, drafted.String()).Records())
		})
	}
}

func TestFilesThatShareOnlyNamesAreJoinedByThem(t *testing.T) {
	draft, graph := files{
		"a.csv": "Export of 3 May\n\nRecord ID;Company name;Company owner;Company Domain Name;Annual Revenue (in thousands);Number of Employees;Tags;Country/Region\n" +
			"7;Alder;Olive Owner;alder.example;1,5;51-200;saws, files;Norge\n",
		"b.jsonl": `{"Record ID":7,"First Name":"Pia","Last Name":"Tennick","Email":"pia@alder.example","Job Title":"Buyer","Company Name":"Alder","City":"Oslo"}`,
	}.load(t)
	assert.Equal(t, map[string]*kinds.Company{"Alder": {
		Naming: kinds.Naming{Key: "Alder", Name: "Alder"}, Domain: "alder.example", Country: "NO", Headcount: new(51), Revenue: new(1500.0),
	}}, graph.Companies)
	assert.Len(t, graph.Records(kinds.Hashtags), 2)
	assert.Equal(t, []string{"Pia Tennick/Buyer/Alder/CURRENT"}, jobsOf(graph))
	assert.Contains(t, draft, "# - Company owner (text)\n")
}

func TestNamesakesAtTwoCompaniesStayApart(t *testing.T) {
	_, graph := files{"boards.csv": "company,director,role,appointed,resigned\nAlder,Jo Smith,Chair,43872,Present\nBirch,Jo Smith,Chair,43000,\n"}.load(t)
	assert.Len(t, graph.People, 2)
	assert.Contains(t, jobsOf(graph), "Jo Smith/Chair/Alder/CURRENT")
}

func TestTheIdsOfTwoListsStayApart(t *testing.T) {
	_, graph := files{"a.csv": "id,name,website\n1,Alder,alder.example\n", "b.csv": "id,name,industry\n1,Birch,Tools\n"}.load(t)
	assert.Equal(t, []string{"1", "b-1"}, model.Keys(graph.Companies))
}

func TestStoriesMinistersAndRounds(t *testing.T) {
	_, graph := files{
		"archive.json": `{"items":[{"headline":"A","text":"One","date":1745229600,"tags":["x"]},{"headline":"A","text":"Two"}]}`,
		"cabinet.csv":  "Name,Party,Portfolio\nAda Venn,Greens,Energy\n",
		"rounds.csv":   "company_name,investor_name,raised_amount_usd,funded_at\nAlder,Birch Capital,2.5m,2020-05\n",
	}.load(t)
	require.Len(t, graph.Stories, 2)
	assert.True(t, slices.ContainsFunc(slices.Collect(maps.Values(graph.Stories)), func(story *kinds.Story) bool {
		return story.Published != nil && story.Published.Equal(time.Date(2025, 4, 21, 10, 0, 0, 0, time.UTC))
	}))
	assert.Equal(t, "Energy", graph.Ministers["Ada Venn"].Portfolio)
	round := kinds.As[*kinds.Investment](graph.Records(kinds.Investments))[0]
	assert.Equal(t, &kinds.Investment{Key: round.Key, Investor: "Birch Capital", Company: "Alder", Amount: new(2.5e6), Date: "2020-05"}, round)
}

func TestValuesThatBelieTheirHeaderAreNotPlaced(t *testing.T) {
	draft, graph := files{"firms.csv": "name,website,Revenue (EUR),country,Size\nAlder,https://linkedin.com/company/alder,5,Yorkshire,Large\n"}.load(t)
	assert.Equal(t, &kinds.Company{Naming: kinds.Naming{Key: "Alder", Name: "Alder"}}, graph.Companies["Alder"])
	assert.Contains(t, draft, "# - Revenue (EUR) (numbers): amounts are US dollars")
	assert.Contains(t, draft, "# - country (text): its values are not countries")
}

func TestNoContactDetailIsPrintedOrMadeAKey(t *testing.T) {
	draft, graph := files{"contacts.csv": "id,name,email\npia@x.example,Pia,pia@x.example\n"}.load(t)
	assert.NotContains(t, draft, "@")
	assert.Equal(t, []string{"Pia"}, model.Keys(graph.People))

	draft, err := files{"list.csv": "Pia,Director,pia@x.example,\\N,\\N\nIvo,Clerk,ivo@x.example,,\n"}.draft(t, mapping.Settings{})
	assert.ErrorIs(t, err, suggest.ErrNothingPlaced)
	assert.NotContains(t, draft, "@")
	assert.Contains(t, draft, "header: [column 1, column 2, column 3, column 4, column 5]")
	assert.Contains(t, draft, "# - column 3 (e-mail addresses)")
}

func TestHeadersStayText(t *testing.T) {
	_, graph := files{"a: [b] #c.csv": "\"Company\nName\",\"x\n  - file: other.csv\",\"Website: {a}, (b\x01)\",\"Revenue ($M, #2024)\"\nAlder,1,,2\n"}.load(t)
	assert.Equal(t, new(2e6), graph.Companies["Alder"].Revenue)
}

func TestGivenSettingsAreKept(t *testing.T) {
	settings := mapping.Settings{Dialect: source.Dialect{Encoding: "windows-1252"}, Spelling: mapping.Spelling{Nulls: []string{"?"}}}
	draft, err := files{"firms.csv": "name,staff\nNestl\xe9,?\n"}.draft(t, settings)
	require.NoError(t, err)
	assert.Equal(t, []string{"Nestlé"}, model.Keys(load(t, draft).Companies))
}

func TestAFolderOfSeveralTablesIsNotTakenForOne(t *testing.T) {
	err := suggest.Write(t.Context(), io.Discard, []string{"../../../examples/crm"}, mapping.Settings{})
	assert.ErrorContains(t, err, "name each of its files")
}

func TestOnlyDollarsBecomeAmounts(t *testing.T) {
	for header, want := range map[string]*float64{
		"Revenue (KRW),x": nil, "Revenue £,x": nil, "Revenue (A$m),x": nil, "Revenue (% change),x": nil, "AnnualRevenue,CurrencyIsoCode": nil,
		"Revenue (USDm),x": new(2e6), "Revenue (Mio. $),x": new(2e6), "revenue_usd,currency": new(2.0), "Revenue 2019,Revenue 2023": new(3.0),
	} {
		_, graph := files{"firms.csv": "name," + header + "\nAlder,2,3\n"}.load(t)
		assert.Equal(t, want, graph.Companies["Alder"].Revenue, header)
	}
}

func TestAHeaderThatNamesItsSubjectComesFirst(t *testing.T) {
	_, graph := files{
		"jobs.csv":    "uuid,name,person_uuid,person_name,org_uuid,org_name,started_on,title\nj,Ann Lee CEO at Alder,p,Ann Lee,o,Alder,2020,CEO\n",
		"outlook.csv": "Title,First Name,Last Name,Company,Job Title,Categories,URL\nDr.,Bo,Ash,Birch,Buyer,Friends,https://birch.example\nMr.,Cy,Elm,Birch,Unknown,,https://birch.example\n",
	}.load(t)
	assert.ElementsMatch(t, []string{"Ann Lee/CEO/Alder/UNKNOWN", "Bo Ash/Buyer/Birch/UNKNOWN", "Cy Elm//Birch/UNKNOWN"}, jobsOf(graph))
	assert.Empty(t, graph.Records(kinds.Industries))
}

func TestAKeyIsFilledAndClashesWithNoOther(t *testing.T) {
	_, graph := files{"a.csv": "id,first name\n1,Ann\n", "b.csv": "id,first name\n1,Bo\n", "c.csv": "id,first name\n2,Cy\n,Di\n"}.load(t)
	assert.Equal(t, []string{"1", "Cy", "Di", "b-1"}, model.Keys(graph.People))
}
