package ask

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
)

const modelQuestion = "software firms that employed pat@example.com"

// askModel asks modelQuestion of a service whose Messages API is the handler, and also returns what was logged.
func askModel(t *testing.T, options Options, handler http.HandlerFunc) (Answer, string) {
	server := httptest.NewServer(handler)
	defer server.Close()
	var log bytes.Buffer
	options.APIKey, options.BaseURL = "test-key", server.URL
	options.Now, options.Log = func() time.Time { return today }, slog.New(slog.NewTextHandler(&log, nil))
	service := New(nil, options)
	service.vocabulary.current, service.vocabulary.expires = testVocabulary(t), today.Add(time.Hour)
	answer, err := service.Ask(t.Context(), modelQuestion)
	require.NoError(t, err)
	return answer, log.String()
}

func replying(stopReason, text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{
			"id": "msg_1", "type": "message", "role": "assistant", "model": "claude-test", "stop_reason": stopReason,
			"content": []map[string]string{{"type": "text", "text": text}},
			"usage":   map[string]int{"input_tokens": 1, "output_tokens": 1},
		})
	}
}

func TestModelIsAskedForTheSchemaAndMappedOntoStoredValues(t *testing.T) {
	var request struct {
		Model        string
		System       []struct{ Text string }
		Messages     []struct{ Content []struct{ Text string } }
		OutputConfig struct{ Format json.RawMessage } `json:"output_config"`
	}
	answer, log := askModel(t, Options{Model: "claude-test"}, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "POST /v1/messages", r.Method+" "+r.URL.Path)
		assert.Equal(t, "Bearer test-key", r.Header.Get("Authorization"))
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&request))
		replying("end_turn", `{"ignored": ["firms"], "filter": {
			"name": "", "domains": [], "countries": ["uk"], "industries": ["Healthcare", "Alchemy"], "products": ["Solar panel"], "hashtags": [],
			"technologies": [], "headcount": {"min": 10, "max": null}, "revenue": {"min": null, "max": null}, "founded": {"min": null, "max": null},
			"employeeEmail": "Pat@example.com", "employeeSkills": [], "mentionedIn": {"since": "2026-01-01T00:00:00Z", "until": null, "topics": ["M&A"]}}}`)(w, r)
	})

	assert.Equal(t, "claude-test", request.Model)
	assert.Equal(t, modelQuestion, request.Messages[0].Content[0].Text)
	assert.Contains(t, request.System[0].Text, "Today is 2026-06-15")
	assert.Contains(t, request.System[0].Text, `"payroll software"`)
	assert.JSONEq(t, asJSON(t, schema{"type": "json_schema", "schema": replySchema}), string(request.OutputConfig.Format))

	assert.Equal(t, InterpreterModel, answer.Interpreter)
	assert.Equal(t, []string{"firms", "alchemy"}, answer.Ignored)
	assert.JSONEq(t, `{"countries": ["GB"], "industries": ["health care"], "products": ["solar panels"], "headcount": {"min": 10},
		"employeeEmail": "pat@example.com", "mentionedIn": {"since": "2026-01-01T00:00:00Z", "topics": ["mergers and acquisitions"]}}`, asJSON(t, answer.Filter))
	assert.Empty(t, log)
}

func TestRulesAnswerWhenTheModelFails(t *testing.T) {
	for name, handler := range map[string]http.HandlerFunc{
		"refusal":          replying("refusal", `{"filter": {}}`),
		"cut short":        replying("max_tokens", `{"filter": {}}`),
		"prose":            replying("end_turn", modelQuestion),
		"no filter":        replying("end_turn", `{}`),
		"unknown field":    replying("end_turn", `{"filter": {"pat@example.com": 1}}`),
		"empty range":      replying("end_turn", `{"filter": {"headcount": {"min": 9, "max": 1}}}`),
		"unknown country":  replying("end_turn", `{"filter": {"countries": ["Narnia"]}}`),
		"invented address": replying("end_turn", `{"filter": {"employeeEmail": "sam@example.com"}}`),
		"error":            func(w http.ResponseWriter, _ *http.Request) { http.Error(w, modelQuestion, http.StatusBadRequest) },
		"time-out": func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		},
	} {
		t.Run(name, func(t *testing.T) {
			answer, log := askModel(t, Options{Model: "claude-test", Timeout: 300 * time.Millisecond}, handler)
			assert.Equal(t, InterpreterRules, answer.Interpreter)
			assert.Equal(t, domain.CompanyFilter{Industries: []string{"software"}, EmployeeEmail: "pat@example.com"}, answer.Filter)
			assert.Contains(t, log, "the rules answer")
			assert.NotContains(t, log, "example.com")
			assert.NotContains(t, log, "test-key")
		})
	}
}

func TestNothingIsSentWithoutAModel(t *testing.T) {
	answer, _ := askModel(t, Options{}, func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") })
	assert.Equal(t, InterpreterRules, answer.Interpreter)
}
