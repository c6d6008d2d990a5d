package ingest

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/mapping"
	"interlock/store"
	"interlock/store/testdb"
)

func TestMarkersAreNoKeys(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		files{"companies.csv": "key,name\nc,C\n", "people.csv": "key,name\np,P\nq,Q\n"}.loadClean(t, st, Options{})
		for i, marker := range []string{`\N`, "N/A", "NULL", "#N/A", "NA", "None", "nan", "-"} {
			jobs := fmt.Sprintf("key,person,company,title\n%[1]s,p,c,Job %[2]d\n%[1]s,q,c,Job %[2]d\n", marker, i)
			files{"employments.csv": jobs}.loadClean(t, st, Options{})
			assert.Equal(t, 2*(i+1), must(st.Counts(t.Context())).Employments, marker)
		}
		report := files{"companies.csv": "key,name\nN/A,Alder\nNone,Birch\nNone,Cedar\n"}.load(t, st, Options{})
		assert.Equal(t, 3, report.Rejected())
	})
}

func TestMarkersAreNoValuesButNamesLikeThemLoad(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		report := files{
			"companies.csv":   "key,name,country,city,description,industries\nNA,NA,NA,'None',N/A,\\N\nNA,NA,NA,'None',N/A,Banks|N/A|NA\n",
			"people.csv":      "key,name,phone,email,employer\nnull,Null,\\N,NA,NA\n",
			"employments.csv": "key,person,company,title,start,end\nNA,null,NA,-,00/00/0000,-infinity\n",
		}.loadClean(t, st, Options{})
		assert.Equal(t, &kinds.Company{Naming: kinds.Naming{Key: "NA", Name: "NA"}, Country: "NA", City: "None"}, company(t, st, "NA"))
		assert.Equal(t, []string{"Banks"}, traitsOf(t, st, "NA"))
		assert.Equal(t, &kinds.Person{Naming: kinds.Naming{Key: "null", Name: "Null"}}, person(t, st, "null"))
		assert.Equal(t, &kinds.Employment{Key: "NA", Person: "null", Company: "NA"}, record[*kinds.Employment](t, st, kinds.Employments, "NA"))
		assert.Contains(t, report.Warnings, "companies.csv:2 and 1 later row: description: N/A was read as no value: if it is meant, write 'N/A' (values in a mapping)")
		assert.Contains(t, report.Warnings, "people.csv:2: employer: NA was read as text: if it means no value, give --null 'NA' (nulls in a mapping)")
	})
}

func TestCellsAsOtherSystemsWriteThem(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		report := files{
			"companies.csv": `,key,name,domain,country,headcount,founded,industries
0,a,Alder,none,BRASIL,51-200,1856-00-00,"['Space', 'Tools']"
1,b,Birch,https://www.linkedin.com/company/birch,España,"10,001+",,[]
`,
			"people.csv":      "key,name,email\np,Pia,mailto:pia@x.example; pia@y.example\n",
			"employments.csv": "person,company,start,end\np,a,Jun 2023,Present\np,b,2014-04-00,2015-00-00\n",
			"stories.csv":     "key,title,published\ns,T,\"Mon, 21 Apr 2025 06:00:00 EDT\"\n",
		}.loadClean(t, st, Options{})
		assert.Equal(t, &kinds.Company{Naming: kinds.Naming{Key: "a", Name: "Alder"}, Country: "BR", Headcount: new(51), Founded: new(1856)}, company(t, st, "a"))
		assert.Equal(t, &kinds.Company{Naming: kinds.Naming{Key: "b", Name: "Birch"}, Country: "ES", Headcount: new(10_001)}, company(t, st, "b"))
		assert.Equal(t, []string{"Space", "Tools"}, traitsOf(t, st, "a"))
		assert.Empty(t, traitsOf(t, st, "b"))
		assert.Equal(t, "pia@x.example", person(t, st, "p").Email)
		assert.ElementsMatch(t, []kinds.Employment{
			{Person: "p", Company: "a", Stint: kinds.Stint{Start: "2023-06", Current: new(true)}},
			{Person: "p", Company: "b", Stint: kinds.Stint{Start: "2014-04", End: "2015", Current: new(false)}},
		}, jobsOf(t, st, "p"))
		assert.Equal(t, time.Date(2025, 4, 21, 10, 0, 0, 0, time.UTC), *record[*kinds.Story](t, st, kinds.Stories, "s").Published)
		assert.Equal(t, []string{
			"companies.csv:2: domain: none was read as no value: if it is meant, write 'none' (values in a mapping)",
			"companies.csv:3: domain: no domain was stored, as this is no address of the company's own",
			"companies.csv:2 and 1 later row: headcount: a band was read as its lower end",
			"people.csv:2: email: of several addresses, only the first was kept",
		}, report.Warnings)
	})
}

func TestStoriesWithoutKeysOrZones(t *testing.T) {
	dir := files{
		"n.csv": "Sport;'Erst Regen; dann Sonne.';7:51 PM ET Fri, 17 July 2020\nWeb;Ein Satz.;7:24 PM ET Fri, 28 Feb 2020\n",
		"m.yaml": `sources:
  - {file: n.csv, header: [topic, text, time], separator: ";", quoting: single, time_zone: America/New_York, date_format: "%I:%M %p ET %a, %d %B %Y",
     tables: [{table: stories, columns: {key: {columns: [topic, text], hash: true, prefix: n-}, body: text, published: time}}]}`,
	}.write(t)
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		require.Empty(t, loadMapping(t, st, filepath.Join(dir, "m.yaml"), "", mapping.Settings{}).Rejections)
		// Each key begins the SHA-256 of topic|text.
		stories := must(store.Read[*kinds.Story](t.Context(), st, kinds.Stories, []string{"n-3caa75b913dd928a56a424d76e8ea7c5", "n-6caeefa040b2b3b359be64ff74c9ea74"}))
		assert.Equal(t, []string{"2020-07-17T23:51:00Z", "2020-02-29T00:24:00Z"},
			domain.Map(stories, func(story *kinds.Story) string { return story.Published.Format(time.RFC3339) }))
	})
}

func TestASpreadsheetsErrorClearsNothing(t *testing.T) {
	st := testdb.Embedded(t).Open(t)
	files{"companies.csv": "key,name,headcount\na,Alder,10\n"}.loadClean(t, st, Options{})
	assert.Equal(t, []string{"companies.csv:2: headcount: the cell holds a spreadsheet's error, #REF!"},
		rejections(files{"companies.csv": "key,headcount\na,#REF!\n"}.load(t, st, Options{})))
	assert.Equal(t, new(10), company(t, st, "a").Headcount)
}

func TestOnlyATotalThatWasLoadedIsRemarkedOn(t *testing.T) {
	report := files{"companies.csv": "key,name,headcount\na,Alder,5\nTotal,,5\n"}.load(t, testdb.Embedded(t).Open(t), Options{})
	assert.Equal(t, 1, report.Rejected())
	assert.Empty(t, report.Warnings)
}

func TestSettlementsNeedTheirEntityColumn(t *testing.T) {
	_, err := Folder(t.Context(), testdb.Embedded(t).Open(t), files{"settlements.csv": "story,name,who\ns,Ann,Person:ann\n"}.write(t), Options{})
	assert.ErrorContains(t, err, `there is no column "entity"`)
}
