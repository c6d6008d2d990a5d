package introductions_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/introductions"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func company(key string) domain.ID { return domain.ID{Kind: domain.KindCompany, Key: key} }

func summary(i introductions.Introduction) model.Introduction {
	together := domain.Map(i.Together, func(time introductions.TimeTogether) model.TimeTogether { return model.TimeTogether(time) })
	return model.Introduction{Introducer: i.Introducer, Contact: i.Contact, DaysTogether: i.DaysTogether, Together: together}
}

// findAll reads a whole list in pages of the size. Those that count weigh every pair, and the others do not.
func findAll(t *testing.T, st store.Store, query introductions.Query, target string, size int, count bool) (all []introductions.Introduction) {
	t.Helper()
	var totals []int
	read := func(window domain.Window) (domain.Page[introductions.Introduction], error) {
		window.Count = count
		pages, err := introductions.Find(t.Context(), st, query, []string{target}, window)
		require.NoError(t, err)
		totals = append(totals, pages[0].Total)
		return pages[0], nil
	}
	require.NoError(t, store.Walk(size, read, introductions.Introduction.Position, func(page []introductions.Introduction) error {
		all = append(all, page...)
		return nil
	}))
	if count {
		require.Equal(t, []int{len(all)}, domain.Distinct(totals))
	}
	return all
}

// crowded is a graph with few employers, which makes for many ties, and with every kind of stint.
func crowded(random *model.Random, employers []string) []kinds.Record {
	records := random.Graph().Records()
	near := func(days domain.Day) domain.PartialDate { return (model.Today + days).Date() }
	starts, ends := []domain.PartialDate{"", "", near(-300), near(-20), near(0), near(1)}, []domain.PartialDate{"", "", "", near(-1), near(0), near(40)}
	for _, record := range records {
		if job, is := record.(*kinds.Employment); is {
			if job.Company = model.Pick(random, employers); random.IntN(4) > 0 {
				job.Stint = model.Pick(random, []kinds.Stint{{}, {Current: new(false)}, {Current: new(true)}, {Current: new(true), Scheduled: true}})
				if job.Start, job.End = model.Pick(random, starts), model.Pick(random, ends); job.End < job.Start {
					job.End = ""
				}
			}
		}
	}
	return records
}

func TestAgreesWithTheModel(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, random, keys := db.Open(t), model.NewRandom(1, 70), model.AwkwardKeys[:6]
		records := crowded(random, keys)
		testdb.Put(t, st, records...)
		graph, seen := model.New(records...).On(model.Today), map[string]int{}
		for i := range 18 {
			asked := model.IntroductionQuery{From: company(model.Pick(random, keys)), IncludeUnknown: i%2 == 1}
			if i%3 == 1 {
				asked.From = domain.ID{Kind: domain.KindPerson, Key: model.Pick(random, model.AwkwardKeys)}
			}
			if i%4 > 1 {
				asked.Skill, asked.Filter = model.Pick(random, []string{"", "", "go", " MACHINE  learning"}), random.JobTree(random.IntN(3)/2)
			}
			query := introductions.Query{
				From: asked.From, Skill: asked.Skill, Job: store.JobFilter(&asked.Filter), Present: store.Present{Today: model.Today, Unknown: asked.IncludeUnknown},
			}
			window := domain.Window{First: random.IntN(4), Count: random.IntN(2) == 0}
			pages, err := introductions.Find(t.Context(), st, query, keys, window)
			require.NoError(t, err)
			for n, page := range pages {
				asked.To = keys[n]
				want := graph.Introductions(asked)
				require.Equal(t, domain.Cut(want, window, len(want)), domain.MapPage(page, summary), "%+v", asked)
				if n != i/3 {
					continue
				}
				got := findAll(t, st, query, asked.To, len(want)/4+1, window.Count)
				require.Equal(t, want, domain.Map(got, summary), "%+v", asked)
				for _, found := range got {
					require.True(t, graph.IsVia(asked, summary(found), found.Dated, found.Via[0].Key, found.Via[1].Key), "%+v", found)
					seen[fmt.Sprint(found.Kind, " dated ", found.Dated, " at ", min(2, len(found.Together)))]++
				}
			}
		}
		require.Len(t, seen, 6, "each kind dated or not, and time together at one company or more")
	})
}

