package introductions_test

import (
	"context"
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

func summary(i introductions.Introduction) model.Introduction {
	return model.Introduction{Introducer: i.Introducer, Contact: i.Contact, DaysTogether: i.DaysTogether}
}

// findAll reads the whole list in pages of the size, each of which must count the same total.
func findAll(t *testing.T, r store.Reader, query introductions.Query, size int) (all []introductions.Introduction) {
	t.Helper()
	counted, err := introductions.Find(t.Context(), r, query, domain.Window{Count: true})
	require.NoError(t, err)
	read := func(window domain.Window) (domain.Page[introductions.Introduction], error) {
		window.Count = true
		page, err := introductions.Find(t.Context(), r, query, window)
		require.Equal(t, counted.Total, page.Total)
		return page, err
	}
	require.NoError(t, store.Walk(size, read, introductions.Introduction.Position, func(page []introductions.Introduction) error {
		all = append(all, page...)
		return nil
	}))
	require.Equal(t, domain.Page[introductions.Introduction]{More: len(all) > 0, Total: len(all)}, counted)
	return all
}

func TestAgreesWithTheModel(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, random := db.Open(t), model.NewRandom(1, 70)
		records := random.Graph().Records()
		// Few employers make for many ties.
		keys := model.AwkwardKeys[:6]
		for _, record := range records {
			if job, is := record.(*kinds.Employment); is {
				job.Company = model.Pick(random, keys)
			}
		}
		testdb.Put(t, st, records...)
		graph, seen := model.New(records...), map[introductions.Kind]int{}
		for i := range len(keys) * len(keys) {
			query := introductions.Query{From: keys[i/len(keys)], To: keys[i%len(keys)], Today: model.Today}
			if i%2 == 1 {
				query.Skill = model.Pick(random, []string{"", "go", " MACHINE  learning"})
				query.Title = model.Pick(random, []string{"", "ENGINEER", "sales"})
			}
			want := graph.Introductions(query.From, query.To, query.Skill, query.Title, query.Today)
			got := findAll(t, st, query, len(want)/3+1)
			require.Equal(t, want, domain.Map(got, summary), "%+v", query)
			for _, found := range got {
				require.NoError(t, graph.CheckIntroduction(query.To, query.Today, summary(found), found.Via))
				require.Equal(t, found.DaysTogether == 0, found.Kind == introductions.Alumnus)
				seen[found.Kind]++
			}
		}
		require.Greater(t, min(seen[introductions.Alumnus], seen[introductions.WorkedTogether]), 10)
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

func TestKindsDaysAndTitles(t *testing.T) {
	promoted, mentor := job("pat", "old", "Manager", "2019-01-11", "2019-01-31"), job("sam", "old", "", "2019", "2019")
	left, role := job("robin", "target", "", "2010", "2011"), job("sam", "target", "V.P., C++ Engineering (Zürich)", "2020", "")
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		employ(t, st, promoted, mentor, left, role,
			job("pat", "old", "Analyst", "2019-01-01", "2019-01-15"), job("pat", "ours", "", "2020", ""),
			job("robin", "ours", "", "2012", ""), job("sam", "elsewhere", "Chair", "2021", ""))
		query := introductions.Query{From: "ours", To: "target", Today: model.Today}
		require.Equal(t, []introductions.Introduction{
			{Introducer: "pat", Contact: "sam", Kind: introductions.WorkedTogether, DaysTogether: 31, Via: []*kinds.Employment{promoted, mentor}},
			{Introducer: "robin", Contact: "sam", Kind: introductions.Alumnus, Via: []*kinds.Employment{left, role}},
		}, findAll(t, st, query, 1))

		for title, want := range map[string]int{
			" ": 2, "vp": 2, "engineering VP": 2, "c++": 2, "ZURICH": 2, "engineer": 0, "C#": 0, "vp sales": 0, "chair": 0, "*": 0,
		} {
			query.Title = title
			require.Len(t, findAll(t, st, query, 5), want, title)
		}

		for _, query := range []introductions.Query{{From: "ours", To: "pat"}, {From: "pat", To: "target"}} {
			_, err := introductions.Find(t.Context(), st, query, domain.Everything)
			require.Equal(t, domain.NotFound(domain.ID{Kind: domain.KindCompany, Key: "pat"}), err)
		}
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
	return jobs, introductions.Query{From: "ours", To: "target", Today: model.Today}
}

func TestWorkIsBounded(t *testing.T) {
	const size, jobsRead, pairs = 40, 2*40 + 4*40, 40 * 40
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		jobs, query := hubs(size)
		employ(t, st, jobs...)
		find := func(ctx context.Context, limit int) error {
			ctx, _ = domain.WithMeter(ctx, domain.Limits{VisitedNodes: limit})
			_, err := introductions.Find(ctx, st, query, domain.Window{First: 1})
			return err
		}
		for _, limit := range []int{size / 2, jobsRead - 1, jobsRead + pairs - 1} {
			require.Equal(t, domain.CodeLimitExceeded, domain.CodeOf(find(t.Context(), limit)), limit)
		}
		statements := 0
		counting := store.Observe(t.Context(), store.Observer{Ran: func(context.Context, store.Statement) { statements++ }})
		require.NoError(t, find(counting, jobsRead+pairs))
		require.LessOrEqual(t, statements, 4)
	})
}

// BenchmarkLargestEmployers asks for a first page and a count between two of the graph's hubs.
func BenchmarkLargestEmployers(b *testing.B) {
	st := testdb.Bench(b)
	order := domain.CompanyOrder{Field: domain.OrderByHeadcount, Descending: true}
	largest, err := st.Find(b.Context(), kinds.Companies, nil, store.CompanyOrder(order), domain.Window{First: 2})
	require.NoError(b, err)
	query := introductions.Query{From: kinds.KeyOf(largest.Items[0]), To: kinds.KeyOf(largest.Items[1]), Today: model.Today}
	for b.Loop() {
		_, err := introductions.Find(b.Context(), st, query, domain.Window{First: 20, Count: true})
		require.NoError(b, err)
	}
}
