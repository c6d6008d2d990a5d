package server_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store/testdb"
)

func TestStoppingDrainsRequestsAndJobs(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		entered, release := make(chan struct{}), make(chan struct{})
		held := s.with(beforeReads(func(ctx context.Context) error {
			if ctx.Value(http.ServerContextKey) != nil { // A request's read, not a job's.
				close(entered)
				<-release
			}
			return nil
		}))
		listener, err := held.Listen(t.Context(), "127.0.0.1:0")
		require.NoError(t, err)
		address := listener.Addr().String()
		_, err = s.Listen(t.Context(), address)
		require.ErrorContains(t, err, address+" is already in use")

		ctx, stop := context.WithCancel(t.Context())
		served, answered := make(chan error, 1), make(chan string, 1)
		go func() { served <- held.Serve(ctx, listener) }()
		go func() { answered <- fetch("http://" + address + "/graphql?query=" + url.QueryEscape(acmeName)) }()
		<-entered
		stop()
		require.Eventually(t, func() bool { return !accepts(address) }, 5*time.Second, 5*time.Millisecond)
		s.ask(`mutation { upsertStories(inputs: [{key: "s", title: "Ana Lima joins the board"}]) { key } }`).ok()

		close(release)
		assert.Contains(t, <-answered, acmeData)
		require.NoError(t, <-served)
		assert.Contains(t, s.ask(`{ story(key: "s") { mentions { nodes { id } } } }`).ok(), "Person:ana")
	})
}

func fetch(address string) string {
	response, err := http.Get(address)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func accepts(address string) bool {
	conn, err := net.Dial("tcp", address)
	return err == nil && conn.Close() == nil
}

func TestWithoutItsStoreAServerIsAliveButNotReadyAndClosed(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		s := newSite(t, db.Open(t), func(*setup) {})
		assert.Equal(t, http.StatusOK, s.send("GET", "/readyz", "").Code)

		require.NoError(t, s.store.Close())
		assert.Equal(t, http.StatusServiceUnavailable, s.send("GET", "/readyz", "").Code)
		assert.Equal(t, http.StatusOK, s.send("GET", "/healthz", "").Code)
		assert.Equal(t, http.StatusOK, s.send("GET", "/metrics", "").Code)
		s.ask(`{ __typename }`).fails(http.StatusServiceUnavailable, domain.CodeUnavailable)
	})
}
