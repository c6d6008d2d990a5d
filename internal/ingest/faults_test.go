package ingest

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

var someBadRows = files{
	"companies.csv":   "key,name,headcount\nacme,Acme,5\nbad,=Bad,many\n,Keyless,\nacme,,\n",
	"people.csv":      "key,name,employer\nann,Ann,\nbob,Bob,bad\n",
	"employments.csv": "person,company,start,end\nann,acme,2019,\nbob,acme,,\nann,acme,2020,2018\nann,acme\n",
}

var theirRejections = []string{
	`companies.csv:3: headcount: "many" is not a number`,
	`companies.csv:4: key: it is required, and this row has none`,
	`companies.csv:5: name: a name can be changed but not cleared`,
	`people.csv:3: employer: no Company has the key "bad"`,
	`employments.csv:3: person: no Person has the key "bob"`,
	`employments.csv:4: end: the job ends (2018) before it starts (2020)`,
	`employments.csv:5: the row has 2 of the header's 4 cells: add a "," for each empty one`,
}

func TestGoodRowsLoadBesideBadOnes(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		var saved strings.Builder
		assert.Equal(t, theirRejections, rejections(someBadRows.load(t, st, Options{Rejects: &saved})))
		assert.Equal(t, store.Counts{Companies: 1, People: 1, Employments: 1}, must(st.Counts(t.Context())))

		rows := must(csv.NewReader(strings.NewReader(saved.String())).ReadAll())
		require.Len(t, rows, 1+len(theirRejections))
		assert.Equal(t, []string{"companies.csv", "3", "companies", "headcount", `"many" is not a number`, `{"headcount":"many","key":"bad","name":"=Bad"}`}, rows[1])
	})
}

func TestADryRunGivesTheSameReport(t *testing.T) {
	for _, folder := range []files{someBadRows, everyTable, suppressedRows} {
		testdb.Each(t, func(t *testing.T, db testdb.DB) {
			st := db.Open(t)
			dry := folder.load(t, st, Options{DryRun: true, BatchRows: 1})
			assert.Zero(t, must(st.Counts(t.Context())))
			assert.Empty(t, must(st.Suppressions(t.Context(), domain.SuppressMaid, domain.Everything)).Items)

			done := folder.load(t, st, Options{BatchRows: 1})
			dry.DryRun, dry.Stages, done.Stages, done.Import = false, nil, nil, ""
			assert.Equal(t, done, dry)
		})
	}
}

func TestStrictWritesAllOrNothing(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		report, err := Folder(t.Context(), st, someBadRows.write(t), Options{Strict: true})
		assert.EqualError(t, err, "--strict allows no bad row, and 7 rows were rejected")
		assert.Equal(t, theirRejections, rejections(report))
		assert.Zero(t, must(st.Counts(t.Context())))

		everyTable.loadClean(t, st, Options{Strict: true})
		assert.NotNil(t, company(t, st, "acme"))
	})
}

func TestSwappedColumnsFail(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		folder := files{
			"companies.csv":   "key,name\n1,Acme\n20,Nordvik\n",
			"people.csv":      "key,name\n1,Ann\n2,Bob\n3,Cy\n",
			"employments.csv": "person,company\n1,1\n20,2\n20,3\n",
		}
		st := db.Open(t)
		_, err := Folder(t.Context(), st, folder.write(t), Options{})
		assert.ErrorContains(t, err, "employments.csv: the columns person and company seem to be swapped")
		assert.Empty(t, jobsOf(t, st, "1"), "the row that fits by chance")
	})
}

var suppressedRows = files{
	"suppressions.csv": fmt.Sprintf("kind,hash\nperson,%s\nmaid,%s\n",
		domain.Suppress(domain.SuppressPerson, "erased").Hash, domain.Suppress(domain.SuppressMaid, someMaid).Hash),
	"companies.csv":   "key,name\nacme,Acme\n",
	"people.csv":      "key,name,placeholder\nann,Ann,\nerased,Eve,\nerased,Eve,maybe\n",
	"employments.csv": "person,company,start\nerased,acme,\nerased,acme,never\n",
	"maids.csv":       fmt.Sprintf("person,maid\nann,%[1]s\nann,%[2]s\nnobody,%[1]s\n%[1]s,ann\nerased,%[2]s\nann,%[3]s\n", someMaid, otherMaid, domain.ZeroMaid),
}

