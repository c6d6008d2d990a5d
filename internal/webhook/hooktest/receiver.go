// Package hooktest is a receiver of webhooks for tests.
package hooktest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Patience bounds every wait. It is long so that a busy machine fails nothing.
const Patience = 2 * time.Minute

// Message is one attempt, in either format.
type Message struct {
	ID, Body string
	Arrived  time.Time
	Type     string
	Data     struct{ Key, Hash, Cursor string }
	Text     string
}

// Gist is a chat's text, or an event's type and key.
func (m Message) Gist() string {
	if m.Data.Key == "" {
		return m.Text + m.Type
	}
	return m.Type + " " + m.Data.Key
}

// Receiver listens on loopback, and fails the test for a message whose signature is wrong.
type Receiver struct {
	// URL has a path and a query that must never be shown.
	URL string

	t      testing.TB
	mu     sync.Mutex
	secret string
	answer http.HandlerFunc
	got    []Message
}

// Hidden is in the path and the query of each Receiver's URL.
const Hidden = "T0PSECRET"

// New starts a receiver that takes everything.
func New(t testing.TB) *Receiver {
	r := &Receiver{t: t}
	server := httptest.NewServer(http.HandlerFunc(r.receive))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	r.URL = server.URL + "/services/" + Hidden + "?token=" + Hidden
	return r
}

// Trust sets the signing secret.
func (r *Receiver) Trust(secret string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.secret = secret
}

// Answer sets how later messages are answered; nil takes them.
func (r *Receiver) Answer(answer http.HandlerFunc) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answer = answer
}

// Status answers with a status, and with headers given as names and values.
func Status(status int, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
	}
}

// Hang never answers.
func Hang(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() }

func (r *Receiver) receive(w http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return // the sender has been killed
	}
	m := Message{ID: request.Header.Get(standardwebhooks.HeaderWebhookID), Body: string(body), Arrived: time.Now()}
	assert.NoError(r.t, json.Unmarshal(body, &m))
	r.mu.Lock()
	secret, answer := r.secret, r.answer
	r.got = append(r.got, m)
	r.mu.Unlock()
	if verifier, err := standardwebhooks.NewWebhook(secret); assert.NoError(r.t, err) {
		assert.NoError(r.t, verifier.Verify(body, request.Header))
	}
	if answer != nil {
		answer(w, request)
	}
}

// Got lists all attempts so far.
func (r *Receiver) Got() []Message {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clip(r.got)
}

// Await waits for at least so many attempts, and lists all.
func (r *Receiver) Await(count int) []Message {
	r.t.Helper()
	require.Eventually(r.t, func() bool { return len(r.Got()) >= count }, Patience, 2*time.Millisecond, "%d messages", count)
	return r.Got()
}

// Gists has one for each id, as a receiver that drops repeats would see them.
func (r *Receiver) Gists() (gists []string) {
	seen := map[string]bool{}
	for _, m := range r.Got() {
		if !seen[m.ID] {
			seen[m.ID], gists = true, append(gists, m.Gist())
		}
	}
	return gists
}
