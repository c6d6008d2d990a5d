package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

// benchEntities reads the first companies and people of the generated graph.
func benchEntities(b *testing.B, st store.Store) ([]*kinds.Company, []*kinds.Person) {
	companies, err := st.Find(b.Context(), kinds.Companies, nil, kinds.Order{}, domain.Window{First: 500})
	require.NoError(b, err)
	people, err := st.Find(b.Context(), kinds.People, nil, kinds.Order{}, domain.Window{First: 500})
	require.NoError(b, err)
	return kinds.As[*kinds.Company](companies.Items), kinds.As[*kinds.Person](people.Items)
}

// inTurn benchmarks an operation over each input in turn.
func inTurn[T any](b *testing.B, name string, inputs []T, run func(T) error) {
	b.Run(name, func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			require.NoError(b, run(inputs[i%len(inputs)]))
		}
	})
}

func BenchmarkSearch(b *testing.B) {
	st := testdb.Bench(b)
	service, random := New(st), rand.New(rand.NewPCG(1, 1))
	companies, people := benchEntities(b, st)
	for kind, names := range map[string][]string{
		"company": domain.Map(companies, (*kinds.Company).DisplayName),
		"person":  domain.Map(people, (*kinds.Person).DisplayName),
	} {
		for form, typed := range map[string]func(string) string{
			"exact":        func(name string) string { return name },
			"mistyped":     func(name string) string { return mistype(name, random) },
			"two letters":  func(name string) string { return domain.FirstRunes(name, 2) },
			"five letters": func(name string) string { return domain.FirstRunes(name, 5) },
		} {
			inTurn(b, kind+"/"+form, domain.Map(names, typed), func(text string) error {
				_, err := service.Search(b.Context(), text, nil, 10)
				return err
			})
		}
	}
}

func BenchmarkFirstPage(b *testing.B) {
	st := testdb.Bench(b)
	service := New(st)
	companies, people := benchEntities(b, st)
	people = slices.DeleteFunc(people, func(p *kinds.Person) bool { return p.Email == "" })
	companies = slices.DeleteFunc(companies, func(c *kinds.Company) bool { return c.Domain == "" || c.Country == "" })
	links, err := store.Follow[*kinds.TraitLink](b.Context(), st, store.Hop{Link: kinds.TraitLinks, To: kinds.Products}, domain.Map(companies, (*kinds.Company).ID))
	require.NoError(b, err)
	for name, filters := range map[string][]domain.CompanyFilter{
		"name and country": domain.Map(companies, func(c *kinds.Company) domain.CompanyFilter {
			return domain.CompanyFilter{Name: c.Name, Countries: []string{c.Country}}
		}),
		"domain":         domain.Map(companies, func(c *kinds.Company) domain.CompanyFilter { return domain.CompanyFilter{Domains: []string{c.Domain}} }),
		"employee email": domain.Map(people, func(p *kinds.Person) domain.CompanyFilter { return domain.CompanyFilter{EmployeeEmail: p.Email} }),
		"product and headcount": domain.Map(slices.Concat(links...), func(link *kinds.TraitLink) domain.CompanyFilter {
			return domain.CompanyFilter{Products: []string{link.Trait.Key}, Headcount: &domain.Range{Min: new(50.0)}}
		}),
	} {
		inTurn(b, name, filters, func(filter domain.CompanyFilter) error {
			_, err := service.Companies(b.Context(), &filter, nil, domain.Window{First: 20})
			return err
		})
	}
}
