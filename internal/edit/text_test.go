package edit_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
)

func TestInvisibleCharactersHideNothingFromFilters(t *testing.T) {
	atEachDesk(t, map[string]func(desk){
		"people": func(d desk) {
			people, err := d.editor.UpsertPeople(d.ctx, []domain.PersonInput{{
				NamingInput: domain.NamingInput{Key: "pia", Name: given("نیک\u200cنام"), Aliases: domain.Set([]string{"Zo\u00eb", "Zoe\u0308"})},
				Email:       given("\u200bPia@kestwick.example\u200b"), Skills: domain.Set([]string{"Wel\u00adding", "\u200b"}),
			}})
			require.NoError(d, err)
			require.Equal(d, []*domain.Person{{
				Naming: domain.Naming{Key: "pia", Name: "نیک\u200cنام", Aliases: []string{"Zo\u00eb"}}, Email: "Pia@kestwick.example", Skills: []string{"Welding"},
			}}, people)
			for _, filter := range []*domain.PersonFilter{
				{Email: "pia@kestwick.example", Skills: []string{"welding"}}, {Email: "pia@kest\u2060wick.example", Skills: []string{"\ufeffwelding"}},
			} {
				found, err := d.store.FindPeople(d.ctx, store.PersonScope{Filter: filter.Normalized()}, domain.Everything)
				require.NoError(d, err)
				require.Equal(d, people, found.Items)
			}
		},
		"companies": func(d desk) {
			old := domain.TraitLink{Company: "acme", Trait: domain.NewTrait(domain.KindProduct, "Crates\u200b")}
			require.NoError(d, store.Apply(d.ctx, d.store, &store.Changes{TraitLinks: []domain.TraitLink{old}}))
			companies, err := d.editor.UpsertCompanies(d.ctx, []domain.CompanyInput{{
				NamingInput: domain.NamingInput{Key: "acme"}, Domain: given("kestwick.example\u200b"), Products: domain.Set([]string{"Crates\u200b"}),
			}}, domain.ArchiveDropped)
			require.NoError(d, err)
			filter := &domain.CompanyFilter{Domains: []string{"kestwick.example"}, Products: []string{"crates"}}
			found, err := d.store.FindCompanies(d.ctx, store.CompanyScope{Filter: filter.Normalized()}, domain.CompanyOrder{}, domain.Everything)
			require.NoError(d, err)
			require.Equal(d, companies, found.Items)
			links, err := d.store.TraitLinks(d.ctx, []string{"acme"}, nil)
			require.NoError(d, err)
			require.Len(d, links[0], 1, "the old spelling is no former product")
		},
	})
}
