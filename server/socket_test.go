package server_test

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/access"
)

func TestASocketsOriginIsChecked(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		refuses := func(at *served, status int, options ...option) {
			t.Helper()
			_, got := at.dial(options...)
			assert.Equal(t, status, got)
		}
		open, foreign := s.serve(), header("Origin", appOrigin)
		for _, stranger := range []option{foreign, header("Origin", "null"), header("Origin", "http://localhost:3000"), host("rebound.example"), header("X-Forwarded-For", "192.0.2.7")} {
			refuses(open, http.StatusForbidden, stranger)
		}
		assert.Empty(t, open.connect(nil, header("Origin", strings.TrimSuffix(open.url, "/graphql"))).ask(rename).Errors)

		named := s.with(func(c *setup) { c.CORSOrigins = []string{appOrigin} }).serve()
		assert.Empty(t, named.connect(nil, foreign).ask(rename).Errors)
		refuses(named, http.StatusForbidden, header("Origin", "https://other.example"))

		anyPage := s.with(func(c *setup) { c.CORSOrigins = []string{"*"} }).serve().connect(nil, foreign)
		assert.Empty(t, anyPage.ask(acmeName).Errors)
		requireFailure(t, anyPage.ask(rename), domain.CodeForbidden, "write")

		anonymous := s.with(func(c *setup) { c.AllowAnonymous = true }).serve()
		refuses(anonymous, http.StatusForbidden, foreign)
		requireFailure(t, anonymous.connect(nil, host("graph.example")).ask(anasEmail), domain.CodeForbidden, "contact")

		key := s.key("partner", domain.ScopeRead)
		refuses(open, http.StatusForbidden, foreign, key)
		refuses(open, http.StatusUnauthorized, bearer("ilk_wrong"))
	})
}

func TestASocketsKeyComesInItsFirstMessage(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		front := s.serve()
		secret, err := access.CreateKey(t.Context(), s.store, "partner", []domain.Scope{domain.ScopeRead, domain.ScopeContact})
		require.NoError(t, err)
		key := "Bearer " + secret
		for _, payload := range []object{{"Authorization": key}, {"authorization": key, "headers": 7}, {"headers": object{"Authorization": key}}, {"headers": object{"authorization": key}}} {
			assert.Contains(t, string(front.connect(payload, host("graph.example")).ask(anasEmail).Data), email)
		}
		for _, payload := range []object{nil, {"Authorization": "Bearer ilk_wrong"}, {"Authorization": 7}} {
			front.greet(payload).closesWith(4403)
		}
		front.url += "?Authorization=Bearer+" + secret + "&access_token=" + secret
		front.greet(nil).closesWith(4403)
		requireNothingPrivate(t, s.log.String())
	})
}

func TestOperationsOnASocketObeyEveryLimit(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		refused := func(w *wire, payload any, code domain.Code, about string) {
			t.Helper()
			w.send("subscribe", "r", payload)
			requireFailure(t, w.expect("error", "r"), code, about)
		}
		w := s.with(func(c *setup) { c.RequestBytes, c.Limits.ResponseBytes = 1000, 30 }).serve().connect(nil)
		refused(w, object{"query": acmeName + strings.Repeat(" ", 1000)}, domain.CodeLimitExceeded, "max-request-bytes")
		refused(w, object{"query": `{ people(first: 501) { totalCount } }`}, domain.CodeLimitExceeded, "max-first")
		refused(w, object{"query": 7}, domain.CodeBadInput, "query cannot be")
		refused(w, nil, domain.CodeBadInput, "no query")
		requireFailure(t, w.ask(anasEmail), domain.CodeLimitExceeded, "max-response-bytes")

		entered, left := make(chan bool, 2), make(chan bool, 2)
		stuck := beforeReads(func(ctx context.Context) error {
			if access.CallerOf(ctx).Name != "" { // A request's read, not a job's.
				entered <- true
				<-ctx.Done()
				left <- true
			}
			return ctx.Err()
		})
		w = s.with(func(c *setup) { stuck(c); c.Concurrent, c.Timeout = 1, time.Hour }).serve().connect(nil)
		w.send("subscribe", "1", object{"query": acmeName})
		<-entered
		refused(w, object{"query": acmeName}, domain.CodeUnavailable, "max-concurrent")
		w.send("complete", "1", nil)
		<-left

		w = s.with(func(c *setup) { stuck(c); c.Timeout = 300 * time.Millisecond }).serve().connect(nil)
		requireFailure(t, w.ask(acmeName), domain.CodeTimeout, "timeout")

		w = s.with(func(c *setup) { c.CostPerMinute = 1 }).serve().connect(nil, s.key("poor", domain.ScopeRead))
		assert.Greater(t, w.ask(acmeName).Extensions.Cost["charged"], 1)
		refused(w, object{"query": acmeName}, domain.CodeRateLimited, "cost-per-minute")
	})
}

