package ask

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/testdb"
)

const modelQuestion = "software firms that employed pat@example.com"

// withModel makes a service whose Messages API is the handler, and also returns its log.
func withModel(t *testing.T, st store.Store, options Options, handler http.HandlerFunc) (*Service, *bytes.Buffer) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	var log bytes.Buffer
	options.APIKey, options.BaseURL, options.Log = "test-key", server.URL, slog.New(slog.NewTextHandler(&log, nil))
	return newService(st, options), &log
}

func replying(stopReason, text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{
			"id": "msg_1", "type": "message", "role": "assistant", "model": "claude-test", "stop_reason": stopReason,
			"content": []map[string]string{{"type": "thinking", "thinking": "Hm.", "signature": "s"}, {"type": "text", "text": text}},
			"usage":   map[string]int{"input_tokens": 1, "output_tokens": 1},
		})
	}
}

// reading is a reply with these conditions, each a field and its values with bars between them, and perhaps "not" or "or" before it.
func reading(subject, order string, top int, conditions ...string) http.HandlerFunc {
	r := reply{Subject: Subject(subject), Order: order, Descending: true, Top: top}
	for _, text := range conditions {
		c := replied{Quote: text}
		if rest, is := strings.CutPrefix(text, "or "); is {
			text, c.Group = rest, 1
		}
		text, c.Not = strings.CutPrefix(text, "not ")
		name, values, _ := strings.Cut(text, " ")
		c.Field, c.Values = name, strings.Split(values, "|")
		r.Conditions = append(r.Conditions, c)
	}
	text, _ := json.Marshal(r)
	return replying("end_turn", string(text))
}

