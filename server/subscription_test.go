package server_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/feed"
)

func TestASubscriptionCatchesUpAndGoesOnWithNoSlotOrDeadline(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site, subscribe subscribe) {
		start := s.cursor()
		s.addCompany("before")
		front := s.with(func(c *setup) { c.Concurrent = 1 }).serve()
		resumed, fresh := subscribe(front, companies, object{"after": start}), subscribe(front, companies, nil)
		front.addCompany("own")
		s.addCompany("replica")
		assert.Equal(t, []string{"before", "own", "replica"}, []string{resumed.key(), resumed.key(), resumed.key()})
		assert.Equal(t, []string{"own", "replica"}, []string{fresh.key(), fresh.key()})
		front.awaitMetric("interlock_subscriptions 2")
		resumed.leave()
		fresh.leave()
		front.awaitMetric("interlock_subscriptions 0")
		front.awaitMetric("interlock_connections 0")

		const brief = time.Second
		hasty := httptest.NewUnstartedServer(s.with(func(c *setup) { c.Timeout = brief }))
		hasty.Config.ReadTimeout, hasty.Config.WriteTimeout = brief, brief
		hasty.Start()
		defer hasty.Close()
		idle := subscribe(&served{site: s, url: hasty.URL + "/graphql"}, companies, nil)
		defer idle.leave()
		time.Sleep(brief + brief/5)
		s.addCompany("late")
		assert.Equal(t, "late", idle.key())
	})
}

func TestASubscriptionIsCheckedAsAQueryIs(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site, subscribe subscribe) {
		expired := s.cursor()
		s.addCompany("dropped")
		require.NoError(t, feed.DropBefore(t.Context(), s.store, time.Now().Add(time.Hour)))
		front := s.with(func(c *setup) { c.Document.Tokens, c.Limits.InputItems, c.Live.Subscriptions = 50, 2, 1 }).serve()
		for query, code := range map[string]domain.Code{
			`subscription {`:                    "GRAPHQL_PARSE_FAILED",
			`subscription { changes { nope } }`: "GRAPHQL_VALIDATION_FAILED",
			`subscription { changes { ` + strings.Repeat("cursor ", 50) + `} }`:     domain.CodeLimitExceeded,
			`subscription { changes(filter: {types: ["a", "b", "c"]}) { cursor } }`: domain.CodeLimitExceeded,
			`subscription { changes(filter: {types: ["Firm"]}) { cursor } }`:        domain.CodeBadInput,
			`subscription { changes(after: "junk") { cursor } }`:                    domain.CodeBadInput,
			`subscription { a: changes { cursor } b: changes { cursor } }`:          domain.CodeBadInput,
			`subscription { changes @skip(if: true) { cursor } }`:                   domain.CodeBadInput,
			`subscription { changes(after: "` + expired + `") { cursor } }`:         domain.CodeCursorExpired,
		} {
			subscribe(front, query, nil).fails(code, "")
		}
		subscribe(front, companies, object{"after": 7}).fails("GRAPHQL_VALIDATION_FAILED", "$after")
		subscribe(front, companies, nil, s.key("writer", domain.ScopeWrite)).fails(domain.CodeForbidden, "read")
		assert.NotContains(t, front.log.String(), "request failed")
	})
}

func TestEventsShowOnlyWhatTheScopesAllow(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site, subscribe subscribe) {
		const query = `subscription { changes(filter: {about: ["Person:bo"]}) { node { caller fields { field after } } } }`
		front, all := s.serve(), s.key("all", domain.Scopes...)
		reader, admin := subscribe(front, query, nil, s.key("reader", domain.ScopeRead)), subscribe(front, query, nil, all)
		for _, title := range []string{"Bo C", "Bo D"} {
			s.ask(setOnBo(`name: "`+title+`", email: "`+strings.ToLower(title[3:])+email+`"`), all).ok()
			event := reader.next()
			assert.JSONEq(t, `{"changes":{"node":{"caller":null,"fields":[{"field":"name","after":["`+title+`"]}]}}}`, string(event.Data))
			requireFailure(t, event, domain.CodeForbidden, "write")
			assert.Equal(t, []any{"changes", "node", "caller"}, event.Errors[0].Path)
			assert.Len(t, event.Errors, 1)
			assert.Regexp(t, `key:all.*`+email, string(admin.next().Data))
		}
		requireNothingPrivate(t, s.log.String())
	})
}

