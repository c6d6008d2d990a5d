package datasets_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/claims"
	"interlock/internal/datasets"
	"interlock/internal/edit"
	"interlock/internal/feed"
	"interlock/internal/ingest"
	"interlock/internal/ingest/mapping"
	"interlock/internal/search"
	"interlock/store"
	"interlock/store/testdb"
)

const jobsHeader = "person,company,title,start,end,current\n"

var (
	january = files{
		"companies.csv":   "key,name,headcount,products\nalder,Alder Tools,100,Saw|Axe\nbirch,Birch Holdings,5,\n",
		"people.csv":      "key,name\nida,Ida Marsh\njo,Jo Fenn\nkit,Kit Rowe\n",
		"employments.csv": jobsHeader + "ida,alder,Director,2010-01,,true\njo,alder,Director,2011,,true\nkit,alder,Director,2012,,true\n",
	}
	february = files{
		"companies.csv":   "key,name,headcount,products\nalder,Alder Tools,120,Saw\n",
		"people.csv":      "key,name\nida,Ida Marsh\njo,Jo Fenn\n",
		"employments.csv": jobsHeader + "ida,alder,Director,2010-02,,true\njo,alder,Director,2011,,true\n",
	}
)

func (d *desk) jobs() []string {
	return d.lines(kinds.Employments, "person", "title", "start", "end", "current")
}

func (d *desk) jobOf(person string) string {
	jobs := must(store.Follow[kinds.Record](d.ctx, d.st, store.Hop{Link: kinds.Employments}, domain.IDs(domain.KindPerson, []string{person})))
	return kinds.KeyOf(jobs[0][0])
}

func printed(report *ingest.Report) string {
	var out strings.Builder
	report.Print(&out)
	return out.String()
}

func TestCorrectionsOutlastARefreshAndWhoLeftIsGone(t *testing.T) {
	for name, first := range map[string]string{"named from the start": "register", "renamed": editors} {
		t.Run(name, func(t *testing.T) {
			atEachDesk(t, func(d *desk) {
				d.load(first, january)
				d.edit(kinds.People, kinds.Values{"key": "jo", "name": "Jo Fenner"})
				d.edit(kinds.Employments, kinds.Values{"key": d.jobOf("jo"), "person": "jo", "company": "alder", "title": "Chair", "end": "2020"})
				d.edit(kinds.Companies, kinds.Values{"key": "alder", "products": []string{"Drill"}})
				if first == editors {
					require.NoError(d, datasets.Rename(d.ctx, d.st, editors, "register"))
				}
				d.snapshot("register", february)
				assert.Equal(d, []string{"alder Alder Tools 120"}, d.lines(kinds.Companies, "key", "name", "headcount"))
				assert.Equal(d, []string{"Ida Marsh", "Jo Fenner"}, d.lines(kinds.People, "name"))
				assert.ElementsMatch(d, []string{"ida Director 2010-02  true", "jo Chair 2011 2020 false"}, d.jobs())
				assert.Equal(d, []string{"Product:axe true", "Product:drill", "Product:saw true"}, d.lines(kinds.TraitLinks, "trait", "former"))
			})
		})
	}
}

func TestTheSharedRefreshCase(t *testing.T) {
	dir := filepath.Join(testdb.SharedData(t, "../cases"), "refresh")
	atEachDesk(t, func(d *desk) {
		options := ingest.Options{Dataset: "sec", Snapshot: true, AllowShrink: true}
		must(ingest.Folder(d.ctx, d.st, filepath.Join(dir, "month-1"), options))
		d.edit(kinds.People, kinds.Values{"key": "bob", "name": "Bob Birch"})
		d.edit(kinds.Employments, kinds.Values{"person": "bob", "company": "acme", "title": "Director", "start": "2011-01-01", "end": "2020"})
		must(ingest.Folder(d.ctx, d.st, filepath.Join(dir, "month-2"), options))
		assert.Equal(d, []string{"acme 120"}, d.lines(kinds.Companies, "key", "headcount"))
		assert.Equal(d, []string{"Ann Alder", "Bob Birch"}, d.lines(kinds.People, "name"))
		assert.ElementsMatch(d, []string{"ann Director 2010-02-01  true", "bob Director 2011-01-01 2020 false"}, d.jobs())
	})
}

