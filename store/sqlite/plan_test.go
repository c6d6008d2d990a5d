package sqlite

import (
	"context"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/storetest/model"
)

// plansOf returns SQLite's plans for the statements that work runs, by their names.
func plansOf(t *testing.T, s *Store, work func(ctx context.Context)) map[string]string {
	var ran []store.Statement
	work(store.Observe(t.Context(), store.Observer{Ran: func(_ context.Context, statement store.Statement) { ran = append(ran, statement) }}))
	plans := map[string]string{}
	for _, statement := range ran {
		plans[statement.Name] += planOf(t, s, statement.Text)
	}
	return plans
}

func planOf(t *testing.T, s *Store, text string) string {
	steps, err := all(t.Context(), reader{s.writers}, statement{text: "EXPLAIN QUERY PLAN " + text, args: args(make([]any, 50)...)},
		func(r *row) string { return r.values[3].(string) + "\n" })
	require.NoError(t, err)
	return strings.Join(steps, "")
}

var (
	scan = regexp.MustCompile(`(?m)^SCAN .*|.*AUTOMATIC.*`)
	// harmless scans are of a parameter's list or of a subquery's result.
	harmless = regexp.MustCompile(`VIRTUAL TABLE|CONSTANT ROW|\(subquery|SCAN (pair|c\d+|f)$`)
)

func TestLookupsScanNoTable(t *testing.T) {
	s := openAt(t, newPath(t))
	apply(t, s, staff("acme", "ann", "bob"))
	require.NoError(t, s.Warm(t.Context()))
	keys, window := []string{"acme"}, domain.Window{First: 5, Count: true, After: &domain.Position{Key: "a"}}
	acme, ann, story := domain.ID{Kind: domain.KindCompany, Key: "acme"}, domain.ID{Kind: domain.KindPerson, Key: "ann"}, domain.ID{Kind: domain.KindStory, Key: "s"}
	recent := domain.StoryFilter{Since: new(time.Now()), Topics: keys}
	plans := plansOf(t, s, func(ctx context.Context) {
		must(s.Nodes(ctx, []domain.ID{acme, ann, story, {Kind: domain.KindProduct, Key: "x"}}))
		must(s.Articles(ctx, keys))
		must(s.Maids(ctx, keys))
		must(s.MaidHolders(ctx, keys))
		must(s.TraitLinks(ctx, keys, nil))
		must(s.TraitCompanies(ctx, domain.IDs(domain.KindProduct, keys), window))
		must(s.Employments(ctx, domain.KindCompany, keys, nil, window))
		must(s.Employments(ctx, domain.KindPerson, keys, nil, window))
		must(s.Employees(ctx, keys, nil, window))
		must(s.Employers(ctx, keys, nil, window))
		must(s.Competitors(ctx, keys, window))
		must(s.Investments(ctx, keys, store.Received, window))
		must(s.StoriesMentioning(ctx, []domain.ID{acme}, recent, window))
		must(s.SharedStories(ctx, [][2]domain.ID{{acme, ann}}, recent, 3))
		must(s.SyncedLinks(ctx, acme))
		must(s.FindStories(ctx, recent, window))
		must(s.FindPeople(ctx, store.PersonScope{Filter: domain.PersonFilter{Employers: keys, Skills: keys}}, window))
		filter := domain.CompanyFilter{Domains: keys, Products: keys, Founded: &domain.Range{}, EmployeeEmail: "a", EmployeeSkills: keys, MentionedIn: &recent}
		must(s.FindCompanies(ctx, store.CompanyScope{Filter: filter, Among: keys}, domain.CompanyOrder{}, window))
		must(s.Facets(ctx, store.CompanyScope{Filter: filter}, domain.KindProduct, 5))
		must(s.Tasks(ctx, []store.TaskID{{}}))
		must(s.Suppressed(ctx, []domain.Suppression{{}}))
		require.NoError(t, store.Apply(ctx, s, &store.Changes{
			Stories: []*domain.Article{{Story: domain.Story{Key: "s"}}}, StoryLinks: []domain.StoryLink{{Story: "s", Entity: ann, Synced: true}},
			RemoveTraitLinks: []domain.TraitLink{{Company: "acme"}}, RemoveCompetitions: []domain.Competition{{Company: "acme", Competitor: "acme"}},
			RemoveEmployments: keys, RemoveTasks: []store.TaskID{{}}, RemoveNodes: []domain.ID{acme, ann, story},
		}))
	})
	for name, plan := range plans {
		for _, step := range scan.FindAllString(plan, -1) {
			assert.Regexp(t, harmless, step, "%s:\n%s", name, plan)
		}
	}
	// A hub's window is a range of an index that has the list's order.
	for name, seek := range map[string]string{
		"employments":        "employment_by_recency (company=? AND (recency,key)>(?,?))",
		"employees":          "employment_by_company (company=? AND person_key>?)",
		"trait-companies":    "company_trait_by_trait (trait=? AND former=? AND company_key>?)",
		"stories-mentioning": "story_link_by_entity (entity=? AND mentions=? AND (recency,story_key)>(?,?) AND recency<?)",
		"find-people":        "employment_by_company (company=? AND person_key>?)",
	} {
		assert.Contains(t, plans[name], seek)
	}
}

// The contract suite's graphs are too small for a condition to be broad.
func TestBroadFiltersFollowTheOrder(t *testing.T) {
	s := openAt(t, newPath(t))
	changes := &store.Changes{}
	for i, key := range numbered("c", 2*broad) {
		company := &domain.Company{Naming: domain.Naming{Key: key}, Country: []string{"NZ", "NZ", "US", "DE"}[i%4], Founded: new(1900 + i%100)}
		if i%7 != 0 {
			company.Headcount = new(i % 13)
		}
		changes.Companies = append(changes.Companies, company)
	}
	apply(t, s, changes)
	expected := model.New()
	expected.Apply(changes)
	since := &domain.Range{Min: new(1910.0)}
	for _, filter := range []domain.CompanyFilter{{Founded: since}, {Founded: since, Countries: []string{"US", "NZ"}}} {
		for _, order := range []domain.CompanyOrder{{}, {Field: domain.OrderByName, Descending: true}, {Field: domain.OrderByHeadcount, Descending: true}} {
			scope := store.CompanyScope{Filter: filter}
			whole := expected.FindCompanies(scope, order)
			window := domain.Window{First: 30, Count: true, After: new(whole[9].Position(order))}
			plans := plansOf(t, s, func(ctx context.Context) {
				require.Equal(t, domain.Cut(whole[10:], window, len(whole)), must(s.FindCompanies(ctx, scope, order, window)))
			})
			assert.Regexp(t, `company_by_(key|country|sort_name|headcount_down) \(.*[<>]`, plans["find-companies"])
		}
	}
}
