package server_test

import (
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store/testdb"
)

const (
	acmeName = `{ company(key: "acme") { name } }`
	acmeData = `{"company":{"name":"Acme"}}`
	newType  = "application/graphql-response+json"
)

func TestStatusDependsOnTheAcceptedType(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		for accept, chosen := range map[string]string{
			"": "application/json", "*/*": "application/json", "text/html": "application/json",
			newType: newType, newType + ",application/json;q=0.9": newType, newType + ";q=0.5, application/json": "application/json",
		} {
			r := s.ask(acmeName, header("Accept", accept))
			assert.JSONEq(t, acmeData, r.ok())
			assert.Equal(t, chosen+"; charset=utf-8", r.Header().Get("Content-Type"), accept)
		}
		for query, code := range map[string]domain.Code{
			`{`:        "GRAPHQL_PARSE_FAILED",
			`{ nope }`: "GRAPHQL_VALIDATION_FAILED",
			`query($id: ID!) { node(id: $id) { id } }`:      "GRAPHQL_VALIDATION_FAILED",
			`query A { __typename } query B { __typename }`: "GRAPHQL_VALIDATION_FAILED",
			`{ people(first: 501) { totalCount } }`:         domain.CodeLimitExceeded,
		} {
			s.ask(query).fails(http.StatusOK, code)
			r := s.ask(query, header("Accept", newType))
			r.fails(http.StatusBadRequest, code)
			assert.NotContains(t, r.Body.String(), `"data"`)
		}
	})
}

func TestMalformedRequests(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		for body, cause := range map[string]string{
			``:                                    "is empty",
			`{ "not JSON`:                         "not valid JSON",
			`[{"query": "{status}"}]`:             "must be a JSON object",
			`{"qeury": "{status}"}`:               "no query",
			`{"query": 0}`:                        "query cannot be a JSON number",
			`{"query": "{a}", "variables": "{}"}`: "variables cannot be a JSON string",
			`{"query": "{a}", "extensions": []}`:  "extensions cannot be a JSON array",
			`{"query": "{a}", "operationName": false}`: "operationName cannot be a JSON bool",
			`{"query": "{a}"} {}`:                      "nothing more",
			"{\"query\": \"caf\xe9\"}":                 "UTF-8",
		} {
			assert.Contains(t, s.send("POST", "/graphql", body).fails(http.StatusBadRequest, domain.CodeBadInput), cause)
		}
		for _, contentType := range []string{"", "text/plain", "application/json; charset=latin1"} {
			s.ask(acmeName, header("Content-Type", contentType)).fails(http.StatusUnsupportedMediaType, domain.CodeBadInput)
		}
		s.send("PUT", "/graphql", "").fails(http.StatusMethodNotAllowed, domain.CodeBadInput)

		tolerated := "\uFEFF" + `{"query": "{__typename}", "variables": null, "operationName": null, "extensions": {"some": "value"}}` + "\r\n"
		s.send("POST", "/graphql", tolerated, header("Content-Type", "Application/JSON; charset=UTF-8")).ok()
	})
}

func TestGet(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		get := func(values url.Values) *reply { return s.send("GET", "/graphql?"+values.Encode(), "") }
		assert.JSONEq(t, acmeData, get(url.Values{
			"query":         {`query A { __typename } query B($key: String!) { company(key: $key) { name } }`},
			"operationName": {"B"}, "variables": {`{"key": "acme"}`},
		}).ok())

		r := get(url.Values{"query": {`mutation { deleteNodes(ids: ["Company:acme"]) }`}})
		r.fails(http.StatusMethodNotAllowed, domain.CodeBadInput)
		assert.Equal(t, "POST", r.Header().Get("Allow"))
		assert.JSONEq(t, acmeData, s.ask(acmeName).ok())
	})
}

func TestPersistedQueries(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		persisted := object{"persistedQuery": object{"version": 1, "sha256Hash": fmt.Sprintf("%x", sha256.Sum256([]byte(acmeName)))}}
		assert.Equal(t, "PersistedQueryNotFound", s.post(object{"extensions": persisted}).fails(http.StatusOK, "PERSISTED_QUERY_NOT_FOUND"))
		s.post(object{"extensions": persisted, "query": "{ __typename }"}).fails(http.StatusOK, domain.CodeBadInput)
		assert.JSONEq(t, acmeData, s.post(object{"extensions": persisted, "query": acmeName}).ok())
		assert.JSONEq(t, acmeData, s.post(object{"extensions": persisted}).ok())
	})
}

func TestOnlyLargeAnswersAreCompressed(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		accept := header("Accept-Encoding", "gzip")
		assert.Empty(t, s.ask(acmeName, accept).Header().Get("Content-Encoding"))

		unzipped, err := gzip.NewReader(s.ask(introspection.Query, accept).Body)
		require.NoError(t, err)
		text, err := io.ReadAll(unzipped)
		require.NoError(t, err)
		plain := s.ask(introspection.Query)
		assert.Contains(t, plain.ok(), "resolveMaid")
		assert.Equal(t, plain.Body.String(), string(text))
	})
}

func TestDeferredFragmentsComeWithTheRest(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		assert.JSONEq(t, `{"company":{"key":"acme","industries":[{"name":"Tools"}]}}`,
			s.ask(`{ company(key: "acme") { key ... @defer { industries { name } } } }`).ok())
	})
}

func BenchmarkRequest(b *testing.B) {
	s := newSite(b, testdb.Bench(b), func(*setup) {})
	b.ReportAllocs()
	for b.Loop() {
		s.send("POST", "/graphql", `{"query": "{ __typename }"}`).ok()
	}
}
