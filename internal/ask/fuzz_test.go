package ask

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store/testdb"
)

func FuzzQuestion(f *testing.F) {
	service := newService(loadGraph(f, testdb.Embedded(f)), Options{})
	for _, pair := range readQuestions(f) {
		f.Add(pair[0])
	}
	f.Fuzz(func(t *testing.T, question string) {
		answer, err := service.Ask(withScopes(t), question)
		if domain.CodeOf(err) == domain.CodeLimitExceeded {
			return
		}
		require.NoError(t, err)
		for _, part := range answer.Ignored {
			require.Contains(t, question, part)
		}
		if answer.ListsCompanies {
			require.True(t, asJSON(t, answer.Filter) != "{}" || answer.OrderBy != nil, "every company is no answer")
		}
	})
}

func FuzzAmount(f *testing.F) {
	f.Add(uint32(2), uint8(5), uint8(2))
	f.Add(uint32(1999), uint8(0), uint8(1))
	service := newService(testdb.Embedded(f).Open(f), Options{})
	f.Fuzz(func(t *testing.T, whole uint32, tenths, suffix uint8) {
		whole, tenths, suffix = whole%100_000, tenths%10, suffix%4
		question := fmt.Sprintf("revenue of at least $%d.%d%s", whole, tenths, []string{"", "k", " million", "BN"}[suffix])
		want := (float64(whole) + float64(tenths)/10) * []float64{1, 1e3, 1e6, 1e9}[suffix]
		asked := mustAsk(t, service, question).Filter.Revenue
		require.NotNil(t, asked, question)
		require.InDelta(t, want, *asked.Min, 0.1, question)
	})
}