func TestASnapshotShrinksOnlyWhenAllowed(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		d.load("register", january)
		before := d.export()
		report, err := d.try(february, ingest.Options{Dataset: "register", Snapshot: true, DryRun: true})
		require.ErrorContains(d, err, "1 of its 2 in companies; 1 of its 3 in people; 2 of its 3 in employments")
		for _, line := range []string{
			"companies: would be changed: alder: headcount", `companies: would be withdrawn: birch: "Birch Holdings"`,
			`employments: would be created: ida to alder: "Director", "2010-02"`, `people: would be withdrawn: kit: "Kit Rowe"`,
		} {
			assert.Contains(d, printed(report), line)
		}
		require.Equal(d, before, d.export())

		for range 2 {
			_, err = d.try(february, ingest.Options{Dataset: "register", Snapshot: true})
			require.ErrorContains(d, err, "2 of its 3 in employments")
			assert.Len(d, d.jobs(), 4)
		}
		report = d.snapshot("register", february)
		assert.Equal(d, claims.Counts{Created: 1, Updated: 1, Removed: 4}, must(claims.AllImports(d.ctx, d.st))[0].Counts)
		d.undo(report)
		assert.Equal(d, before, d.export())
	})
}

func TestASnapshotOfAPartIsRefused(t *testing.T) {
	options := ingest.Options{Settings: mapping.Settings{Since: "2020"}, Dataset: "crm", Snapshot: true}
	_, err := ingest.Run(t.Context(), testdb.Embedded(t).Open(t), &mapping.Plan{}, options)
	require.ErrorContains(t, err, "--since leaves out")
}

func TestARejectedRowWithdrawsNothing(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		d.load("register", january)
		report := d.snapshot("register", files{
			"companies.csv":   "key,name,headcount,products\nalder,Alder Tools,many,Saw\n",
			"people.csv":      "key,name\nida,Ida Marsh\njo\n",
			"employments.csv": jobsHeader + "ida,alder,Director,soon,,true\n",
		})
		assert.Equal(d, 3, report.Rejected())
		assert.Contains(d, printed(report), "nothing was withdrawn from people")
		assert.Equal(d, []string{"alder 100"}, d.lines(kinds.Companies, "key", "headcount"))
		assert.Len(d, d.lines(kinds.TraitLinks, "trait"), 2)
		assert.Len(d, d.lines(kinds.People, "key"), 3)
		assert.Equal(d, []string{"ida Director 2010-01  true"}, d.jobs())
	})
}

func TestAnEmployerStaysWhenTheJobThatStoodForItGoes(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		tables := files{"companies.csv": "key,name\nalder,Alder\n", "people.csv": "key,name,employer\nida,Ida,alder\n"}
		for start, want := range map[string]string{"2010": "ida Clerk 2010  true", "2011": "ida Clerk 2011  true"} {
			tables["employments.csv"] = jobsHeader + "ida,alder,Clerk," + start + ",,true\n"
			d.snapshot("crm", tables)
			assert.Equal(d, []string{want}, d.jobs())
		}
		delete(tables, "employments.csv")
		d.snapshot("crm", tables)
		assert.Equal(d, []string{"ida    true"}, d.jobs())
		assert.False(d, d.snapshot("crm", tables).Changed)
	})
}

func TestAnEmployerBesideAFormerJobIsNoChange(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		tables := files{
			"companies.csv": "key,name\nalder,Alder\n", "people.csv": "key,name,employer\nida,Ida,alder\n",
			"employments.csv": jobsHeader + "ida,alder,Clerk,2010,2011,false\n",
		}
		for _, options := range []ingest.Options{{Dataset: "crm", Snapshot: true}, {Dataset: "crm"}, {}} {
			must(d.try(tables, options))
			assert.False(d, must(d.try(tables, options)).Changed)
			assert.Len(d, d.jobs(), 1)
		}
	})
}

func TestASnapshotWarnsOfRowsThatGoWithTheirNode(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		d.load("register", january)
		report := d.snapshot("register", files{"companies.csv": january["companies.csv"], "people.csv": february["people.csv"], "employments.csv": january["employments.csv"]})
		assert.Equal(d, []string{"employments: 1 row was withdrawn all the same, with a node that the snapshot no longer has"}, report.Warnings)
		assert.Len(d, d.jobs(), 2)
	})
}

