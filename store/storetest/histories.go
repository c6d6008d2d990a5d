package storetest

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

func testHistories(t *testing.T, f *fixture) {
	f.apply(t, model.NewRandom(1, 30).Fill())
	keys := append(slices.Clone(model.AwkwardKeys), model.AwkwardKeys[0], "no such key")
	of := slices.Concat(domain.IDs(domain.KindCompany, keys), domain.IDs(domain.KindPerson, keys))
	for _, now := range []store.Present{{Today: model.Today}, {Today: model.Today, Unknown: true}} {
		for i, histories := range must(f.Histories(t.Context(), of, now)) {
			people := f.model.On(now.Today).Introducers(of[i], now.Unknown)
			require.ElementsMatch(t, people, domain.Map(histories, func(h store.History) string { return h.Person }), "%s, %+v", of[i], now)
			for _, history := range histories {
				require.ElementsMatch(t, domain.Map(f.model.EmploymentsOf(domain.KindPerson, history.Person, nil), func(job *kinds.Employment) store.Spell {
					return store.Spell{Company: job.Company, Tenure: job.Tenure()}
				}), history.Jobs)
			}
		}
	}
}
