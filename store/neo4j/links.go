package neo4j

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/store"
)

// The far end of a pattern has no label in these statements: the relationship's
// type implies it, and so the planner can neither check it nor start from it.

// TraitLinks implements store.LinkReader.
func (s *Store) TraitLinks(ctx context.Context, companies []string, kinds []domain.Kind) ([][]domain.TraitLink, error) {
	kindOfType := map[string]domain.Kind{formerProductType: domain.KindProduct}
	var types []string
	for _, kind := range domain.TraitKinds {
		if kindOfType[traitTypes[kind]] = kind; domain.AllowsAny(kinds, kind) {
			types = append(types, linkTypes(kind))
		}
	}
	subquery := `MATCH (owner)-[r:` + strings.Join(types, "|") + `]->(n) RETURN [n.key, n.name, type(r)]`
	lists, err := eachList(ctx, s, "trait links", keyed(domain.KindCompany, companies), subquery, nil, func(row list) domain.TraitLink {
		return domain.TraitLink{Trait: *traitDecoder(kindOfType[row.text(2)])(row), Former: row.text(2) == formerProductType}
	})
	for i, links := range lists {
		for j := range links {
			links[j].Company = companies[i]
		}
		slices.SortFunc(links, func(a, b domain.TraitLink) int { return a.Trait.ID().Compare(b.Trait.ID()) })
	}
	return lists, err
}

// linkTypes names the relationships to a kind of trait, former ones included.
func linkTypes(kind domain.Kind) string {
	if kind == domain.KindProduct {
		return traitTypes[kind] + "|" + formerProductType
	}
	return traitTypes[kind]
}

// TraitCompanies implements store.LinkReader.
func (s *Store) TraitCompanies(ctx context.Context, traits []domain.ID, window domain.Window) ([]domain.Page[*domain.Company], error) {
	match := `MATCH (owner)<-[:HAS_HASHTAG|IN_INDUSTRY|HAS_PRODUCT|USES]-(n)`
	return companyListing("trait companies", match, nil).pages(ctx, s, identified(domain.TraitKinds, traits), window)
}

func companyListing(name, match string, values params) listing[*domain.Company] {
	return listing[*domain.Company]{name: name, match: match, params: values, order: byKey("n"), columns: companyColumns, decode: decodeCompany}
}

var latestStartFirst = latestFirst("r", `coalesce(r.start, '')`, func(after *domain.Position) any {
	if after == nil {
		return "~" // behind every digit
	}
	return after.Text
})

// Employments implements store.LinkReader.
func (s *Store) Employments(ctx context.Context, of domain.Kind, keys []string, statuses []domain.JobStatus, window domain.Window) ([]domain.Page[*domain.Employment], error) {
	label, match := domain.KindPerson, `MATCH (owner)-[r:WORKED_AT]->()`
	if of == domain.KindCompany {
		label, match = domain.KindCompany, `MATCH (owner)<-[r:WORKED_AT]-()`
	}
	if len(statuses) > 0 {
		match += where(standing + ` IN $standings`)
	}
	return listing[*domain.Employment]{
		name: "employments", match: match, params: standingsOf(ctx, statuses), order: latestStartFirst, columns: employmentColumns, decode: decodeEmployment,
	}.pages(ctx, s, keyed(label, keys), window)
}

// EmploymentsByKey implements store.LinkReader.
func (s *Store) EmploymentsByKey(ctx context.Context, keys []string) ([]*domain.Employment, error) {
	return each(ctx, s, "employments by key", keyedLinks("WORKED_AT", keys), employmentColumns, nil, orNil(decodeEmployment))
}

// keyedLinks binds r, where other owners bind owner.
func keyedLinks(linkType string, keys []string) owners {
	links := keyed(linkType, keys)
	links.lookup = `OPTIONAL ` + seekLink(linkType, "key")
	return links
}

// seekLink binds r by its key. While the index is empty, the planner would as soon scan it.
func seekLink(linkType, key string) string {
	return fmt.Sprintf(`MATCH (from)-[r:%[1]s {key: %[2]s}]->(to) USING INDEX SEEK r:%[1]s(key)`, linkType, key)
}

// Employees implements store.LinkReader.
func (s *Store) Employees(ctx context.Context, companies []string, statuses []domain.JobStatus, window domain.Window) ([]domain.Page[*domain.Person], error) {
	return listing[*domain.Person]{
		name: "employees", match: `MATCH (owner)<-[r:WORKED_AT]-(n)` + withStanding(statuses), params: standingsOf(ctx, statuses),
		order: byKey("n"), columns: personColumns, decode: decodePerson,
	}.pages(ctx, s, keyed(domain.KindCompany, companies), window)
}

// Employers implements store.LinkReader.
func (s *Store) Employers(ctx context.Context, people []string, statuses []domain.JobStatus, window domain.Window) ([]domain.Page[*domain.Company], error) {
	match := `MATCH (owner)-[r:WORKED_AT]->(n)` + withStanding(statuses)
	return companyListing("employers", match, standingsOf(ctx, statuses)).pages(ctx, s, keyed(domain.KindPerson, people), window)
}

func withStanding(statuses []domain.JobStatus) string {
	if len(statuses) == 0 {
		return ` WITH DISTINCT n`
	}
	return ` WITH n, max(` + standing + `) AS standing WHERE standing IN $standings`
}

// Competitors implements store.LinkReader.
func (s *Store) Competitors(ctx context.Context, companies []string, window domain.Window) ([]domain.Page[*domain.Company], error) {
	match := `MATCH (owner)-[:COMPETES_WITH]-(n) WITH DISTINCT n`
	return companyListing("competitors", match, nil).pages(ctx, s, keyed(domain.KindCompany, companies), window)
}

// StatedCompetitors implements store.LinkReader.
func (s *Store) StatedCompetitors(ctx context.Context, companies []string) ([][]string, error) {
	subquery := `MATCH (owner)-[:COMPETES_WITH]->(n) RETURN [n.key] ORDER BY n.key`
	return eachList(ctx, s, "stated competitors", keyed(domain.KindCompany, companies), subquery, nil, decodeKey)
}

func decodeKey(row list) string { return row.key(0) }

// Investments implements store.LinkReader.
func (s *Store) Investments(ctx context.Context, companies []string, side store.Side, window domain.Window) ([]domain.Page[*domain.Investment], error) {
	match := `MATCH (owner)-[r:INVESTED_IN]->()`
	if side == store.Received {
		match = `MATCH (owner)<-[r:INVESTED_IN]-()`
	}
	return listing[*domain.Investment]{
		name: "investments", match: match, order: byKey("r"), columns: investmentColumns, decode: decodeInvestment,
	}.pages(ctx, s, keyed(domain.KindCompany, companies), window)
}

// InvestmentsByKey implements store.LinkReader.
func (s *Store) InvestmentsByKey(ctx context.Context, keys []string) ([]*domain.Investment, error) {
	return each(ctx, s, "investments by key", keyedLinks("INVESTED_IN", keys), investmentColumns, nil, orNil(decodeInvestment))
}