func TestUndoWorksWhenNothingIsLeftOfWhatWasReplaced(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		d.load("crm", january)
		reports := domain.Map(someMaids, func(maid string) *ingest.Report {
			return d.load("crm", files{"maids.csv": "person,maid\nida," + maid + "\n"})
		})
		moved := d.load("crm", files{"employments.csv": "key,person,company\n" + d.jobOf("kit") + ",jo,birch\n"})
		must(d.as(editors).OptOutMaids(d.ctx, someMaids[:1]))
		must(d.as(editors).ErasePerson(d.ctx, "kit"))
		d.undo(moved)
		assert.Len(d, d.jobs(), 2)
		d.undo(reports[2])
		assert.Equal(d, someMaids[1:2], d.lines(kinds.Maids, "maids"))
		d.undo(reports[1])
		assert.Empty(d, d.lines(kinds.Maids, "maids"))
	})
}

func TestEqualKeysAreOneRecordUnlessTheyGetAPrefix(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		d.load("register", january)
		crm := files{
			"companies.csv":   "key,name\nalder,ALDER TOOLS\nbirch,Larch Foods\n",
			"people.csv":      "key,name,employer\nida,Ida Marsh,alder\n",
			"ownerships.csv":  "owner,company\nPerson:ida,birch\n",
			"employments.csv": jobsHeader + "ida,alder,Director,2010-01,,\n",
		}
		report := d.load("crm", crm)
		assert.Contains(d, printed(report), "companies: 2 keys that another dataset had")
		assert.Equal(d, []string{`birch is "Larch Foods" here, and was "Birch Holdings"`}, report.Effects["companies"].Disagreements)
		assert.Len(d, d.jobs(), 3)
		hits := must(search.New(d.st).Search(d.ctx, "Larch Foods", nil, 1))
		assert.Equal(d, "Birch Holdings", hits[0].Entity.Names().Name, "an outranked name is searched")

		d.undo(report)
		must(d.try(crm, ingest.Options{Dataset: "crm", KeyPrefix: "crm-"}))
		assert.Equal(d, []string{"alder", "birch", "crm-alder", "crm-birch"}, d.lines(kinds.Companies, "key"))
		assert.Equal(d, []string{"Person:crm-ida crm-birch"}, d.lines(kinds.Ownerships, "owner", "company"))
	})
}

func TestUndoKeepsLaterEditsAndGoesBackFiveImports(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		var reports []*ingest.Report
		for _, digit := range "1234567" {
			reports = append(reports, d.load("", files{"companies.csv": strings.ReplaceAll("key,name,city,headcount\nalder,Alder,c#,#\nnew#,New,,\n", "#", string(digit))}))
		}
		d.edit(kinds.Companies, kinds.Values{"key": "alder", "city": "Oslo"})
		d.edit(kinds.Companies, kinds.Values{"key": "new7", "city": "Bergen"})
		require.ErrorContains(d, datasets.Undo(d.ctx, d.st, reports[5].Import), "import 7 came after it")
		for i := range datasets.Undoable {
			d.undo(reports[6-i])
		}
		require.ErrorContains(d, datasets.Undo(d.ctx, d.st, reports[1].Import), "can no longer be undone")
		require.ErrorContains(d, datasets.Undo(d.ctx, d.st, reports[2].Import), "undone already")
		assert.Equal(d, []string{"alder Oslo 2", "new1", "new2", "new7 Bergen"}, d.lines(kinds.Companies, "key", "city", "headcount"))
		assert.Empty(d, must(d.st.CardKeys(d.ctx, "undo\t", domain.Everything)).Items)
	})
}

func TestARosterEndsTheOthersAndASyncLeavesOtherDatasets(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		d.load("register", january)
		d.load("register", files{"people.csv": "key,name\nlu,Lu Hart\n", "employments.csv": jobsHeader + "lu,alder,Founder,1990,1999,false\n"})
		sync := func(dataset string, current bool, people ...string) edit.SyncResult {
			board := edit.Relation{Node: domain.ID{Kind: domain.KindCompany, Key: "alder"}, RelatedKind: domain.KindPerson, Related: people, Current: current}
			return must(d.as(dataset).Sync(d.ctx, board))
		}
		all := d.jobs()
		for _, dataset := range []string{"feed", editors} {
			assert.Equal(d, edit.SyncResult{}, sync(dataset, false, "ida"))
			assert.Equal(d, edit.SyncResult{Removed: 1}, sync(dataset, false))
			assert.Equal(d, all, d.jobs())
		}
		for range 2 {
			assert.Equal(d, edit.SyncResult{Outranked: 2}, sync("feed", true, "ida"))
		}
		assert.Equal(d, edit.SyncResult{Added: 1, Ended: 2}, sync(editors, true, "ida", "lu"))
		assert.Equal(d, edit.SyncResult{}, sync(editors, true, "ida", "lu"))
		assert.Equal(d, edit.SyncResult{Removed: 1}, sync(editors, false, "lu"), "an ended job stays ended")
		assert.ElementsMatch(d, []string{
			"ida Director 2010-01  true", "jo Director 2011  false", "kit Director 2012  false", "lu Founder 1990 1999 false", "lu    true",
		}, d.jobs())
	})
}

