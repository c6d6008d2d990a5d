package sqlite

import (
	"context"
	"math"
	"strings"

	"interlock/domain"
	"interlock/store"
)

func (r reader) TraitLinks(ctx context.Context, keys []string, kinds []domain.Kind) ([][]domain.TraitLink, error) {
	if len(kinds) == 0 {
		kinds = domain.TraitKinds
	}
	text := "SELECT k.key, k.value, " + traits.columns + ", l.former" + keyed("company", "p") +
		"CROSS JOIN company_trait l ON l.company = p.id AND instr(?2, l.kind) CROSS JOIN trait n ON n.id = l.trait"
	return manyPerKey(ctx, r, len(keys), statement{"trait-links", text, args(list(keys), list(kinds))},
		func(row *row) domain.TraitLink {
			return domain.TraitLink{Company: row.text(), Trait: *traits.scan(row), Former: row.bool()}
		},
		func(a, b domain.TraitLink) int { return a.Trait.ID().Compare(b.Trait.ID()) })
}

// listedTraits is keyed for a list of trait ids, with the trait as p.
const listedTraits = " FROM json_each(?1) k CROSS JOIN trait p ON p.kind = k.value ->> 'Kind' AND p.key = k.value ->> 'Key' "

func (r reader) TraitCompanies(ctx context.Context, ids []domain.ID, window domain.Window) ([]domain.Page[*domain.Company], error) {
	const links = " FROM company_trait WHERE trait = p.id AND former = 0"
	bound := args(list(ids), afterKey(window))
	limit := bound.limit(window.First + 1)
	return nested[*domain.Company]{
		name: "trait-companies", parents: listedTraits, count: len(ids), of: companies, args: bound, compare: compareKeys[*domain.Company],
		ids:   "SELECT company" + links + " AND company_key > ?2 ORDER BY company_key" + limit,
		total: "SELECT count(*)" + links,
	}.pages(ctx, r, window)
}

func (r reader) Employments(ctx context.Context, of domain.Kind, keys []string, statuses []domain.JobStatus, window domain.Window) ([]domain.Page[*domain.Employment], error) {
	recency := int64(math.MinInt64)
	if window.After != nil {
		recency = startRecency(domain.PartialDate(window.After.Text))
	}
	parent := tableOf(of)
	jobs := " FROM employment l WHERE " + parent + " = p.id"
	bound := args(list(keys), recency, afterKey(window))
	if len(statuses) > 0 {
		jobs += " AND " + statusOn(&bound, domain.Today(ctx)) + " & " + bound.bind(statusMask(statuses))
	}
	limit := bound.limit(window.First + 1)
	return nested[*domain.Employment]{
		name: "employments", parents: keyed(parent, "p"), count: len(keys), of: employments, args: bound, compare: compareEmployments,
		ids:   "SELECT id" + jobs + " AND (recency, key) > (?2, ?3) ORDER BY recency, key" + limit,
		total: "SELECT count(*)" + jobs,
	}.pages(ctx, r, window)
}

func (r reader) EmploymentsByKey(ctx context.Context, keys []string) ([]*domain.Employment, error) {
	return byKeys(ctx, r, "employments-by-key", employments, keys)
}

func (r reader) Employees(ctx context.Context, keys []string, statuses []domain.JobStatus, window domain.Window) ([]domain.Page[*domain.Person], error) {
	return acrossJobs(ctx, "employees", companies.table, people, keys, statuses, window).pages(ctx, r, window)
}

func (r reader) Employers(ctx context.Context, keys []string, statuses []domain.JobStatus, window domain.Window) ([]domain.Page[*domain.Company], error) {
	return acrossJobs(ctx, "employers", people.table, companies, keys, statuses, window).pages(ctx, r, window)
}

// acrossJobs lists the nodes at the other end of each parent's jobs.
func acrossJobs[T domain.Node](ctx context.Context, name, parent string, of shape[T], keys []string, statuses []domain.JobStatus, window domain.Window) nested[T] {
	key := of.table + "_key"
	jobs, grouped := " FROM employment l WHERE "+parent+" = p.id", " GROUP BY "+key
	bound := args(list(keys), afterKey(window))
	if len(statuses) > 0 {
		grouped += " HAVING min(" + statusOn(&bound, domain.Today(ctx)) + ") & " + bound.bind(statusMask(statuses))
	}
	limit := bound.limit(window.First + 1)
	return nested[T]{
		name: name, parents: keyed(parent, "p"), count: len(keys), of: of, args: bound, compare: compareKeys[T],
		ids:   "SELECT " + of.table + jobs + " AND " + key + " > ?2" + grouped + " ORDER BY " + key + limit,
		total: "SELECT count(*) FROM (SELECT 1" + jobs + grouped + ")",
	}
}

func (r reader) Competitors(ctx context.Context, keys []string, window domain.Window) ([]domain.Page[*domain.Company], error) {
	const (
		stated  = "SELECT competitor_key FROM competition WHERE company = p.id"
		namedBy = "SELECT company_key FROM competition WHERE competitor = p.id"
	)
	bound := args(list(keys), afterKey(window))
	limit := bound.limit(window.First + 1)
	return nested[*domain.Company]{
		name: "competitors", parents: keyed("company", "p"), count: len(keys), of: companies, args: bound, compare: compareKeys[*domain.Company],
		by:    "key",
		ids:   stated + " AND competitor_key > ?2 UNION " + namedBy + " AND company_key > ?2 ORDER BY 1" + limit,
		total: "SELECT count(*) FROM (" + stated + " UNION " + namedBy + ")",
	}.pages(ctx, r, window)
}

func (r reader) StatedCompetitors(ctx context.Context, keys []string) ([][]string, error) {
	text := "SELECT k.key, l.competitor_key" + keyed("company", "p") + "CROSS JOIN competition l ON l.company = p.id"
	return manyPerKey(ctx, r, len(keys), statement{"stated-competitors", text, args(list(keys))}, (*row).text, strings.Compare)
}

func (r reader) Investments(ctx context.Context, keys []string, side store.Side, window domain.Window) ([]domain.Page[*domain.Investment], error) {
	links := " FROM investment WHERE investor = p.id"
	if side == store.Received {
		links = " FROM investment WHERE company = p.id"
	}
	bound := args(list(keys), afterKey(window))
	limit := bound.limit(window.First + 1)
	return nested[*domain.Investment]{
		name: "investments", parents: keyed("company", "p"), count: len(keys), of: investments, args: bound,
		compare: func(a, b *domain.Investment) int { return strings.Compare(a.Key, b.Key) },
		ids:     "SELECT id" + links + " AND key > ?2 ORDER BY key" + limit,
		total:   "SELECT count(*)" + links,
	}.pages(ctx, r, window)
}

func (r reader) InvestmentsByKey(ctx context.Context, keys []string) ([]*domain.Investment, error) {
	return byKeys(ctx, r, "investments-by-key", investments, keys)
}
