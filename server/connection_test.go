package server_test

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/internal/feed"
)

func TestLosingAccessEndsAnIdleSubscription(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		issuer, token := startIssuer(t)
		front, federated := s.serve(), s.with(func(c *setup) { c.OIDCIssuer, c.OIDCAudience = issuer, "interlock" }).serve()
		onBoth := func(at *served, options ...option) []*subscriber {
			return []*subscriber{overSocket(at, companies, nil, options...), overEvents(at, companies, nil, options...)}
		}
		local := onBoth(front)
		revoked, kept := onBoth(front, s.key("revoked", domain.ScopeRead)), onBoth(front, s.key("kept", domain.ScopeRead))
		expired := onBoth(federated, token(object{"exp": time.Now().Add(3 * time.Second).Unix()}))
		require.NoError(t, access.RevokeKey(t.Context(), s.store, "revoked"))
		for reason, pair := range map[string][]*subscriber{"needs an API key": local, "revoked": revoked, "expired": expired} {
			for _, one := range pair {
				assert.Equal(t, s.cursor(), one.fails(domain.CodeUnauthenticated, reason))
			}
			_, err := pair[0].read()
			assert.EqualValues(t, 4403, websocket.CloseStatus(err))
			_, err = pair[1].read()
			assert.Equal(t, io.EOF, err)
		}
		front.awaitMetric(`interlock_subscriptions_dropped_total{reason="unauthenticated"} 4`)
		s.addCompany("new", s.key("writer", domain.ScopeWrite))
		assert.Equal(t, []string{"new", "new"}, []string{kept[0].key(), kept[1].key()})
	})
}

// bulky repeats each value, so that a few changes fill a connection's buffers.
const bulky = `subscription($after: String) { changes(filter: {types: ["Company"]}, after: $after) { cursor node { key fields { a: after b: after c: after d: after e: after f: after g: after h: after } } } }`

func TestAStalledReaderIsDroppedWithItsCursorAndHoldsUpNoOne(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		const count = 10
		front := s.with(func(c *setup) { c.Live.StallTimeout = 100 * time.Millisecond }).serve()
		stalled := []*subscriber{overSocket(front, bulky, nil), overEvents(front, bulky, nil)}
		healthy := overSocket(front, `subscription { changes(filter: {types: ["Company"]}) { node { key } } }`, nil)
		s.describeCompanies(count, 100_000)
		for i := range count {
			assert.Equal(t, fmt.Sprint("long", i), healthy.key())
		}
		front.awaitQuiet()
		for _, reader := range stalled {
			read, event := 0, reader.next()
			for ; event.Errors == nil; event = reader.next() {
				read++
			}
			cursor := requireFailure(t, event, domain.CodeLimitExceeded, "stall-timeout")
			resumed := overEvents(front, companies, object{"after": cursor})
			assert.Equal(t, fmt.Sprint("long", read), resumed.key())
			resumed.leave()
		}
		front.awaitMetric(`interlock_subscriptions_dropped_total{reason="stalled"} 2`)
	})
}

// awaitQuiet returns once no event has been sent for a while.
func (s *site) awaitQuiet() {
	sent := func() string {
		_, rest, _ := strings.Cut(s.send("GET", "/metrics", "").Body.String(), "\ninterlock_subscription_events_total ")
		count, _, _ := strings.Cut(rest, "\n")
		return count
	}
	for before := ""; before != sent(); time.Sleep(700 * time.Millisecond) {
		before = sent()
	}
}

func TestStoppingGivesEachSubscriberItsCursorAndAReasonToComeBack(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		s.describeCompanies(10, 100_000)
		front := s.serve()
		socket, events := overSocket(front, companies, nil), overEvents(front, companies, nil)
		silent, _ := front.dial()
		// These read nothing, and must not hold up the end.
		overEvents(front, bulky, object{"after": feed.Cursor{}.String()})
		front.connect(nil).send("subscribe", "1", object{"query": bulky, "variables": object{"after": feed.Cursor{}.String()}})
		front.awaitQuiet()
		go front.stop() //nolint:errcheck // it is asked again below
		for _, reader := range []*subscriber{socket, events} {
			assert.Equal(t, s.cursor(), reader.fails(domain.CodeUnavailable, "stopping"))
		}
		_, err := socket.read()
		assert.Equal(t, websocket.StatusGoingAway, websocket.CloseStatus(err))
		_, err = events.read()
		assert.ErrorContains(t, err, "not completed: EOF")
		silent.closesWith(websocket.StatusGoingAway)
		require.NoError(t, front.stop())
		assert.NotContains(t, s.log.String(), "drain-timeout")
		s.awaitMetric("interlock_subscriptions 0")
	})
}

// The directives are those that the manual gives.
func TestSubscriptionsPassThroughNginx(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site, subscribe subscribe) {
		key := s.key("partner", domain.ScopeRead, domain.ScopeWrite)
		directives := strings.ReplaceAll(manualsNginx(t), "http://127.0.0.1:8080", strings.TrimSuffix(s.serve().url, "/graphql"))
		proxy := &served{site: s, url: startNginx(t, directives) + "/graphql"}
		reader := subscribe(proxy, companies, nil, key, host("graph.example:8443"), header("Origin", "https://graph.example:8443"))
		s.addCompany("new", key)
		assert.Equal(t, "new", reader.key())
	})
}

func manualsNginx(t *testing.T) string {
	manual, err := os.ReadFile("../docs/deployment.md")
	require.NoError(t, err)
	_, rest, found := strings.Cut(string(manual), "location / {")
	require.True(t, found)
	directives, _, _ := strings.Cut(rest, "}")
	return directives
}
