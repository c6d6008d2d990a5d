package edit_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/internal/mentions"
	"interlock/store"
)

// planned describes the changes of a plan, and writes nothing.
func planned(t *testing.T, st store.Store, fill func(*edit.Plan)) []string {
	t.Helper()
	plan := edit.NewPlan(st, edit.Options{})
	fill(plan)
	require.Empty(t, plan.Problems)
	changes, err := plan.Changes(t.Context())
	require.NoError(t, err)
	return domain.Map(changes.Records, func(c store.Change) string {
		return fmt.Sprintf("%s %q %t>%t", c.Kind.Name, c.Key, c.Before != nil, c.After != nil)
	})
}

func TestAPlanSeesItsOwnChanges(t *testing.T) {
	onEachStore(t, func(t *testing.T, st store.Store, _ *edit.Editor) {
		changes := planned(t, st, func(plan *edit.Plan) {
			for _, in := range []kinds.Input{
				kinds.Companies.Input(kinds.Values{"key": "acme", "name": "Acme", "industries": []string{"Tools"}}),
				kinds.People.Input(kinds.Values{"key": "pia", "name": "Pia", "addEmployer": "acme"}),
				kinds.Companies.Input(kinds.Values{"key": "acme", "industries": []string{"Space"}}),
			} {
				_, err := plan.Upsert(t.Context(), in.Kind, []kinds.Input{in})
				require.NoError(t, err)
			}
		})
		require.Equal(t, []string{
			`Company "acme" false>true`, `Person "pia" false>true`, `Industry "space" false>true`,
			`Employment "` + kinds.ImpliedJobKey("pia", "acme") + `1" false>true`, `TraitLink "acme\nIndustry:space" false>true`,
		}, changes)
	})
}

func TestTheLinkerLinksNothingThatHasBeenDeleted(t *testing.T) {
	onEachStore(t, func(t *testing.T, st store.Store, editor *edit.Editor) {
		sync(t, editor, domain.KindStory, "news", domain.KindPerson, "pia")
		spans := []domain.TextSpan{{Field: domain.FieldBody, End: 3, Text: "Pia"}}
		found := mentions.Result{Mentions: domain.Map(domain.IDs(domain.KindPerson, []string{"pia", "gone"}), func(id domain.ID) mentions.Mention {
			return mentions.Mention{Entity: id, Spans: spans}
		})}
		require.Equal(t, []string{`StoryLink "news\nPerson:pia" true>true`}, planned(t, st, func(plan *edit.Plan) {
			require.NoError(t, plan.Mentions(t.Context(), []string{"news", "gone"}, map[string]mentions.Result{"news": found, "gone": found}))
		}))
	})
}

func TestATraitKeepsItsSpellingAsLongAsItHasALink(t *testing.T) {
	onEachStore(t, func(t *testing.T, st store.Store, editor *edit.Editor) {
		sell := func(dropped domain.DroppedProducts, company string, products ...string) *kinds.Trait {
			in := kinds.Companies.Input(kinds.Values{"key": company, "name": company, "products": products})
			_, err := editor.Upsert(t.Context(), kinds.Companies, []kinds.Input{in}, edit.Manner{Dropped: dropped})
			require.NoError(t, err)
			traits, err := store.Read[*kinds.Trait](t.Context(), st, kinds.Products, []string{"crm"})
			require.NoError(t, err)
			return traits[0]
		}
		require.Equal(t, "Crm", sell(domain.ArchiveDropped, "a", "Crm", "CRM").Name)
		require.Equal(t, "Crm", sell(domain.ArchiveDropped, "b", "CRM").Name)
		require.Equal(t, "Crm", sell(domain.DeleteDropped, "a").Name)
		require.Equal(t, "Crm", sell(domain.ArchiveDropped, "b").Name)
		_, err := editor.DeleteNodes(t.Context(), []string{"Company:b"})
		require.NoError(t, err)
		require.Nil(t, sell(domain.ArchiveDropped, "a"))
		require.Equal(t, "cRM", sell(domain.ArchiveDropped, "a", "cRM").Name)
	})
}

func TestASpellingThatALaterInputDropsNamesNoTrait(t *testing.T) {
	onEachStore(t, func(t *testing.T, st store.Store, editor *edit.Editor) {
		in := func(company string, industries ...string) kinds.Input {
			return kinds.Companies.Input(kinds.Values{"key": company, "name": company, "industries": industries})
		}
		_, err := editor.Upsert(t.Context(), kinds.Companies, []kinds.Input{in("a", "SPACE"), in("a"), in("b", "Space")}, edit.Manner{})
		require.NoError(t, err)
		traits, err := store.Read[*kinds.Trait](t.Context(), st, kinds.Industries, []string{"space"})
		require.NoError(t, err)
		require.Equal(t, "Space", traits[0].Name)
	})
}