func TestErasureHoldsThroughRefreshesUndoAndOldExports(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		tables := func(name string, maids ...string) files {
			return files{
				"companies.csv": "key,name\nalder,Alder\n", "people.csv": "key,name,employer\nsecret-key," + name + ",alder\nida,Ida,\n",
				"ministers.csv": "key,name,person\nm,Mo,secret-key\n", "maids.csv": "person,maid\nida," + strings.Join(maids, "\nida,") + "\n",
			}
		}
		d.load("register", tables("Secret One", someMaids[0], someMaids[1]))
		d.load("crm", tables("Secret Two", someMaids[0]))
		latest, old := d.snapshot("register", tables("Secret Three", someMaids[2])), d.export()
		d.edit(kinds.People, kinds.Values{"key": "ida", "maids": []string{someMaids[2]}})
		must(d.as(editors).DeleteNodes(d.ctx, []string{"Person:secret-key"}))
		must(d.as("crm").ErasePerson(d.ctx, "secret-key"))
		must(d.as("crm").OptOutMaids(d.ctx, someMaids[:1]))
		nothingLeft := func() {
			d.Helper()
			var stored strings.Builder
			require.NoError(d, claims.WalkCards(d.ctx, d.st, func(card store.Card) { stored.WriteString(card.Key + card.Body) }))
			for _, content := range d.export() {
				stored.WriteString(content)
			}
			require.NotRegexp(d, `(?i)secret|`+someMaids[0], stored.String())
		}
		nothingLeft()
		d.undo(latest)
		nothingLeft()
		assert.Equal(d, []string{someMaids[1] + "|" + someMaids[2]}, d.lines(kinds.Maids, "maids"))
		d.snapshot("crm", tables("Secret Two", someMaids[0]))
		d.load("", old)
		nothingLeft()
	})
}

func TestAnOptOutLeavesNoFingerprintOfAHiddenAdID(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		d.load("", files{"people.csv": "key,name\nida,Ida\n", "maids.csv": "person,maid\nida," + someMaids[0] + "\n"})
		d.edit(kinds.People, kinds.Values{"key": "ida", "maids": nil})
		cards := func() []string { return must(d.st.CardKeys(d.ctx, "claim\t", domain.Everything)).Items }
		require.NotEmpty(d, cards())
		must(d.as(editors).OptOutMaids(d.ctx, someMaids[:1]))
		assert.Empty(d, cards())
	})
}

func TestOnlyWhatShowsIsLoggedAndMakesANewVersion(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		d.load("register", january)
		version := func() string { return kinds.Version(must(d.st.Records(d.ctx, kinds.Companies, []string{"alder"}))[0]) }
		head, before := must(feed.Head(d.ctx, d.st)), version()
		d.load("crm", files{"companies.csv": "key,name,headcount,products\nalder,Alder Tools,90,Saw\n"})
		assert.Equal(d, head, must(feed.Head(d.ctx, d.st)))
		assert.Equal(d, before, version())

		require.NoError(d, datasets.Rank(d.ctx, d.st, "CRM", 2))
		changes := must(feed.Read(d.ctx, d.st, feed.Filter{}, &head, 10)).Changes
		require.Len(d, changes, 1)
		assert.Equal(d, "crm", changes[0].Dataset)
		assert.Equal(d, []feed.FieldChange{{Field: "headcount", Before: []string{"100"}, After: []string{"90"}}}, changes[0].Fields)
	})
}

func TestTwoDatasetsNeverMakeAJobEndBeforeItStarts(t *testing.T) {
	atEachDesk(t, func(d *desk) {
		d.load("register", january)
		d.upsert("crm", kinds.Employments, kinds.Values{"key": d.jobOf("kit"), "person": "kit", "company": "alder", "start": "2001", "end": "2005"})
		assert.Contains(d, d.jobs(), "kit Director 2012  true")
	})
}