func TestASocketKeepsItsOperationsApart(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		w := s.serve().connect(nil)
		const id = `"<one>"`
		for range 20 {
			w.send("subscribe", id, object{"query": companies})
			w.send("complete", id, nil)
		}
		w.send("complete", "unknown", nil)
		w.send("subscribe", id, object{"query": companies})
		w.send("subscribe", "write", object{"query": rename})
		var seen []string
		for range 3 {
			f, err := w.receive()
			require.NoError(t, err)
			seen = append(seen, f.Type+" "+f.ID)
		}
		assert.ElementsMatch(t, []string{"next write", "complete write", "next " + id}, seen)
		s.awaitMetric("interlock_subscriptions 1")
		w.send("subscribe", id, object{"query": companies})
		w.closesWith(4409)
		s.awaitMetric("interlock_subscriptions 0")
	})
}

func TestASocketThatBreaksARuleIsClosed(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		front := s.with(func(c *setup) { c.Live.MessageBytes = 100_000 }).serve()
		for text, code := range map[string]websocket.StatusCode{
			`{"type":`: 4400, `{"type":"start"}`: 4400, `{"type":"subscribe"}`: 4400, `{"type":"connection_init"}`: 4429,
			`{"type":"subscribe","id":"1"}` + strings.Repeat(" ", 100_000): websocket.StatusMessageTooBig,
			`{"type":"ping"}` + strings.Repeat(" ", 50_000):                websocket.StatusMessageTooBig,
		} {
			w := front.connect(nil)
			require.NoError(t, w.Write(t.Context(), websocket.MessageText, []byte(text)))
			w.closesWith(code)
		}
		front.greet(object{"filler": strings.Repeat(" ", 50_000)}).closesWith(websocket.StatusMessageTooBig)
		w, _ := front.dial()
		w.settle()
		w.send("subscribe", "1", object{"query": companies})
		w.closesWith(4401)
		upgrade := s.send("GET", "/graphql", "", header("Upgrade", "websocket"), header("Sec-WebSocket-Protocol", "graphql-ws"))
		assert.Contains(t, upgrade.fails(http.StatusBadRequest, domain.CodeBadInput), "graphql-transport-ws")

		w, _ = s.with(func(c *setup) { c.Live.InitTimeout = 50 * time.Millisecond }).serve().dial()
		w.closesWith(4408)
		front.awaitMetric("interlock_connections 0")
	})
}

func TestOneCallerCannotTakeAllConnections(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		greedy, other := s.key("greedy", domain.ScopeRead), s.key("other", domain.ScopeRead)
		front := s.with(func(c *setup) { c.Live.Connections, c.Live.PendingSockets = 8, 8 }).serve()
		for range 7 {
			front.connect(nil, greedy)
		}
		front.greet(nil, greedy).closesWith(websocket.StatusTryAgainLater)
		overEvents(front, companies, nil, greedy).fails(domain.CodeUnavailable, "max-connections")
		front.connect(nil, other)

		front = s.with(func(c *setup) { c.Live.PendingSockets = 8 }).serve()
		for range 7 {
			_, status := front.dial()
			require.Equal(t, http.StatusSwitchingProtocols, status)
		}
		_, status := front.dial()
		assert.Equal(t, http.StatusServiceUnavailable, status)
		assert.Empty(t, front.connect(nil, other).ask(acmeName).Errors)
	})
}

func TestAnswersDoNotWaitForASlowClient(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		const asked = 40
		s.describeCompanies(1, 1_000_000)
		w := s.with(func(c *setup) { c.Live.StallTimeout, c.MemoryBytes = time.Second, 1<<30 }).serve().connect(nil)
		for i := range asked {
			w.send("subscribe", strconv.Itoa(i), object{"query": `{ company(key: "long0") { description } }`})
		}
		// No single write takes as long as the limit.
		for answered := 0; ; time.Sleep(100 * time.Millisecond) {
			f, err := w.receive()
			if err != nil {
				assert.Equal(t, websocket.StatusTryAgainLater, websocket.CloseStatus(err))
				return
			} else if f.Type == "next" {
				answered++
				require.Less(t, answered, asked)
			}
		}
	})
}
