package edit_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func TestInvisibleCharactersHideNothingFromFilters(t *testing.T) {
	atEachDesk(t, map[string]func(desk){
		"people": func(d desk) {
			person := upsert(d.ctx, d.T, d.editor, kinds.People, kinds.Values{
				"key": "pia", "name": "نیک\u200cنام", "aliases": []string{"Zo\u00eb", "Zoe\u0308"},
				"email": "\u200bPia@kestwick.example\u200b", "skills": []string{"Wel\u00adding", "\u200b"},
			})
			require.Equal(d, &kinds.Person{
				Naming: kinds.Naming{Key: "pia", Name: "نیک\u200cنام", Aliases: []string{"Zo\u00eb"}}, Email: "Pia@kestwick.example", Skills: []string{"Welding"},
			}, model.Unstamped(person))
			for _, filter := range []*domain.PersonFilter{
				{Email: "pia@kestwick.example", Skills: []string{"welding"}}, {Email: "pia@kest\u2060wick.example", Skills: []string{"\ufeffwelding"}},
			} {
				found, err := d.store.Find(d.ctx, kinds.People, store.PersonFilter(filter), kinds.Order{}, domain.Everything)
				require.NoError(d, err)
				require.Equal(d, []kinds.Record{person}, found.Items)
			}
		},
		"companies": func(d desk) {
			old := kinds.NewTrait(domain.KindProduct, "Crates\u200b")
			testdb.Put(d.T, d.store, old, &kinds.TraitLink{Company: "acme", Trait: old.ID()})
			company := upsert(d.ctx, d.T, d.editor, kinds.Companies, kinds.Values{"key": "acme", "domain": "kestwick.example\u200b", "products": []string{"Crates\u200b"}})
			filter := &domain.CompanyFilter{Domains: []string{"kestwick.example"}, Products: []string{"crates"}}
			found, err := d.store.Find(d.ctx, kinds.Companies, store.CompanyFilter(filter), kinds.Order{}, domain.Everything)
			require.NoError(d, err)
			require.Equal(d, []kinds.Record{company}, found.Items)
			links, err := store.Follow[*kinds.TraitLink](d.ctx, d.store, store.Hop{Link: kinds.TraitLinks}, domain.IDs(domain.KindCompany, []string{"acme"}))
			require.NoError(d, err)
			require.Len(d, links[0], 1, "the old spelling is no former product")
		},
	})
}
