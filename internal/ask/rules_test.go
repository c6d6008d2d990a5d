package ask

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/internal/derive"
	"interlock/internal/ingest"
	"interlock/store"
	"interlock/store/testdb"
)

// today is the day from which the dates in testdata count.
var today = time.Date(2026, time.June, 15, 0, 0, 0, 0, time.UTC)

func loadGraph(t testing.TB, db testdb.DB) store.Store {
	st := db.Open(t)
	report, err := ingest.Folder(t.Context(), st, "testdata/graph", ingest.Options{})
	require.NoError(t, err)
	require.Empty(t, report.Rejections)
	require.NoError(t, derive.NewWorker(st, slog.New(slog.DiscardHandler)).Drain(t.Context()))
	return st
}

func newService(st store.Store, options Options) *Service {
	options.Now = func() time.Time { return today }
	return New(st, options)
}

func withScopes(t testing.TB) context.Context {
	return access.WithCaller(t.Context(), access.Caller{Scopes: domain.Scopes})
}

func mustAsk(t testing.TB, service *Service, question string) Answer {
	answer, err := service.Ask(withScopes(t), question)
	require.NoError(t, err, question)
	return answer
}

func asJSON(t testing.TB, value any) string {
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return string(data)
}

var mostCountries = regexp.MustCompile(`\[("[A-Z]{2}",?){200,}\]`)

// brief writes what an answer sets on one line, with nearly all countries given by those that are missing.
func brief(t testing.TB, answer Answer) string {
	var parts []string
	if answer.Subject != SubjectCompanies {
		parts = append(parts, string(answer.Subject))
	}
	for _, part := range []any{answer.SimilarKeys, answer.PersonFilter, answer.StoryFilter, answer.Filter, answer.OrderBy} {
		if text := asJSON(t, part); text != "null" && text != "{}" {
			parts = append(parts, text)
		}
	}
	text := mostCountries.ReplaceAllStringFunc(strings.Join(parts, " "), func(list string) string {
		var codes []string
		require.NoError(t, json.Unmarshal([]byte(list), &codes))
		return "all but " + asJSON(t, append([]string{}, countriesBut(codes)...))
	})
	text = strings.NewReplacer(`\"`, "'", `"`, "", `\u0026`, "&", "T00:00:00Z", "").Replace(text)
	if len(answer.Ignored) > 0 {
		text += " IGNORED " + strings.Join(answer.Ignored, " | ")
	}
	return strings.TrimSpace(text)
}

// readQuestions gives each question of testdata with the brief of its answer.
func readQuestions(t testing.TB) (pairs [][2]string) {
	data, err := os.ReadFile("testdata/questions.txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		if question, want, is := strings.Cut(line, "=>"); is {
			pairs = append(pairs, [2]string{strings.TrimSpace(question), strings.TrimSpace(want)})
		}
	}
	return pairs
}

func TestQuestions(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		service := newService(loadGraph(t, db), Options{})
		for _, pair := range readQuestions(t) {
			assert.Equal(t, pair[1], brief(t, mustAsk(t, service, pair[0])), pair[0])
		}
	})
}
