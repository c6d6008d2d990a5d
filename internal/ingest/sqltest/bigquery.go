package sqltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// The place of all data on a BigQuery, and the most rows on one of its pages.
const (
	bigQueryLocation = "europe-west2"
	bigQueryPageRows = 2
)

// BigQuery speaks the protocol of BigQuery's jobs, and holds each request and answer against the discovery document.
// It runs no SQL: every query gets the one Result.
type BigQuery struct {
	// Address is the value for a mapping's database, with the project "press" and the dataset "crm".
	Address string
	// Handler serves the API without asking for a token, as an emulator does.
	Handler http.Handler

	result    Result
	mutex     sync.Mutex
	jobs      map[string]*Job
	protocol  *discovery
	complaint assert.TestingT
}

// Result is what becomes of a query.
type Result struct {
	// Fields is the schema's list, and each of Rows the list of one row's cells, in the protocol's JSON.
	Fields string
	Rows   []string
	// Statement is its type, if that is not SELECT.
	Statement string
	// SinceTypes are those of @since with which the query is valid.
	SinceTypes []string
	// Polls is how often the job is found still running. Failure is the message with which it then fails.
	Polls   int
	Failure string
	// LostRows are counted, but are on no page.
	LostRows int
	// Fault is told of each call of insert, getQueryResults or cancel once that has taken effect,
	// and may give a status of failure to answer with.
	Fault func(method string) int
}

// Job is one that was not a dry run, and so was billed.
type Job struct {
	// Query is the request's configuration.query.
	Query     gjson.Result
	Cancelled bool
	polls     int
}

type object = map[string]any

// refusal is an answer with a status of failure.
type refusal struct {
	status          int
	reason, message string
}

// NewBigQuery starts a server, and gives the process credentials that lead only there.
func NewBigQuery(t *testing.T, result Result) *BigQuery {
	protocol, err := readDiscovery()
	require.NoError(t, err)
	api := http.NewServeMux()
	b := &BigQuery{Handler: api, result: result, jobs: map[string]*Job{}, protocol: protocol, complaint: t}
	b.route(api, "insert", b.insert)
	b.route(api, "getQueryResults", b.results)
	b.route(api, "cancel", b.cancel)
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/token" {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"access_token": %q, "token_type": "Bearer", "expires_in": 3600}`, accessToken)
		} else if assert.Equal(t, "Bearer "+accessToken, r.Header.Get("Authorization")) {
			api.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	keepGoogleAway(t, server)
	b.Address = "bigquery://press/crm?endpoint=" + server.URL
	return b
}

// Jobs lists what was billed.
func (b *BigQuery) Jobs() (jobs []Job) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, job := range b.jobs {
		jobs = append(jobs, *job)
	}
	return jobs
}

func (b *BigQuery) route(api *http.ServeMux, name string, serve func(*http.Request, gjson.Result) (object, *refusal)) {
	method := b.protocol.Resources["jobs"].Methods[name]
	api.HandleFunc(method.HTTPMethod+" "+b.protocol.BasePath+method.FlatPath, func(w http.ResponseWriter, r *http.Request) {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		request, _ := io.ReadAll(r.Body)
		assert.NoError(b.complaint, b.protocol.checkParameters(method, r.URL.Query()))
		if method.Request != nil {
			assert.NoError(b.complaint, b.protocol.checkBody(method.Request, request))
		}
		answer, refused := serve(r, gjson.ParseBytes(request))
		if b.result.Fault != nil {
			if status := b.result.Fault(name); status != 0 {
				refused = &refusal{status, "backendError", http.StatusText(status)}
			}
		}
		if refused != nil {
			w.WriteHeader(refused.status)
			answer = object{"error": object{"code": refused.status, "message": refused.message, "errors": []object{{"reason": refused.reason, "message": refused.message}}}}
		}
		text, err := json.Marshal(answer)
		if assert.NoError(b.complaint, err) && refused == nil {
			assert.NoError(b.complaint, b.protocol.checkBody(method.Response, text))
		}
		_, _ = w.Write(text) // the client may have gone
	})
}

func (b *BigQuery) insert(r *http.Request, job gjson.Result) (object, *refusal) {
	query, id := job.Get("configuration.query"), job.Get("jobReference.jobId").Str
	since := query.Get(`queryParameters.#(name=="since").parameterType.type`).Str
	switch location := cmp.Or(job.Get("jobReference.location").Str, bigQueryLocation); {
	case query.Get("useLegacySql").Type != gjson.False:
		return nil, &refusal{http.StatusBadRequest, "invalidQuery", "The query is not legacy SQL"}
	case location != bigQueryLocation:
		return nil, &refusal{http.StatusNotFound, "notFound", "Not found: Dataset press:crm was not found in location " + location}
	case strings.Contains(query.Get("query").Str, "@since") && !slices.Contains(b.result.SinceTypes, since):
		return nil, &refusal{http.StatusBadRequest, "invalidQuery", "No matching signature for a parameter of the type " + since}
	case b.jobs[id] != nil:
		return nil, &refusal{http.StatusConflict, "duplicate", "Already Exists: Job " + id}
	}
	state := "DONE"
	if !job.Get("configuration.dryRun").Bool() {
		b.jobs[id], state = &Job{Query: query}, "RUNNING"
	}
	return object{
		"jobReference": object{"projectId": r.PathValue("projectsId"), "jobId": id, "location": bigQueryLocation},
		"status":       object{"state": state},
		"statistics":   object{"query": object{"statementType": cmp.Or(b.result.Statement, "SELECT")}},
	}, nil
}

// find needs the location, as BigQuery does outside the US and the EU.
func (b *BigQuery) find(r *http.Request, id string) (*Job, *refusal) {
	if b.jobs[id] == nil || r.FormValue("location") != bigQueryLocation {
		return nil, &refusal{http.StatusNotFound, "notFound", "Not found: Job " + id}
	}
	return b.jobs[id], nil
}

func (b *BigQuery) cancel(r *http.Request, _ gjson.Result) (object, *refusal) {
	job, refused := b.find(r, r.PathValue("jobsId"))
	if refused == nil {
		job.Cancelled = true
	}
	return object{"kind": "bigquery#jobCancelResponse"}, refused
}

func (b *BigQuery) results(r *http.Request, _ gjson.Result) (object, *refusal) {
	job, refused := b.find(r, r.PathValue("queriesId"))
	if refused != nil {
		return nil, refused
	}
	if job.polls++; job.polls <= b.result.Polls {
		return object{"jobComplete": false}, nil
	} else if b.result.Failure != "" {
		return nil, &refusal{http.StatusBadRequest, "invalidQuery", b.result.Failure}
	}
	assert.Equal(b.complaint, "true", r.FormValue("formatOptions.useInt64Timestamp"), "the rows give timestamps in microseconds")
	first, _ := strconv.Atoi(r.FormValue("pageToken"))
	most, _ := strconv.Atoi(cmp.Or(r.FormValue("maxResults"), strconv.Itoa(bigQueryPageRows)))
	end, rows := min(first+min(most, bigQueryPageRows), len(b.result.Rows)), []object{}
	for _, cells := range b.result.Rows[first:end] {
		rows = append(rows, object{"f": json.RawMessage(cells)})
	}
	page := object{
		"jobComplete": true, "schema": object{"fields": json.RawMessage(b.result.Fields)},
		"rows": rows, "totalRows": strconv.Itoa(len(b.result.Rows) + b.result.LostRows),
	}
	if end < len(b.result.Rows) {
		page["pageToken"] = strconv.Itoa(end)
	}
	return page, nil
}
