package web

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func get(files fs.FS, target string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler(files).ServeHTTP(response, httptest.NewRequest(http.MethodGet, target, nil))
	return response
}

func TestBundlesAreServedUnderAPolicy(t *testing.T) {
	files := fstest.MapFS{
		"dist/app/index.html":    {Data: []byte("explorer")},
		"dist/app/graphiql.html": {Data: []byte("graphiql")},
		"dist/app/assets/a-1.js": {Data: []byte("script")},
	}
	for _, want := range []struct{ target, body, caching string }{
		{"/", "explorer", "no-cache"},
		{"/company?key=a%2Fb", "explorer", "no-cache"},
		{"/graphiql", "graphiql", "no-cache"},
		{"/assets/a-1.js", "script", "immutable"},
	} {
		response := get(files, want.target)
		assert.Equal(t, want.body, response.Body.String())
		assert.Contains(t, response.Header().Get("Cache-Control"), want.caching)
		assert.Contains(t, response.Header().Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';")
	}
	missing := get(files, "/assets/a-0.js")
	assert.Equal(t, http.StatusNotFound, missing.Code)
	assert.Empty(t, missing.Header().Get("Cache-Control"))
}

func TestWithoutBundlesThePlaygroundOpensWithTheExamples(t *testing.T) {
	unbuilt, err := embedded.ReadFile("unbuilt.html")
	require.NoError(t, err)
	files := fstest.MapFS{"unbuilt.html": {Data: unbuilt}}
	assert.Contains(t, get(files, "/").Body.String(), "make build")

	address := get(files, "/graphiql").Header().Get("Location")
	assert.Contains(t, address, "query+Colleagues")
	assert.Contains(t, get(files, address).Body.String(), "query: parameters.query")
}