// job is current if it has no end.
func job(person, company, title string, start, end domain.PartialDate) *kinds.Employment {
	e := &kinds.Employment{Person: person, Company: company, Title: title, Stint: kinds.Stint{Start: start, End: end, Current: new(end == "")}}
	e.Key = kinds.DerivedKey(e)
	return e
}

// employ stores the jobs with their people and companies.
func employ(t *testing.T, st store.Store, jobs ...*kinds.Employment) {
	var records []kinds.Record
	for _, job := range jobs {
		records = append(records, job, &kinds.Person{Naming: kinds.Naming{Key: job.Person}}, &kinds.Company{Naming: kinds.Naming{Key: job.Company}})
	}
	testdb.Put(t, st, records...)
}

func TestViaIsAtTheEmployerSharedLongest(t *testing.T) {
	promoted, mentor := job("pat", "old", "Manager", "2019-01-11", "2019-01-31"), job("sam", "old", "", "2019", "2019")
	left, role := job("robin", "target", "", "2010", "2011"), job("sam", "target", "Buyer", "2020", "")
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		employ(t, st, promoted, mentor, left, role,
			job("pat", "old", "Analyst", "2019-01-01", "2019-01-15"), job("pat", "ours", "", "2020", ""), job("robin", "ours", "", "2012", ""),
			job("pat", "club", "", "2019-01-21", "2019-02-15"), job("sam", "club", "", "2019", "2019"))
		query := introductions.Query{From: company("ours"), Present: store.Present{Today: model.Today}}
		require.Equal(t, []introductions.Introduction{
			{
				Introducer: "pat", Contact: "sam", Kind: introductions.WorkedTogether, DaysTogether: 46, Dated: true, Via: []*kinds.Employment{promoted, mentor},
				Together: []introductions.TimeTogether{{Company: "old", Days: new(31)}, {Company: "club", Days: new(26)}},
			},
			{Introducer: "robin", Contact: "sam", Kind: introductions.Alumnus, Dated: true, Via: []*kinds.Employment{left, role}},
		}, findAll(t, st, query, "target", 1, true))
	})
}

// hubs gives two companies this many people each, all of whom once worked together at a third.
func hubs(size int) (jobs []*kinds.Employment, query introductions.Query) {
	for i := range size {
		start := domain.PartialDate(fmt.Sprint(1990 + i%20))
		for _, company := range []string{"ours", "target"} {
			person := fmt.Sprint(company, i)
			jobs = append(jobs, job(person, company, "", "2020", ""), job(person, "old", "", start, "2019"))
		}
	}
	return jobs, introductions.Query{From: company("ours"), Present: store.Present{Today: model.Today}}
}

func TestWorkIsBounded(t *testing.T) {
	const size, jobsRead, pairs = 40, 4 * 40, 40 * 40
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		jobs, query := hubs(size)
		employ(t, st, jobs...)
		find := func(limit int, count bool) error {
			ctx, _ := domain.WithMeter(t.Context(), domain.Limits{VisitedNodes: limit})
			_, err := introductions.Find(ctx, st, query, []string{"target"}, domain.Window{First: 1, Count: count})
			return err
		}
		for _, limit := range []int{size / 2, jobsRead - 1, jobsRead + pairs - 1} {
			require.Equal(t, domain.CodeLimitExceeded, domain.CodeOf(find(limit, true)), limit)
		}
		require.NoError(t, find(jobsRead+pairs, true))
		require.NoError(t, find(jobsRead+2*size, false), "only the two contacts who began first can reach the page")
	})
}

// BenchmarkLargestEmployers asks for a first page and a count between two of the graph's hubs.
func BenchmarkLargestEmployers(b *testing.B) {
	st := testdb.Bench(b)
	require.NoError(b, st.Warm(b.Context()))
	order := domain.CompanyOrder{Field: domain.OrderByHeadcount, Descending: true}
	largest, err := st.Find(b.Context(), kinds.Companies, nil, store.CompanyOrder(order), domain.Window{First: 2})
	require.NoError(b, err)
	query := introductions.Query{From: company(kinds.KeyOf(largest.Items[0])), Present: store.Present{Today: model.Today}}
	for b.Loop() {
		_, err := introductions.Find(b.Context(), st, query, []string{kinds.KeyOf(largest.Items[1])}, domain.Window{First: 20, Count: true})
		require.NoError(b, err)
	}
}
