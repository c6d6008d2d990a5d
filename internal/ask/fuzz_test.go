package ask

import (
	"fmt"
	"math/rand/v2"
	"strings"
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
	f.Fuzz(func(t *testing.T, question string) { checkAnswer(t, service, question) })
}

func checkAnswer(t *testing.T, service *Service, question string) {
	var answer Answer
	var err error
	require.NotPanics(t, func() { answer, err = service.Ask(withScopes(t), question) }, question)
	if domain.CodeOf(err) == domain.CodeLimitExceeded {
		return
	}
	require.NoError(t, err, question)
	for _, part := range answer.Ignored {
		require.Contains(t, question, part)
	}
	if answer.ListsCompanies {
		require.True(t, asJSON(t, answer.Filter) != "{}" || answer.OrderBy != nil, "every company is no answer to %q", question)
	}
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

// Mutating bytes seldom puts one keyword beside another, which is where the rules meet.
func TestShuffledQuestionsKeepTheRules(t *testing.T) {
	service := newService(loadGraph(t, testdb.Embedded(t)), Options{})
	var all []string
	for _, pair := range readQuestions(t) {
		all = append(all, strings.Fields(pair[0])...)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var question []string
		for range 1 + random.IntN(5) {
			at := random.IntN(len(all) - 3)
			question = append(question, all[at:at+1+random.IntN(3)]...)
		}
		checkAnswer(t, service, strings.Join(question, " "))
	}
}
