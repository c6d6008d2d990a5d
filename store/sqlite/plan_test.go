package sqlite

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/chains"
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
	steps, err := all(t.Context(), reader{s.writers}, statement{text: "EXPLAIN QUERY PLAN " + text, args: args(make([]any, 100)...)},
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
	recent, product := &domain.StoryFilter{Since: new(time.Now()), Topics: keys}, kinds.NewTrait(domain.KindProduct, "x")
	current := kinds.Admitted([]domain.JobStatus{domain.StatusCurrent})
	plans := plansOf(t, s, func(ctx context.Context) {
		must(s.Nodes(ctx, []domain.ID{acme, ann, story, product.ID()}))
		for _, kind := range kinds.All {
			if kind.Key != nil {
				must(s.Records(ctx, kind, keys))
			}
			for _, side := range []kinds.Side{kinds.From, kinds.To} {
				if kind.IsLink() {
					must(s.Links(ctx, store.Hop{Link: kind, At: side}, []domain.ID{acme}, domain.Everything))
					must(s.Links(ctx, store.Hop{Link: kind, At: side}, []domain.ID{acme}, domain.Window{Count: true}))
				}
			}
		}
		must(s.MaidHolders(ctx, keys))
		must(s.Links(ctx, store.TraitsOf(kinds.Products, true), []domain.ID{acme}, domain.Everything))
		for _, hop := range []store.Hop{
			{Link: kinds.TraitLinks, At: kinds.To, Where: store.Is{Field: kinds.TraitLinks.Field("former")}, Nodes: true},
			{Link: kinds.Employments, At: kinds.To, Statuses: current}, {Link: kinds.Employments, At: kinds.To, Statuses: current, Nodes: true},
			{Link: kinds.Employments}, {Link: kinds.Employments, Nodes: true},
			{Link: kinds.Competitions, At: kinds.Either, Nodes: true}, {Link: kinds.Investments, At: kinds.To},
			{Link: kinds.StoryLinks, At: kinds.To, Where: store.Mentioning, Far: store.StoryFilter(recent), Nodes: true},
		} {
			must(s.Links(ctx, hop, []domain.ID{acme}, window))
		}
		must(s.Links(ctx, store.Hop{Link: kinds.StoryLinks, At: kinds.To, Where: store.Is{Field: kinds.StoryLinks.Field("synced"), Value: true}}, []domain.ID{acme}, domain.Everything))
		must(s.Colleagues(ctx, []string{"ann"}, store.ColleagueQuery{Depth: 2, Via: true}, window))
		must(s.CoMentions(ctx, []domain.ID{ann}, store.CoMentionQuery{Depth: 2}, window))
		must(s.Paths(ctx, ann, domain.ID{Kind: domain.KindPerson, Key: "bob"}, store.PathQuery{Through: chains.Kinds, MaxHops: 4, First: 1}))
		must(s.Notes(ctx, 0))
		must(s.SharedStories(ctx, [][2]domain.ID{{acme, ann}}, *recent, 3))
		must(s.Find(ctx, kinds.Stories, store.StoryFilter(recent), kinds.Stories.Order(), window))
		must(s.Find(ctx, kinds.Stories, store.StoryFilter(&domain.StoryFilter{Until: recent.Since}), kinds.Stories.Order(), window))
		must(s.Find(ctx, kinds.Products, store.Prefix{Field: kinds.Products.Key, Text: "x"}, kinds.Order{}, window))
		must(s.Find(ctx, kinds.People, store.PersonFilter(&domain.PersonFilter{Employers: keys, Skills: keys}), kinds.Order{}, window))
		must(s.Find(ctx, kinds.People, store.PersonFilter(&domain.PersonFilter{Email: "a@b"}), kinds.Order{}, window))
		filter := store.CompanyFilter(&domain.CompanyFilter{
			Domains: keys, Products: keys, Founded: &domain.Range{Min: new(1.0)}, EmployeeEmail: "a", EmployeeSkills: keys, MentionedIn: recent,
		})
		must(s.Find(ctx, kinds.Companies, store.Among(kinds.Companies, keys, filter), kinds.Order{}, window))
		must(s.Facets(ctx, filter, kinds.Products, 5))
		must(s.Tasks(ctx, []store.TaskID{{}}))
		must(s.Suppressed(ctx, []domain.Suppression{{}}))
		for _, changes := range []*edits{
			{put: []kinds.Record{
				&kinds.Story{Key: "s"}, &kinds.StoryLink{Story: "s", Entity: ann, Synced: true}, product, &kinds.TraitLink{Company: "acme", Trait: product.ID()},
				&kinds.Competition{Company: "acme", Competitor: "acme"}, &kinds.Investment{Key: "i", Investor: "acme", Company: "acme"},
				&kinds.Ownership{Key: "o", Owner: ann, Company: "acme"}, minister("min"),
				&kinds.Post{Key: "p", Minister: "min", Organisation: "acme"}, &kinds.SamePerson{Minister: "min", Person: "ann"},
			}},
			{put: []kinds.Record{&kinds.Story{Key: "s", Published: recent.Since}}},
			{remove: []kinds.Record{company("acme"), person("ann"), &kinds.Story{Key: "s"}}, Changes: store.Changes{RemoveTasks: []store.TaskID{{}}}},
		} {
			require.NoError(t, changes.write(ctx, s))
		}
	})
	for name, plan := range plans {
		for _, step := range scan.FindAllString(plan, -1) {
			assert.Regexp(t, harmless, step, "%s:\n%s", name, plan)
		}
	}
	// A hub's window is a range of an index that has the list's order.
	for name, seek := range map[string]string{
		"employment-company-links":  "employment_by_recency (company=? AND (recency,key)>(?,?))",
		"employment-company-nodes":  "employment_by_company (company=? AND person_key>?)",
		"company_trait-trait-nodes": "company_trait_by_trait (trait=? AND former=? AND company_key>?)",
		"story_link-entity-nodes":   "story_link_by_entity (entity=? AND mentions=? AND (recency,story_key)>(?,?) AND recency<?)",
		"story_link-entity-links":   "story_link_synced (entity=? AND synced=?)",
		"find-person":               "employment_by_company (company=? AND person_key>?)",
		"find-story":                "story_topic_by_topic (topic=? AND (recency,story_key)>(?,?) AND recency<?)",
		"find-story-count":          "story_topic_by_topic (topic=? AND recency>? AND recency<?)",
		"find-trait":                "trait_by_key (kind=? AND key>? AND key<?)",
		"delete-competition":        "company=? AND competitor_key=?)",
		"delete-company_trait":      "PRIMARY KEY (company=? AND trait=?)",
		"delete-story_link":         "PRIMARY KEY (story=? AND entity=?)",
	} {
		assert.Contains(t, plans[name], seek)
	}
	assert.Contains(t, plans["find-story"], "story_by_recency ((recency,key)>(?,?) AND recency<?)")
}

