package server_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/server"
)

func TestEachLimitIsASettingThatItsErrorNames(t *testing.T) {
	const (
		staff      = `{ company(key: "acme") { employees(first: 3) { nodes { name } } } }`
		colleagues = `{ person(key: "ana") { colleagues(depth: 2) { totalCount } } }`
		story      = `mutation { upsertStories(inputs: [{key: "story", title: "Title", body: "Body"}]) { key } }`
	)
	limits := map[string]struct {
		query string
		lower func(*setup)
	}{
		"max-first":            {staff, func(c *setup) { c.Limits.PageSize = 2 }},
		"max-input-items":      {`{ nodes(ids: ["Person:ana", "Person:bo"]) { id } }`, func(c *setup) { c.Limits.InputItems = 1 }},
		"max-key-list-items":   {`{ people(filter: {employers: ["acme", "globex"]}) { totalCount } }`, func(c *setup) { c.Limits.KeyListItems = 1 }},
		"max-key-bytes":        {story, func(c *setup) { c.Limits.KeyBytes = 4 }},
		"max-name-chars":       {story, func(c *setup) { c.Limits.NameChars = 4 }},
		"max-story-bytes":      {story, func(c *setup) { c.Limits.BodyBytes = 3 }},
		"max-response-nodes":   {staff, func(c *setup) { c.Limits.ResponseNodes = 3 }},
		"max-response-bytes":   {staff, func(c *setup) { c.Limits.ResponseBytes = 50 }},
		"max-argument-bytes":   {staff, func(c *setup) { c.Limits.ArgumentBytes = 20 }},
		"max-read-rows":        {staff, func(c *setup) { c.Limits.ReadRows = 3 }},
		"max-visited-nodes":    {colleagues, func(c *setup) { c.Limits.VisitedNodes = 1 }},
		"max-tokens":           {staff, func(c *setup) { c.Document.Tokens = 10 }},
		"max-depth":            {staff, func(c *setup) { c.Document.Depth = 3 }},
		"max-worst-case-nodes": {staff, func(c *setup) { c.Document.WorstCaseNodes = 3 }},
	}
	eachSite(t, func(t *testing.T, s *site) {
		for name, limit := range limits {
			s.ask(limit.query).ok()
			assert.Contains(t, s.with(limit.lower).ask(limit.query).fails(http.StatusOK, domain.CodeLimitExceeded), name)
		}
	})
}

func TestLargeBodiesAreRefusedUndecoded(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		small := s.with(func(c *setup) { c.RequestBytes = 20 })
		for _, length := range []option{func(*http.Request) {}, func(r *http.Request) { r.ContentLength = -1 }} {
			assert.Contains(t, small.ask(acmeName, length).fails(http.StatusRequestEntityTooLarge, domain.CodeLimitExceeded), "max-request-bytes")
		}
		withVariable := func(value string) *reply {
			return s.send("POST", "/graphql", `{"query": "{ __typename }", "variables": {"v": `+value+`}}`)
		}
		assert.Contains(t, withVariable("["+strings.Repeat("{},", 100_000)+"{}]").fails(http.StatusOK, domain.CodeLimitExceeded), "max-key-list-items")
		withVariable("[" + strings.Repeat("0,", 99_999) + "[0,0]]").ok()
		withVariable(`"\"[` + strings.Repeat(",", 100_001) + `"`).ok()
	})
}

func TestSettings(t *testing.T) {
	settings := defaultSettings(t)
	require.NoError(t, settings.Check())
	assert.Equal(t, domain.DefaultLimits(), settings.Limits)

	for complaint, change := range map[string]func(*server.Settings){
		"--max-depth must be greater than 0": func(s *server.Settings) { s.Document.Depth = 0 },
		"--timeout must be greater than 0":   func(s *server.Settings) { s.Timeout = -time.Second },
		"--max-store-reads must be":          func(s *server.Settings) { s.StoreReads = new(0) },
		"given together":                     func(s *server.Settings) { s.OIDCIssuer = "https://issuer.example" },
		"--cors-origins":                     func(s *server.Settings) { s.CORSOrigins = []string{"app.example"} },
	} {
		changed := settings
		change(&changed)
		assert.ErrorContains(t, changed.Check(), complaint)
	}
}

func TestATimeoutStopsTheWork(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		slow := s.with(func(c *setup) {
			c.Timeout, c.AllowAnonymous = 200*time.Millisecond, true
			beforeReads(func(ctx context.Context) error { <-ctx.Done(); return nil })(c)
		})
		assert.Contains(t, slow.ask(acmeName).fails(http.StatusOK, domain.CodeTimeout), "200ms (timeout)")
		assert.JSONEq(t, acmeData, s.ask(acmeName).ok())
	})
}

func TestOverloadIsShed(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		entered, release, answered := make(chan struct{}), make(chan struct{}), make(chan *reply)
		busy := s.with(func(c *setup) {
			c.Concurrent = 1
			beforeReads(func(context.Context) error { close(entered); <-release; return nil })(c)
		})
		go func() { answered <- busy.ask(acmeName) }()
		<-entered

		r := busy.ask(`{ __typename }`)
		assert.Contains(t, r.fails(http.StatusServiceUnavailable, domain.CodeUnavailable), "max-concurrent")
		assert.Equal(t, "1", r.Header().Get("Retry-After"))
		assert.Equal(t, http.StatusOK, busy.send("GET", "/healthz", "").Code)

		close(release)
		(<-answered).ok()
		busy.ask(`{ __typename }`).ok()
	})
}

func TestEachKeyPaysForTheWorkReallyDone(t *testing.T) {
	const staff = `{ company(key: "acme") { employees(first: 500) { nodes { name } } } }`
	eachSite(t, func(t *testing.T, s *site) {
		s = s.with(func(c *setup) { c.CostPerMinute = 7 })
		for range 3 {
			cost := s.ask(staff).Extensions.Cost
			assert.Subset(t, cost, map[string]int{"worstCase": 501, "returned": 4, "visited": 0, "charged": 5})
			assert.NotContains(t, cost, "remaining", "the local caller has no budget")
		}
		greedy, modest := s.key("greedy", domain.ScopeRead), s.key("modest", domain.ScopeRead)
		assert.Equal(t, 2, s.ask(staff, greedy).Extensions.Cost["remaining"])
		s.ask(staff, greedy).ok()

		r := s.ask(staff, greedy)
		assert.Contains(t, r.fails(http.StatusTooManyRequests, domain.CodeRateLimited), "cost-per-minute")
		assert.Regexp(t, `^2\d$`, r.Header().Get("Retry-After"), "a debt of 3 points at 7 a minute")
		s.ask(staff, modest).ok()
	})
}