func TestEachEventIsMetered(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site, subscribe subscribe) {
		start := s.cursor()
		s.addCompany("short")
		short := s.cursor()
		s.describeCompanies(1, 6000)
		narrow := subscribe(s.with(func(c *setup) { c.Limits.ResponseBytes = 5000 }).serve(), companies, object{"after": start})
		assert.Equal(t, "short", narrow.key())
		assert.Equal(t, short, narrow.fails(domain.CodeLimitExceeded, "max-response-bytes"))

		// Each event costs over 100 points, so the first overdraws the budget for more than a minute.
		front, key := s.with(func(c *setup) { c.CostPerMinute = 40 }).serve(), s.key("partner", domain.ScopeRead)
		slowed := subscribe(front, companies, nil, key)
		s.describeCompanies(2, 100_000, s.key("writer", domain.ScopeWrite))
		event := slowed.next()
		assert.Greater(t, event.Extensions.Cost["charged"], 100)
		front.ask(acmeName, key).fails(http.StatusTooManyRequests, domain.CodeRateLimited)
		time.Sleep(200 * time.Millisecond)
		go front.stop() //nolint:errcheck // the test's end asks again
		assert.Equal(t, edgeIn(t, event).Cursor, slowed.fails(domain.CodeUnavailable, "stopping"), "the second event has waited")
		_, _ = slowed.read()
	})
}

// describeCompanies logs changes of so many bytes each.
func (s *site) describeCompanies(count, bytes int, options ...option) {
	inputs := make([]object, count)
	for i := range inputs {
		inputs[i] = object{"key": fmt.Sprint("long", i), "name": "Long", "description": strings.Repeat("-", bytes)}
	}
	s.post(object{"query": `mutation($inputs: [CompanyInput!]!) { upsertCompanies(inputs: $inputs) { key } }`, "variables": object{"inputs": inputs}}, options...).ok()
}

func TestOneCallerCannotTakeAllSubscriptions(t *testing.T) {
	eachTransport(t, func(_ *testing.T, s *site, subscribe subscribe) {
		front := s.with(func(c *setup) { c.Live.Subscriptions = 8 }).serve()
		greedy := s.key("greedy", domain.ScopeRead)
		subscribe(front, companies+strings.Repeat(" ", 100_000), nil, greedy).fails(domain.CodeUnavailable, "max-subscriptions")
		var last *subscriber
		for range 7 {
			last = subscribe(front, companies, nil, greedy)
		}
		subscribe(front, companies, nil, greedy).fails(domain.CodeUnavailable, "max-subscriptions")
		last.leave()
		front.awaitMetric("interlock_subscriptions 6")
		subscribe(front, companies, nil, greedy)
		subscribe(front, companies, nil, s.key("other", domain.ScopeRead))
		front.awaitMetric("interlock_subscriptions 8")
	})
}

func TestOnlyWhatAsksForEventsGetsThem(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		urql := header("Accept", "application/graphql-response+json, application/graphql+json, application/json, text/event-stream, multipart/mixed")
		assert.Contains(t, s.ask(acmeName, urql).Header().Get("Content-Type"), "application/graphql-response+json")
		assert.Contains(t, s.ask(acmeName, header("Accept", "text/event-stream, */*")).ok(), "Acme")
		assert.Contains(t, s.ask(companies).fails(http.StatusOK, domain.CodeBadInput), "Accept: text/event-stream")
		s.ask(companies, header("Accept", "application/graphql-response+json, text/event-stream;q=0")).fails(http.StatusBadRequest, domain.CodeBadInput)

		only := header("Accept", "text/event-stream")
		assert.Regexp(t, `^:\n\nevent: next\ndata: \{"data":.*Acme.*"cost".*\n\nevent: complete\ndata:\n\n$`, s.ask(acmeName, only).Body.String())
		s.send("POST", "/graphql", `{"query": "`+email, only).fails(http.StatusBadRequest, domain.CodeBadInput)

		front := s.serve()
		stream := overEvents(front, companies, nil, urql, header("Accept-Encoding", "gzip"))
		s.describeCompanies(1, 5000)
		assert.Equal(t, "long0", stream.key())
	})
}

func TestEventSourceResumesByItself(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		start, front := object{"after": s.cursor()}, s.serve()
		heard := overEvents(front, companies, start)
		s.addCompany("one")
		assert.Equal(t, "one", heard.key())
		silent := overEvents(front, companies, nil)
		require.NoError(t, front.stop())
		heard.fails(domain.CodeUnavailable, "stopping")
		silent.fails(domain.CodeUnavailable, "stopping")

		s.addCompany("two")
		front = s.with(func(*setup) {}).serve()
		assert.Equal(t, "two", overEvents(front, companies, start, header("Last-Event-ID", heard.lastID)).key())
		assert.Equal(t, "two", overEvents(front, companies, nil, header("Last-Event-ID", silent.lastID)).key())
	})
}

func TestSubscribersTakeTurnsWithMemory(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		front := s.with(func(c *setup) { c.MemoryBytes = 6 << 20 }).serve()
		var readers []*subscriber
		for range 8 {
			readers = append(readers, overSocket(front, bulky, nil))
		}
		s.describeCompanies(2, 100_000)
		var reading sync.WaitGroup
		for _, reader := range readers {
			reading.Go(func() { assert.Equal(t, []string{"long0", "long1"}, []string{reader.key(), reader.key()}) })
		}
		reading.Wait()
	})
}