func TestStakesAndPostsComeInTheOrderOfAnIndex(t *testing.T) {
	s, window := openAt(t, newPath(t)), domain.Window{First: 5, After: &domain.Position{Key: "a"}}
	for seek, hop := range map[string]store.Hop{
		"ownership_by_owner (owner=? AND (share_down,key)>(?,?))":       {Link: kinds.Ownerships},
		"ownership_by_company (company=? AND (share_down,key)>(?,?))":   {Link: kinds.Ownerships, At: kinds.To},
		"post_by_minister (minister=? AND (recency,key)>(?,?))":         {Link: kinds.Posts},
		"post_by_organisation (organisation=? AND (recency,key)>(?,?))": {Link: kinds.Posts, At: kinds.To},
		"PRIMARY KEY (minister=? AND person_key>?)":                     {Link: kinds.SamePeople, Nodes: true},
		"same_person_by_person (person=? AND minister_key>?)":           {Link: kinds.SamePeople, At: kinds.To, Nodes: true},
	} {
		plans := plansOf(t, s, func(ctx context.Context) { must(s.Links(ctx, hop, []domain.ID{company("acme").ID()}, window)) })
		require.Len(t, plans, 1)
		for _, plan := range plans {
			assert.Contains(t, plan, seek)
			assert.NotContains(t, plan, "TEMP B-TREE")
		}
	}
}