func hanging(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

type sentRequest struct {
	Model        string
	MaxTokens    int `json:"max_tokens"`
	System       []struct{ Text string }
	Messages     []struct{ Content []struct{ Text string } }
	OutputConfig struct {
		Effort string
		Format json.RawMessage
	} `json:"output_config"`
}

func TestModel(t *testing.T) {
	st := loadGraph(t, testdb.Embedded(t))
	named := Options{Model: "claude-test", Effort: "low"}

	t.Run("is asked with the schema, an effort and room to think", func(t *testing.T) {
		var sent sentRequest
		service, log := withModel(t, st, named, func(w http.ResponseWriter, r *http.Request) {
			assert.Equal(t, "POST /v1/messages", r.Method+" "+r.URL.Path)
			assert.Equal(t, "Bearer test-key", r.Header.Get("Authorization"))
			assert.NoError(t, json.NewDecoder(r.Body).Decode(&sent))
			reading("COMPANIES", "NONE", 0, "about software")(w, r)
		})
		assert.Equal(t, InterpreterModel, mustAsk(t, service, modelQuestion).Interpreter)
		assert.Equal(t, "claude-test low 16000", fmt.Sprint(sent.Model, " ", sent.OutputConfig.Effort, " ", sent.MaxTokens))
		assert.Equal(t, modelQuestion, sent.Messages[0].Content[0].Text)
		assert.Contains(t, sent.System[0].Text, "Today is 2026-06-15")
		assert.Contains(t, sent.System[0].Text, `"payroll software"`)
		assert.JSONEq(t, asJSON(t, schema{"type": "json_schema", "schema": replySchema}), string(sent.OutputConfig.Format))
		assert.Empty(t, log.String())
	})

	t.Run("is asked again without an effort that it refuses", func(t *testing.T) {
		var efforts []string
		service, _ := withModel(t, st, named, func(w http.ResponseWriter, r *http.Request) {
			var sent sentRequest
			assert.NoError(t, json.NewDecoder(r.Body).Decode(&sent))
			if efforts = append(efforts, sent.OutputConfig.Effort); sent.OutputConfig.Effort != "" {
				http.Error(w, `{"type": "error", "error": {"type": "invalid_request_error", "message": "no effort parameter"}}`, http.StatusBadRequest)
				return
			}
			reading("COMPANIES", "NONE", 0, "about software")(w, r)
		})
		assert.Equal(t, InterpreterModel, mustAsk(t, service, modelQuestion).Interpreter)
		assert.Equal(t, []string{"low", ""}, efforts)
	})

	t.Run("has its reply mapped onto what is stored", func(t *testing.T) {
		const question = "Zentrix, Redwood, Kestrel, Nonesuch, Ann Okoro, Pat@example.com"
		for want, handler := range map[string]http.HandlerFunc{
			"{countries:all but [FR],about:[insurance,insurer],products:[solar panels],headcount:{min:10},backedBy:[redwood],employeeEmail:pat@example.com} IGNORED Alchemy | place Georgia": reading(
				"companies", "none", 0, "about insurers|alchemy", "products Solar panel|Alchemy", "not place France", "place Georgia", "headcount 10|", "backedBy Redwood", "email Pat@example.com"),
			"{any:[{cities:[London]},{revenue:{max:5}}]} IGNORED competitorof Nonesuch": reading("COMPANIES", "NONE", 0, "or place London", "or revenue |5", "competitorof Nonesuch"),
			"IGNORED or place London | or place Narnia":                                 reading("COMPANIES", "NONE", 0, "or place London", "or place Narnia"),
			"{keys:[boa,kestrel],revenue:{min:0}} {field:REVENUE,descending:true}":      reading("COMPANIES", "REVENUE", 2),
			"PEOPLE {skills:[go],job:{titles:[CTO],status:[FORMER],company:{keys:[kestrel]}}} IGNORED not seniority BOARD": reading(
				"PEOPLE", "NONE", 0, "title CTO", "tense former", "company Kestrel", "skills Go", "not seniority BOARD"),
			"PEOPLE {name:Ann Okoro}":                           reading("PEOPLE", "NONE", 0, "person Ann Okoro"),
			"PEOPLE IGNORED company Nonesuch | title CEO":       reading("PEOPLE", "NONE", 0, "title CEO", "company Nonesuch"),
			"SIMILAR [zentrix] {countries:[GB]}":                reading("SIMILAR", "NONE", 0, "similarto Zentrix", "place UK"),
			"{mentionedIn:{topics:[mergers and acquisitions]}}": reading("COMPANIES", "NONE", 0, "topics M&A"),
			"STORIES {since:2008-01-01,until:2009-01-01,text:'Nonesuch',mentions:[Company:kestrel]} IGNORED about banks": reading(
				"STORIES", "NONE", 0, "mentions Kestrel|Nonesuch", "published 2008-01-01|2008-12-31", "about banks"),
		} {
			service, log := withModel(t, st, named, handler)
			assert.Equal(t, want, brief(t, mustAsk(t, service, question)))
			assert.Empty(t, log.String(), want)
		}
	})

	t.Run("gives way to the rules when it fails", func(t *testing.T) {
		for name, handler := range map[string]http.HandlerFunc{
			"refusal":           replying("refusal", `{"subject": "PEOPLE", "order": "NONE"}`),
			"cut short":         replying("max_tokens", `{"subject": "PEOPLE", "order": "NONE"}`),
			"prose":             replying("end_turn", modelQuestion),
			"no subject":        replying("end_turn", `{}`),
			"unknown field":     reading("COMPANIES", "NONE", 0, "pat@example.com 1"),
			"empty range":       reading("COMPANIES", "NONE", 0, "headcount 9|1"),
			"unknown seniority": reading("PEOPLE", "NONE", 0, "seniority KING"),
			"invented address":  reading("COMPANIES", "NONE", 0, "email sam@example.com"),
			"invented company":  reading("COMPANIES", "NONE", 0, "company Zentrix"),
			"error":             func(w http.ResponseWriter, _ *http.Request) { http.Error(w, modelQuestion, http.StatusBadRequest) },
			"time-out":          hanging,
		} {
			service, log := withModel(t, st, Options{Model: "claude-test", Timeout: 300 * time.Millisecond}, handler)
			answer := mustAsk(t, service, modelQuestion)
			assert.Equal(t, InterpreterRules, answer.Interpreter, name)
			assert.Equal(t, "{about:[software],employeeEmail:pat@example.com}", brief(t, answer), name)
			assert.Contains(t, log.String(), "the rules answer", name)
			assert.NotContains(t, log.String(), "example.com", name)
			assert.NotContains(t, log.String(), "test-key", name)
		}
	})

	t.Run("leaves the rules some of an operation's time", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		assert.Less(t, (&model{timeout: 2 * time.Hour}).patience(ctx), 55*time.Minute)
		assert.Equal(t, time.Second, (&model{timeout: time.Second}).patience(ctx))
	})

	t.Run("gives no filter past the caller's scopes", func(t *testing.T) {
		service, _ := withModel(t, st, named, reading("COMPANIES", "NONE", 0, "not email pat@example.com"))
		_, err := service.Ask(t.Context(), modelQuestion)
		require.Equal(t, domain.CodeForbidden, domain.CodeOf(err))
	})

	t.Run("is sent nothing unless it is named", func(t *testing.T) {
		service, _ := withModel(t, st, Options{}, func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") })
		assert.Equal(t, InterpreterRules, mustAsk(t, service, modelQuestion).Interpreter)
	})
}
