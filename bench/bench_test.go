package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAnswersAgreeAcrossSchemas(t *testing.T) {
	w, agreed := workload{name: "read", inputs: []variables{{"key": "acme"}}}, answers{}
	check := func(response string) error {
		values, err := valuesIn([]byte(response))
		require.NoError(t, err)
		return agreed.check(w, []string{values})
	}
	require.NoError(t, check(`{"data":{"company":{"nodes":[{"name":"A \u0026 \"B\":","size":2500000},{"name":"C"}]}},"extensions":{"cost":3}}`))
	require.NoError(t, check(`{"data":{"companies":[{"label":"A & \"B\":","staff":2500000},{"label":"C"}]}}`))
	require.ErrorContains(t, check(`{"data":{"companies":[{"label":"C"},{"label":"A & \"B\":","staff":2500000}]}}`), "differ")
	require.ErrorContains(t, check(`{"data":{"companies":[{"label":"A & \"B\":","staff":2500001},{"label":"C"}]}}`), "differ")
}

func TestPercentilesAreByRank(t *testing.T) {
	var latencies []time.Duration
	for i := range 200 {
		latencies = append(latencies, time.Duration(200-i)*time.Millisecond)
	}
	require.Equal(t, timing{P50: 100, P99: 198, PerSecond: 50}, series{latencies, 4 * time.Second}.timing())
}

func TestFiguresHaveThreeDigits(t *testing.T) {
	for value, want := range map[float64]string{0: "–", 0.1: "0.1", 0.12349: "0.123", 4.996: "5", 57.04: "57", 289.6: "290", 12345: "12,300"} {
		require.Equal(t, want, figure(value))
	}
}

func TestRefusedAndEmptyAnswersAreCounted(t *testing.T) {
	answers := map[string]string{
		"full": `{"data":{"path":{"steps":[]}}}`, "empty": `{"data":{"path":null}}`, "late": `{"errors":[{"message":"timeout"}],"data":{"path":null}}`,
	}
	served := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		for key, answer := range answers {
			if strings.Contains(string(body), key) {
				_, _ = io.WriteString(w, answer)
			}
		}
	}))
	defer served.Close()
	result := newClient(served.URL, "{}", []variables{{"key": "full"}, {"key": "empty"}, {"key": "late"}}).timeEach(t.Context(), 0)
	require.Equal(t, []int{3, 1, 1}, []int{result.Inputs, result.Empty, result.Failed})
}