func TestWhatIsSuppressedIsRemovedSkippedAndNeverEchoed(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		files{"people.csv": "key,name\nann,Ann\nerased,Eve\n", "maids.csv": "person,maid\nann," + someMaid}.loadClean(t, st, Options{})

		var saved strings.Builder
		report := suppressedRows.loadClean(t, st, Options{Rejects: &saved})
		assert.Equal(t, RejectsHeader, saved.String())
		assert.Equal(t, []*TableReport{
			{Table: "people", Source: "people.csv", Loaded: 1, Suppressed: 2},
			{Table: "employments", Source: "employments.csv", Suppressed: 2},
			{Table: "maids", Source: "maids.csv", Loaded: 1, Suppressed: 4, ZeroMaids: 1},
		}, report.Tables[2:])
		assert.Nil(t, person(t, st, "erased"))
		assert.Equal(t, []string{otherMaid}, record[*kinds.PersonMaids](t, st, kinds.Maids, "ann").Maids)
	})
}

func numbered(header, row string, count int) string {
	text := []byte(header + "\n")
	for i := range count {
		text = fmt.Appendf(text, row+"\n", i)
	}
	return string(text)
}

func TestTheAllZeroAdIDIsStoredForNoOne(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		report := files{
			"people.csv": numbered("key,name", "p%d,Pat", 1000),
			"maids.csv":  numbered("person,maid", "p%d,"+domain.ZeroMaid, 1000),
		}.loadClean(t, st, Options{})
		assert.Equal(t, 1000, report.Tables[1].ZeroMaids)
		assert.Empty(t, must(st.MaidHolders(t.Context(), []string{domain.ZeroMaid}))[0])
	})
}

func TestLikelySlipsAreNamed(t *testing.T) {
	report := files{
		"companies.csv":  numbered("key,name,head_cnt,industries", "c%[1]d,C,5,Makers of thing %[1]d", 100),
		"employment.csv": "", "people.xls": "", "README.md": "", "stories.csv": "", "ministers.csv": "key,name\na,A\nTotal,1\n",
	}.loadClean(t, testdb.Embedded(t).Open(t), Options{DryRun: true})
	assert.Equal(t, []string{
		`"employment.csv" was not read: did you mean the table employments?`,
		`"people.xls" was not read: save it as people.csv, .tsv, .json, .jsonl, .parquet or .xlsx`,
		`companies.csv: the column "head_cnt" is unknown and was not read: did you mean "headcount"?`,
		`companies.csv: nearly every value of industries is unique, so it links almost nothing: is it the right column, and is its separator "|" (--list-separator)?`,
		`ministers.csv:3: the last row may be a total, and was read like any other`,
		`stories.csv is empty`,
	}, report.Warnings)
}

func TestFoldersThatCannotBeReadWriteNothing(t *testing.T) {
	st := testdb.Embedded(t).Open(t)
	for cause, folder := range map[string]files{
		`employments.csv: there is no column "person": is it "Person ID"?`: {"employments.csv": "Person ID,company\na,b\n"},
		`people.csv: two columns are named "name"`:                         {"people.csv": "key,name,NAME\n"},
		"people.csv and people.jsonl are both the table people":            {"people.csv": "", "people.jsonl": ""},
		"people.csv:2: the file is not UTF-8":                              {"people.csv": "key,name\na,Zo\xeb\n"},
	} {
		folder["companies.csv"] = "key,name\nacme,Acme\n"
		_, err := Folder(t.Context(), st, folder.write(t), Options{})
		assert.ErrorContains(t, err, cause)
	}
	assert.Zero(t, must(st.Counts(t.Context())))

	_, err := Folder(t.Context(), st, files{"company.csv": ""}.write(t), Options{})
	assert.ErrorContains(t, err, "did you mean the table companies?")
}

func TestADryRunJudgesRowsByTheEarlierOnes(t *testing.T) {
	rows := files{
		"companies.csv":     "key,name\nacme,Acme\nacme,\n",
		"people.csv":        "key,name\npia,Pia Tennick\n",
		"employments.jsonl": `{"key":"j","person":"pia","company":"acme","start":"2020"}` + "\n" + `{"key":"j","person":"pia","company":"acme","end":"2019"}` + "\n",
	}
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		rehearsed := rejections(rows.load(t, st, Options{DryRun: true, BatchRows: 1}))
		require.Len(t, rehearsed, 2)
		require.Zero(t, must(st.Counts(t.Context())))
		require.Equal(t, rehearsed, rejections(rows.load(t, st, Options{BatchRows: 1})))
	})
}