// The contract suite's graphs are too small for a condition to be broad.
func TestBroadFiltersFollowTheOrder(t *testing.T) {
	s := openAt(t, newPath(t))
	var companies []*kinds.Company
	for i, key := range numbered("c", 2*broad) {
		company := &kinds.Company{Naming: kinds.Naming{Key: key}, Country: []string{"NZ", "NZ", "US", "DE"}[i%4], Founded: new(1900 + i%100)}
		if i%7 != 0 {
			company.Headcount = new(i % 13)
		}
		companies = append(companies, company)
	}
	apply(t, s, &edits{put: kinds.Records(companies)})
	since := &domain.Range{Min: new(1910.0)}
	for _, filter := range []domain.CompanyFilter{{Founded: since}, {Founded: since, Countries: []string{"US", "NZ"}}} {
		for _, by := range []domain.CompanyOrder{{}, {Field: domain.OrderByName, Descending: true}, {Field: domain.OrderByHeadcount, Descending: true}} {
			order := store.CompanyOrder(by)
			whole := kinds.Records(slices.DeleteFunc(slices.Clone(companies), func(c *kinds.Company) bool {
				return *c.Founded < 1910 || !domain.AllowsAny(filter.Countries, c.Country)
			}))
			order.Sort(whole)
			window := domain.Window{First: 30, Count: true, After: new(order.Position(whole[9]))}
			plans := plansOf(t, s, func(ctx context.Context) {
				require.Equal(t, domain.Cut(whole[10:], window, len(whole)), must(s.Find(ctx, kinds.Companies, store.CompanyFilter(&filter), order, window)))
			})
			assert.Regexp(t, `company_by_(key|country|sort_name|headcount_down) \(.*[<>]`, plans["find-company"])
		}
	}
}

func TestAPageOfJobsIsARangeOfAnIndex(t *testing.T) {
	s, window := openAt(t, newPath(t)), domain.Window{First: 5, After: &domain.Position{Key: "a"}}
	apply(t, s, staff("acme", numbered("p", 100)...))
	apply(t, s, staff("tiny", "ann"))
	at := func(company string) store.Predicate { return store.Among(kinds.Companies, []string{company}, nil) }
	for query, seek := range map[*store.JobQuery]string{
		{}:                                     "employment_by_key (key>?)",
		{JobTest: store.JobTest{AsOf: "2020"}}: "employment_by_key (key>?)",
		{Company: at("acme")}:                  "employment_by_key (key>?)",
		{Company: at("tiny")}:                  "employment_by_recency (company=?)",
	} {
		plan := plansOf(t, s, func(ctx context.Context) { must(s.Employments(ctx, *query, window)) })["find-employment"]
		assert.Contains(t, plan, seek)
		assert.Equal(t, strings.Contains(seek, "recency"), strings.Contains(plan, "TEMP B-TREE"), plan)
	}
}

func TestWhatCannotBeTranslatedIsAnError(t *testing.T) {
	s, acme := openAt(t, newPath(t)), []domain.ID{company("acme").ID()}
	apply(t, s, staff("acme", "ann"))
	for _, hop := range []store.Hop{
		{Link: kinds.Competitions, At: kinds.Either}, {Link: kinds.Employments, At: kinds.Either, Nodes: true},
		{Link: kinds.TraitLinks, Nodes: true}, {Link: kinds.Employments, To: kinds.Stories},
		{Link: kinds.Employments, Where: store.Mentioning}, {Link: kinds.Investments, Statuses: []kinds.Statuses{kinds.Current}},
		{Link: kinds.Employments, Far: store.PersonFilter(&domain.PersonFilter{Skills: []string{"go"}})},
	} {
		_, err := s.Links(t.Context(), hop, acme, domain.Everything)
		assert.Error(t, err, "%+v", hop)
	}
	_, err := s.Links(t.Context(), store.Hop{Link: kinds.Competitions}, acme, domain.Window{First: 1, After: &domain.Position{Key: "a"}})
	assert.ErrorContains(t, err, "paging")
	for _, where := range []store.Predicate{
		store.Mentioning, store.OneOf{Field: kinds.Companies.Field("aliases")}, store.Prefix{Field: kinds.Companies.Field("city")},
		store.Hop{Link: kinds.Employments}, store.StoryFilter(&domain.StoryFilter{Since: new(time.Now())}),
	} {
		_, err := s.Find(t.Context(), kinds.Companies, where, kinds.Order{}, domain.Everything)
		assert.ErrorContains(t, err, "not supported", "%+v", where)
	}
}

func TestStatusesFormSetsThatTheirLeastDoesNotDecide(t *testing.T) {
	s, changes := openAt(t, newPath(t)), staff("acme", "ann", "bob")
	changes.put = append(changes.put, &kinds.Employment{Key: "before", Person: "bob", Company: "acme", Stint: kinds.Stint{Current: new(false)}})
	apply(t, s, changes)
	for set, key := range map[kinds.Statuses]string{kinds.Unknown: "ann", kinds.Unknown | kinds.Former: "bob"} {
		hop := store.Hop{Link: kinds.Employments, At: kinds.To, Statuses: []kinds.Statuses{set}, Nodes: true}
		require.Equal(t, []*kinds.Person{person(key)}, must(store.Follow[*kinds.Person](t.Context(), s, hop, []domain.ID{company("acme").ID()}))[0])
	}
}
